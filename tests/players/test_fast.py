import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from sabr.arrays import Z90
from sabr.errors import SabrError
from sabr.evaluation.nuts_check import agreement, window_of
from sabr.players.window import sido
from sabr.players.window.fast import fit_stats
from sabr.players.window.fast.gaussian import reduce_rows
from sabr.players.window.fast.quadrature import posterior_nodes
from sabr.rated_stats import STATS
from sabr.settings import Sampler
from sabr.sources.simulated import simulate
from tests.fixtures.runs import needs_nuts, run_on


def random_design(random, rows, players=12):
    codes = (np.unique(random.integers(0, size, rows), return_inverse=True)[1] for size in (players, 4, 3))
    return sido.Design(*codes, np.column_stack([np.ones(rows), random.normal(0, 0.4, (rows, 2))]))


def test_the_schur_complement_matches_a_dense_gaussian():
    random = np.random.default_rng(0)
    design, y, weight = random_design(random, 80), random.normal(1, 0.4, 80), random.uniform(0.5, 3, 80)
    model = reduce_rows(design, y, weight)
    blocks = [np.eye(codes.max() + 1)[codes] for codes in (design.player, design.agent, design.map)]
    differences = []
    for scales in random.uniform(0.03, 0.6, (4, 4)):
        covariance = (design.covariates * sido.COEFFICIENT_SD**2) @ design.covariates.T
        covariance += np.diag(scales[3] ** 2 / weight)
        covariance += sum(tau**2 * block @ block.T for tau, block in zip(scales, blocks, strict=False))
        prior = (stats.halfnorm(scale=0.3).logpdf(scales[:3]) + np.log(scales[:3])).sum()
        dense = stats.multivariate_normal(cov=covariance).logpdf(y) + prior
        differences.append(dense - model.log_density(np.log(scales)[None])[0])

        gain = scales[0] ** 2 * np.linalg.solve(covariance, blocks[0]).T
        exact = scales[0] ** 2 * (np.eye(len(gain)) - gain @ blocks[0])
        posterior = model.posterior(np.log(scales)[None], np.ones(1), 0)
        assert posterior.player_mean == pytest.approx(gain @ y, abs=1e-7)
        assert posterior.player_sd == pytest.approx(np.sqrt(np.diag(exact)), abs=1e-7)
        assert np.triu(posterior.player_loading @ posterior.player_loading.T, 1) == pytest.approx(
            np.triu(exact, 1), abs=1e-7
        )
    assert np.ptp(differences) < 1e-6


def test_quadrature_gives_the_means_of_skewed_scales():
    shape = np.array([1.0, 3, 30, 3000])
    nodes, weights = posterior_nodes(
        lambda logs: (shape * (logs - np.exp(logs) / 0.2)).sum(axis=1), np.zeros(4)
    )
    assert weights @ np.exp(nodes) == pytest.approx(stats.gamma(shape, scale=0.2 / shape).mean(), rel=0.03)


@given(
    st.integers(0, 2**32), st.integers(1, 150), st.sampled_from([0, 0.5, 1]), st.sampled_from([0, 0.3, 1.5])
)
def test_any_window_gives_a_finite_posterior(seed, rows, missing, spread):
    random = np.random.default_rng(seed)
    rates = np.array([130, 0.7, 0.7, 0.1, 0.3]) * np.exp(random.normal(0, spread, (rows, 5)))
    rates[random.random((rows, 5)) < missing] = np.nan
    for posterior in fit_stats(random_design(random, rows), sido.responses(rates, np.full(rows, 20.0))):
        assert np.isfinite(posterior.player_mean).all()
        assert (posterior.player_sd > 0).all()


def test_a_stat_that_nobody_has_keeps_its_prior():
    design = random_design(np.random.default_rng(1), 30)
    for posterior in fit_stats(design, np.full((30, 5), np.nan)):
        assert posterior.player_mean == pytest.approx(0)
        assert posterior.player_sd == pytest.approx(sido.TAU_SD, rel=0.03)


def test_intervals_cover_the_true_skills_of_simulated_leagues():
    covered = []
    for seed in range(8):
        simulation = simulate(seed, seasons=1, tiers=1, gaps=0)
        for day in ("2024-05-31", "2024-08-31"):
            run = run_on(simulation.league, day)
            fit, anchor = run.fit(run.day), run.anchor
            truth = simulation.skills.set_index("player_id").loc[
                run.league.players[1][fit.player], list(STATS)
            ]
            truth = (truth - truth.mean()).to_numpy()
            errors = np.hstack([truth - fit.mean, anchor.points(truth) - anchor.points(fit.mean)])
            sds = np.hstack([np.sqrt(fit.covariance.diagonal(0, 1, 2)), anchor.points_sd(fit.covariance)])
            covered.append((np.abs(errors) < Z90 * sds)[run.window(run.day).ranked])
    coverage = np.vstack(covered).mean(axis=0)
    assert ((coverage > 0.86) & (coverage < 0.93)).all(), coverage
    assert fit.correlation[0, 2] == pytest.approx(0.91, abs=0.02)


@pytest.fixture(scope="module")
def small_window(small_league):
    return window_of(run_on(small_league.league), pd.Timestamp("2024-03-31"))


@needs_nuts
@pytest.mark.parametrize("stat", range(len(STATS)), ids=list(STATS))
def test_the_fast_engine_agrees_with_nuts(small_window, stat):
    from sabr.players.window.nuts import fit_stat

    sampler = Sampler(chains=2, tune=500, draws=2500, target_accept=0.9)
    sampled = fit_stat(small_window.design, small_window.response[:, stat], stat, sampler)
    gaps = agreement(fit_stats(small_window.design, small_window.response)[stat], sampled)
    assert gaps["mean_gap"] < 0.03
    assert gaps["sd_gap"] < 0.03
    assert gaps["r_hat"] < 1.05


@needs_nuts
def test_nuts_retries_a_run_that_fails_its_diagnostics(small_window, monkeypatch):
    from sabr.players.window import nuts

    lengths, sample = [], nuts.nutpie.sample
    monkeypatch.setattr(
        nuts.nutpie, "sample", lambda model, **how: lengths.append(how["draws"]) or sample(model, **how)
    )
    with pytest.raises(SabrError, match="did not converge"):
        nuts.fit_stat(
            small_window.design, small_window.response[:, 2], 2, Sampler(chains=2, tune=10, draws=10)
        )
    assert lengths == [10, 20, 40]
