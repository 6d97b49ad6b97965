"""Who plays in each series.

A squad has eleven members: the team's form, five players' unseen worth, and the same players' seen worth,
which is the part that shows in box scores. A seat whose player is unknown holds a stand-in, a nameless
player who belongs to that team alone.
"""

import numpy as np
import pandas as pd

from sabr.arrays import Flags, Ints
from sabr.game import LINEUP_SIZE
from sabr.teams.appearances import previous_appearance
from sabr.teams.stream import NOBODY, MatchStream

SQUAD_SIZE = 1 + 2 * LINEUP_SIZE
FIRST_SEEN_SEAT = 1 + LINEUP_SIZE
# The seats that name the team and each player once.
ROLL_CALL = slice(FIRST_SEEN_SEAT)
NEVER = -1
_LARGEST_PIECE = 32


def member_keys(team: Ints, lineup: Ints) -> Ints:
    """(..., 11) one number for each member: players are not negative, teams and their stand-ins are."""
    own = -1 - (SQUAD_SIZE * team[..., None] + np.arange(SQUAD_SIZE))
    players = np.concatenate([2 * lineup, 2 * lineup + 1], axis=-1)
    own[..., 1:] = np.where(np.tile(lineup == NOBODY, 2), own[..., 1:], players)
    return own


def assumed_lineups(stream: MatchStream) -> Ints:
    """The starters. Where a series names none: the team's latest, less any since seen elsewhere."""
    named = stream.lineup.reshape(-1, LINEUP_SIZE)
    if_named = np.where((named != NOBODY).any(axis=1), np.arange(len(named)), NEVER)
    source = pd.Series(if_named).groupby(stream.team.ravel(), sort=False).cummax().to_numpy(np.int64)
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


def sources_of(members: Ints, is_player: Flags) -> Ints:
    """Whose past each member continues: his own, unless he debuts in a seat that a stand-in last held.

    So a team keeps its rating when its line-ups become known.
    """
    flat = members.ravel()
    debut = np.diff(np.maximum.accumulate(flat), prepend=-1).reshape(-1, SQUAD_SIZE) > 0
    squads, previous = members.reshape(-1, SQUAD_SIZE), previous_appearance(members[..., 0])
    inherits = debut & (previous != NEVER)[:, None] & is_player[squads] & ~is_player[squads[previous]]
    return np.where(inherits, squads[previous], squads).reshape(members.shape)


def waves_of(members: Ints) -> Ints:
    """Each series' wave: one more than the latest wave that any of its members played in."""
    latest = [0] * (int(members.max(initial=0)) + 1)
    waves = []
    for playing in members[..., ROLL_CALL].reshape(len(members), -1).tolist():
        wave = 1 + max([latest[member] for member in playing])
        for member in playing:
            latest[member] = wave
        waves.append(wave)
    return np.array(waves, dtype=np.int64)


def by_wave(waves: Ints) -> list[Ints]:
    """The series of each wave, in order. A large wave comes in pieces that fit the processor's cache."""
    order = np.argsort(waves, kind="stable")
    in_order = waves[order]
    place = np.arange(len(waves)) - in_order.searchsorted(in_order)
    return np.split(order, np.flatnonzero(place % _LARGEST_PIECE == 0)[1:])
