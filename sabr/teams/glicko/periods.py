"""Running a Glicko update over the match stream, one rating period at a time."""

import math
from collections.abc import Callable

import numpy as np

from sabr.arrays import Floats, Ints
from sabr.game import LINEUP_SIZE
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


def rate_in_periods(
    stream: MatchStream, now: float, settings: Settings, update: Update, period: Ints
) -> TeamRatings:
    """Series with the same `period` are all judged against the standings that opened it."""
    opening, closing = _walk(stream, update, period)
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


def _walk(stream: MatchStream, update: Update, period: Ints) -> tuple[Floats, Floats]:
    """Each side's standing as its period opened, and with the period's games so far."""
    teams = int(stream.team.max()) + 1
    opened, standing = [Standing()] * teams, [Standing()] * teams
    games: list[list[tuple[Standing, float]]] = [[] for _ in range(teams)]
    last_period, added = [-1] * teams, [0.0] * teams
    opening, closing = [], []
    decided = stream.maps_won.any(axis=1)
    columns = stream.team, _added_variance(stream), period, stream.outcome, decided
    for pair, variances, number, score, known in zip(*(column.tolist() for column in columns), strict=True):
        for team, variance in zip(pair, variances, strict=True):
            added[team] += variance
            if last_period[team] != number:
                rating, deviation, volatility = standing[team]
                deviation = min(math.sqrt(deviation**2 + added[team]), formulas.START_DEVIATION)
                opened[team] = standing[team] = Standing(rating, deviation, volatility)
                last_period[team], added[team], games[team] = number, 0.0, []
        for team, other, points in ((*pair, score), (*pair[::-1], 1 - score)):
            if known:
                games[team].append((opened[other], points))
                standing[team] = update(opened[team], games[team])
            opening.extend(opened[team])
            closing.extend(standing[team])
    return np.reshape(opening, (-1, 2, 3)), np.reshape(closing, (-1, 2, 3))


def _added_variance(stream: MatchStream) -> Floats:
    """What idle days and roster turnover added since each side's previous series."""
    previous, day = previous_appearance(stream.team), stream.day.repeat(2)
    idle = np.where(previous < 0, 0, day - day[previous])
    newcomers = (new_starters(stream) != NOBODY).sum(axis=2).ravel()
    turnover = np.where(newcomers >= TURNOVER_THRESHOLD, newcomers / LINEUP_SIZE, 0)
    return (IDLE_VARIANCE_PER_DAY * idle + NEW_ROSTER_VARIANCE * turnover).reshape(-1, 2)
