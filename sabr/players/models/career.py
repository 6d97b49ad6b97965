"""The career model: all stats together, with a lasting and a slowly moving part to each player's skill.

docs/career-players.md states the model. Its parts are in `sabr.players.career`.
"""

from collections.abc import Sequence

import numpy as np

from sabr.arrays import Z90, Floats, Ints
from sabr.levels import Levels
from sabr.memo import Memo
from sabr.players.career.careers import Careers, careers_until, month_before
from sabr.players.career.kalman import skill_in
from sabr.players.career.measures import RATED, link_slope, measure, to_stats
from sabr.players.fit import Period, PlayerFit, empty_fit
from sabr.players.observations import Observations
from sabr.settings import Settings

TITLE = "Career"
RANKS_COMPLETE_MAPS_ONLY = False
READS_WHOLE_HISTORY = True


def pool_months(settings: Settings) -> int:
    return 12


def rate(
    rows: Observations, levels: Levels, periods: Sequence[Period], settings: Settings, memo: Memo
) -> Sequence[PlayerFit]:
    return [
        fit(rows.between(-np.inf, period.stop), period, settings, memo)
        if len(rows.between(period.start, period.stop))
        else empty_fit()
        for period in periods
    ]


def fit(rows: Observations, period: Period, settings: Settings, memo: Memo) -> PlayerFit:
    careers = careers_until(period.stop, rows, settings.own_team_control, memo)
    baseline, dynamics = careers.baseline, careers.dynamics
    context = baseline.context
    player = np.flatnonzero(np.bincount(rows.between(period.start, period.stop).player))
    mean, covariance = skill_in(month_before(period.stop), careers.skills, player, dynamics)
    mean += baseline.background.expected_skill(player)[:, :RATED]
    raw, added = baseline.record.averages(player)

    month = rows.between(period.month_start, period.stop)
    adjusted = (measure(month) - context.ridge.predict(context.design(month)))[:, :RATED]
    residual = adjusted - mean[np.searchsorted(player, month.player)]
    noise_sd = np.sqrt(np.diag(dynamics.noise))
    slope = link_slope(context.level)
    return PlayerFit(
        player=player,
        mean=mean * slope,
        covariance=covariance * np.outer(slope, slope),
        shared=np.zeros((len(player), 0)),
        raw=raw * slope,
        context=added * slope,
        projection=_next_map(careers, player, mean, covariance),
        correlation=(dynamics.noise / np.outer(noise_sd, noise_sd))[:RATED, :RATED],
        residual=residual * slope,
        sampling_variance=dynamics.own_noise[:RATED] * slope**2 / month.rounds[:, None],
    )


def _next_map(careers: Careers, player: Ints, mean: Floats, covariance: Floats) -> Floats:
    """The 5%, 50% and 95% points of level + usual setting + skill + form + noise."""
    setting, setting_variance = careers.baseline.record.next_setting(player)
    dynamics = careers.dynamics
    chance = np.diag(dynamics.form + dynamics.noise / dynamics.map_rounds)[:RATED]
    centre = careers.baseline.context.level[:RATED] + setting + mean
    sd = np.sqrt(np.diagonal(covariance, axis1=1, axis2=2) + setting_variance + chance)
    return to_stats(centre[:, None] + np.array([-Z90, 0, Z90])[:, None] * sd[:, None])
