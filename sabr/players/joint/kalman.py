"""Every player's skill beyond what his background predicts, followed monthly by a Kalman filter.

    skill = lasting + slow,    slow(t + 1) = persistence * slow(t) + innovation
    a map's adjusted measures = skill + that month's form + Normal(0, noise / rounds)

The update is in information form, so a map that lacks some measures counts exactly for those it has.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sabr.arrays import Floats, Ints
from sabr.players.joint.evidence import Evidence, run_starts
from sabr.players.joint.learning import Dynamics, persistence
from sabr.players.joint.measures import MEASURES, RATED

LASTING, SLOW = slice(MEASURES), slice(MEASURES, None)
STATE = 2 * MEASURES
# skill = state @ SUM
SUM = np.vstack([np.eye(MEASURES)] * 2)


@dataclass(frozen=True)
class Skills:
    """The posterior of (lasting, slow) by player code, each as of the last month he played."""

    month: Ints  # (players,)
    mean: Floats  # (players, STATE)
    covariance: Floats  # (players, STATE, STATE)


def no_skills() -> Skills:
    return Skills(np.zeros(0, dtype=np.int64), np.zeros((0, STATE)), np.zeros((0, STATE, STATE)))


def follow(skills: Skills, history: Sequence[Evidence], dynamics: Dynamics) -> Skills:
    """The posterior after some more months."""
    skills = _with_debutants(skills, history, dynamics)
    for evidence in history:
        player, precision, information = _likelihood(evidence, dynamics.noise)
        mean, covariance = _drift(skills, player, evidence.month, dynamics)

        cross = covariance @ SUM
        # With S the covariance of skill + form, (S + precision^-1)^-1 = damping @ precision.
        damping = np.linalg.inv(np.eye(MEASURES) + precision @ (SUM.T @ cross + dynamics.form))
        gain = cross @ damping
        surprise = information[..., None] - precision @ (mean @ SUM)[..., None]
        covariance -= gain @ precision @ cross.mT.copy()

        skills.month[player] = evidence.month
        skills.mean[player] = mean + (gain @ surprise)[..., 0]
        skills.covariance[player] = covariance
    return skills


def skill_in(month: int, skills: Skills, player: Ints, dynamics: Dynamics) -> tuple[Floats, Floats]:
    """The mean and covariance of these players' skill in the five rated measures."""
    mean, covariance = _drift(skills, player, month, dynamics)
    rated = SUM[:, :RATED].copy()
    covariance = rated.T @ (covariance @ rated)
    return mean @ rated, (covariance + covariance.mT) / 2


def _with_debutants(skills: Skills, history: Sequence[Evidence], dynamics: Dynamics) -> Skills:
    """A copy, with the prior added for everyone new in `history`. It is stationary, so any month will do."""
    known = len(skills.month)
    players = max([known, *(int(evidence.player[-1]) + 1 for evidence in history)])
    new = players - known
    covariance = np.zeros((new, STATE, STATE))
    covariance[:, LASTING, LASTING], covariance[:, SLOW, SLOW] = dynamics.lasting, dynamics.slow
    return Skills(
        np.concatenate([skills.month, np.zeros(new, dtype=np.int64)]),
        np.concatenate([skills.mean, np.zeros((new, STATE))]),
        np.concatenate([skills.covariance, covariance]),
    )


def _drift(skills: Skills, player: Ints, month: int, dynamics: Dynamics) -> tuple[Floats, Floats]:
    """Carry some players' states forward to `month`."""
    kept = np.ones((len(player), STATE))
    kept[:, SLOW] = persistence(month - skills.month[player])[:, None]
    stationary = np.zeros((STATE, STATE))
    stationary[SLOW, SLOW] = dynamics.slow
    covariance = skills.covariance[player]
    covariance -= stationary
    covariance *= np.einsum("pi,pj->pij", kept, kept)
    covariance += stationary
    return skills.mean[player] * kept, covariance


def _likelihood(evidence: Evidence, noise: Floats) -> tuple[Ints, Floats, Floats]:
    """Who played, and the sums over his maps of rounds * noise^-1 and of rounds * noise^-1 @ measures."""
    both = evidence.present[:, :, None] & evidence.present[:, None]
    # Padding with the identity inverts the block of present measures and leaves the rest alone.
    per_round = (np.linalg.inv(np.where(both, noise, np.eye(MEASURES))) * both)[evidence.pattern]
    starts = run_starts(evidence.player)
    precision = np.add.reduceat(per_round * evidence.rounds[:, None, None], starts)
    information = np.add.reduceat((per_round @ evidence.total[..., None])[..., 0], starts)
    return evidence.player[starts], precision, information
