"""SIDO v3, the published per-stat model. Both engines read it from here.

    mu = intercept + opponent slope * z_opponent + team slope * z_team + player + agent + map

Each kind of effect is Normal(0, tau). KAST is Beta with mean sigmoid(mu) and concentration kappa. The
other stats are Normal(mu, sigma) on the log scale.
"""

from dataclasses import dataclass

import numpy as np

from sabr.arrays import Floats, Ints
from sabr.game import STATS

ADR, KAST = STATS.index("adr"), STATS.index("kast")
COUNTS = slice(STATS.index("kpr"), None)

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

    @property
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
    noise: float  # sigma, or kappa for KAST
    r_hat: float = np.nan  # the worst, from NUTS
    ess: float = np.nan

    def context(self, design: Design) -> Floats:
        """What opponents, team, agent and map add to each row, shaped (rows, 4)."""
        slopes = design.covariates[:, 1:] * self.coefficients[1:]
        return np.column_stack([slopes, self.agent_mean[design.agent], self.map_mean[design.map]])

    def predictor(self, design: Design) -> Floats:
        return self.coefficients[0] + self.context(design).sum(axis=1) + self.player_mean[design.player]


def responses(stats: Floats, rounds: Floats) -> Floats:
    """What each likelihood sees: log ADR, the KAST share inside (0, 1), and log((count + 1) / rounds)."""
    one_round = 1 / rounds
    response = np.empty_like(stats)
    response[:, ADR] = np.log(np.maximum(stats[:, ADR], 1))
    response[:, KAST] = np.clip(stats[:, KAST], one_round / 2, 1 - one_round / 2)
    response[:, COUNTS] = np.log(stats[:, COUNTS] + one_round[:, None])
    return response


def residuals(response: Floats, predictor: Floats) -> Floats:
    """Observed minus expected. KAST's is linearised, because the logit of a share is biased."""
    residual = response - predictor
    share = sigmoid(predictor[:, KAST])
    residual[:, KAST] = (response[:, KAST] - share) / (share * (1 - share))
    return residual


def sigmoid(logit: Floats) -> Floats:
    return 1 / (1 + np.exp(-logit))


def log_scale_prior(log_scale: Floats, sd: float) -> Floats:
    """The density of log(s), up to a constant, when s is HalfNormal(sd)."""
    return log_scale - np.exp(2 * log_scale) / (2 * sd**2)
