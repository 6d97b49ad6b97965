"""A Kalman filter and a Rauch-Tung-Striebel smoother of each player's skill about its prior mean.

    skill(t + 1) = fade * skill(t) + N(0, (1 - fade^2) SKILL)
    a month's evidence = skill + N(0, form_share * SKILL + NOISE / rounds)

On axes where SKILL and NOISE are both diagonal, this is one scalar filter for each axis.
"""

from typing import NamedTuple

import numpy as np

from sabr.arrays import Floats, Ints, runs
from sabr.baselines import NOISE, SKILL, SKILL_PER_ROUND
from sabr.players.career.context import Evidence
from sabr.players.career.parameters import Parameters

_WHITENING = np.linalg.inv(np.linalg.cholesky(NOISE))
_SPREAD, _ROTATION = np.linalg.eigh(_WHITENING @ SKILL @ _WHITENING.T)
TO_AXES = _WHITENING.T @ _ROTATION
FROM_AXES = np.linalg.inv(TO_AXES)
ONE_ROUND = SKILL_PER_ROUND @ TO_AXES


class Normal(NamedTuple):
    """Independent beliefs, shaped (players, axes)."""

    mean: Floats
    variance: Floats

    def at(self, rows: Ints) -> "Normal":
        return Normal(self.mean.take(rows, axis=0), self.variance.take(rows, axis=0))


def prior_variance(p: Parameters) -> Floats:
    return np.maximum(np.append(_SPREAD[:-1], p.main_share * _SPREAD[-1]), p.least_skill)


def predict(skill: Normal, months: Floats | Ints, p: Parameters) -> Normal:
    fade = _fade(months, p)
    return Normal(fade * skill.mean, fade**2 * skill.variance + (1 - fade**2) * prior_variance(p))


def update(skill: Normal, seen: Floats, rounds: Floats, p: Parameters) -> Normal:
    precision = rounds[:, None] / (1 + rounds[:, None] * p.form_share * prior_variance(p))
    variance = skill.variance / (1 + skill.variance * precision)
    return Normal(skill.mean + variance * precision * (seen - skill.mean), variance)


def look_back(skill: Normal, prior: Floats, later: Normal, months: Floats, p: Parameters) -> Normal:
    """One smoothing step, from a belief `months` later. That and the result include the prior mean.

    So a later move of that mean counts as news of the past too, beyond what its own drift explains.
    """
    expected, from_prior = predict(skill, months, p), np.outer(prior, ONE_ROUND)
    variance = expected.variance + np.outer(
        np.minimum(months, p.skill_months), (p.prior_drift * ONE_ROUND) ** 2
    )
    gain = _fade(months, p) * skill.variance / variance
    mean = skill.mean + from_prior + gain * (later.mean - expected.mean - from_prior)
    return Normal(mean, skill.variance + gain**2 * (later.variance - variance))


def filtered(evidence: Evidence, previous: Ints, p: Parameters) -> Normal:
    """The belief after each row. `previous` is the same player's row before, or -1."""
    # The spare last row is the prior.
    shape, seen = (len(previous) + 1, len(TO_AXES)), evidence.skill @ TO_AXES
    skill = Normal(np.zeros(shape), np.full(shape, prior_variance(p)))
    months = np.where(previous < 0, 0, evidence.month - evidence.month[previous])
    for rows in runs(evidence.month):
        expected = predict(skill.at(previous[rows]), months[rows], p)
        skill.mean[rows], skill.variance[rows] = update(expected, seen[rows], evidence.rounds[rows], p)
    return skill


def smoothed(evidence: Evidence, skill: Normal, following: Ints, p: Parameters) -> Normal:
    """The belief about each row's month, given all rows. `following` is the player's next row, or -1."""
    result = Normal(*np.zeros((2, *skill.mean.shape)))
    months = np.where(following < 0, np.inf, evidence.month[following] - evidence.month)
    for rows in reversed(runs(evidence.month)):
        later = result.at(following[rows])
        step = look_back(
            Normal(skill.mean[rows], skill.variance[rows]), evidence.prior[rows], later, months[rows], p
        )
        result.mean[rows], result.variance[rows] = step
    return result


def _fade(months: Floats | Ints, p: Parameters) -> Floats:
    return np.exp(-months / p.skill_months)[:, None]
