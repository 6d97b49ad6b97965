"""What layer 2 gives.

A model's file defines:

- `fit(rows, period, settings, memo) -> PlayerFit`, called only when the period holds a row;
- `pool_months(settings) -> int`, the length of the period, in which a player's maps count for a rank;
- `RANKS_COMPLETE_MAPS_ONLY`, whether only maps with all five stats count;
- `READS_WHOLE_HISTORY`, whether `rows` reach back before the period. They always end with it.
"""

from dataclasses import dataclass, field

import numpy as np

from sabr.arrays import Floats, Ints

CONTEXTS = ("opponents", "team", "agent", "map")


@dataclass(frozen=True)
class Period:
    """The dates of one fit, as days since 1970."""

    start: float  # players with a map since then are rated
    month_start: float  # rows since then get residuals
    stop: float  # the midnight that closes the last day


@dataclass(frozen=True)
class PlayerFit:
    """The posterior on one date. The stat axis follows STATS.

    Effects are on the link scale (log rate; logit for KAST), relative to an average player.
    """

    player: Ints  # (players,) ascending codes of everyone with a row in the period
    mean: Floats  # (players, 5)
    covariance: Floats  # (players, 5, 5)
    # (players, k): the errors of two different players correlate by the dot product of their rows.
    shared: Floats
    # (players, 5): his unadjusted average, minus that of an average player in an average setting.
    raw: Floats
    # (players, 4, 5): how much each of CONTEXTS added to `raw`. What else parts it from `mean` is shrinkage.
    context: Floats
    # (players, 3, 5): the 5%, 50% and 95% points of his next map, in the units of Observations.stats.
    projection: Floats
    correlation: Floats  # (5, 5) of the residuals
    # (rows since month_start, 5): observed minus expected, his own effect included in the expectation.
    residual: Floats
    sampling_variance: Floats  # of each residual, given the map's rounds
    # (5, 2): the worst R-hat and ESS of each stat, where a sampler ran.
    diagnostics: Floats = field(default_factory=lambda: np.full((5, 2), np.nan))
    # `mean` and `covariance` in the light of all later periods too, from a model that can look back.
    hindsight: Floats = field(default_factory=lambda: np.zeros((0, 0)))
    hindsight_covariance: Floats = field(default_factory=lambda: np.zeros((0, 0, 0)))


def empty_fit() -> PlayerFit:
    """The fit of a period in which nobody played."""
    rows = np.zeros((0, 5))
    return PlayerFit(
        player=np.zeros(0, dtype=np.int64),
        mean=rows,
        covariance=np.zeros((0, 5, 5)),
        shared=np.zeros((0, 0)),
        raw=rows,
        context=np.zeros((0, len(CONTEXTS), 5)),
        projection=np.zeros((0, 3, 5)),
        correlation=np.eye(5),
        residual=rows,
        sampling_variance=rows,
    )
