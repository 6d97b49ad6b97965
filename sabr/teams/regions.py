"""The active pool, and each region's mean rating within it.

A team is active if it played within 90 days of the latest match. In a region where that leaves under half
of the past year's teams, as it does every winter, the whole year counts.
"""

import numpy as np

from sabr.arrays import Flags, Floats
from sabr.teams.appearances import latest_appearance, previous_appearance
from sabr.teams.stream import NO_REGION, MatchStream

ACTIVE_DAYS = 90
WIDENED_DAYS = 365


def active_teams(stream: MatchStream) -> Flags:
    """By team code, after the last series."""
    latest = latest_appearance(stream)
    idle, group = stream.day[-1] - stream.day[latest // 2], stream.region.ravel()[latest] + 1
    recent, this_year = idle <= ACTIVE_DAYS, idle <= WIDENED_DAYS
    return np.where(
        _too_few(np.bincount(group, recent), np.bincount(group, this_year))[group], this_year, recent
    )


def regional_means(stream: MatchStream, rating_after: Floats) -> tuple[Floats, Floats, Floats]:
    """The mean of each side's region before and after its series, and of each team's at the end.

    It is NaN for a team with no region, or in a region where nobody has played yet.
    """
    series, region = len(stream.day), stream.region.ravel()
    appearance = np.arange(2 * series)
    previous = previous_appearance(stream.team)
    replaced = np.full(2 * series, series)
    replaced[previous[previous >= 0]] = appearance[previous >= 0] // 2
    ends = [
        np.minimum(replaced, np.searchsorted(stream.day, stream.day + days, "right").repeat(2))
        for days in (ACTIVE_DAYS, WIDENED_DAYS)
    ]
    latest = latest_appearance(stream)
    before, after, current = (
        np.full(2 * series, np.nan),
        np.full(2 * series, np.nan),
        np.full(len(latest), np.nan),
    )
    for code in np.setdiff1d(region, [NO_REGION]):
        members = appearance[region == code]
        rating = rating_after.ravel()[members]
        (recent, recent_sum), (year, year_sum) = (
            _running_totals(members // 2, end[members], rating, series) for end in ends
        )
        widened = _too_few(recent, year)
        count = np.where(widened, year, recent)
        mean = np.where(widened, year_sum, recent_sum) / np.where(count > 0, count, np.nan)
        before[members], after[members] = np.append(np.nan, mean)[members // 2], mean[members // 2]
        current[region[latest] == code] = mean[-1]
    return before.reshape(-1, 2), after.reshape(-1, 2), current


def _running_totals(start: np.ndarray, end: np.ndarray, rating: Floats, series: int) -> list[Floats]:
    """After each series, how many ratings are in force and their sum."""
    return [
        np.cumsum(np.bincount(start, weight, series + 1) - np.bincount(end, weight, series + 1))[:-1]
        for weight in (np.ones(len(rating)), rating)
    ]


def _too_few(recent: np.ndarray, this_year: np.ndarray) -> Flags:
    return 2 * recent < this_year
