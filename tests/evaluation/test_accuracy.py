import numpy as np
import pandas as pd
import pytest

import sabr
from sabr.evaluation.match_studies import clustered_slope
from sabr.evaluation.series_forecasts import score_forecasts
from sabr.evaluation.team_studies import beta_grid, margin_features
from sabr.sources.simulated import arena, simulate
from tests.fixtures.runs import run_on


def test_scores_of_known_forecasts():
    won = np.arange(1000) % 5 > 0
    forecasts = {"sharp": np.full(1000, 0.8), "coin": np.full(1000, 0.5)}
    scores, calibration = score_forecasts(forecasts, won, {"all": np.ones(1000, dtype=bool)})
    assert scores["brier"].tolist() == pytest.approx([0.16, 0.25])
    assert scores["log_loss"].tolist() == pytest.approx([0.5004, np.log(2)], abs=1e-4)
    assert scores["accuracy"].tolist() == [0.8, 0.5]
    assert calibration["observed"].tolist() == [0.8, 0.5]
    # The paired difference has sd 0.24, so its 90% margin on 1,000 series is 0.0125.
    assert scores.loc[1, ["gap_low", "gap_high"]].tolist() == pytest.approx([0.0775, 0.1025], abs=0.002)


def test_copying_rows_within_a_cluster_does_not_narrow_the_error():
    x, y = np.random.default_rng(0).normal(size=(2, 2000))
    once = clustered_slope(x, y, np.arange(2000))
    assert once[1] == pytest.approx(2000**-0.5, rel=0.1)
    assert clustered_slope(x.repeat(4), y.repeat(4), np.arange(2000).repeat(4)) == pytest.approx(once)


def test_the_beta_grid_equals_running_each_beta(small_league):
    run = run_on(small_league.league, beta=0.4)
    errors = (run.team_ratings.win_probability - run.stream.outcome) ** 2
    grid = beta_grid(run).query("beta == 0.4 and split == 'Test'")
    assert grid["brier"].item() == pytest.approx(errors[int(np.ceil(0.7 * len(errors))) :].mean())


@pytest.mark.parametrize("planted", [0, 0.12])
def test_an_edge_from_picking_the_map_is_claimed_only_where_there_is_one(planted, monkeypatch):
    monkeypatch.setattr(arena, "LIKING_EDGE", planted)
    helps = margin_features(run_on(simulate(seed=1).league)).set_index("feature")["helps"]
    assert helps["Rating gap"]
    assert helps[["Map specialisation", "Map pick"]].any() == (planted > 0)


def test_the_backtest_finds_the_career_model_best_on_the_demo_league():
    result = sabr.backtest()
    players = result.players.query("scope == 'In context' and target == 'Next output'").set_index("model")
    assert players.loc["3-month window", "gap_low"] > 0
    brier = result.teams.query("scope == 'All series'").set_index("model")["brier"]
    assert brier["Career"] < brier["3-month window"] < brier["Coin flip"]
    assert result.coverage["coverage"].between(0.85, 0.95).all()


def test_a_better_stand_in_raises_the_odds(small_store, small_league):
    teams = sabr.export("teams", "career")["team"]
    players = sabr.export("players", "career")
    best, worst = teams.iloc[0], teams.iloc[-1]
    usual = sabr.odds(worst, best)["win_probability"]
    assert usual.is_monotonic_decreasing
    assert usual[0] < 0.5
    starters = small_league.rows.drop_duplicates("player", keep="last").query("date > '2025-07-01'")["player"]
    players = players[players["player"].isin(starters)]
    swap = {
        players.query("team == @worst")["player"].iloc[-1]: players.query("team == @best")["player"].iloc[0]
    }
    assert (sabr.odds(worst, best, swaps=swap)["win_probability"] > usual).all()
    pd.testing.assert_series_equal(sabr.odds(best, worst)["win_probability"], 1 - usual)
