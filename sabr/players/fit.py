"""What layer 2 gives.

A model's file defines:

- `rate(rows, levels, settings, memo)`, which gives the function from a `Period` to its `PlayerFit`;
- `pool_months(settings) -> int`, the length of the period, in which a player's maps count for a rank;
- `RANKS_COMPLETE_MAPS_ONLY`, whether only maps with every stat count.
"""

from dataclasses import dataclass, field

import numpy as np

from sabr.arrays import Floats, Ints
from sabr.rated_stats import STATS

CONTEXTS = ("opponents", "team", "agent", "map")


@dataclass(frozen=True)
class Period:
    """The dates of one fit, as days since 1970."""

    start: float  # players with a map since then are rated
    month_start: float  # rows since then get residuals
    stop: float  # the midnight that closes the last day
    explained: bool = True  # if not, a model may leave `raw`, `context` and `projection` empty


@dataclass(frozen=True)
class PlayerFit:
    """The posterior on one date. The stat axis follows STATS.

    Effects are on the link scale (log rate; logit for KAST), relative to an average player.
    """

    player: Ints  # (players,) ascending codes of everyone with a row in the period
    mean: Floats  # (players, stats)
    covariance: Floats  # (players, stats, stats)
    # (players, k): the errors of two different players correlate by the dot product of their rows.
    shared: Floats
    # (players, stats): the unadjusted average, minus an average player's in an average setting.
    raw: Floats
    # (players, 4, stats): what each of CONTEXTS added to `raw`. What else parts it from `mean` is shrinkage.
    context: Floats
    # (players, 3, stats): the 5%, 50% and 95% points of the next map, as rates.
    projection: Floats
    correlation: Floats  # (stats, stats) of the residuals
    # (rows since month_start, stats): observed minus expected, where that includes the player's effect.
    residual: Floats
    sampling_variance: Floats  # of each residual, given the map's rounds
    # (stats, 2): the worst R-hat and ESS of each stat, where a sampler ran.
    diagnostics: Floats = field(default_factory=lambda: np.full((len(STATS), 2), np.nan))
    # `mean` and `covariance` in the light of all later periods too, from a model that can look back.
    hindsight: Floats = field(default_factory=lambda: np.zeros((0, 0)))
    hindsight_covariance: Floats = field(default_factory=lambda: np.zeros((0, 0, 0)))


def empty_fit() -> PlayerFit:
    """The fit of a period in which nobody played."""
    stats = len(STATS)
    rows = np.zeros((0, stats))
    return PlayerFit(
        player=np.zeros(0, dtype=np.int64),
        mean=rows,
        covariance=np.zeros((0, stats, stats)),
        shared=np.zeros((0, 0)),
        raw=rows,
        context=np.zeros((0, len(CONTEXTS), stats)),
        projection=np.zeros((0, 3, stats)),
        correlation=np.eye(stats),
        residual=rows,
        sampling_variance=rows,
    )
