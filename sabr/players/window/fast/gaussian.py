"""A weighted Gaussian mixed model with every effect integrated out, for many scales at once.

With the dense columns D (intercept, slopes, agents, maps), player p's total weight n_p and their weighted
column sums c_p, eliminating the diagonal player block leaves the Schur complement

    S = (D'WD - sum_p c_p c_p' / (n_p + lambda)) / sigma^2 + prior precision
    lambda = sigma^2 / tau_player^2

The response rides along as a last column, so one Cholesky factor gives the determinant and the residual.
The sum depends on the scales only through a smooth function of log n_p, so it is interpolated from a few
Chebyshev knots. After one pass over the rows, a trial of the scales costs the same at any league size.
"""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial import chebyshev

from sabr.arrays import Floats, Ints
from sabr.players.window import sido

KNOTS = 12
_KNOT_POSITIONS = chebyshev.chebpts1(KNOTS)
_TO_LAGRANGE = np.linalg.inv(chebyshev.chebvander(_KNOT_POSITIONS, KNOTS - 1))


@dataclass(frozen=True)
class ReducedModel:
    """Sufficient statistics. `log_scales` are rows of log(tau player, tau agent, tau map, sigma)."""

    rows: int
    agents: int
    maps: int
    player_weight: Floats  # n_p
    player_sums: Floats  # c_p, with the response last
    within: Floats  # cross-products about each player's own means
    knot_weight: Floats
    knot_players: Floats  # how many players each knot stands for
    knot_between: Floats  # (knots, columns^2): their share of sum_p c_p c_p' / n_p

    def log_density(self, log_scales: Floats) -> Floats:
        """The log marginal likelihood plus the log prior of the three taus, up to a constant."""
        ratio = _noise_ratio(log_scales)
        pivots = np.diagonal(np.linalg.cholesky(self._schur(log_scales)), axis1=1, axis2=2)
        return (
            -self.rows * log_scales[:, 3]
            - self.agents * log_scales[:, 1]
            - self.maps * log_scales[:, 2]
            - np.log1p(self.knot_weight / ratio) @ self.knot_players / 2
            - np.log(pivots[:, :-1]).sum(axis=1)
            - pivots[:, -1] ** 2 / 2
            + sido.log_scale_prior(log_scales[:, :3], sido.TAU_SD).sum(axis=1)
        )

    def posterior(self, log_scales: Floats, weights: Floats, noise: float) -> sido.StatPosterior:
        """Mix the exact Gaussian posteriors at each row of scales."""
        schur = self._schur(log_scales)
        dense_covariance = np.linalg.inv(schur[:, :-1, :-1])
        dense_mean = (dense_covariance @ schur[:, :-1, -1:])[..., 0]
        sums, totals = self.player_sums[:, :-1], self.player_sums[:, -1]
        pull = 1 / (self.player_weight + _noise_ratio(log_scales))
        means = pull * (totals - dense_mean @ sums.T)
        mean = weights @ means
        own_variance = weights @ (pull * np.exp(2 * log_scales[:, 3:]) + (means - mean) ** 2)
        # What a player inherits from the dense effects is a small term, so its factors are averaged apart.
        root = np.linalg.cholesky(np.tensordot(weights, dense_covariance, 1))
        loading = (weights @ pull)[:, None] * (sums @ root)
        coefficients, agent_mean, map_mean = np.split(weights @ dense_mean, [3, 3 + self.agents])
        sd = np.sqrt(own_variance + (loading**2).sum(axis=1))
        return sido.StatPosterior(mean, sd, loading, coefficients, agent_mean, map_mean, noise)

    def _schur(self, log_scales: Floats) -> Floats:
        size, ratio = len(self.within), _noise_ratio(log_scales)
        schur = (ratio / (self.knot_weight + ratio)) @ self.knot_between
        schur += self.within.ravel()
        precision = np.exp(-2 * log_scales)
        schur *= precision[:, 3:]
        diagonal = schur[:, :: size + 1]
        diagonal[:, :3] += sido.COEFFICIENT_SD**-2
        diagonal[:, 3 : 3 + self.agents] += precision[:, 1:2]
        diagonal[:, 3 + self.agents : -1] += precision[:, 2:3]
        # A constant under the residual keeps the matrix positive definite when there are no rows.
        diagonal[:, -1] += 1
        return schur.reshape(-1, size, size)


def reduce_rows(design: sido.Design, response: Floats, weight: Floats) -> ReducedModel:
    """A row has variance sigma^2 / weight, so a weight of zero leaves it out.

    The columns are the covariates, one-hot agents, one-hot maps, and last the response.
    """
    players, agents, maps = design.sizes
    values = np.vstack([design.covariates.T, response])
    weighted, size = values * weight, 3 + agents + maps + 1
    numeric, agent, arena = [0, 1, 2, -1], slice(3, 3 + agents), slice(3 + agents, -1)

    sums = np.empty((players, size))
    sums[:, numeric] = np.transpose([np.bincount(design.player, column, players) for column in weighted])
    sums[:, agent] = _crossed(design.player, design.agent, weighted[:1], (players, agents))[0]
    sums[:, arena] = _crossed(design.player, design.map, weighted[:1], (players, maps))[0]

    cells, products = _crossed(design.agent, design.map, weighted, (agents, maps)), np.zeros((size, size))
    products[numeric, agent], products[numeric, arena] = cells.sum(axis=2), cells.sum(axis=1)
    products[agent, arena] = cells[0]
    products += products.T + np.diag(products[0])
    products[np.ix_(numeric, numeric)] = weighted @ values.T

    player_weight = sums[:, 0]
    seen = player_weight > 0
    knot_weight, basis = _interpolation(player_weight[seen])
    unit = sums[seen] / np.sqrt(player_weight[seen, None])
    between = np.array([(unit.T * share) @ unit for share in basis.T])
    return ReducedModel(
        rows=int(np.count_nonzero(weight)),
        agents=agents,
        maps=maps,
        player_weight=player_weight,
        player_sums=sums,
        within=products - between.sum(axis=0),
        knot_weight=knot_weight,
        knot_players=basis.sum(axis=0),
        knot_between=between.reshape(KNOTS, -1),
    )


def _crossed(first: Ints, second: Ints, columns: Floats, shape: tuple[int, int]) -> Floats:
    """Each column's sum in every cell of a two-way table."""
    cell = first * shape[1] + second
    return np.array([np.bincount(cell, column, shape[0] * shape[1]).reshape(shape) for column in columns])


def _interpolation(weights: Floats) -> tuple[Floats, Floats]:
    """Knots across the range of log weight, and each player's Lagrange coefficients on them."""
    logs = np.log(weights)
    low, high = (logs.min(), logs.max()) if len(logs) else (0, 0)
    middle, half_range = (low + high) / 2, (high - low) / 2 + 0.1
    basis = chebyshev.chebvander((logs - middle) / half_range, KNOTS - 1) @ _TO_LAGRANGE
    return np.exp(middle + half_range * _KNOT_POSITIONS), basis


def _noise_ratio(log_scales: Floats) -> Floats:
    return np.exp(2 * (log_scales[:, 3:] - log_scales[:, :1]))
