import numpy as np
import pandas as pd
import pytest

from sabr.evaluation.player_forecasts import BoxScores, league_bias
from sabr.rated_stats import STATS

END = pd.Timestamp("2025-01-31")
HOME = pd.Series(["North", "North", "South", "South"])


def month_of_maps(skill, count=4000):
    """Four teams' maps in February, where a player's stats are their edge in skill, plus noise."""
    random = np.random.default_rng(0)
    team = random.permuted(np.tile(np.arange(4), (count, 1)), axis=1)[:, :2, None].repeat(5, axis=2)
    own = skill[player := 5 * team + np.arange(5)]
    total = own.sum(axis=2, keepdims=True)
    edge = own - 0.75 * total[:, ::-1] / 5 - 0.25 * (total - own) / 4
    game, side, _ = np.indices(team.shape)
    columns = {
        "player": player,
        "team": team,
        "opponent": team[:, ::-1],
        "game": game,
        "series": game,
        "side": side,
    }
    rows = pd.DataFrame({name: column.ravel() for name, column in columns.items()}).assign(
        day=20130.0, agent=0
    )
    return BoxScores(rows.assign(**{stat: random.normal(edge, 20).ravel() for stat in STATS})), edge.ravel()


def test_the_edge_is_a_rating_less_those_of_the_other_nine():
    skill = np.random.default_rng(1).normal(50, 15, 20)
    box_scores, edge = month_of_maps(skill, count=5)
    assert box_scores.next_month(END, pd.Series(skill), HOME)["edge"].to_numpy() == pytest.approx(edge)


def test_a_league_that_is_underrated_shows_its_bias():
    skill = np.tile([20.0, 35, 50, 65, 80], 4) + np.repeat([8, 0], 10)
    box_scores, _ = month_of_maps(skill)
    ratings = {"true": skill, "blind": skill - np.repeat([8, 0], 10)}
    months = [
        box_scores.next_month(END, pd.Series(rating), HOME).assign(model=name)
        for name, rating in ratings.items()
    ]
    bias = league_bias(months).set_index(["model", "league"])["bias"]
    assert bias["true"].abs().max() < 0.3
    assert bias["blind"][["North", "South"]].tolist() == pytest.approx([6, -6], abs=0.3)
