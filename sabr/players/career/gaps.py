"""Rows that lack a measure or an agent. Each says what a long run of such rows would say of skill."""

from functools import cache

import numpy as np

from sabr.arrays import Flags, Floats, Ints
from sabr.baselines import HABIT, SKILL
from sabr.measures import MEASURES
from sabr.players.career.parameters import HABIT_SHARE

_BITS = 1 << np.arange(len(MEASURES))
_NO_AGENT = 1 << len(MEASURES)


def patterns(known: Flags, has_agent: Flags) -> Ints:
    """A code for each row's gaps: a bit for each measure that it lacks, and one for the agent."""
    return (~known * _BITS).sum(axis=1) + _NO_AGENT * ~has_agent


def filled(excess: Floats, pattern: Ints) -> Floats:
    """In place: infer missing measures, and discount what looks like an unknown agent's doing."""
    for each in np.flatnonzero(np.bincount(pattern)[1:]) + 1:
        np.copyto(excess, (_slopes(each).T @ excess.T).T, where=(pattern == each)[:, None])
    return excess


def unseen(pattern: int) -> Floats:
    """The covariance of the part of skill that such rows can never show."""
    return SKILL - SKILL @ _slopes(pattern)


@cache
def _slopes(pattern: int) -> Floats:
    """The regression of skill on the known measures of skill + the usual agents' part, if that is unknown."""
    has, seen = pattern & _BITS == 0, SKILL + (pattern >= _NO_AGENT) * HABIT_SHARE * HABIT
    slopes = np.zeros_like(SKILL)
    slopes[has] = np.linalg.solve(seen[np.ix_(has, has)], SKILL[has])
    return slopes
