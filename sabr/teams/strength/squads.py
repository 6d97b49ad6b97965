"""Who plays in each series. A squad has six members: the team itself, then five players.

A seat whose player is unknown holds a stand-in, a nameless player who belongs to that team alone.
"""

import numpy as np
import pandas as pd

from sabr.arrays import Flags, Ints
from sabr.game import LINEUP_SIZE
from sabr.teams.stream import NOBODY, MatchStream

SQUAD_SIZE = 1 + LINEUP_SIZE
NEVER = -1


def member_keys(team: Ints, lineup: Ints) -> Ints:
    """(..., 6) one number for each member: players are not negative, teams and their stand-ins are."""
    own = -1 - (SQUAD_SIZE * team[..., None] + np.arange(SQUAD_SIZE))
    own[..., 1:] = np.where(lineup == NOBODY, own[..., 1:], lineup)
    return own


def latest_flagged(group: Ints, flagged: Flags) -> Ints:
    """For each entry, the position of the latest flagged one of its group up to itself, or NEVER."""
    positions = pd.Series(np.where(flagged, np.arange(len(group)), NEVER))
    return positions.groupby(group, sort=False).cummax().to_numpy(np.int64)


def previous_appearance(team: Ints) -> Ints:
    """(series, 2) where the same team stood in its previous series, as a flat index, or NEVER."""
    teams = team.ravel()
    order = np.argsort(teams, kind="stable")
    previous = np.full(teams.size, NEVER)
    previous[order[1:]] = np.where(teams[order[1:]] == teams[order[:-1]], order[:-1], NEVER)
    return previous.reshape(team.shape)


def latest_appearance(team: Ints) -> Ints:
    """(teams,) where each team stood in its latest series, as a flat index."""
    latest = np.full(team.max() + 1, NEVER)
    np.maximum.at(latest, team.ravel(), np.arange(team.size))
    return latest


def assumed_lineups(stream: MatchStream) -> Ints:
    """The starters. Where a series names none: the team's latest, less any since seen elsewhere."""
    named = stream.lineup.reshape(-1, LINEUP_SIZE)
    source = latest_flagged(stream.team.ravel(), (named != NOBODY).any(axis=1))
    lineup = np.where(source[:, None] == NEVER, NOBODY, named[source])
    # Sorting the starts by player and then series lets a search count a player's starts between two series.
    series = np.arange(len(named))[:, None] // 2
    length = len(stream.day)
    starts = np.sort((named * length + series)[named != NOBODY])
    carried = (source != NEVER) & (source != np.arange(len(named)))
    then, since = (
        np.searchsorted(starts, lineup[carried] * length + moment[carried], side="right")
        for moment in (source[:, None] // 2, series)
    )
    lineup[carried] = np.where(since > then, NOBODY, lineup[carried])
    return lineup.reshape(stream.lineup.shape)


def waves_of(members: Ints) -> Ints:
    """Each series' wave: one more than the latest wave that any of its members played in."""
    latest = [0] * (int(members.max(initial=0)) + 1)
    waves = []
    for playing in members.reshape(-1, 2 * SQUAD_SIZE).tolist():
        wave = 1 + max([latest[member] for member in playing])
        for member in playing:
            latest[member] = wave
        waves.append(wave)
    return np.array(waves, dtype=np.int64)


def by_wave(waves: Ints) -> list[Ints]:
    """The series of each wave, in order."""
    order = np.argsort(waves, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(waves[order])) + 1)
