"""What box scores say of a squad: who is better than whom within it. Only results say how good it is.

A starter's lead over his team-mates is his seen worth, less a level that the squad shares, plus noise.
Comparing each starter with the mean of those seated before him removes the level and leaves four independent
measurements (Helmert contrasts, weighted by maps).
"""

from typing import NamedTuple

import numpy as np

from sabr.arrays import Floats, Ints
from sabr.game import LINEUP_SIZE
from sabr.teams.career.dials import Dials
from sabr.teams.career.squads import FIRST_SEEN_SEAT

# In the units of `MatchStream.lead`: how far players differ, and how far one map strays.
_LEAD_SPREAD, _LEAD_NOISE = 0.4, 0.9


class Contrasts(NamedTuple):
    """weights . seen worth ~ N(value, 1 / precision), in rounds. Each starts (series, 2, 4)."""

    weights: Floats  # (..., 5)
    value: Floats  # (..., trials)
    precision: Floats  # (..., trials) zero where a box score is missing


def contrasts_of(lead: Floats, maps: Floats, dials: Dials) -> Contrasts:
    """From each starter's mean lead and the number of maps it rests on, both (series, 2, 5)."""
    own, earlier = maps[..., 1:, None], maps.cumsum(axis=-1)[..., :-1, None]
    weights = np.eye(LINEUP_SIZE)[1:] - np.tril(maps[..., None, :] / np.maximum(earlier, 1))
    rounds_per_lead = dials.seen_spread / _LEAD_SPREAD
    return Contrasts(
        weights,
        value=(weights * lead[..., None, :]).sum(axis=-1, keepdims=True) * rounds_per_lead,
        precision=own * earlier / np.maximum(own + earlier, 1) / (_LEAD_NOISE * rounds_per_lead) ** 2,
    )


def read_box_scores(loadings: Floats, covariance: Floats, contrasts: Contrasts, rows: Ints) -> None:
    """Update in place the squads of these series. Both arrays are (rows, 2, seats, ..., trials)."""
    weights, values, precisions = (part[rows] for part in contrasts)
    if not precisions.any():
        return
    for number in range(LINEUP_SIZE - 1):
        seats = slice(FIRST_SEEN_SEAT, FIRST_SEEN_SEAT + number + 2)
        weight, precision = weights[:, :, number, : number + 2, None], precisions[:, :, number]
        with_contrast = (weight[..., None] * covariance[:, :, seats]).sum(axis=2)
        variance = (weight * with_contrast[:, :, seats]).sum(axis=2)
        excess = (weight[..., None] * loadings[:, :, seats]).sum(axis=2)
        excess[:, :, 0] -= values[:, :, number]
        gain = (with_contrast * (precision / (1 + precision * variance))[:, :, None])[:, :, :, None]
        loadings -= gain * excess[:, :, None]
        covariance -= gain * with_contrast[:, :, None]
