"""A team's map, seen two ways: by its margin against expectation, and by its players (report, section 7)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sabr import display
from sabr.arrays import Floats, Ints

HELD_OUT_SHARE = 0.3
MIN_MAPS_TO_SELECT = 100
# A team's record on a map counts half when it has this many games there.
MAP_RECORD_PRIOR = 20
QUADRANTS = ("Strong on both", "Strategic win", "Heroic loss", "Weak on both", "Mixed")


@dataclass(frozen=True)
class MarginModel:
    expected: Floats
    # By feature: its slope (NaN if dropped), and the held-out R2 with it added to those kept before it.
    features: pd.DataFrame


def map_specialisation(team: Ints, arena: Ints, margin: Floats) -> Floats:
    """For (maps, 2) teams: how much better the first has done on this map than elsewhere, less the second.

    Only earlier maps count, and a short record is shrunk toward zero.
    """
    own = pd.Series(np.nan_to_num(np.column_stack([margin, -margin])).ravel())
    anywhere, here = (
        own.groupby(team.ravel()),
        own.groupby((team * (arena.max(initial=0) + 1) + arena[:, None]).ravel()),
    )
    usual = (anywhere.cumsum() - own) / (anywhere.cumcount() + 1)
    games = here.cumcount()
    record = ((here.cumsum() - own - games * usual) / (games + MAP_RECORD_PRIOR)).to_numpy().reshape(-1, 2)
    return record[:, 0] - record[:, 1]


def fit_margins(margin: Floats, features: dict[str, Floats]) -> MarginModel:
    """Least squares through the origin, so that the two sides mirror each other.

    The first feature always stays. Each later one stays only if it raises R2 on the latest 30% of maps.
    """
    known = ~np.isnan(margin)
    table, y = np.column_stack(list(features.values())), margin[known]
    x, split = table[known], int(len(y) * (1 - HELD_OUT_SHARE))

    def held_out_r2(columns: list[int]) -> float:
        if len(y) < MIN_MAPS_TO_SELECT:
            return np.nan
        slopes = np.linalg.lstsq(x[:split, columns], y[:split])[0]
        return float(1 - ((y[split:] - x[split:, columns] @ slopes) ** 2).sum() / (y[split:] ** 2).sum())

    kept, scores = [0], [held_out_r2([0])]
    for column in range(1, len(features)):
        scores.append(held_out_r2([*kept, column]))
        if scores[column] > scores[kept[-1]] + 1e-9:
            kept.append(column)
    slopes = np.full(len(features), np.nan)
    slopes[kept] = np.linalg.lstsq(x[:, kept], y)[0]
    summary = pd.DataFrame({"feature": list(features), "slope": slopes, "held_out_r2": scores})
    return MarginModel(table[:, kept] @ slopes[kept], summary.assign(kept=~np.isnan(slopes)))


def result_ratings(margin: Floats, expected: Floats) -> Floats:
    """(maps, 2), zero-sum about 50."""
    surprise = np.column_stack([margin - expected, expected - margin])
    return display.clip(display.to_points(surprise, surprise.ravel()))


def quadrants(result: Floats, performance: Floats, margin: Floats) -> pd.Index:
    """A strategic win must be a win and a heroic loss a loss. Other disagreements are only mixed."""
    beat_odds, played_well = result > display.CENTRE, performance > display.CENTRE
    cases = [
        np.isnan(result + performance),
        beat_odds & played_well,
        beat_odds & (margin > 0),
        played_well & (margin < 0),
        ~beat_odds & ~played_well,
    ]
    return pd.Index(["", *QUADRANTS])[np.select(cases, range(len(cases)), len(cases))]
