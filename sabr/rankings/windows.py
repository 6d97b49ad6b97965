"""The windows in which players are ranked: who played in each, which are full, and which is the anchor."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np
import pandas as pd

from sabr.arrays import ONE_DAY, Flags, Floats, Ints, end_of, last_rows, to_days
from sabr.errors import SabrError
from sabr.game import ROLES

FULL_SHARE = 0.75
FULL_LOOKBACK = pd.Timedelta(days=365)


@dataclass(frozen=True)
class Window:
    """Who played between two days. The arrays have one entry a player, by ascending code."""

    start: pd.Timestamp
    end: pd.Timestamp
    rows: slice  # of the league's player-map rows
    recorded: Flags  # by stat: whether most of the rows have it
    player: Ints
    maps: Ints  # those that count for a rank
    maps_played: Ints
    role: Ints  # the one played on most maps
    last_row: Ints
    pool: Ints
    ranked: Flags

    @property
    def main(self) -> Flags:
        """The ranked players of the pool that ranks most."""
        return self.ranked & (self.pool == np.bincount(self.pool[self.ranked], minlength=1).argmax())


@dataclass(frozen=True)
class Attendance:
    """The league's player-map rows, and the rules that rank a player."""

    day: Floats
    player: Ints
    role: Ints
    has_stat: Flags  # (stats, rows)
    player_pools: Callable[[float], Ints]  # by player code, up to a moment
    months: int
    min_maps: int
    complete_maps_only: bool

    def window(self, end: pd.Timestamp) -> Window:
        start = window_start(end, self.months)
        rows = slice(*np.searchsorted(self.day, [to_days(start), end_of(end)]).tolist())
        player, has_stat = self.player[rows], self.has_stat[:, rows]
        codes = player.max(initial=0) + 1
        by_role = np.bincount(player * len(ROLES) + self.role[rows], minlength=codes * len(ROLES))
        by_role = by_role.reshape(codes, len(ROLES))
        seen = np.flatnonzero(played := by_role.sum(axis=1))
        recorded = np.array([2 * np.count_nonzero(has) > len(player) for has in has_stat])
        counts = has_stat.any(axis=0)
        if self.complete_maps_only:
            counts &= has_stat[recorded].all(axis=0)
        maps = (played - np.bincount(player[~counts], minlength=codes))[seen]
        return Window(
            start=start,
            end=end,
            rows=rows,
            recorded=recorded,
            player=seen,
            maps=maps,
            maps_played=played[seen],
            role=by_role[seen].argmax(axis=1),
            last_row=rows.start + last_rows(player)[seen],
            pool=self.player_pools(end_of(end))[seen],
            ranked=maps >= self.min_maps,
        )


@dataclass(frozen=True)
class Calendar:
    """Which windows the leaderboard and the anchor use."""

    ends: pd.DatetimeIndex
    window: Callable[[pd.Timestamp], Window]
    pinned_anchor: date | None

    @cached_property
    def full(self) -> Flags:
        return are_full(self.ends, np.array([self.window(end).ranked.sum() for end in self.ends]))

    @cached_property
    def current(self) -> pd.Timestamp:
        """The latest full window, else the latest in which anyone played."""
        return self._latest(self.full, np.array([len(self.window(end).player) > 0 for end in self.ends]))

    @cached_property
    def anchor(self) -> pd.Timestamp:
        """The latest full window that ends a month, so that the scale moves at most monthly."""
        if self.pinned_anchor is None:
            return self._latest(self.full & self.ends.is_month_end, self.ends == self.current)
        pinned, today = pd.Timestamp(self.pinned_anchor), self.ends[-1]
        if pinned > today:
            raise SabrError(f"The anchor, {pinned.date()}, is later than the ratings' date, {today.date()}.")
        if not self.window(pinned).ranked.any():
            raise SabrError(f"The window ending {pinned.date()} ranks nobody, so it cannot be the anchor.")
        return pinned

    def _latest(self, *preferences: Flags) -> pd.Timestamp:
        """The latest end that meets the first preference that any end meets, else the last of all."""
        return next((self.ends[chosen][-1] for chosen in preferences if chosen.any()), self.ends[-1])


def window_start(end: pd.Timestamp, months: int) -> pd.Timestamp:
    """The first day of the calendar months up to and including `end`."""
    return end + ONE_DAY - pd.DateOffset(months=months)


def window_ends(matches: pd.Series, day: pd.Timestamp, months: int) -> pd.DatetimeIndex:
    """Each month's last day before `day`, for as long as a window can hold a match, and `day` itself."""
    stop = min(day - ONE_DAY, matches.iloc[-1] + pd.DateOffset(months=months))
    return pd.DatetimeIndex([*pd.date_range(matches.iloc[0].normalize(), stop, freq="ME"), day])


def are_full(ends: pd.DatetimeIndex, ranked: Ints) -> Flags:
    """A window is full when it ranks three quarters as many players as the largest of the past year."""
    year_ago = ends.searchsorted(ends - FULL_LOOKBACK)
    largest = np.array([ranked[first : last + 1].max() for last, first in enumerate(year_ago)])
    return (ranked > 0) & (ranked >= FULL_SHARE * largest)
