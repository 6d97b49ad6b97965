"""The career model: all stats together, with a lasting and a slowly moving part to each player's skill.

docs/career-players.md states the model. Its parts are in `sabr.players.joint`.
"""

import numpy as np

from sabr.arrays import Z90, Floats, Ints
from sabr.memo import Memo
from sabr.players.fit import CONTEXTS, Period, PlayerFit
from sabr.players.joint.careers import Careers, careers_until, month_before
from sabr.players.joint.kalman import skill_in
from sabr.players.joint.measures import RATED, TYPICAL_ROUNDS, link_slope, measure, to_stats
from sabr.players.observations import Observations
from sabr.settings import Settings

TITLE = "Career"


def pool_months(settings: Settings) -> int:
    return 12


def fit(rows: Observations, period: Period, settings: Settings, memo: Memo) -> PlayerFit:
    if not len(rows):
        return _nobody()
    careers = careers_until(period.stop, rows, settings.own_team_control, memo)
    context, dynamics = careers.context, careers.dynamics
    player = np.flatnonzero(np.bincount(rows.between(period.start, period.stop).player))
    mean, covariance = skill_in(month_before(period.stop), careers.skills, player, dynamics)
    raw, added = careers.record.averages(player)

    month = rows.between(period.month_start, period.stop)
    adjusted = (measure(month) - context.design(month) @ context.coefficients.T)[:, :RATED]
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
    setting, setting_variance = careers.record.next_setting(player)
    chance = np.diag(careers.dynamics.form + careers.dynamics.noise / TYPICAL_ROUNDS)[:RATED]
    centre = careers.context.level[:RATED] + setting + mean
    sd = np.sqrt(np.diagonal(covariance, axis1=1, axis2=2) + setting_variance + chance)
    return to_stats(centre[:, None] + np.array([-Z90, 0, Z90])[:, None] * sd[:, None])


def _nobody() -> PlayerFit:
    def empty(*shape: int) -> Floats:
        return np.zeros((0, *shape))

    return PlayerFit(
        player=np.zeros(0, dtype=np.int64),
        mean=empty(RATED),
        covariance=empty(RATED, RATED),
        shared=empty(0),
        raw=empty(RATED),
        context=empty(len(CONTEXTS), RATED),
        projection=empty(3, RATED),
        correlation=np.eye(RATED),
        residual=empty(RATED),
        sampling_variance=empty(RATED),
    )
