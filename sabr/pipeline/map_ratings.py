"""Joining layer 4 to the first three. Each map is rated in the window that ends with its month."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sabr import display
from sabr.arrays import Floats, Ints, joined
from sabr.matches import pmr, team_maps
from sabr.pipeline.run import Run


@dataclass(frozen=True)
class Baselines:
    """By player-map row: the player, at the end of that month."""

    overall: Floats
    maps: Ints
    skill: Floats  # the effects, composed for quality


def baselines(run: Run) -> Baselines:
    months, place = [], np.empty(len(run.player_pools), dtype=np.int64)
    for end, scores in run.all_scores():
        window = run.window(end)
        place[window.player] = np.arange(len(window.player))
        member = place[run.observations.player[window.rows.stop - len(scores.residual) : window.rows.stop]]
        overall, skill = display.clip(scores.points[:, 0]), scores.effect @ run.anchor.composition[0]
        months.append(Baselines(overall[member], window.maps[member], skill[member]))
    return joined(months)


def composite(run: Run, axis: int) -> pmr.Composite:
    """Every row's residuals, composed for quality (0) or utility (1)."""
    residual, noise = zip(
        *((part.residual, part.sampling_variance) for _, part in run.all_scores()), strict=True
    )
    return pmr.compose(np.concatenate(residual), np.concatenate(noise), run.anchor.composition[axis])


def rate_maps(run: Run, version: str) -> pmr.MapRatings:
    overall, role = run.once(baselines).overall, run.observations.role
    group = role if run.settings.signal_by_role else np.zeros_like(role)
    return pmr.rate_maps(overall, run.once(composite, 0), group, run.anchor.score_sd[0], version)


def rated_maps(run: Run) -> pd.DataFrame:
    """One row for each player-map row. `team_map` is twice the map's row, plus the side."""
    rows, baseline, residual = run.observations, run.once(baselines), run.once(composite, 0).residual
    ratings = rate_maps(run, run.settings.pmr_version)
    columns = {
        "series": rows.series,
        "team_map": 2 * rows.game + rows.side,
        "player": rows.player,
        "residual": residual,
        "overall": np.where(np.isnan(residual), np.nan, baseline.overall),
        "baseline_maps": baseline.maps,
        "pmr": display.clip(ratings.pmr_raw),
        # The box score less its context, with nothing shrunk.
        "output": baseline.skill + residual,
    }
    columns["performance"] = pmr.performance(columns["output"])
    return pd.DataFrame(columns | vars(ratings), copy=False)


def margins(run: Run) -> team_maps.Margins:
    maps = run.league.maps
    series = maps["series"].to_numpy(np.int64)
    return team_maps.model_margins(
        margin=(maps["team_rounds"] - maps["opponent_rounds"]).to_numpy(float),
        day=run.stream.day[series],
        gap=np.subtract(*run.team_ratings.before[series].T),
        team=run.stream.team[series],
        arena=pd.factorize(maps["map"])[0],
        pick=maps["pick"].to_numpy(float),
    )
