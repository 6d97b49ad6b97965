"""One rating a player and series. The maps of a series are not independent, and the interval knows it."""

import numpy as np
import pandas as pd

from sabr.arrays import Flags, Floats, Ints


def within_series_correlation(entry: Ints, residual: Floats) -> float:
    """The mean product of two different maps of one player and series, over the variance."""
    maps, centred = np.bincount(entry), residual - (residual.mean() if len(residual) else 0)
    pairs, squares = (maps * (maps - 1)).sum(), centred @ centred
    if not pairs or not squares:
        return 0.0
    products = (np.bincount(entry, centred) ** 2).sum() - squares
    return float(np.clip(products / pairs / (squares / len(residual)), 0, 1))


def rate_series(maps: pd.DataFrame, maps_played: Ints) -> pd.DataFrame:
    """Average rated maps by `series` and `player`, with variance ((1-rho) sum sd^2 + rho (sum sd)^2) / n^2.

    `row` is the index label of the player's first map there. The MVP has the best performance among those
    who played more than half of the series. There is none unless both teams are rated on all `maps_played`.
    """
    series, player = maps["series"].to_numpy(), maps["player"].to_numpy()
    key = series * (player.max(initial=0) + 1) + player
    _, first, entry = np.unique(key, return_index=True, return_inverse=True)
    count, sd = np.bincount(entry), maps["pmr_sd"].to_numpy()
    rho = within_series_correlation(entry, maps["residual"].to_numpy())
    variance = (1 - rho) * np.bincount(entry, sd**2) + rho * np.bincount(entry, sd) ** 2
    means = {name: np.bincount(entry, maps[name]) / count for name in ("pmr_raw", "overall", "performance")}

    rated_sides = np.bincount(series[_starts(maps["team_map"].to_numpy())], minlength=len(maps_played))
    series = series[first]
    contends = (rated_sides >= 2 * maps_played)[series] & (4 * count > rated_sides[series])
    mvp = np.zeros(len(first), dtype=bool)
    mvp[pd.Series(means["performance"])[contends].groupby(series[contends]).idxmax()] = True
    columns = {"row": maps.index[first], "maps": count, "pmr_sd": np.sqrt(variance) / count, "mvp": mvp}
    return pd.DataFrame(columns | means, copy=False)


def _starts(codes: Ints) -> Flags:
    """Where each run of equal codes begins."""
    return np.diff(codes, prepend=-1) != 0
