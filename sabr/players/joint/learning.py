"""The career model's covariances, learned by the method of moments with weak priors.

With m(p, s) the mean adjusted measures of player p in month s, over n rounds,

    E[m(p, s) m(p, t)'] = lasting + persistence(t - s) * slow + [s = t] * (form + noise / n)

`noise` comes from how a player's maps scatter within a month. Its regression on the margin splits the
measures in two blocks: the margin, and the rest given the margin. Within a block the other three matrices
are multiples of one, and a weighted least-squares fit over all pairs of months gives the multiples.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sabr.arrays import Flags, Floats, Ints
from sabr.players.joint.evidence import Evidence
from sabr.players.joint.measures import MARGIN, MEASURES

SLOW_MONTHS = 48.0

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
    """How players differ and change. Each matrix is (MEASURES, MEASURES)."""

    noise: Floats  # of one round
    lasting: Floats
    slow: Floats
    form: Floats  # one month's, which does not carry over

    @property
    def own_noise(self) -> Floats:
        """The variance of one round in each measure, less what the whole team shares through the margin."""
        return np.diag(self.noise) - self.noise[MARGIN] ** 2 / self.noise[MARGIN, MARGIN]


def persistence(months: Ints) -> Floats:
    """How much of the slow part of skill is left after some months."""
    return np.exp(-months / SLOW_MONTHS)


def learn(history: Sequence[Evidence]) -> Dynamics:
    """Learn from the maps that have every commonly recorded measure. A rare measure keeps its prior."""
    common = _common_measures(history)
    noise = _noise(history, common)
    months = np.array([evidence.month for evidence in history])
    rounds, total = _player_months(history, common)

    # measures = mixing @ (the rest given the margin, the margin)
    mixing = np.eye(MEASURES)
    mixing[:, MARGIN] = noise[MARGIN] / noise[MARGIN, MARGIN]
    unmixing = np.linalg.inv(mixing)
    unmixed, unmixed_noise = total @ unmixing.T, unmixing @ noise @ unmixing.T
    parts = np.zeros((len(PRIOR_SHARES), MEASURES, MEASURES))
    for block in (slice(MARGIN), slice(MARGIN, None)):
        parts[:, block, block] = _skill_parts(
            months, rounds, unmixed[..., block], unmixed_noise[block, block], common[block]
        )
    lasting, slow, form = mixing @ parts @ mixing.T
    return Dynamics(noise, lasting, slow, form)


def _common_measures(history: Sequence[Evidence]) -> Flags:
    rounds = np.sum([month.rounds @ month.present[month.pattern] for month in history], axis=0)
    return rounds > rounds.max() / 3


def _noise(history: Sequence[Evidence], common: Flags) -> Floats:
    scatter, freedom = np.zeros((MEASURES, MEASURES)), 0
    for month in history:
        complete = month.present[:, common].all(axis=1)
        scatter += month.scatter[complete].sum(axis=0)
        freedom += (month.maps - 1) @ complete[month.pattern]
    pooled = (scatter + PRIOR_MAPS * np.eye(MEASURES)) / (freedom + PRIOR_MAPS)
    return np.where(np.outer(common, common), pooled, np.eye(MEASURES))


def _player_months(history: Sequence[Evidence], common: Flags) -> tuple[Floats, Floats]:
    """Rounds, shaped (months, players), and the round-weighted totals of the common measures."""
    players = max(int(month.player[-1]) for month in history) + 1
    rounds, total = np.zeros((len(history), players)), np.zeros((len(history), players, MEASURES))
    for index, month in enumerate(history):
        complete = month.present[:, common].all(axis=1)[month.pattern]
        np.add.at(rounds[index], month.player[complete], month.rounds[complete])
        np.add.at(total[index], month.player[complete], month.total[complete] * common)
    return rounds, total


def _skill_parts(months: Ints, rounds: Floats, total: Floats, noise: Floats, common: Flags) -> Floats:
    """The lasting, slow and form covariances of one block of measures."""
    size = len(noise)
    root = np.linalg.cholesky(noise)
    # A month's mean weighs its reliability, n / (n + SKILL_ROUNDS). Whitening makes the noise the identity.
    weight = rounds / (rounds + SKILL_ROUNDS)
    weighted = (total / (rounds + SKILL_ROUNDS)[..., None]) @ np.linalg.inv(root).T
    noise_part = (weight / (rounds + SKILL_ROUNDS)).sum() * np.diag(common)

    lag = np.abs(months[:, None] - months)
    kernels = np.stack([np.ones(lag.shape), persistence(lag), lag == 0])
    normal = np.einsum("ast,st,bst->ab", kernels, weight @ weight.T, kernels)
    smoothed = (kernels @ weighted.reshape(len(months), -1)).reshape(len(kernels), -1, size)
    moments = weighted.reshape(-1, size).T @ smoothed - noise_part

    # The shape: the mean product over all pairs of months.
    prior = PRIOR_PLAYERS * max(normal[0, 0] / max(rounds.any(axis=0).sum(), 1), 1)
    identity = np.eye(size) / SKILL_ROUNDS
    pooled = np.where(
        np.outer(common, common), (moments[0] + prior * identity) / (normal[0, 0] + prior), identity
    )
    values, vectors = np.linalg.eigh(pooled)
    shape = vectors * np.maximum(values, LEAST_SKILL) @ vectors.T

    # The multiples: each kernel's moment projected on that shape, and a ridge towards the prior.
    learned = shape * np.outer(common, common)
    if not learned.any():
        return PRIOR_SHARES[:, None, None] * (root @ shape @ root.T)
    projected = (moments * learned).sum(axis=(1, 2)) / (learned**2).sum()
    shares = np.linalg.solve(normal + prior * np.eye(len(kernels)), projected + prior * PRIOR_SHARES)
    return np.maximum(shares, LEAST_SHARE)[:, None, None] * (root @ shape @ root.T)
