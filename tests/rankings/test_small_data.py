"""Ratings from one team's sheet, and from data that lacks a stat altogether."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import sabr
from sabr.pipeline import match_tables, player_tables, window_tables
from tests.fixtures import matches
from tests.fixtures.runs import run_on

pytestmark = pytest.mark.parametrize("model", ["window", "career"])


def test_one_teams_scrim_sheet_gives_sensible_ratings(tmp_path, model):
    random, sheets = np.random.default_rng(0), []
    for number, day in enumerate(pd.date_range("2026-03-01", periods=12).astype(str)):
        rows = matches.player_maps(number, "Owls", ["Kites", "Wrens", "Herons"][number % 3], date=day)
        rows = rows.query("team == 'Owls'")
        kills = random.poisson(
            (0.6 + 0.05 * (rows["player_id"] - 10)) * (rows["team_rounds"] + rows["opponent_rounds"])
        )
        per_round = kills / (rows["team_rounds"] + rows["opponent_rounds"])
        box_score = {
            "agent": random.choice(matches.AGENTS, len(rows)),
            "kills": kills,
            "adr": (20 + 160 * per_round + random.normal(0, 10, len(rows))).round(),
            "kast": (60 + 15 * per_round + random.normal(0, 6, len(rows))).round(),
            "assists": random.poisson(5, len(rows)),
            "first_kills": random.binomial(kills, 0.15),
        }
        sheets.append(rows.assign(kind="scrim", **box_score))
    matches.load(tmp_path / "scrims.csv", *sheets)

    players = sabr.export("players", model, scrims=True)
    average = pd.concat(sheets).groupby("player")["kills"].mean()[players["player"]]
    assert players["built_in_scales"].all()
    assert np.corrcoef(players["quality_raw"], average)[0, 1] > 0.9
    assert players["quality_raw"].mean() == pytest.approx(50)
    assert players["quality_raw"].between(10, 90).all()
    assert (players["quality_high"] - players["quality_low"]).between(10, 80).all()
    maps = sabr.export("player-maps", model, scrims=True)
    assert maps["pmr_sd"].between(3, 15).all()
    assert maps["performance"].corr(maps["adr"]) > 0.8


@pytest.mark.parametrize("absent", [["first_kills"], ["first_kills", "adr", "kast"]])
def test_players_are_ranked_by_the_stats_that_the_data_has(small_league, model, absent):
    league = small_league.league
    run = run_on(
        replace(league, player_maps=league.player_maps.assign(**dict.fromkeys(absent, np.nan))), model=model
    )
    whole, board = (
        player_tables.leaderboard(one).set_index("player_id") for one in (run_on(league, model=model), run)
    )
    assert board["provisional"].equals(whole["provisional"][board.index])
    assert board["quality_raw"].corr(whole["quality_raw"]) > 0.85
    assert board["quality_sd"].mean() < 1.5 * whole["quality_sd"].mean()
    ranked = board[~board["provisional"]]
    assert abs(ranked["quality_raw"].corr(ranked["utility_raw"])) < 0.1
    loadings = window_tables.loadings(run)
    assert loadings["recorded"].sum() == 5 - len(absent)
    assert loadings[["built_in_loadings", "built_in_scales"]].iloc[0].tolist() == [True, False]
    assert match_tables.player_maps(run)["pmr"].notna().all()
