"""Distributions as small tables."""

import numpy as np
import pandas as pd

from sabr.arrays import Floats


def histogram(values: Floats, edges: Floats) -> pd.DataFrame:
    """Each bin's middle and its share of the known values."""
    counts, _ = np.histogram(values[~np.isnan(values)], edges)
    return pd.DataFrame({"value": (edges[1:] + edges[:-1]) / 2, "share": counts / max(counts.sum(), 1)})
