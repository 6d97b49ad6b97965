"""Following one team through the stream. An appearance is a position in the flattened (series, 2) arrays."""

import numpy as np
import pandas as pd

from sabr.arrays import Ints, last_rows
from sabr.game import LINEUP_SIZE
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


def assumed_lineups(stream: MatchStream) -> Ints:
    """The starters. Where a series names none: the team's latest, less any who have since moved."""
    named, appearance = stream.lineup.reshape(-1, LINEUP_SIZE), np.arange(stream.team.size)
    source = pd.Series(np.where(named[:, 0] == NOBODY, -1, appearance)).groupby(stream.team.ravel()).cummax()
    carried = np.flatnonzero((source >= 0) & (source != appearance))
    if not len(carried):
        return stream.lineup
    next_start = pd.Series(appearance.repeat(LINEUP_SIZE) // 2).groupby(named.ravel()).shift(-1).to_numpy()
    latest, lineup = source.to_numpy()[carried], named.copy()
    has_left = next_start.reshape(named.shape)[latest] <= carried[:, None] // 2
    lineup[carried] = np.where(has_left, NOBODY, named[latest])
    return lineup.reshape(stream.lineup.shape)


def current_lineups(stream: MatchStream) -> Ints:
    """By team code: the latest known starters, less any who have since started elsewhere."""
    named, latest = stream.lineup.reshape(-1, LINEUP_SIZE), latest_appearance(stream)
    known = np.flatnonzero(named[:, 0] != NOBODY)
    latest[stream.team.ravel()[known]] = known
    last_start = last_rows(named.ravel() - NOBODY) // LINEUP_SIZE
    return np.where(last_start[named[latest] - NOBODY] > latest[:, None], NOBODY, named[latest])
