"""The fast engine: SIDO's full posterior with the effects integrated out instead of sampled."""

import numpy as np

from sabr.arrays import Floats
from sabr.players.window import sido
from sabr.players.window.fast.beta import linearise_beta
from sabr.players.window.fast.gaussian import reduce_rows
from sabr.players.window.fast.quadrature import posterior_nodes

TYPICAL_TAU = 0.08


def fit_stats(design: sido.Design, response: Floats) -> list[sido.StatPosterior]:
    """Fit each column of `response` on the rows that have it."""
    return [
        (_fit_share if kind == "share" else _fit_log_normal)(design, values)
        for kind, values in zip(sido.KINDS, response.T, strict=True)
    ]


def _fit_log_normal(design: sido.Design, values: Floats) -> sido.StatPosterior:
    present = ~np.isnan(values)
    model = reduce_rows(design, np.where(present, values, 0), present.astype(float))

    def log_density(log_scales: Floats) -> Floats:
        return model.log_density(log_scales) + sido.log_scale_prior(log_scales[:, 3], sido.SIGMA_SD)

    spread = values[present].std() if present.any() else 0
    start = np.log([TYPICAL_TAU] * 3 + [0.8 * spread + 0.01])
    nodes, weights = posterior_nodes(log_density, start)
    return model.posterior(nodes, weights, noise=float(weights @ np.exp(nodes[:, 3])))


def _fit_share(design: sido.Design, shares: Floats) -> sido.StatPosterior:
    working, mode = linearise_beta(design, shares, np.log([TYPICAL_TAU] * 3 + [1]))
    nodes, weights = posterior_nodes(working.log_density, mode)
    return working.model.posterior(nodes, weights, noise=float(weights @ working.kappa_at(nodes[:, 3])))
