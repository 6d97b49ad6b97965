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
    form_spread: Floats
    form_memory: Floats
    player_spread: Floats
    player_memory: Floats
    seen_ratio: Floats  # the spread of the worth that shows in box scores, over that of the rest
    region_spread: Floats
    stretch: Floats  # how many times as much a gap counts for each unit of obscurity

    @property
    def unseen_spread(self) -> Floats:
        return self.player_spread / np.sqrt(1 + self.seen_ratio * self.seen_ratio)

    @property
    def seen_spread(self) -> Floats:
        return self.unseen_spread * self.seen_ratio

    def stretch_at(self, obscurity: Floats) -> Floats:
        """(..., trials) what turns a gap in strength into the expected margin: stretch ^ obscurity."""
        return np.exp(obscurity[..., None] * np.log(self.stretch))


# Log-normal priors, as (median, sd of the log). Wider ones let one lopsided event sway a young store.
_PRIORS = {
    "map_noise": (5.5, 0.3),
    "odds_scale": (3.3, 0.15),
    "form_spread": (0.8, 0.35),
    "form_memory": (30, 0.5),
    "player_spread": (0.6, 0.35),
    "player_memory": (2000, 0.5),
    "seen_ratio": (1.0, 0.35),
    "region_spread": (0.8, 0.35),
    "stretch": (1.0, 0.5),
}
PRIOR_LOG_MEAN = np.log([_PRIORS[name][0] for name in Dials._fields])
PRIOR_LOG_SD = np.array([_PRIORS[name][1] for name in Dials._fields])


def dials_of(log_dials: Floats) -> Dials:
    """From logs shaped (dials,), or (dials, trials)."""
    return Dials(*np.exp(log_dials).reshape(len(Dials._fields), -1))
