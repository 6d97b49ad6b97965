"""The published player model: an independent SIDO fit for each stat, on the past few months."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from sabr.arrays import Z90, Floats, Ints, group_means
from sabr.errors import SabrError
from sabr.levels import Levels
from sabr.memo import Memo
from sabr.players.fit import CONTEXTS, Period, PlayerFit, empty_fit
from sabr.players.observations import Observations
from sabr.players.window import sido
from sabr.players.window.sampling_noise import sampling_variance
from sabr.rated_stats import position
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
        _without_gaps(codes) for codes in (rows.player, rows.agent, rows.map)
    )
    if len(agents) + len(maps) > MAX_AGENTS_AND_MAPS:
        raise SabrError(
            f"One window holds {len(agents)} agents and {len(maps)} maps, and the limit is "
            f"{MAX_AGENTS_AND_MAPS} together. Check the agent and map columns of the latest import."
        )
    covariates = [np.ones(len(rows)), rows.opponent_strength, rows.team_strength * own_team_control]
    design = sido.Design(player, agent, arena, np.array(covariates).T)
    return Window(players, design, sido.responses(rows.stats, rows.rounds))


def rate(rows: Observations, levels: Levels, settings: Settings, memo: Memo) -> Callable[[Period], PlayerFit]:
    def fit_period(period: Period) -> PlayerFit:
        inside = rows.between(period.start, period.stop)
        return memo(fit, inside, period.month_start, settings, memo) if len(inside) else empty_fit()

    return fit_period


def fit(rows: Observations, month_start: float, settings: Settings, memo: Memo) -> PlayerFit:
    window = prepare(rows, settings.own_team_control)
    posteriors = _run_engine(window, settings, memo)
    stats = [_describe(window, rows, place, posterior) for place, posterior in enumerate(posteriors)]
    raw, context, projection, residual, noise = (np.array(part) for part in zip(*stats, strict=True))
    sd = np.column_stack([posterior.player_sd for posterior in posteriors])
    correlation, this_month = _correlation(residual), np.searchsorted(rows.day, month_start)
    kills = posteriors[position("kpr")]
    return PlayerFit(
        player=window.player,
        mean=np.column_stack([posterior.player_mean for posterior in posteriors]),
        covariance=sd[:, :, None] * correlation * sd[:, None, :],
        # How players' errors move together is taken as alike for all stats.
        shared=kills.player_loading / kills.player_sd[:, None],
        raw=raw.T,
        context=context.T,
        projection=projection.T,
        correlation=correlation,
        residual=residual.T[this_month:].copy(),
        sampling_variance=noise.T[this_month:].copy(),
        diagnostics=np.array([[posterior.r_hat, posterior.ess] for posterior in posteriors]),
    )


def _without_gaps(codes: Ints) -> tuple[Ints, Ints]:
    """The codes that occur, and each row's position among them."""
    occurs = np.bincount(codes) > 0
    return np.flatnonzero(occurs), (np.cumsum(occurs) - 1)[codes]


def _run_engine(window: Window, settings: Settings, memo: Memo) -> list[sido.StatPosterior]:
    # Each engine is imported only when it runs: PyMC alone takes seconds.
    if settings.engine == "fast":
        from sabr.players.window.fast import fit_stats

        return fit_stats(window.design, window.response)
    from sabr.players.window.nuts import fit_stat

    columns = enumerate(window.response.T)
    return [memo(fit_stat, window.design, values, stat, settings.sampler) for stat, values in columns]


def _describe(
    window: Window, rows: Observations, place: int, posterior: sido.StatPosterior
) -> tuple[Floats, ...]:
    """One stat's raw averages, contexts and next maps by player, and its residuals and their noise by row."""
    kind, design, players = sido.KINDS[place], window.design, len(window.player)
    predictor = posterior.predictor(design)
    residual = sido.residuals(kind, window.response[:, place], predictor)
    noise = sampling_variance(kind, rows.stats[:, place], rows.rounds, predictor, posterior.noise)
    if not (present := np.flatnonzero(~np.isnan(residual))).size:
        return (
            np.zeros(players),
            np.zeros((len(CONTEXTS), players)),
            np.full((3, players), np.nan),
            residual,
            noise,
        )

    player, added = design.player[present], [part[present] for part in posterior.context(design)]
    context = np.array([group_means(player, part - part.mean(), players, empty=0) for part in added])
    setting = context.sum(axis=0) + posterior.player_mean
    raw = setting + group_means(player, residual[present], players, empty=0)
    # The next map is the player's usual level, widened by how far single maps stray from that.
    usual = posterior.coefficients[0] + sum(part.mean() for part in added) + setting
    swing = np.mean(((predictor + residual)[present] - usual[player]) ** 2)
    steps = np.outer([-Z90, 0, Z90], np.sqrt(swing + posterior.player_sd**2))
    return raw, context, sido.to_rates(kind, usual, steps, rows.rounds[present].mean()), residual, noise


def _correlation(residual: Floats) -> Floats:
    """From (stats, rows). Missing residuals count as zero, which keeps the matrix positive definite."""
    filled = np.where(np.isnan(residual), 0, residual)
    products = filled @ filled.T + 1e-6 * np.eye(len(filled))
    spread = np.sqrt(np.diag(products))
    return products / np.outer(spread, spread)
