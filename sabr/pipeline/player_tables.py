"""The results of layers 2 and 3 as tables."""

from typing import Any

import numpy as np
import pandas as pd

from sabr.arrays import Ints
from sabr.game import ROLES, STATS
from sabr.pipeline.labels import player_labels, team_labels
from sabr.pipeline.run import Run
from sabr.players.fit import CONTEXTS, PlayerFit
from sabr.rankings import standing
from sabr.rankings.anchor import AXES
from sabr.rankings.drift import chain_drift
from sabr.rankings.pool import pool_of

MIN_RANKED_TO_LEAD = 20
PROJECTION_POINTS = ("low", "mid", "high")


def leaderboard(run: Run) -> pd.DataFrame:
    return players_at(run, run.current_end)


def leaderboard_on_day(run: Run) -> pd.DataFrame:
    """The window that ends on the run's day, full or not."""
    return players_at(run, run.day)


def players_at(run: Run, end: pd.Timestamp) -> pd.DataFrame:
    """Everyone who played in one window, best first, with all that the pages say about them."""
    fit, pool = run.fit(end), run.pool(end)
    yardstick, columns = run.yardstick(end, fit), _scores(run, end, fit)
    quality, sd = columns["quality_raw"], columns["quality_sd"]
    low, high = standing.rank_intervals(quality, sd, fit.shared, pool.ranked).T
    percentile, role_utility = standing.within_role(quality, columns["utility_raw"], pool.role, pool.ranked)
    columns |= {
        "rank_low": pd.array(np.fmin(low, columns["rank"]), dtype="Int64"),
        "rank_high": pd.array(np.fmax(high, columns["rank"]), dtype="Int64"),
        "role_percentile": percentile,
        "role_utility": role_utility,
        "maps_played": pool.maps_played,
        "last_played": _dates(run, pool.last_row),
        "vlr_rating": _mean_vlr_rating(run, end),
        "quality_unadjusted": yardstick.points(fit.raw)[:, 0],
    }
    for position, context in enumerate(CONTEXTS):
        columns[f"adjustment_{context}"] = -fit.context[:, position] @ yardstick.weights[0]
    for position, stat in enumerate(STATS):
        for point, values in zip(PROJECTION_POINTS, fit.projection[..., position].T, strict=True):
            columns[f"{stat}_next_{point}"] = values
    columns |= {f"shared_{number}": values for number, values in enumerate(fit.shared.T)}
    return _labelled(run, columns).sort_values(
        ["provisional", "quality_raw"], ascending=[True, False], ignore_index=True
    )


def trajectories(run: Run) -> pd.DataFrame:
    """Every player in every window, on the current anchor's scale. Drift is given but not applied."""
    windows, effects = [], []
    for end, fit in run.fits():
        windows.append(_scores(run, end, fit))
        effects.append(fit.mean)
    columns = {name: np.concatenate([window[name] for window in windows]) for name in windows[0]}
    sizes = [len(window_effects) for window_effects in effects]
    drift = {name: values.repeat(sizes) for name, values in _drift(run, effects).items()}
    return _labelled(run, columns | drift)


def people(run: Run) -> pd.DataFrame:
    """Everyone who ever played, as last seen."""
    rows = run.observations
    pool = pool_of(rows.player, rows.role, np.ones(len(rows), dtype=bool), slice(0, len(rows)), min_maps=1)
    return pd.DataFrame(
        _identity(run, pool.last_row, pool.role)
        | {"maps": pool.maps, "last_played": _dates(run, pool.last_row)}
    )


def windows(run: Run) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "start": [run.start_of(end) for end in run.ends],
            "as_of": run.ends,
            "ranked": [int(run.pool(end).ranked.sum()) for end in run.ends],
            "is_full": run.full,
            "is_current": run.ends == run.current_end,
            "is_anchor": run.ends == run.anchor_end,
        }
    )


def leaders(run: Run) -> pd.DataFrame:
    """The best ranked player of each window, by the anchor that was in force at its end."""
    ends, rows, anchor = [], [], None
    for (end, fit), full in zip(run.fits(), run.full, strict=True):
        pool = run.pool(end)
        if anchor is None or (full and end.is_month_end):
            anchor = run.anchor_at(end) if full else None
        if anchor and pool.ranked.sum() >= MIN_RANKED_TO_LEAD:
            ends.append(end)
            rows.append(pool.last_row[pool.ranked][anchor.points(fit.mean[pool.ranked])[:, 0].argmax()])
    last_row = np.array(rows, dtype=np.int64)
    identity = _identity(run, last_row, run.observations.role[last_row])
    return pd.DataFrame({"as_of": pd.DatetimeIndex(ends), **identity})


def diagnostics(run: Run) -> pd.DataFrame:
    """ArviZ's worst R-hat and ESS for each window and stat that NUTS sampled."""
    sampled = [(end, fit.diagnostics) for end, fit in run.fits()] if run.settings.engine == "nuts" else []
    index = pd.MultiIndex.from_product(
        [pd.DatetimeIndex([end for end, _ in sampled]), STATS], names=["as_of", "stat"]
    )
    values = np.reshape([worst for _, worst in sampled], (-1, 2))
    return pd.DataFrame(values, index, ["r_hat", "ess"]).dropna().reset_index()


def loadings(run: Run) -> pd.DataFrame:
    anchor = run.anchor
    columns = {"stat": STATS, "anchor": run.anchor_end, "pool_mean": anchor.centre, "pool_sd": anchor.scale}
    for position, axis in enumerate(AXES):
        columns |= {axis: anchor.loadings[position], f"{axis}_explained": anchor.explained[position]}
    return pd.DataFrame(columns)


def _scores(run: Run, end: pd.Timestamp, fit: PlayerFit) -> dict[str, Any]:
    pool, yardstick = run.pool(end), run.yardstick(end, fit)
    points, sd = yardstick.points(fit.mean), yardstick.points_sd(fit.covariance)
    played = run.observations.day[pool.last_row] >= run.period(end).month_start
    columns = {
        "as_of": np.full(len(points), end.to_datetime64(), dtype="datetime64[us]"),
        "last_row": pool.last_row,
        "role": pool.role,
        "maps": pool.maps,
        "rank": standing.ranks(points[:, 0], pool.ranked),
        "provisional": ~pool.ranked,
        # Otherwise maps that drop out of the window would move a player who did not play.
        "solid": pool.ranked & played,
        "played": played,
    }
    for position, axis in enumerate(AXES):
        columns |= {f"{axis}_raw": points[:, position], f"{axis}_sd": sd[:, position]}
    for position, stat in enumerate(STATS):
        columns[f"{stat}_effect"] = fit.mean[:, position]
        columns[f"{stat}_effect_sd"] = np.sqrt(fit.covariance[:, position, position])
    return columns


def _labelled(run: Run, columns: dict[str, Any]) -> pd.DataFrame:
    identity = _identity(run, columns.pop("last_row"), columns.pop("role"))
    table = pd.DataFrame(identity | columns | {"rank": pd.array(columns["rank"], dtype="Int64")}, copy=False)
    return standing.with_intervals(table)


def _identity(run: Run, last_row: Ints, role: Ints) -> dict[str, Any]:
    rows = run.observations
    side = run.league.player_maps["side"].to_numpy(np.int64)[last_row]
    return {
        **player_labels(run.league, rows.player[last_row]),
        **team_labels(run.league, rows.team[last_row]),
        "region": run.region_names[run.stream.region[rows.series[last_row], side]],
        "role": pd.Index(ROLES)[role],
    }


def _dates(run: Run, rows: Ints) -> Any:
    return run.league.series["date"].array.take(run.observations.series[rows])


def _mean_vlr_rating(run: Run, end: pd.Timestamp) -> np.ndarray:
    period = run.period(end)
    rows = run.rows_between(period.start, period.stop)
    return run.league.player_maps["vlr_rating"][rows].groupby(run.observations.player[rows]).mean().to_numpy()


def _drift(run: Run, effects: list[np.ndarray]) -> dict[str, np.ndarray]:
    """By window. Only full windows are linked, and a thin one takes the drift of the full one before it."""
    linked = np.flatnonzero(run.full) if run.full.any() else np.zeros(1, dtype=int)
    nearest = np.maximum(np.searchsorted(linked, np.arange(len(run.ends)), "right") - 1, 0)
    anchor = nearest[min(run.ends.searchsorted(run.anchor_end), len(run.ends) - 1)]
    drift, error = chain_drift(
        [run.pool(end) for end in run.ends[linked]], [effects[i] for i in linked], anchor
    )
    points, sd = (drift @ run.anchor.weights.T)[nearest], run.anchor.points_sd(error)[nearest]
    columns: dict[str, np.ndarray] = {}
    for position, axis in enumerate(AXES):
        columns |= {f"{axis}_drift": points[:, position], f"{axis}_drift_sd": sd[:, position]}
    return columns
