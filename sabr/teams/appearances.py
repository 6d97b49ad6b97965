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
    """The starters. Where a series names none: the team's latest, less any since seen elsewhere."""
    named, appearance = stream.lineup.reshape(-1, LINEUP_SIZE), np.arange(stream.team.size)
    source = pd.Series(np.where(named[:, 0] == NOBODY, -1, appearance)).groupby(stream.team.ravel()).cummax()
    carried = np.flatnonzero((source >= 0) & (source != appearance))
    lineup = named.copy()
    lineup[carried] = _still_there(stream, source.to_numpy()[carried], carried // 2)
    return lineup.reshape(stream.lineup.shape)


def current_lineups(stream: MatchStream) -> Ints:
    """By team code: the latest known starters, less any since seen elsewhere."""
    known = np.flatnonzero(stream.lineup[..., 0].ravel() != NOBODY)
    latest = latest_appearance(stream)
    latest[stream.team.ravel()[known]] = known
    return _still_there(stream, latest, np.full(len(latest), len(stream.day) - 1))


def _still_there(stream: MatchStream, appearance: Ints, series: Ints) -> Ints:
    """Those appearances' starters, with NOBODY for each who has started another series, up to `series`."""
    named, length = stream.lineup.reshape(-1, LINEUP_SIZE), len(stream.day)
    if not len(lineup := named[appearance]):
        return lineup
    # With the starts in order of player and then series, a search counts those between two series.
    starts = np.sort((named * length + np.arange(len(named))[:, None] // 2)[named != NOBODY])
    then, since = (
        starts.searchsorted(lineup * length + at[:, None], "right") for at in (appearance // 2, series)
    )
    return np.where(since > then, NOBODY, lineup)
