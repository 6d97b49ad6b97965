"""Every player's skill beyond what his background predicts, followed monthly by a Kalman filter.

    skill = lasting + slow,    slow(t + 1) = persistence * slow(t) + innovation
    a map's adjusted measures = skill + that month's form + Normal(0, noise / rounds)

The update is in information form, so a map that lacks some measures counts exactly for those it has.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sabr.arrays import Floats, Ints
from sabr.players.career.evidence import Evidence, batches, run_starts
from sabr.players.career.learning import Dynamics, persistence
from sabr.players.career.measures import MEASURES, RATED

LASTING, SLOW = slice(MEASURES), slice(MEASURES, None)
STATE = 2 * MEASURES
# skill = state @ SUM
SUM = np.vstack([np.eye(MEASURES)] * 2)

# A covariance is stored as its upper triangle, because a large league holds one for 100,000 players.
ROW, COLUMN = np.triu_indices(STATE)
UNPACK = np.empty((STATE, STATE), dtype=np.int64)
UNPACK[ROW, COLUMN] = UNPACK[COLUMN, ROW] = np.arange(len(ROW))
SLOW_FACTORS = (ROW >= MEASURES).astype(np.int64) + (COLUMN >= MEASURES)


@dataclass(frozen=True)
class Skills:
    """The posterior of (lasting, slow) by player code, each as of the last month he played."""

    month: Ints  # (players,)
    mean: Floats  # (players, STATE)
    triangle: Floats  # (players, len(ROW)) of the covariance


def no_skills() -> Skills:
    return Skills(np.zeros(0, dtype=np.int64), np.zeros((0, STATE)), np.zeros((0, len(ROW))))


def follow(skills: Skills, history: Sequence[Evidence], dynamics: Dynamics) -> Skills:
    """The posterior after some more months."""
    skills = _with_debutants(skills, history, dynamics)
    for evidence in history:
        played, precision, information = _likelihood(evidence, dynamics.noise)
        for batch in batches(len(played)):
            player = played[batch]
            mean, covariance = _drift(skills, player, evidence.month, dynamics)
            mean, covariance = _update(mean, covariance, precision[batch], information[batch], dynamics.form)
            skills.month[player], skills.mean[player] = evidence.month, mean
            skills.triangle[player] = covariance[:, ROW, COLUMN]
    return skills


def skill_in(month: int, skills: Skills, player: Ints, dynamics: Dynamics) -> tuple[Floats, Floats]:
    """The mean and covariance of these players' skill in the five rated measures."""
    rated = SUM[:, :RATED].copy()
    mean, covariance = np.empty((len(player), RATED)), np.empty((len(player), RATED, RATED))
    for batch in batches(len(player)):
        state_mean, state_covariance = _drift(skills, player[batch], month, dynamics)
        mean[batch], covariance[batch] = state_mean @ rated, rated.T @ state_covariance @ rated
    return mean, (covariance + covariance.mT) / 2


def _with_debutants(skills: Skills, history: Sequence[Evidence], dynamics: Dynamics) -> Skills:
    """A copy, with the prior added for everyone new in `history`. It is stationary, so any month will do."""
    new = max(max(int(evidence.player[-1]) + 1 for evidence in history) - len(skills.month), 0)
    prior = _triangle(dynamics.lasting, dynamics.slow)
    return Skills(
        np.concatenate([skills.month, np.zeros(new, dtype=np.int64)]),
        np.concatenate([skills.mean, np.zeros((new, STATE))]),
        np.concatenate([skills.triangle, np.broadcast_to(prior, (new, len(prior)))]),
    )


def _triangle(lasting: Floats, slow: Floats) -> Floats:
    covariance = np.zeros((STATE, STATE))
    covariance[LASTING, LASTING], covariance[SLOW, SLOW] = lasting, slow
    return covariance[ROW, COLUMN]


def _drift(skills: Skills, player: Ints, month: int, dynamics: Dynamics) -> tuple[Floats, Floats]:
    """Carry some players' states forward to `month`: the slow part falls back towards its prior."""
    kept = persistence(month - skills.month[player])[:, None]
    mean = skills.mean[player]
    mean[:, SLOW] *= kept
    prior = _triangle(dynamics.lasting, dynamics.slow)
    triangle = prior + (skills.triangle[player] - prior) * (kept ** np.arange(3)).take(SLOW_FACTORS, axis=1)
    return mean, triangle.take(UNPACK, axis=1)


def _update(
    mean: Floats, covariance: Floats, precision: Floats, information: Floats, form: Floats
) -> tuple[Floats, Floats]:
    """Condition on one month's maps. `precision` may be singular, so it is never inverted."""
    cross = SUM.T @ covariance
    # With S the covariance of skill + form, (S + precision^-1)^-1 = (I + precision @ S)^-1 @ precision.
    gain = cross.mT @ np.linalg.inv(np.eye(MEASURES) + precision @ (cross @ SUM + form))
    surprise = information[..., None] - precision @ (mean @ SUM)[..., None]
    return mean + (gain @ surprise)[..., 0], covariance - gain @ precision @ cross


def _likelihood(evidence: Evidence, noise: Floats) -> tuple[Ints, Floats, Floats]:
    """Who played, and the sums over his maps of rounds * noise^-1 and of rounds * noise^-1 @ measures."""
    both = evidence.present[:, :, None] & evidence.present[:, None]
    # Padding with the identity inverts the block of present measures and leaves the rest alone.
    per_round = (np.linalg.inv(np.where(both, noise, np.eye(MEASURES))) * both)[evidence.pattern]
    starts = run_starts(evidence.player)
    precision = np.add.reduceat(per_round * evidence.rounds[:, None, None], starts)
    information = np.add.reduceat((per_round @ evidence.total[..., None])[..., 0], starts)
    return evidence.player[starts], precision, information
