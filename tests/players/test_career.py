from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import logit

from sabr.arrays import to_days
from sabr.baselines import NOISE, SKILL
from sabr.memo import no_memo
from sabr.players.career import kalman
from sabr.players.career.context import Evidence
from sabr.players.career.parameters import Parameters
from sabr.players.fit import Period
from sabr.players.models import career
from sabr.rated_stats import position
from sabr.settings import choose_settings
from sabr.sources.simulated import simulate
from tests.fixtures.runs import run_on

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

ADR, KAST, KPR, FKPR = map(position, ("adr", "kast", "kpr", "fkpr"))


@pytest.fixture(scope="module")
def run():
    return run_on(simulate(seed=3, tiers=1, gaps=0).league, model="career")


@pytest.fixture(scope="module")
def rows(run):
    return run.observations


@pytest.fixture(scope="module")
def fit_on(run):
    def fit(rows, day=None, **changes):
        stop = np.floor(rows.day[-1] if day is None else day) + 1
        month_start = to_days(pd.Timestamp(stop - 1, unit="D").replace(day=1))
        fits = career.rate(
            rows.between(0, stop), run.team_ratings.levels, choose_settings(**changes), no_memo
        )
        return fits(Period(stop - 365, month_start, stop))

    return fit


@pytest.fixture(scope="module")
def final(rows, fit_on):
    return fit_on(rows)


def with_rates(rows, value, columns=slice(None), where=slice(None)):
    rates = rows.rates.copy()
    rates[where, columns] = value
    return replace(rows, rates=rates)


def without_agents(rows):
    return replace(rows, agent=0 * rows.agent, baseline=0 * rows.agent - 1, role=0 * rows.role + 4)


def sd(fit):
    return np.sqrt(np.einsum("pss->ps", fit.covariance))


def test_the_filter_and_the_smoother_equal_a_dense_solve_of_all_measures():
    p = Parameters(main_share=1, least_skill=0, prior_drift=0, skill_months=20)
    month, rounds = np.array([0, 1, 2, 7, 20]), np.array([40.0, 300, 21, 150, 90])
    seen = np.random.default_rng(0).normal(0, 0.1, (5, len(SKILL)))
    evidence = Evidence(month, 0 * month, rounds, seen, np.zeros(5), None, None, None)
    filtered = kalman.filtered(evidence, np.arange(5) - 1, p)
    smoothed = kalman.smoothed(evidence, filtered, np.array([1, 2, 3, 4, -1]), p)

    prior = np.kron(np.exp(-np.abs(month[:, None] - month) / 20), SKILL)
    noise = np.kron(np.eye(5), p.form_share * SKILL) + np.kron(np.diag(1 / rounds), NOISE)
    gain = prior @ np.linalg.inv(prior + noise)
    mean, variance = (gain @ seen.ravel()).reshape(5, -1), np.diag(prior - gain @ prior).reshape(5, -1)
    assert smoothed.mean[:5] @ kalman.FROM_AXES == pytest.approx(mean)
    assert smoothed.variance[:5] @ kalman.FROM_AXES**2 == pytest.approx(variance)
    assert filtered.mean[4] @ kalman.FROM_AXES == pytest.approx(mean[4])


def test_next_map_ranges_cover_nine_outcomes_in_ten(rows, fit_on):
    inside = []
    for day in rows.day[len(rows) // 3 :: len(rows) // 8]:
        fit, later = fit_on(rows, day), rows.between(np.floor(day) + 1, day + 30)
        rated = np.isin(later.player, fit.player)
        low, _, high = fit.projection[np.searchsorted(fit.player, later.player[rated])].swapaxes(0, 1)
        inside.append((low <= later.stats[rated]) & (later.stats[rated] <= high))
    assert np.vstack(inside).mean(axis=0) == pytest.approx(0.9, abs=0.03)


def test_a_planted_edge_comes_back_on_the_link_scale(run, rows, final):
    star, facts = rows.player == np.bincount(rows.player).argmax(), run.league.player_maps
    better = facts.assign(
        **facts[["adr", "kills"]].mul(np.exp(0.1 * star), axis=0), kast=facts["kast"] + 2 * star
    )
    fit = run_on(replace(run.league, player_maps=better), model="career").fit(run.day)
    place = final.player.searchsorted(rows.player[star][0])
    kast = rows.stats[star, KAST].mean()
    planted = [0.1, logit(kast + 0.02) - logit(kast), 0.1]
    assert (fit.raw - final.raw)[place, [ADR, KAST, KPR]] == pytest.approx(planted, rel=0.2)
    assert (fit.mean - final.mean)[place, [ADR, KAST, KPR]] == pytest.approx(planted, rel=0.3)


def test_what_an_agent_or_a_map_adds_goes_to_the_context(rows, fit_on, final):
    boosted = (rows.agent == np.bincount(rows.agent).argmax()) | (rows.map == 0)
    fit = fit_on(with_rates(rows, rows.rates[boosted, ADR] * 1.2, ADR, boosted))
    raw, context = (fit.raw - final.raw)[:, ADR], (fit.context - final.context)[:, 2:, ADR].sum(axis=1)
    assert np.polyfit(raw, context, 1)[0] == pytest.approx(1, abs=0.25)
    assert np.std((fit.mean - final.mean)[:, ADR]) < 0.25 * raw.std()


def test_controlling_for_the_team_takes_its_strength_out(rows, fit_on, final):
    controlled = fit_on(rows, own_team_control=True)
    strength = pd.Series(rows.team_strength).groupby(rows.player).last()[final.player]
    free, held = (np.corrcoef(fit.mean[:, ADR], strength)[0, 1] for fit in (final, controlled))
    assert held < free - 0.15


def test_uncertainty_grows_through_an_idle_spell(rows, fit_on, final):
    later = fit_on(rows, rows.day[-1] + 120)
    assert (sd(later) > sd(final)[final.player.searchsorted(later.player)]).all()
    assert not len(later.residual)


def test_residuals_are_centred_and_noisier_on_short_maps(rows, fit_on):
    month_end = to_days(pd.Timestamp(rows.day[len(rows) * 5 // 6], unit="D") + pd.offsets.MonthEnd(0))
    fit = fit_on(rows, month_end)
    rounds = rows.between(0, np.floor(month_end) + 1).rounds[-len(fit.residual) :]
    assert np.abs(fit.residual.mean(axis=0)).max() < 0.05
    assert np.ptp(fit.sampling_variance * rounds[:, None], axis=0) == pytest.approx(0, abs=1e-9)
    # The simulation's luck in ADR has an sd of 0.26 over 21 rounds, and correlates 0.9 with that in KPR.
    assert np.sqrt(fit.sampling_variance[0, ADR] * rounds[0] / 21) == pytest.approx(0.26, rel=0.1)
    assert fit.correlation[ADR, KPR] == pytest.approx(0.9, abs=0.03)


def test_a_player_without_adr_is_rated_in_it_through_kills(rows, fit_on, final):
    fit, affected = fit_on(with_rates(rows, np.nan, ADR, rows.player % 4 == 0)), final.player % 4 == 0
    assert np.corrcoef(fit.mean[affected, ADR], final.mean[affected, ADR])[0, 1] > 0.9
    assert (sd(fit)[affected, ADR] > sd(final)[affected, ADR]).all()


def test_without_agents_a_duelists_numbers_are_not_taken_for_skill(rows, fit_on):
    fit = fit_on(without_agents(rows))
    duelist = pd.Series(rows.role == 0).groupby(rows.player).mean()[fit.player].to_numpy() > 0.5
    raw, rated = (each[duelist, FKPR].mean() - each[~duelist, FKPR].mean() for each in (fit.raw, fit.mean))
    assert abs(rated) < raw / 4
    assert (sd(fit) > sd(fit_on(replace(rows, role=without_agents(rows).role)))).all()


ODD_INPUTS = {
    "one row": lambda rows: rows[:1],
    "one map": lambda rows: rows[:10],
    "one side": lambda rows: rows[rows.team == 0],
    "nine-player maps": lambda rows: rows[np.arange(len(rows)) % 10 > 0],
    "no agents": without_agents,
    "no scores": lambda rows: replace(rows, margin=np.nan * rows.margin),
    "no KAST": lambda rows: with_rates(rows, np.nan, KAST),
    "only kills": lambda rows: with_rates(rows, np.nan, np.arange(len(SKILL)) != KPR),
    "no stats": lambda rows: with_rates(rows, np.nan),
    "all zero": lambda rows: with_rates(rows, 0),
    "perfect KAST": lambda rows: with_rates(rows, 1, KAST),
    "random gaps": lambda rows: with_rates(
        rows, np.where(np.random.default_rng(0).random(rows.rates.shape) < 0.4, np.nan, rows.rates)
    ),
}


@pytest.mark.parametrize("name", ODD_INPUTS)
def test_odd_input_gives_a_usable_fit(rows, fit_on, name):
    odd = ODD_INPUTS[name](rows[:3000])
    fit = fit_on(odd)
    assert len(fit.player)
    for values in (fit.mean, fit.raw, fit.context, fit.projection, fit.correlation, fit.hindsight):
        assert np.isfinite(values).all()
    assert np.linalg.eigvalsh(fit.covariance).min() > 0
    assert (np.diff(fit.projection, axis=1) >= 0).all()
    assert fit.projection.min() >= 0
    assert fit.projection[..., KAST].max() <= 1
    known = ~np.isnan(odd.stats[-len(fit.residual) :])
    np.testing.assert_array_equal(np.isfinite(fit.residual), known)
    assert (fit.sampling_variance[known] > 0).all()
