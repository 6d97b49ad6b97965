"""Pool-wide drift between windows, chained through players who stayed (report, section 5.3)."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from sabr.arrays import Floats
from sabr.game import AGENTS_BY_ROLE, STATS
from sabr.rankings.anchor import AXES
from sabr.rankings.pool import Pool

STABLE_PER_ROLE = 3


def chain_drift(pools: Sequence[Pool], effects: Sequence[Floats], anchor: int) -> tuple[Floats, Floats]:
    """How far each window's effects sit above the anchor window's, and the covariance of that estimate."""
    steps = np.zeros((len(pools), len(STATS)))
    errors = np.zeros((len(pools), len(STATS), len(STATS)))
    for later in range(1, len(pools)):
        before, after = _stable_players(pools[later - 1], pools[later])
        if len(before) > 1:
            changes = effects[later][after] - effects[later - 1][before]
            steps[later], errors[later] = changes.mean(axis=0), np.cov(changes.T) / len(changes)
    drift, error = steps.cumsum(axis=0), errors.cumsum(axis=0)
    outward = np.sign(np.arange(len(pools)) - anchor)[:, None, None]
    return drift - drift[anchor], outward * (error - error[anchor])


def without_drift(trajectories: pd.DataFrame) -> pd.DataFrame:
    """Take each window's drift off the scores, and add its error to their sds."""
    corrected = {}
    for axis in AXES:
        corrected[f"{axis}_raw"] = trajectories[f"{axis}_raw"] - trajectories[f"{axis}_drift"]
        corrected[f"{axis}_sd"] = np.hypot(trajectories[f"{axis}_sd"], trajectories[f"{axis}_drift_sd"])
    return trajectories.assign(**corrected)


def _stable_players(first: Pool, second: Pool) -> tuple[np.ndarray, np.ndarray]:
    """The positions, in each pool, of the three ranked players of each role with most maps in both."""
    _, before, after = np.intersect1d(first.player, second.player, assume_unique=True, return_indices=True)
    order = np.argsort(-np.minimum(first.maps[before], second.maps[after]), kind="stable")
    before, after = before[order], after[order]
    ranked = first.ranked[before] & second.ranked[after]
    chosen = np.concatenate(
        [
            np.flatnonzero(ranked & (second.role[after] == role))[:STABLE_PER_ROLE]
            for role in range(len(AGENTS_BY_ROLE))
        ]
    )
    return before[chosen], after[chosen]
