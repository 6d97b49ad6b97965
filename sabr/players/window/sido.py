"""SIDO v3, the published per-stat model. Both engines read it from here.

    mu = intercept + opponent slope * z_opponent + team slope * z_team + player + agent + map

Each kind of effect is Normal(0, tau). A share is Beta with mean sigmoid(mu) and concentration kappa. The
other stats are Normal(mu, sigma) on the log scale.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sabr.arrays import Floats, Ints, sigmoid
from sabr.rated_stats import STATS, Kind

KINDS = [stat.kind for stat in STATS.values()]

# Normal priors, centred on zero.
INTERCEPT_SD = 1.0
SLOPE_SD = 0.5
# HalfNormal priors.
TAU_SD = 0.3
SIGMA_SD = 1.0
KAPPA_SD = 20.0

COEFFICIENT_SD = np.array([INTERCEPT_SD, SLOPE_SD, SLOPE_SD])


@dataclass(frozen=True)
class Design:
    """Who played what against whom. Each kind of code runs from zero with no gaps."""

    player: Ints
    agent: Ints
    map: Ints
    covariates: Floats  # (rows, 3): one, z_opponent, z_team

    @cached_property
    def sizes(self) -> tuple[int, int, int]:
        return int(self.player.max()) + 1, int(self.agent.max()) + 1, int(self.map.max()) + 1


@dataclass(frozen=True)
class StatPosterior:
    player_mean: Floats
    player_sd: Floats
    # (players, k): the covariance of two different players' effects is the dot product of their rows.
    player_loading: Floats
    coefficients: Floats  # intercept, opponent slope, team slope
    agent_mean: Floats
    map_mean: Floats
    noise: float  # sigma, or kappa for a share
    r_hat: float = np.nan  # the worst, from NUTS
    ess: float = np.nan

    def context(self, design: Design) -> list[Floats]:
        """What opponents, team, agent and map each add to every row."""
        opponents, team = design.covariates.T[1:] * self.coefficients[1:, None]
        return [opponents, team, self.agent_mean[design.agent], self.map_mean[design.map]]

    def predictor(self, design: Design) -> Floats:
        return sum(self.context(design), self.coefficients[0] + self.player_mean[design.player])


def responses(rates: Floats, rounds: Floats) -> Floats:
    """What each stat's likelihood sees, shaped like `rates`."""
    return np.array([_response(kind, rate, 1 / rounds) for kind, rate in zip(KINDS, rates.T, strict=True)]).T


def _response(kind: Kind, rate: Floats, one_round: Floats) -> Floats:
    if kind == "share":
        return np.clip(rate, one_round / 2, 1 - one_round / 2)
    return np.log(rate + one_round if kind == "count" else np.maximum(rate, 1))


def residuals(kind: Kind, response: Floats, predictor: Floats) -> Floats:
    """Observed minus expected. A share's is linearised, because the logit of a share is biased."""
    if kind != "share":
        return response - predictor
    share = sigmoid(predictor)
    return (response - share) / (share * (1 - share))


def to_rates(kind: Kind, predictor: Floats, residual: Floats, rounds: float) -> Floats:
    """The rate that leaves this residual on a map of so many rounds."""
    if kind != "share":
        return np.maximum(np.exp(predictor + residual) - (kind == "count") / rounds, 0)
    share = sigmoid(predictor)
    return np.clip(share + share * (1 - share) * residual, 0, 1)


def log_scale_prior(log_scale: Floats, sd: float) -> Floats:
    """The density of log(s), up to a constant, when s is HalfNormal(sd)."""
    return log_scale - np.exp(2 * log_scale) / (2 * sd**2)
