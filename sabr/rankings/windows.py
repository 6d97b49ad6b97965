"""The calendar of windows: where they end, which are full, and which one is the anchor."""

import numpy as np
import pandas as pd

from sabr.arrays import ONE_DAY, Flags, Ints

FULL_SHARE = 0.75
FULL_LOOKBACK = pd.Timedelta(days=365)


def window_start(end: pd.Timestamp, months: int) -> pd.Timestamp:
    """The first day of the calendar months up to and including `end`."""
    return end + ONE_DAY - pd.DateOffset(months=months)


def window_ends(first_match: pd.Timestamp, last_match: pd.Timestamp, day: pd.Timestamp, months: int) -> list:
    """Each month's last day before `day`, for as long as a window can hold a match, and `day` itself."""
    stop = min(day - ONE_DAY, last_match + pd.DateOffset(months=months))
    return [*pd.date_range(first_match.normalize(), stop, freq="ME"), day]


def are_full(ends: pd.DatetimeIndex, ranked: Ints) -> Flags:
    """A window is full when it ranks three quarters as many players as the largest of the past year."""
    year_ago = ends.searchsorted(ends - FULL_LOOKBACK)
    largest = np.array([ranked[first : last + 1].max() for last, first in enumerate(year_ago)])
    return (ranked > 0) & (ranked >= FULL_SHARE * largest)


def latest(ends: pd.DatetimeIndex, *preferences: Flags) -> pd.Timestamp:
    """The latest end that meets the first preference that any end meets, else the last of all."""
    return next((ends[chosen][-1] for chosen in preferences if chosen.any()), ends[-1])
