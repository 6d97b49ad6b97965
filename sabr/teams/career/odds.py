"""From a lead in strength to the chance of winning."""

from math import comb

import numpy as np

from sabr.arrays import Floats, Ints

# How much steeper the odds of a best-of-1, 3, 5, 7 and 9 rise with strength than a single map's.
_STEEPNESS = np.array([(2 * half + 1) * comb(2 * half, half) / 4**half for half in range(5)])


def logistic(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def blurred_scale(scale: Floats, variance: Floats) -> Floats:
    """The scale of a logistic curve after averaging over a normal lead: sqrt(scale^2 + pi variance / 8)."""
    return np.sqrt(scale * scale + np.pi / 8 * variance)


def win_chance(lead: Floats, variance: Floats, best_of: Ints, odds_scale: Floats) -> Floats:
    """logistic(lead / sqrt((odds_scale / steepness)^2 + pi variance / 8)).

    A draw counts as half a win, which makes an even format the same as one a map shorter.
    """
    steepness = _STEEPNESS[np.clip((best_of - 1) // 2, 0, len(_STEEPNESS) - 1)]
    return logistic(lead / blurred_scale(odds_scale / steepness, variance))
