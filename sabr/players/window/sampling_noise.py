"""How much of a map's residual is the luck of a few rounds, under SIDO (report, section 6.4)."""

import numpy as np

from sabr.arrays import Floats
from sabr.players.window import sido


def sampling_variance(stats: Floats, rounds: Floats, predictor: Floats, noise: Floats) -> Floats:
    """Log-Normal for ADR, Beta-Binomial for KAST and the negative binomial's delta method for counts."""
    variance = np.empty_like(predictor)
    variance[:, sido.ADR] = noise[sido.ADR] ** 2

    share = sido.sigmoid(predictor[:, sido.KAST])
    binomial = share * (1 - share) / rounds
    excess = _excess((stats[:, sido.KAST] - share) ** 2 - binomial, binomial * (rounds - 1))
    variance[:, sido.KAST] = binomial * (1 + (rounds - 1) * excess) / (share * (1 - share)) ** 2

    smoothed = np.exp(predictor[:, sido.COUNTS] + noise[sido.COUNTS] ** 2 / 2) * rounds[:, None]
    count = np.maximum(smoothed - 1, 0.1)
    excess = _excess((stats[:, sido.COUNTS] * rounds[:, None] - count) ** 2 - count, count**2)
    variance[:, sido.COUNTS] = (count + excess * count**2) / (count + 1) ** 2
    return variance


def _excess(surplus: Floats, per_unit: Floats) -> Floats:
    """Overdispersion by moments, and never below zero."""
    total = np.where(np.isnan(surplus), 0, per_unit).sum(axis=0)
    return np.maximum(np.nansum(surplus, axis=0), 0) / np.maximum(total, 1e-12)
