"""The career model's covariances, learned by the method of moments with weak priors.

With m(p, s) the mean adjusted measures of player p in month s, over n rounds,

    E[m(p, s) m(p, t)'] = lasting + persistence(t - s) * slow + [s = t] * (form + noise / n)

`noise` comes from how a player's maps scatter within a month. Its regression on the margin splits the
measures in two blocks: the margin, and the rest given the margin. Within a block, lasting and slow are
multiples of one matrix, and a weighted least-squares fit over all pairs of months gives the multiples.
Form is what they leave of a month's product with itself.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sabr.arrays import Flags, Floats, Ints
from sabr.players.career.evidence import Evidence, batches
from sabr.players.career.measures import MARGIN, MEASURES, TYPICAL_ROUNDS

SLOW_MONTHS = 36.0

LASTING, SLOW, FORM = range(3)

# Before any data: unit noise, and players who differ by as much as the noise of 300 rounds.
SKILL_ROUNDS = 300.0
PRIOR_SHARES = np.array([0.6, 0.3, 0.1])  # lasting, slow, form
# What those guesses weigh, in maps for the noise and in players for the rest.
PRIOR_MAPS, PRIOR_PLAYERS = 10.0, 10.0
# No direction of skill, and no part of it, is taken to be known exactly.
LEAST_SKILL = 0.03 / SKILL_ROUNDS
LEAST_SHARE = 0.05


@dataclass(frozen=True)
class Dynamics:
    """How players differ and change. Each covariance is (MEASURES, MEASURES)."""

    noise: Floats  # of one round
    lasting: Floats
    slow: Floats
    form: Floats  # one month's, which does not carry over
    map_rounds: Floats  # (MEASURES,): a map of unknown length is as noisy as one of this many rounds

    @property
    def own_noise(self) -> Floats:
        """The variance of one round in each measure, less what the whole team shares through the margin."""
        return np.diag(self.noise) - self.noise[MARGIN] ** 2 / self.noise[MARGIN, MARGIN]


@dataclass(frozen=True)
class MonthPairs:
    """Weighted sums over all pairs of a player's months, for the lasting, slow and form kernels k(s, t)."""

    products: Floats  # (3, MEASURES, MEASURES): of k * m(s) m(t)', less the noise in it
    normal: Floats  # (3, 3): of one kernel times another
    players: int


def persistence(months: Ints) -> Floats:
    """How much of the slow part of skill is left after some months."""
    return np.exp(-months / SLOW_MONTHS)


def learn(history: Sequence[Evidence]) -> Dynamics:
    """Learn from the maps that have every commonly recorded measure. A rare measure keeps its prior."""
    common = _common_measures(history)
    noise = _noise(history, common)
    pairs = _month_pairs(history, common, noise)

    # measures = mixing @ (the rest given the margin, the margin)
    mixing = np.eye(MEASURES)
    mixing[:, MARGIN] = noise[MARGIN] / noise[MARGIN, MARGIN]
    unmixing = np.linalg.inv(mixing)
    products, unmixed_noise = unmixing @ pairs.products @ unmixing.T, unmixing @ noise @ unmixing.T
    parts = np.zeros((len(PRIOR_SHARES), MEASURES, MEASURES))
    for block in (slice(MARGIN), slice(MARGIN, None)):
        in_block = replace(pairs, products=products[:, block, block])
        parts[:, block, block] = _skill_parts(in_block, unmixed_noise[block, block], common[block])
    lasting, slow, form = mixing @ parts @ mixing.T
    return Dynamics(noise, lasting, slow, form, _map_rounds(history))


def _common_measures(history: Sequence[Evidence]) -> Flags:
    rounds = np.sum([month.rounds @ month.present[month.pattern] for month in history], axis=0)
    return rounds > rounds.max() / 3


def _noise(history: Sequence[Evidence], common: Flags) -> Floats:
    scatter, freedom = np.zeros((MEASURES, MEASURES)), 0
    for month in history:
        complete = month.patterns_with(common)
        scatter += month.scatter[complete].sum(axis=0)
        freedom += int((month.maps - 1) @ complete[month.pattern])
    pooled = (scatter + PRIOR_MAPS * np.eye(MEASURES)) / (freedom + PRIOR_MAPS)
    return np.where(np.outer(common, common), pooled, np.eye(MEASURES))


def _map_rounds(history: Sequence[Evidence]) -> Floats:
    """Fewer than the mean length, because short maps are routs and scatter most."""
    weighted = np.sum([np.diag(month.scatter.sum(axis=0)) for month in history], axis=0)
    plain = np.sum([month.squares for month in history], axis=0)
    return (weighted + PRIOR_MAPS) / (plain + PRIOR_MAPS / TYPICAL_ROUNDS)


def _month_pairs(history: Sequence[Evidence], common: Flags, noise: Floats) -> MonthPairs:
    """A month of n rounds weighs its reliability, n / (n + SKILL_ROUNDS)."""
    complete = np.concatenate([month.patterns_with(common)[month.pattern] for month in history])
    code = np.concatenate([month.player for month in history])
    order = np.flatnonzero(complete)[np.argsort(code[complete], kind="stable")]
    column = np.repeat(np.arange(len(history)), [len(month.player) for month in history])[order]
    sums = np.vstack([np.column_stack([month.rounds, month.total * common]) for month in history])[order]
    codes, row = np.unique(code[order], return_inverse=True)

    months = np.array([month.month for month in history])
    lag = np.abs(months[:, None] - months)
    kernels = np.stack([np.ones(lag.shape), persistence(lag), lag == 0])
    products, pair_weight = np.zeros((len(kernels), MEASURES, MEASURES)), np.zeros(lag.shape)
    for batch in batches(len(codes)):
        groups = slice(*np.searchsorted(row, [batch.start, batch.stop]))
        table = np.zeros((len(months), len(codes[batch]), 1 + MEASURES))
        np.add.at(table, (column[groups], row[groups] - batch.start), sums[groups])
        per_round = 1 / (table[..., 0] + SKILL_ROUNDS)
        weight, weighted = table[..., 0] * per_round, table[..., 1:] * per_round[..., None]
        smoothed = (kernels @ weighted.reshape(len(months), -1)).reshape(len(kernels), -1, MEASURES)
        products += weighted.reshape(-1, MEASURES).T @ smoothed - (weight * per_round).sum() * noise * common
        pair_weight += weight @ weight.T
    return MonthPairs(products, np.einsum("ast,st,bst->ab", kernels, pair_weight, kernels), len(codes))


def _skill_parts(pairs: MonthPairs, noise: Floats, common: Flags) -> Floats:
    """The lasting, slow and form covariances of one block of measures."""
    root = np.linalg.cholesky(noise)
    whitening = np.linalg.inv(root)
    products, normal = whitening @ pairs.products @ whitening.T, pairs.normal
    prior_weight = PRIOR_PLAYERS * max(normal[LASTING, LASTING] / max(pairs.players, 1), 1)
    learnable = np.outer(common, common)

    def shrunk(total: Floats, weight: float, prior: Floats, least: float) -> Floats:
        pooled = (total + prior_weight * prior) / (weight + prior_weight)
        values, vectors = np.linalg.eigh(np.where(learnable, pooled, prior))
        return vectors * np.maximum(values, least) @ vectors.T

    # The shape is the mean product over all pairs.
    shape = shrunk(
        products[LASTING], normal[LASTING, LASTING], np.eye(len(noise)) / SKILL_ROUNDS, LEAST_SKILL
    )
    shares = PRIOR_SHARES
    if common.any():
        along_shape = (products * shape)[:, learnable].sum(axis=1) / (shape[learnable] ** 2).sum()
        ridge = prior_weight * np.eye(len(shares))
        shares = np.maximum(np.linalg.solve(normal + ridge, along_shape + ridge @ shares), LEAST_SHARE)
    parts = shares[:, None, None] * shape

    # What comes and goes within a month need not resemble how players differ, so form has its own shape.
    unexplained = products[FORM] - normal[FORM, :FORM] @ shares[:FORM] * shape
    parts[FORM] = shrunk(unexplained, normal[FORM, FORM], parts[FORM], LEAST_SHARE * LEAST_SKILL)
    return root @ parts @ root.T
