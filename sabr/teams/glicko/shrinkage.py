"""Pulling ratings toward their region's mean (report, equation 1), and choosing how hard."""

from typing import Any

import numpy as np

from sabr.arrays import Floats, to_months
from sabr.settings import Settings
from sabr.teams.glicko.formulas import attenuation, expected_score
from sabr.teams.stream import MatchStream

BETA_GRID = np.round(np.arange(0, 1.01, 0.02), 2)
MIN_SERIES_TO_FIT = 200


def shrink(rating: Floats, regional_mean: Floats, beta: Any) -> Floats:
    """mean + beta * (rating - mean). A rating with no regional mean stays as it is."""
    return np.where(np.isnan(regional_mean), rating, regional_mean + beta * (rating - regional_mean))


def win_probability(ratings: Floats, variance: Any) -> Floats:
    """Glickman's expected score of the first side, given the two sides' summed variance."""
    return np.asarray(expected_score(attenuation(variance) * (ratings[..., 0] - ratings[..., 1])))


def beta_by_series(
    beta: float | str, stream: MatchStream, raw: Floats, mean: Floats, variance: Floats
) -> Floats:
    """A fixed beta, or for "fitted" the one with the best Brier score on all earlier calendar years."""
    if not isinstance(beta, str):
        return np.full(len(raw), beta)
    forecasts = win_probability(shrink(raw, mean, BETA_GRID[:, None, None]), variance)
    errors = np.cumsum((forecasts - stream.outcome) ** 2 * stream.maps_won.any(axis=1), axis=1)
    year = to_months(stream.day) // 12
    earlier = np.searchsorted(year, year)
    return np.where(
        earlier >= MIN_SERIES_TO_FIT, BETA_GRID[errors.argmin(axis=0)[earlier - 1]], Settings().beta
    )
