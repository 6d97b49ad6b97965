"""Pool-wide drift between windows, chained through players who stayed (report, section 5.3)."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from sabr.arrays import Floats
from sabr.game import AGENTS_BY_ROLE
from sabr.rankings.windows import Calendar, Window
from sabr.rated_stats import STATS

STABLE_PER_ROLE = 3
# The axis along which each score drifts.
DRIFTS_WITH = {"quality": "quality", "utility": "utility", "hindsight": "quality"}


def drift_by_window(calendar: Calendar, effects: Sequence[Floats]) -> tuple[Floats, Floats]:
    """Only full windows are linked, and a thin one takes the drift of the full one before it."""
    ends, linked = calendar.ends, np.flatnonzero(calendar.full) if calendar.full.any() else np.zeros(1, int)
    nearest = np.maximum(np.searchsorted(linked, np.arange(len(ends)), "right") - 1, 0)
    anchor = nearest[min(ends.searchsorted(calendar.anchor), len(ends) - 1)]
    windows = [calendar.window(end) for end in ends[linked]]
    drift, error = _chain(windows, [effects[place] for place in linked.tolist()], anchor)
    return drift[nearest], error[nearest]


def _chain(windows: Sequence[Window], effects: Sequence[Floats], anchor: int) -> tuple[Floats, Floats]:
    """How far each window's effects sit above the anchor window's, and the covariance of that estimate."""
    steps = np.zeros((len(windows), len(STATS)))
    errors = np.zeros((len(windows), len(STATS), len(STATS)))
    for later in range(1, len(windows)):
        before, after = _stable_players(windows[later - 1], windows[later])
        if len(before) > 1:
            changes = effects[later][after] - effects[later - 1][before]
            steps[later], errors[later] = changes.mean(axis=0), np.cov(changes.T) / len(changes)
    drift, error = steps.cumsum(axis=0), errors.cumsum(axis=0)
    outward = np.sign(np.arange(len(windows)) - anchor)[:, None, None]
    return drift - drift[anchor], outward * (error - error[anchor])


def without_drift(trajectories: pd.DataFrame) -> pd.DataFrame:
    """Take each window's drift off the scores, and add its error to their sds."""
    corrected = {}
    for name, axis in DRIFTS_WITH.items():
        corrected[f"{name}_raw"] = trajectories[f"{name}_raw"] - trajectories[f"{axis}_drift"]
        corrected[f"{name}_sd"] = np.hypot(trajectories[f"{name}_sd"], trajectories[f"{axis}_drift_sd"])
    return trajectories.assign(**corrected)


def _stable_players(first: Window, second: Window) -> tuple[np.ndarray, np.ndarray]:
    """The positions, in each window, of the three ranked players of each role with most maps in both."""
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
