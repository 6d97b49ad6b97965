"""The 0-100 scale that every rating is shown on: 50 is average and 15 points are one sd."""

from typing import Any

import numpy as np

from sabr.arrays import Floats

CENTRE = 50.0
POINTS_PER_SD = 15.0


def clip(points: Any) -> Any:
    return np.clip(points, 0, 100)


def spread(values: Floats) -> float:
    """The sd of the known values. Where they do not vary it is infinite, so dividing by it gives zero."""
    known = values[~np.isnan(values)]
    return float(known.std()) if len(known) and np.ptp(known) > 1e-12 else np.inf


def to_points(values: Floats, pool: Floats) -> Floats:
    """Unclipped points, on the scale where `pool` has mean 50 and sd 15."""
    known = pool[~np.isnan(pool)]
    return CENTRE + POINTS_PER_SD * (values - (known.mean() if len(known) else 0)) / spread(known)
