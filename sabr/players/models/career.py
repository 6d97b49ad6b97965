"""The career model of players: all stats together, on the scale that layer 1 sets."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from sabr.arrays import Z90, Floats, Ints, to_months
from sabr.baselines import NOISE, OPPONENTS_WEIGHT, SKILL, SKILL_PER_ROUND, WINNING
from sabr.levels import Levels, no_levels
from sabr.measures import LINK_SLOPE, RATED, TYPICAL_ROUNDS, to_rates
from sabr.memo import Lazy, Memo
from sabr.players.career import kalman
from sabr.players.career.careers import Careers, follow
from sabr.players.career.context import look_up, regression
from sabr.players.career.parameters import Parameters
from sabr.players.fit import Period, PlayerFit, empty_fit
from sabr.players.observations import Observations
from sabr.settings import Settings

TITLE = "Career"
RANKS_COMPLETE_MAPS_ONLY = False
PARAMETERS = Parameters()

# The sd of a tier-1 map's round margin.
_MARGIN_SD = 5.9
_ONE_ROUND, _FROM_AXES = SKILL_PER_ROUND[:RATED], kalman.FROM_AXES[:, :RATED]
_MAP_NOISE = (NOISE / TYPICAL_ROUNDS + _MARGIN_SD**2 * np.outer(WINNING, WINNING))[:RATED, :RATED]


def pool_months(settings: Settings) -> int:
    return 12


def rate(
    rows: Observations, levels: Levels, periods: Sequence[Period], settings: Settings, memo: Memo
) -> Sequence[PlayerFit]:
    if not len(rows):
        return [empty_fit()] * len(periods)
    levels = no_levels() if settings.own_team_control else levels
    careers = follow(rows, levels, settings.own_team_control, PARAMETERS, memo)
    # Effects are counted from the average opponent of the latest year.
    origin = float(rows.opponent_strength[rows.day.searchsorted(rows.day[-1] - 365) :].mean())
    return Lazy(partial(_fit, careers, rows, levels, origin, settings.own_team_control), periods)


def _fit(
    careers: Careers, rows: Observations, levels: Levels, origin: float, controlled: bool, period: Period
) -> PlayerFit:
    p, evidence, month = PARAMETERS, careers.evidence, int(to_months(period.stop - 1))
    player = np.flatnonzero(np.bincount(rows.between(period.start, period.stop).player))
    if not len(player):
        return empty_fit()
    row, levels = careers.latest(player, month), levels.in_month(month)
    worth, level, level_variance = look_up(levels, player, levels.worth, levels.level, levels.variance)
    level = np.where(np.isnan(level), evidence.level[row], level + p.worth_share * (worth - level))
    skill = kalman.predict(careers.filtered.at(row), month - evidence.month[row], p)
    later = careers.following[row]
    months = np.where(later < 0, np.inf, evidence.month[later] - month)
    hindsight = kalman.look_back(skill, level, careers.smoothed.at(later), months, p)

    mean = skill.mean @ _FROM_AXES + np.outer(level, _ONE_ROUND)
    unseen = _unseen(evidence.pattern[row], np.nan_to_num(level_variance))
    covariance = _covariance(skill.variance) + unseen
    recent = rows.between(period.month_start, period.stop)
    adjusted = careers.adjusted.get(month, np.zeros((0, RATED)))[: len(recent)]

    record = careers.record[row]
    averages = record[:, 1:] / np.maximum(record[:, :1], 1e-9)
    raw, context, agent_squares = averages[:, 0], averages[:, 1:-1], averages[:, -1]
    next_map = mean + context.sum(axis=1)
    variance = np.einsum("pss->ps", covariance) + np.maximum(agent_squares - context[:, 2] ** 2, 0)
    sd = np.sqrt(variance + np.diag(_MAP_NOISE) + p.form_share * np.diag(SKILL)[:RATED])

    shift = np.outer([-OPPONENTS_WEIGHT, controlled + OPPONENTS_WEIGHT - 1, 0, 0], origin * _ONE_ROUND)
    centre, slopes, noise_sd = -shift.sum(axis=0), np.outer(LINK_SLOPE, LINK_SLOPE), np.diag(NOISE) ** 0.5
    return PlayerFit(
        player=player,
        mean=(mean - centre) * LINK_SLOPE,
        covariance=covariance * slopes,
        shared=np.zeros((len(player), 0)),
        raw=raw * LINK_SLOPE,
        context=(context - shift * (record[:, :1] > 0)) * LINK_SLOPE,
        projection=to_rates(next_map[:, None] + np.array([-Z90, 0, Z90])[:, None] * sd[:, None]),
        correlation=(NOISE / np.outer(noise_sd, noise_sd))[:RATED, :RATED],
        residual=(adjusted - mean[player.searchsorted(recent.player)]) * LINK_SLOPE,
        sampling_variance=np.diag(NOISE)[:RATED] * LINK_SLOPE**2 / recent.rounds[:, None],
        hindsight=(hindsight.mean @ _FROM_AXES - centre) * LINK_SLOPE,
        hindsight_covariance=(_covariance(hindsight.variance) + unseen) * slopes,
    )


def _covariance(variance: Floats) -> Floats:
    """From the variances on the filter's axes to the covariance of the rated measures."""
    return np.tensordot(variance, _FROM_AXES[:, :, None] * _FROM_AXES[:, None], axes=1)


def _unseen(pattern: Ints, level_variance: Floats) -> Floats:
    """The covariance of what a player's own box scores cannot show: the level, and what they lack."""
    patterns, place = np.unique(pattern, return_inverse=True)
    lacking = np.array([regression(each, PARAMETERS)[1][:RATED, :RATED] for each in patterns])
    return lacking[place] + level_variance[:, None, None] * np.outer(_ONE_ROUND, _ONE_ROUND)
