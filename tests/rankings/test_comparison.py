import numpy as np
import pandas as pd
import pytest

from sabr.pipeline import player_tables
from sabr.rankings.comparison import chances_better, most_alike, waterfall
from sabr.rankings.standing import rank_intervals, within_role
from tests.fixtures.runs import run_on


def test_the_chance_of_being_better_matches_sampling_the_joint_posterior():
    players = pd.DataFrame(
        {"player_id": ["a", "b"], "quality_raw": [60, 55], "quality_sd": [10, 8], "shared_0": [0.8, 0.75]}
    )
    draws = np.random.default_rng(0).multivariate_normal([60, 55], [[100, 48], [48, 64]], 200_000)
    assert chances_better(players).loc["a", "b"] == pytest.approx(
        (draws[:, 0] > draws[:, 1]).mean(), abs=0.005
    )


def test_rank_intervals_are_tight_for_a_clear_leader_and_wide_for_equals():
    points, ranked = np.array([200.0, 50, 50, 50, 300]), np.array([True] * 4 + [False])
    intervals = rank_intervals(points, np.full(5, 5.0), np.zeros((5, 0)), ranked, np.ones(5, dtype=int))
    assert intervals[:4].tolist() == [[1, 1], [2, 4], [2, 4], [2, 4]]
    assert np.isnan(intervals[4]).all()


def test_a_player_is_measured_against_their_own_role():
    values, role = np.array([10.0, 30, 70, 90]), np.array([0, 0, 1, 1])
    percentile, utility = within_role(values, values, role, np.ones(4, dtype=bool), np.ones(4, dtype=int))
    assert percentile.tolist() == [25, 75, 25, 75]
    assert utility.tolist() == [35, 65, 35, 65]


@pytest.mark.parametrize("model", ["window", "career"])
def test_the_waterfall_sums_to_the_rating_and_credits_hard_schedules(small_league, model):
    run = run_on(small_league.league, model=model)
    board = player_tables.leaderboard(run)
    steps = board.apply(waterfall, axis=1).fillna(0)
    assert steps.sum(axis=1).to_numpy() == pytest.approx(board["quality"].to_numpy())
    rows = run.observations.between(run.period(run.calendar.current).start, np.inf)
    faced = pd.Series(rows.opponent_strength).groupby(run.league.players[1][rows.player]).mean()
    assert np.corrcoef(steps["Opponents"], faced[board["player_id"]])[0, 1] > 0.7


def test_a_twin_is_the_nearest_stand_in(small_league):
    board = player_tables.leaderboard(run_on(small_league.league))
    candidates = pd.concat([board, board[7:8].assign(player_id="twin")])
    alike = most_alike(board.iloc[7], candidates, pd.Series([0.05] * 5))
    assert (alike["player_id"][0], alike["distance"][0]) == ("twin", 0)
    assert board["player_id"][7] not in set(alike["player_id"])
