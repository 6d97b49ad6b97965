"""The Beta likelihood as a weighted Gaussian one: Laplace's method by Fisher scoring.

Near the mode, a share y with mean m = sigmoid(mu) acts like a Gaussian observation mu + score / w of
weight w = (kappa m (1 - m))^2 (trigamma(m kappa) + trigamma((1 - m) kappa)). Changing kappa rescales every
weight, so the Gaussian solver's sigma stands in for it.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import digamma

from sabr.arrays import Floats, sigmoid
from sabr.players.window import sido
from sabr.players.window.fast.gaussian import ReducedModel, reduce_rows
from sabr.players.window.fast.quadrature import find_mode

MAX_STEPS = 100
# Stop when the predictor moves by less than this share of a row's own noise.
TOLERANCE = 0.02
# The relative step of the difference that gives trigamma, many times faster than SciPy's polygamma.
TRIGAMMA_STEP = 1e-5


@dataclass(frozen=True)
class WorkingModel:
    """The Gaussian stand-in at one predictor and kappa."""

    model: ReducedModel
    kappa: float
    # The Beta's log likelihood exceeds the stand-in's by power * log(t) - rate * t when kappa grows t-fold.
    power: float
    rate: float

    def kappa_at(self, log_sigma: Floats) -> Floats:
        return self.kappa * np.exp(-2 * log_sigma)

    def log_density(self, log_scales: Floats) -> Floats:
        log_growth = -2 * log_scales[:, 3]
        correction = self.power * log_growth - self.rate * np.exp(log_growth)
        prior = sido.log_scale_prior(np.log(self.kappa) + log_growth, sido.KAPPA_SD)
        return self.model.log_density(log_scales) + correction + prior


def linearise_beta(design: sido.Design, shares: Floats, log_scales: Floats) -> tuple[WorkingModel, Floats]:
    """The stand-in at the posterior mode, and the mode's log-scales."""
    present = ~np.isnan(shares)
    mean = shares[present].mean() if present.any() else 0.5
    predictor, kappa = np.full(len(shares), np.log(mean / (1 - mean))), 0.75 * sido.KAPPA_SD
    damping, last_move = 1.0, np.inf
    for _ in range(MAX_STEPS):
        working = _working_model(design, shares, predictor, kappa)
        log_scales, _ = find_mode(working.log_density, np.append(log_scales[:3], 0))
        step = working.model.posterior(log_scales[None], np.ones(1), kappa).predictor(design) - predictor
        move = max(np.sqrt(np.mean(step**2) * kappa / 4), abs(log_scales[3]))
        # A handful of rows can have two modes, and full steps would jump between them for ever.
        damping, last_move = damping * (0.7 if move > 0.9 * last_move else 1), move
        if damping * move < TOLERANCE:
            return working, log_scales
        predictor, kappa = predictor + damping * step, float(working.kappa_at(damping * log_scales[3]))
    raise ArithmeticError("The Beta likelihood's Laplace steps did not converge.")


def _working_model(design: sido.Design, shares: Floats, predictor: Floats, kappa: float) -> WorkingModel:
    present = ~np.isnan(shares)
    mean = sigmoid(predictor[present])
    means, logs = np.array([mean, 1 - mean]), np.log([shares[present], 1 - shares[present]])
    psi, psi_slope = _digamma_and_trigamma(kappa * means)
    total_psi, total_slope = _digamma_and_trigamma(np.array(kappa))

    stretch = kappa * mean * (1 - mean)
    weight, step = np.zeros(len(shares)), np.zeros(len(shares))
    weight[present] = stretch**2 * psi_slope.sum(axis=0)
    step[present] = stretch * np.subtract(*(logs - psi)) / weight[present]

    rows = len(mean)
    slope = kappa * (rows * total_psi + (means * (logs - psi)).sum())
    bend = kappa**2 * ((means**2 * psi_slope).sum() - rows * total_slope)
    return WorkingModel(
        model=reduce_rows(design, predictor + step, weight),
        kappa=kappa,
        power=float(bend - rows / 2),
        rate=float(bend - slope - weight @ step**2 / 2),
    )


def _digamma_and_trigamma(x: Floats) -> tuple[Floats, Floats]:
    psi = digamma(x)
    return psi, (digamma(x * (1 + TRIGAMMA_STEP)) - psi) / (x * TRIGAMMA_STEP)
