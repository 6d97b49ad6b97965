"""The career model of players: all stats together, on the scale that layer 1 sets."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from sabr.arrays import Z90, Floats, Ints, to_months
from sabr.baselines import NOISE, PLAYER_PROFILE, SKILL_PER_ROUND
from sabr.levels import Levels, no_levels
from sabr.measures import LINK_SLOPE, RATED, to_rates
from sabr.memo import Memo
from sabr.players.career import gaps, kalman
from sabr.players.career.careers import Careers, follow
from sabr.players.career.context import prior_mean, strength_slopes
from sabr.players.career.parameters import Parameters
from sabr.players.fit import CONTEXTS, Period, PlayerFit, empty_fit
from sabr.players.observations import Observations
from sabr.settings import Settings

TITLE = "Career"
RANKS_COMPLETE_MAPS_ONLY = False
PARAMETERS = Parameters()

# On the link scale: what one round a map of worth adds, what a unit on each axis does, and one round's noise.
_ONE_ROUND = SKILL_PER_ROUND[:RATED] * LINK_SLOPE
_FROM_AXES = kalman.FROM_AXES[:, :RATED] * LINK_SLOPE
# A higher level may show in the stats as winning does, or as better players do. Either could be right.
_PROFILE_DOUBT = _ONE_ROUND - PLAYER_PROFILE[:RATED] * LINK_SLOPE
_TO_LINK = np.outer(LINK_SLOPE, LINK_SLOPE)
_NOISE = NOISE[:RATED, :RATED] * _TO_LINK


def pool_months(settings: Settings) -> int:
    return 12


def rate(rows: Observations, levels: Levels, settings: Settings, memo: Memo) -> Callable[[Period], PlayerFit]:
    if not len(rows):
        return lambda period: empty_fit()
    levels = no_levels() if settings.own_team_control else levels
    careers = follow(rows, levels, settings.own_team_control, PARAMETERS, memo)
    average = rows.between(rows.day[-1] - 365, np.inf).opponent_strength.mean()
    return _Fitter(rows, levels, careers, average, settings.own_team_control, PARAMETERS).fit


@dataclass(frozen=True)
class _Fitter:
    rows: Observations
    levels: Levels
    careers: Careers
    average: float  # the strength of the opponents from whom effects are counted
    controlled: bool  # for the strength of the player's own team
    p: Parameters

    @property
    def usual_company(self) -> Floats:
        """(2, stats) what average opponents add, and an average team."""
        return self.average * strength_slopes(self.controlled, self.p) * LINK_SLOPE

    def fit(self, period: Period) -> PlayerFit:
        careers, evidence, month = self.careers, self.careers.evidence, int(to_months(period.stop - 1))
        player = np.flatnonzero(np.bincount(self.rows.between(period.start, period.stop).player))
        if not len(player):
            return empty_fit()
        row = careers.latest(player, month)
        worth, level, level_variance = self.levels.in_month(month).of(player)
        prior = prior_mean(worth, level, self.p) + careers.background[row]
        prior = np.where(np.isnan(prior), evidence.prior[row], prior)
        skill = kalman.predict(careers.filtered.at(row), month - evidence.month[row], self.p)
        later = careers.following[row]
        months = np.where(later < 0, np.inf, evidence.month[later] - month)
        hindsight = kalman.look_back(skill, prior, careers.smoothed.at(later), months, self.p)

        mean, origin = skill.mean @ _FROM_AXES + np.outer(prior, _ONE_ROUND), -self.usual_company.sum(axis=0)
        from_average = (prior - self.p.skill_share * self.average) * (not self.controlled)
        of_level = np.column_stack([self.p.skill_share**2 * np.nan_to_num(level_variance), from_average**2])
        recent = self.rows.between(period.month_start, period.stop)
        adjusted = np.asarray(careers.adjusted.get(month, np.zeros((0, RATED))))[: len(recent)] * LINK_SLOPE
        fit = replace(
            empty_fit(),
            player=player,
            mean=mean - origin,
            covariance=_covariance(skill.variance, of_level, evidence.pattern[row]),
            shared=np.zeros((len(player), 0)),
            correlation=_NOISE / np.sqrt(np.outer(np.diag(_NOISE), np.diag(_NOISE))),
            residual=adjusted - mean.take(player.searchsorted(recent.player), axis=0),
            sampling_variance=np.diag(_NOISE) / recent.rounds[:, None],
            hindsight=hindsight.mean @ _FROM_AXES - origin,
            hindsight_covariance=_covariance(hindsight.variance, of_level, evidence.pattern[row]),
        )
        return self._explained(fit, month) if period.explained else fit

    def _explained(self, fit: PlayerFit, month: int) -> PlayerFit:
        """With plain averages, their context, and the range of skill + usual context + a map's scatter."""
        averages = self.careers.averages(fit.player, month, self.p)
        raw, context, agent_squares = averages[:, 0], averages[:, 1:-1] * LINK_SLOPE, averages[:, -1]
        context[:, :2] -= self.usual_company
        of_agent = np.maximum(agent_squares - averages[:, 1 + CONTEXTS.index("agent")] ** 2, 0)
        scatter = self.careers.scatter(month, self.p)
        sd = np.sqrt(np.einsum("pss->ps", fit.covariance) / LINK_SLOPE**2 + of_agent + scatter)
        centre = (fit.mean + context.sum(axis=1)) / LINK_SLOPE
        projection = to_rates(centre[:, None] + np.array([-Z90, 0, Z90])[:, None] * sd[:, None])
        return replace(fit, raw=raw * LINK_SLOPE, context=context, projection=projection)


def _covariance(variance: Floats, of_level: Floats, pattern: Ints) -> Floats:
    """Of the effects' errors: the filter's, the level's, and what box scores with such gaps cannot show."""
    patterns = np.flatnonzero(np.bincount(pattern))
    parts = [np.outer(direction, direction) for direction in (*_FROM_AXES, _ONE_ROUND, _PROFILE_DOUBT)]
    parts += [gaps.unseen(each)[:RATED, :RATED] * _TO_LINK for each in patterns.tolist()]
    return np.tensordot(np.column_stack([variance, of_level, pattern[:, None] == patterns]), parts, 1)
