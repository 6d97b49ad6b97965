"""Running a Glicko update over the match stream, one rating period at a time."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from sabr.arrays import Floats, Ints, joined, runs, to_months
from sabr.game import LINEUP_SIZE
from sabr.memo import Memo
from sabr.settings import Settings
from sabr.teams.appearances import latest_appearance, new_starters, previous_appearance
from sabr.teams.fit import START_RATING, TeamRatings
from sabr.teams.glicko import formulas
from sabr.teams.glicko.formulas import Games, Standing
from sabr.teams.glicko.shrinkage import beta_by_series, shrink, win_probability
from sabr.teams.regions import regional_means
from sabr.teams.stream import NOBODY, MatchStream

IDLE_VARIANCE_PER_DAY = 35**2 / 30.4375
# Replacing two or more starters adds their share of this variance.
NEW_ROSTER_VARIANCE = 150**2
TURNOVER_THRESHOLD = 2

Update = Callable[[Standing, Games], Standing]


@dataclass(frozen=True)
class Walk:
    opening: Floats  # (series, 2, 3) each side's standing as its period opened
    closing: Floats  # and with the period's games so far
    standing: Floats  # (teams, 3) at the end
    owed: Floats  # (teams,) the variance that will be added when the team's next period opens


def rate_in_periods(
    stream: MatchStream, now: float, settings: Settings, memo: Memo, update: Update, period: Ints
) -> TeamRatings:
    """Series with the same `period` are all judged against the standings that opened it."""
    opening, closing = _replay(stream, update, period, memo)
    raw_opening, raw_after, sd_after = opening[..., 0], closing[..., 0], closing[..., 1]
    mean_before, mean_after, mean_current = regional_means(stream, raw_after)
    variance = (opening[..., 1] ** 2).sum(axis=1)
    beta = beta_by_series(settings.beta, stream, raw_opening, mean_before, variance)
    before = shrink(raw_opening, mean_before, beta[:, None])

    latest, previous = latest_appearance(stream), previous_appearance(stream.team).reshape(-1, 2)
    raw_current = raw_after.ravel()[latest]
    idle_variance = IDLE_VARIANCE_PER_DAY * (now - stream.day[latest // 2])
    return TeamRatings(
        before=before,
        after=shrink(raw_after, mean_after, beta[:, None]),
        # With the period's earlier series counted, so that the step to `raw_after` is this series' alone.
        raw_before=np.where(previous < 0, START_RATING, raw_after.ravel()[previous]),
        raw_after=raw_after,
        sd_after=sd_after,
        transfer=np.zeros_like(before),
        decay=np.zeros_like(before),
        win_probability=win_probability(before, variance),
        current=shrink(raw_current, mean_current, beta[-1]),
        raw_current=raw_current,
        sd_current=np.minimum(
            np.sqrt(sd_after.ravel()[latest] ** 2 + idle_variance), formulas.START_DEVIATION
        ),
        decay_current=np.zeros_like(raw_current),
    )


def _replay(stream: MatchStream, update: Update, period: Ints, memo: Memo) -> tuple[Floats, Floats]:
    """A quarter at a time, so that another day or date repeats little of the walk."""
    # A series with no score is given to the side that its kills point to.
    by_kills = np.where(stream.margin_maps > 0, (np.sign(stream.margin) + 1) / 2, np.nan)
    score = np.where(stream.maps_won.any(axis=1), stream.outcome, by_kills)
    columns, walks = (stream.team, _added_variance(stream), period, score), []
    standing, owed = np.zeros((0, len(Standing._fields))), np.zeros(0)
    for rows in runs(to_months(stream.day) // 3):
        walks.append(memo(walk, update, standing, owed, *(column[rows] for column in columns)))
        standing, owed = walks[-1].standing, walks[-1].owed
    whole = joined(walks)
    return whole.opening, whole.closing


def walk(
    update: Update,
    before: Floats,
    owed_before: Floats,
    teams: Ints,
    added: Floats,
    period: Ints,
    score: Floats,
) -> Walk:
    newcomers = max(teams.max() + 1 - len(before), 0)
    standing = [*map(Standing._make, before.tolist()), *[Standing()] * newcomers]
    owed, opened, last_period = (
        [*owed_before.tolist(), *[0.0] * newcomers],
        standing.copy(),
        [-1] * len(standing),
    )
    games: dict[int, list[tuple[Standing, float]]] = {}
    opening: list[float] = []
    closing: list[float] = []
    columns = (column.tolist() for column in (*teams.T, *added.T, period, score))
    for first, second, first_added, second_added, number, points in zip(*columns, strict=True):
        for team, variance in ((first, first_added), (second, second_added)):
            owed[team] += variance
            if last_period[team] != number:
                rating, deviation, volatility = standing[team]
                deviation = min(math.sqrt(deviation**2 + owed[team]), formulas.START_DEVIATION)
                opened[team] = standing[team] = Standing(rating, deviation, volatility)
                last_period[team], owed[team], games[team] = number, 0.0, []
        for team, other, own_points in ((first, second, points), (second, first, 1 - points)):
            if not math.isnan(points):
                games[team].append((opened[other], own_points))
                standing[team] = update(opened[team], games[team])
            opening += opened[team]
            closing += standing[team]
    shape = len(teams), 2, -1
    return Walk(np.reshape(opening, shape), np.reshape(closing, shape), np.array(standing), np.array(owed))


def _added_variance(stream: MatchStream) -> Floats:
    """What idle days and roster turnover added since each side's previous series."""
    previous, day = previous_appearance(stream.team), stream.day.repeat(2)
    idle = np.where(previous < 0, 0, day - day[previous])
    newcomers = (new_starters(stream) != NOBODY).sum(axis=2).ravel()
    turnover = np.where(newcomers >= TURNOVER_THRESHOLD, newcomers / LINEUP_SIZE, 0)
    return (IDLE_VARIANCE_PER_DAY * idle + NEW_ROSTER_VARIANCE * turnover).reshape(-1, 2)
