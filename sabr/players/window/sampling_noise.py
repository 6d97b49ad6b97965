"""How much of a map's residual is the luck of a few rounds, under SIDO (report, section 6.4)."""

import numpy as np

from sabr.arrays import Floats, sigmoid
from sabr.rated_stats import Kind


def sampling_variance(kind: Kind, rate: Floats, rounds: Floats, predictor: Floats, noise: float) -> Floats:
    """Log-Normal for an average, Beta-Binomial for a share, and the negative binomial's for a count."""
    if kind == "average":
        return np.full(len(rate), noise**2)
    if kind == "share":
        share = sigmoid(predictor)
        binomial = share * (1 - share) / rounds
        excess = _excess((rate - share) ** 2 - binomial, binomial * (rounds - 1))
        return binomial * (1 + (rounds - 1) * excess) / (share * (1 - share)) ** 2
    count = np.maximum(np.exp(predictor + noise**2 / 2) * rounds - 1, 0.1)
    excess = _excess((rate * rounds - count) ** 2 - count, count**2)
    return (count + excess * count**2) / (count + 1) ** 2


def _excess(surplus: Floats, per_unit: Floats) -> float:
    """Overdispersion by moments, and never below zero."""
    known = ~np.isnan(surplus)
    return max(surplus.sum(where=known), 0) / max(per_unit.sum(where=known), 1e-12)
