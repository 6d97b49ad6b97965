"""Seeded bootstrap weights, and the interval that they give."""

import numpy as np

from sabr.arrays import Floats

RESAMPLES = 500


def resampling_weights(units: int) -> Floats:
    """(1 + RESAMPLES, units) Poisson counts. The first row is the sample itself."""
    return np.vstack([np.ones(units), np.random.default_rng(0).poisson(1, (RESAMPLES, units))])


def estimate_and_interval(values: Floats) -> tuple[float, float, float]:
    """From a statistic under each row of weights: its value, and a 90% interval."""
    low, high = np.quantile(values[1:], [0.05, 0.95])
    return float(values[0]), float(low), float(high)
