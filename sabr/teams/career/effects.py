"""The few effects that many players share, and the Kalman filter that follows them with their covariance.

Every mean in this model is a vector of loadings on these effects, so news of a league reaches its players.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from sabr.arrays import Floats
from sabr.teams.career.parameters import Parameters

# Beyond this many leagues or regions, several share an effect.
LEAGUES, REGIONS = 8, 16
# The first effect is the number 1, which carries whatever is a member's own.
CONSTANT, ROOKIE, NEW_TEAM, FIRST_LEAGUE = range(4)
FIRST_REGION = FIRST_LEAGUE + LEAGUES


@dataclass(frozen=True)
class Effects:
    day: float
    mean: Floats
    covariance: Floats


@cache
def _priors(count: int, p: Parameters) -> Floats:
    """The first `count` effects' prior means, prior sds and yearly drifts."""
    every = [(1, 0, 0), p.rookie, p.new_team, *[p.league] * LEAGUES, *[p.region] * REGIONS]
    return np.array(every[:count]).T


def widened(effects: Effects, count: int, p: Parameters) -> Effects:
    """With more effects, at their priors."""
    (mean, sd, _), known = _priors(count, p), len(effects.mean)
    covariance = np.diag(sd**2)
    covariance[:known, :known] = effects.covariance
    return Effects(effects.day, np.append(effects.mean, mean[known:]), covariance)


def predict(effects: Effects, day: float, p: Parameters) -> Effects:
    drift = _priors(len(effects.mean), p)[2]
    return Effects(day, effects.mean, effects.covariance + np.diag(drift**2 * (day - effects.day) / 365))


def update(effects: Effects, residual: Floats, precision: Floats) -> Effects:
    """Each row says: residual @ effects ~ N(0, 1 / precision)."""
    information = (residual.T * precision) @ residual
    covariance = posterior_covariance(effects.covariance, information)
    return Effects(effects.day, effects.mean - covariance @ information @ effects.mean, covariance)


def posterior_covariance(prior: Floats, information: Floats) -> Floats:
    """(prior^-1 + information)^-1, in a form that needs neither to have an inverse."""
    return np.asarray(np.linalg.solve(np.eye(prior.shape[-1]) + prior @ information, prior), float)


def variance_of(loadings: Floats, effects: Effects) -> Floats:
    return np.einsum("...e,...e", loadings @ effects.covariance, loadings)
