from dataclasses import replace

import numpy as np
import pytest

from sabr.pipeline import match_tables
from sabr.rankings import seasons
from tests.fixtures.runs import run_on


def test_the_notes_table_of_weights():
    assert seasons.shrinkage_weight(np.array([3, 6, 12, 18, 30]), 6).round(2).tolist() == [
        0.33,
        0.5,
        0.67,
        0.75,
        0.83,
    ]


@pytest.mark.parametrize(
    ("raw", "events", "shrunk"), [(120, 25, 111.29), (95, 12, 88.33), (110, 3, 86.67), (130, 2, 88.75)]
)
def test_the_notes_four_players(raw, events, shrunk):
    assert round(seasons.shrunk_score(raw, 75, seasons.shrinkage_weight(events, 6)), 2) == shrunk


def test_the_prior_and_the_confidence_keep_their_bounds():
    assert seasons.prior_events(np.array([1, 18, 36, 500])).tolist() == [6, 6, 12, 18]
    assert seasons.volume_confidence(3, 32) == pytest.approx(0.85 + 0.15 / 2)
    assert seasons.volume_confidence(np.array([1, 1, 40]), np.array([1, 2, 40])).tolist() == [1, 1, 1]


def test_the_board_follows_true_skill_and_tiers_follow_the_board(small_league):
    board = match_tables.seasons(run_on(small_league.league))
    assert board.merge(small_league.skills)[["raw_score", "adr"]].corr().iloc[0, 1] > 0.6
    for _, region in board.groupby(["season", "region"]):
        assert region["regional_mean"].to_numpy() == pytest.approx(region["raw_score"].mean())
        assert "".join(region["tier"]) == "SAAABBBBCCCCCCDDDDFF"
    for _, season in board.groupby("season"):
        assert season["rank"].tolist() == list(range(1, len(season) + 1))
        assert season["overall_tier"].map("SABCDF".index).is_monotonic_increasing


def test_an_event_counts_even_if_a_stat_was_not_recorded_there(small_league):
    league = small_league.league
    event = league.series["event"].to_numpy()[league.series_of_row]
    rows = league.player_maps.assign(kast=league.player_maps["kast"].mask(event == event[0]))
    board = match_tables.seasons(run_on(replace(league, player_maps=rows))).set_index(["season", "player_id"])
    played = small_league.rows.groupby([small_league.rows["date"].dt.year, "player_id"])
    assert board["events"].to_dict() == played["event"].nunique().to_dict()
    assert board["team"].to_dict() == played["team"].last().to_dict()
