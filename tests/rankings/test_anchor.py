from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.decomposition import PCA

from sabr.pipeline import player_tables
from sabr.rankings.anchor import Anchor, fit_anchor
from sabr.rankings.drift import without_drift
from sabr.rankings.windows import are_full, window_start
from sabr.sources.simulated import simulate
from tests.fixtures.runs import run_on


@given(st.integers(0, 2**32))
def test_the_pool_scores_50_and_15_on_two_uncorrelated_axes(seed):
    random = np.random.default_rng(seed)
    pool = random.normal(size=(60, 5)) @ random.normal(size=(5, 5))
    anchor = fit_anchor(pool)
    points = anchor.points(pool)
    assert points.mean(axis=0) == pytest.approx([50, 50])
    assert np.cov(points.T, ddof=0) == pytest.approx(225 * np.eye(2), abs=1e-6)
    pca = PCA(2).fit(pool / pool.std(axis=0))
    assert anchor.explained == pytest.approx(pca.explained_variance_ratio_)
    assert np.abs(anchor.loadings) == pytest.approx(np.abs(pca.components_), abs=1e-6)
    assert anchor.loadings[0, 0] >= 0
    assert anchor.loadings[1, 4] >= 0


def test_the_arithmetic_of_appendix_b():
    """The report gives only ADR's loading, so the others are the real panel's."""
    v3, v32 = np.array([[1.12, 1.99, 2.45, 0.55, 0.17], [0.95, 2.28, 2.43, 0.01, -0.24]])
    loadings = np.array([[0.544, 0.41, 0.58, 0.41, 0.05], np.zeros(5)])
    anchor = Anchor(np.zeros(5), np.ones(5), loadings, np.array([1.58, 1]), np.zeros(2))
    assert anchor.composition[0] @ v3 == pytest.approx(3.03, abs=0.15)
    assert anchor.composition[0] @ v32 == pytest.approx(2.72, abs=0.15)
    exact = replace(anchor, loadings=loadings * 2.72 / (loadings[0] @ v32))
    assert exact.points(v32)[0] == pytest.approx(75.8, abs=0.05)
    assert exact.points(v3)[0] > exact.points(v32)[0]


def test_version_3_centres_every_window_on_itself(small_league):
    ranked = player_tables.trajectories(run_on(small_league.league, ranking_version="v3")).query(
        "not provisional"
    )
    by_window = ranked.groupby("as_of")["quality_raw"]
    assert by_window.mean().to_numpy() == pytest.approx(50)
    assert by_window.std(ddof=0).to_numpy() == pytest.approx(15)


@pytest.mark.parametrize(
    ("end", "start"),
    [("2026-04-30", "2026-02-01"), ("2026-04-12", "2026-01-13"), ("2026-02-28", "2025-12-01")],
)
def test_a_window_is_three_calendar_months(end, start):
    assert window_start(pd.Timestamp(end), 3) == pd.Timestamp(start)


def test_a_window_is_full_at_three_quarters_of_the_past_years_largest():
    ends = pd.to_datetime(["2024-01-31", "2024-02-29", "2024-03-31", "2024-04-30", "2025-04-30"])
    assert are_full(ends, np.array([0, 200, 150, 149, 120])).tolist() == [False, True, True, False, True]


def test_between_seasons_the_leaderboard_is_the_last_full_window(small_league):
    run = run_on(small_league.league, "2025-01-20")
    assert run.calendar.current == run.calendar.anchor == pd.Timestamp("2024-09-30")
    assert player_tables.leaderboard_on_day(run)["provisional"].all()


def test_a_point_is_solid_only_in_a_month_that_the_player_played(small_league):
    points = player_tables.trajectories(run_on(small_league.league, "2024-09-30"))
    september = points[points["as_of"] == "2024-09-30"]
    at_the_world_cup = small_league.rows.query("event == 'Sim 2024 World Cup'")["player_id"]
    assert not september["provisional"].any()
    assert set(september.query("solid")["player_id"]) == set(at_the_world_cup)


def test_drift_correction_recovers_planted_drift():
    """Rookies get better, so the whole field does, and veterans seem to decline though they do not."""
    simulation = simulate(seed=3, tiers=1, gaps=0, rookie_edge=2.0, noise=0.1)
    run = run_on(simulation.league, own_team_control=False)
    points = player_tables.trajectories(run).query("solid")
    skills = simulation.skills.set_index(["season", "player_id"])

    def level(table, day):
        return table.loc[table["as_of"] == day, "quality_raw"].mean()

    def true_level(day):
        players = points.loc[points["as_of"] == day, "player_id"]
        return run.anchor.points(skills.loc[int(day[:4])].loc[players].to_numpy())[:, 0].mean()

    first, last = "2024-08-31", "2026-08-31"
    planted, corrected = true_level(last) - true_level(first), without_drift(points)
    error = points.loc[points["as_of"] == first, "quality_drift_sd"].iloc[0]
    assert abs(level(points, last) - level(points, first)) < 0.2 * planted
    assert level(corrected, last) - level(corrected, first) == pytest.approx(
        planted, abs=min(2 * error, planted / 2)
    )
    assert (corrected["quality_sd"] >= points["quality_sd"]).all()
