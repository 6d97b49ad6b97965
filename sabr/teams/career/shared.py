"""A Kalman filter for the few effects that squads share: what each trait is worth, and each region."""

from dataclasses import dataclass

import numpy as np

from sabr.arrays import Floats
from sabr.teams.career.dials import Dials
from sabr.teams.career.evidence import FIRST_REGION

# The prior sd of a trait's worth in rounds, and memories in days. So few effects cannot teach these.
_TRAIT_SPREAD, _TRAIT_MEMORY = 1.5, 1500.0
_REGION_MEMORY = 730.0


@dataclass(frozen=True)
class Shared:
    """A normal belief about the shared effects at each of some moments."""

    day: Floats  # (moments,)
    mean: Floats  # (moments, effects, trials)
    covariance: Floats  # (moments, effects, effects, trials)

    @staticmethod
    def unknown(day: float, effects: int, dials: Dials) -> "Shared":
        covariance = _prior_covariance(effects, dials)
        mean = np.zeros(covariance.shape[1:])
        mean[0] = 1
        return Shared(np.array([day]), mean[None], covariance[None])

    def part(self, moments: slice) -> "Shared":
        return Shared(self.day[moments], self.mean[moments], self.covariance[moments])

    def later(self, day: Floats, dials: Dials) -> "Shared":
        """With no news: mean -> f mean, and covariance -> f f' covariance + (1 - f^2) prior."""
        fade, kept, renewed = _drift(day - self.day, self.mean.shape[1], dials)
        return Shared(day, fade * self.mean, kept * self.covariance + renewed)


def dot(loadings: Floats, values: Floats) -> Floats:
    """Sum of products over the last axis but one.

    It adds strictly in order, so a region that only appears later cannot change the rounding.
    """
    return np.add.accumulate(loadings * values, axis=-2)[..., -1, :]


def variance_of(loadings: Floats, covariance: Floats) -> Floats:
    """loadings' covariance loadings, for (..., effects, trials) and (..., effects, effects, trials)."""
    return dot(loadings, dot(loadings[..., None, :, :], covariance))


def shared_fade(days: Floats, effects: int) -> Floats:
    """(..., effects, 1) the share of each effect that outlasts so many days."""
    memory = np.full((effects, 1), _REGION_MEMORY)
    memory[0], memory[1:FIRST_REGION] = np.inf, _TRAIT_MEMORY
    return np.exp(-np.maximum(days, 0)[..., None, None] / memory)


def filter_shared(
    known: Shared, day: Floats, residual: Floats, weight: Floats, dials: Dials
) -> tuple[Shared, Shared]:
    """The belief before and after each series, which measures residual . g = 0 with precision `weight`."""
    fade, kept, renewed = _drift(np.diff(day, prepend=known.day), residual.shape[1], dials)
    # With the mean as one more row of the covariance, each step of this long loop is a single update.
    kept = np.concatenate([kept, fade[:, None]], axis=1)
    renewed = np.concatenate([renewed, np.zeros_like(renewed[:, :1])], axis=1)
    belief = np.concatenate([known.covariance[0], known.mean])
    before, after = np.empty_like(renewed), np.empty_like(renewed)
    for series, (loadings, precision) in enumerate(zip(residual, weight, strict=True)):
        before[series] = belief = kept[series] * belief + renewed[series]
        projected = dot(loadings, belief)
        gain = projected[:-1] * (precision / (1 + precision * dot(loadings, projected[:-1])))
        after[series] = belief = belief - projected[:, None] * gain
    return Shared(day, before[:, -1], before[:, :-1]), Shared(day, after[:, -1], after[:, :-1])


def _prior_covariance(effects: int, dials: Dials) -> Floats:
    """The constant is certain."""
    spread = np.zeros((effects, len(dials.region_spread)))
    spread[1:FIRST_REGION], spread[FIRST_REGION:] = _TRAIT_SPREAD, dials.region_spread
    return np.eye(effects)[..., None] * spread**2


def _drift(days: Floats, effects: int, dials: Dials) -> tuple[Floats, Floats, Floats]:
    fade = shared_fade(days, effects)
    kept = fade[:, None] * fade[:, :, None]
    return fade, kept, (1 - kept) * _prior_covariance(effects, dials)
