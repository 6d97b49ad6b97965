"""Where a player stands: intervals, ranks, and his place within his role."""

import numpy as np
import pandas as pd

from sabr import display
from sabr.arrays import Z90, Flags, Floats, Ints
from sabr.rankings.anchor import AXES

RANK_DRAWS = 400


def with_intervals(scores: pd.DataFrame) -> pd.DataFrame:
    """Add the clipped score and its 90% interval, from `<axis>_raw` and `<axis>_sd`."""
    columns = {}
    for axis in AXES:
        points, margin = scores[f"{axis}_raw"].to_numpy(), Z90 * scores[f"{axis}_sd"].to_numpy()
        columns[axis] = display.clip(points)
        columns[f"{axis}_low"] = display.clip(points - margin)
        columns[f"{axis}_high"] = display.clip(points + margin)
    return scores.assign(**columns)


def ranks(points: Floats, ranked: Flags) -> Floats:
    """1 for the best ranked player, and NaN for the unranked."""
    places = np.full(len(points), np.nan)
    places[ranked] = np.argsort(np.argsort(-points[ranked], kind="stable")) + 1
    return places


def rank_intervals(points: Floats, sd: Floats, shared: Floats, ranked: Flags) -> Floats:
    """The 5% and 95% points of each rank, over seeded draws from the joint posterior."""
    random, shared = np.random.default_rng(0), shared[ranked]
    own = np.sqrt(np.maximum(1 - (shared**2).sum(axis=1), 0))
    errors = random.standard_normal((RANK_DRAWS, len(own))) * own
    errors += random.standard_normal((RANK_DRAWS, shared.shape[1])) @ shared.T
    places = np.argsort(np.argsort(-(points[ranked] + sd[ranked] * errors), axis=1), axis=1) + 1
    intervals = np.full((len(points), 2), np.nan)
    intervals[ranked] = np.sort(places, axis=0)[[RANK_DRAWS // 20, -1 - RANK_DRAWS // 20]].T
    return intervals


def within_role(quality: Floats, utility: Floats, role: Ints, ranked: Flags) -> tuple[Floats, Floats]:
    """His quality percentile among the ranked players of his role, and his utility on their own scale."""
    percentile, role_utility = np.full((2, len(role)), np.nan)
    for code in np.unique(role[ranked]):
        members = role == code
        peers = np.sort(quality[members & ranked])
        below = [np.searchsorted(peers, quality[members], side) for side in ("left", "right")]
        percentile[members] = 100 * np.mean(below, axis=0) / len(peers)
        role_utility[members] = display.clip(display.to_points(utility[members], utility[members & ranked]))
    return percentile, role_utility
