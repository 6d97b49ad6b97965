"""The published player model: five independent SIDO fits on the past few months."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sabr.arrays import Z90, Floats, Ints
from sabr.errors import SabrError
from sabr.levels import Levels
from sabr.memo import Lazy, Memo
from sabr.players.fit import Period, PlayerFit, empty_fit
from sabr.players.observations import Observations
from sabr.players.window import sido
from sabr.players.window.sampling_noise import sampling_variance
from sabr.rated_stats import STATS, position
from sabr.settings import Settings

TITLE = "SIDO v3 on a rolling window"
RANKS_COMPLETE_MAPS_ONLY = True

MAX_AGENTS_AND_MAPS = 200


def pool_months(settings: Settings) -> int:
    return settings.window_months


@dataclass(frozen=True)
class Window:
    player: Ints
    design: sido.Design
    response: Floats


def prepare(rows: Observations, own_team_control: bool) -> Window:
    (players, player), (agents, agent), (maps, arena) = (
        np.unique(codes, return_inverse=True) for codes in (rows.player, rows.agent, rows.map)
    )
    if len(agents) + len(maps) > MAX_AGENTS_AND_MAPS:
        raise SabrError(
            f"One window holds {len(agents)} agents and {len(maps)} maps, and the limit is "
            f"{MAX_AGENTS_AND_MAPS} together. Check the agent and map columns of the latest import."
        )
    covariates = [np.ones(len(rows)), rows.opponent_strength, rows.team_strength * own_team_control]
    design = sido.Design(player, agent, arena, np.column_stack(covariates))
    return Window(players, design, sido.responses(rows.stats, rows.rounds))


def rate(
    rows: Observations, levels: Levels, periods: Sequence[Period], settings: Settings, memo: Memo
) -> Sequence[PlayerFit]:
    def fit_period(period: Period) -> PlayerFit:
        inside = rows.between(period.start, period.stop)
        return memo(fit, inside, period, settings, memo) if len(inside) else empty_fit()

    return Lazy(fit_period, periods)


def fit(rows: Observations, period: Period, settings: Settings, memo: Memo) -> PlayerFit:
    window = prepare(rows, settings.own_team_control)
    design, response = window.design, window.response
    posteriors = _run_engine(window, settings, memo)

    mean = np.column_stack([posterior.player_mean for posterior in posteriors])
    sd = np.column_stack([posterior.player_sd for posterior in posteriors])
    noise = np.array([posterior.noise for posterior in posteriors])
    intercept = np.array([posterior.coefficients[0] for posterior in posteriors])
    context = np.stack([posterior.context(design) for posterior in posteriors], axis=2)
    predictor = intercept + context.sum(axis=1) + mean[design.player]
    residual = sido.residuals(response, predictor)
    correlation = _correlation(residual)

    present = ~np.isnan(residual)
    typical = np.where(present[:, None], context, 0).sum(axis=0) / np.maximum(present.sum(axis=0), 1)
    context = _player_means(design.player, np.where(present[:, None], context - typical, np.nan))
    setting = context.sum(axis=1)
    usual = intercept + typical.sum(axis=0) + setting + mean
    this_month = rows.day >= period.month_start
    return PlayerFit(
        player=window.player,
        mean=mean,
        covariance=sd[:, :, None] * correlation * sd[:, None, :],
        shared=_shared_errors(posteriors[position("kpr")]),
        raw=mean + setting + _player_means(design.player, residual),
        context=context,
        projection=_projection(usual, sd, predictor + residual - usual[design.player], rows.rounds),
        correlation=correlation,
        residual=residual[this_month],
        sampling_variance=sampling_variance(rows.stats, rows.rounds, predictor, noise)[this_month],
        diagnostics=np.array([[posterior.r_hat, posterior.ess] for posterior in posteriors]),
    )


def _run_engine(window: Window, settings: Settings, memo: Memo) -> list[sido.StatPosterior]:
    # Each engine is imported only when it runs: PyMC alone takes seconds.
    if settings.engine == "fast":
        from sabr.players.window.fast import fit_stats

        return fit_stats(window.design, window.response)
    from sabr.players.window.nuts import fit_stat

    columns = enumerate(window.response.T)
    return [memo(fit_stat, window.design, values, stat, settings.sampler) for stat, values in columns]


def _player_means(player: Ints, values: Floats) -> Floats:
    """Each player's mean over the rows that have a value, and zero where none has."""
    columns = values.reshape(len(values), -1).T
    totals = np.array([np.bincount(player, np.nan_to_num(column)) for column in columns])
    counts = np.array([np.bincount(player, ~np.isnan(column)) for column in columns])
    return (totals / np.maximum(counts, 1)).T.reshape(-1, *values.shape[1:])


def _correlation(residual: Floats) -> Floats:
    """Missing residuals count as zero, which keeps the matrix positive definite."""
    filled = np.nan_to_num(residual)
    products = filled.T @ filled + 1e-6 * np.eye(len(STATS))
    spread = np.sqrt(np.diag(products))
    return products / np.outer(spread, spread)


def _shared_errors(posterior: sido.StatPosterior) -> Floats:
    """How players' errors move together, taken as alike for all stats."""
    return posterior.player_loading / posterior.player_sd[:, None]


def _projection(usual: Floats, sd: Floats, swing: Floats, rounds: Floats) -> Floats:
    """His usual level, widened by how far single maps stray from a player's usual level."""
    known = ~np.isnan(swing)
    variance = np.nansum(swing**2, axis=0) / np.maximum(known.sum(axis=0), 1)
    steps = np.array([-Z90, 0, Z90])[:, None] * np.sqrt(variance + sd**2)[:, None]
    points = np.exp(usual[:, None] + steps)
    one_round = 1 / np.median(np.nan_to_num(rounds, nan=21))
    points[..., sido.COUNTS] = np.maximum(points[..., sido.COUNTS] - one_round, 0)
    share = sido.sigmoid(usual[:, None, sido.KAST])
    points[..., sido.KAST] = np.clip(share + share * (1 - share) * steps[..., sido.KAST], 0, 1)
    return np.where(known.any(axis=0), points, np.nan)
