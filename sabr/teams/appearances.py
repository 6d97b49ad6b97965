"""Following one team through the stream. An appearance is a position in the flattened (series, 2) arrays."""

import numpy as np

from sabr.arrays import Ints, last_rows
from sabr.teams.stream import NOBODY, MatchStream


def previous_appearance(team: Ints) -> Ints:
    """For each appearance, the same team's one before, or -1."""
    flat = team.ravel()
    order = np.argsort(flat, kind="stable")
    previous = np.full(len(flat), -1)
    same = flat[order[1:]] == flat[order[:-1]]
    previous[order[1:][same]] = order[:-1][same]
    return previous


def latest_appearance(stream: MatchStream) -> Ints:
    """By team code."""
    return last_rows(stream.team.ravel())


def new_starters(stream: MatchStream) -> Ints:
    """The line-ups, with NOBODY in place of everyone who was in the team's last known line-up too."""
    lineup = stream.lineup.reshape(stream.team.size, -1)
    known = np.flatnonzero(lineup[:, 0] != NOBODY)
    previous = previous_appearance(stream.team.ravel()[known])
    now, before = known[previous >= 0], known[previous[previous >= 0]]
    stayed = (lineup[now][:, :, None] == lineup[before][:, None, :]).any(axis=2)
    newcomers = np.full_like(lineup, NOBODY)
    newcomers[now] = np.where(stayed, NOBODY, lineup[now])
    return newcomers.reshape(stream.lineup.shape)
