"""The model's settings, which it learns. Strength is counted in rounds of margin a map."""

from typing import NamedTuple

import numpy as np

from sabr.arrays import Floats


class Dials(NamedTuple):
    """Each field is (trials,): the filters run several trial settings at once, along their last axis.

    An effect with spread s and memory m days is an Ornstein-Uhlenbeck process: Cov = s^2 exp(-|dt| / m).
    """

    map_noise: Floats  # sd of one map's round margin
    odds_scale: Floats  # the lead in rounds that multiplies the odds of winning a map by e
    team_spread: Floats
    team_memory: Floats
    player_spread: Floats
    player_memory: Floats
    region_spread: Floats
    region_memory: Floats


# Log-normal priors, as (median, sd of the log), in the order above.
_PRIORS = np.array(
    [(5.5, 0.3), (3.5, 0.15), (1.0, 0.7), (365, 1.0), (0.6, 0.7), (1000, 1.0), (0.8, 0.7), (730, 1.0)]
)
PRIOR_LOG_MEAN, PRIOR_LOG_SD = np.log(_PRIORS[:, 0]), _PRIORS[:, 1]


def dials_of(log_dials: Floats) -> Dials:
    """From logs shaped (dials,), or (dials, trials)."""
    return Dials(*np.exp(log_dials).reshape(len(Dials._fields), -1))
