import numpy as np
import pandas as pd
import pytest

from sabr.matches.team_maps import expected_margins, map_records, map_specialisation, quadrants
from sabr.pipeline import team_map_tables
from tests.fixtures.runs import run_on


def test_expected_margins_learn_the_planted_slopes_from_earlier_months_only():
    random, day = np.random.default_rng(0), np.arange(20_000) / 20
    features, slopes = random.normal(0, [200, 1, 1], (len(day), 3)), np.array([0.02, 0, 1])
    margin = features @ slopes + random.normal(0, 5, len(day))
    expected = expected_margins(margin, features, day)
    assert np.linalg.lstsq(features[-200:], expected[-200:])[0] == pytest.approx(slopes, rel=0.1, abs=0.08)
    assert expected[day < 31] == pytest.approx(0.01 * features[day < 31, 0])
    changed = expected_margins(np.where(day >= 365, -margin, margin), features, day)
    assert changed[day < 396] == pytest.approx(expected[day < 396])


def test_later_matches_move_no_expected_margin_and_result_ratings_are_zero_sum(small_league):
    whole, cut = (team_map_tables.team_maps(run_on(small_league.league, day)) for day in (None, "2025-04-20"))
    assert whole["expected_margin"][: len(cut)].to_numpy() == pytest.approx(cut["expected_margin"].to_numpy())
    assert whole.groupby(["match_id", "map_number"])["result_rating"].sum().to_numpy() == pytest.approx(100)


def test_map_specialisation_reads_only_earlier_maps():
    team, arena = np.tile([0, 1], (40, 1)), np.arange(40) % 2
    margin = np.where(arena, -6.0, 6.0)
    record = map_specialisation(team, arena, margin)
    assert record[0] == 0
    assert record[-2] > 0 > record[-1]
    assert map_specialisation(team, arena, np.append(margin[:-1], 13))[-1] == pytest.approx(record[-1])


@pytest.mark.parametrize(
    ("result", "players", "margin", "kill_lead", "quadrant"),
    [
        (60, 60, 2, 1, "Strong on both"),
        (60, 40, 2, -1, "Strategic win"),
        (60, 40, 2, 1, "Mixed"),
        (60, 40, -2, -1, "Mixed"),
        (40, 60, -2, 1, "Heroic loss"),
        (40, 60, -2, -1, "Mixed"),
        (40, 60, -12, 1, "Mixed"),
        (40, 60, -2, np.nan, "Mixed"),
        (40, 60, 2, 1, "Mixed"),
        (40, 40, -2, -1, "Weak on both"),
        (60, np.nan, 2, 1, ""),
    ],
)
def test_a_win_is_strategic_or_a_loss_heroic_only_if_the_scoreboard_agrees(
    result, players, margin, kill_lead, quadrant
):
    assert quadrants(*np.array([[result], [players], [margin], [kill_lead]]))[0] == quadrant


def test_shrunk_map_records_are_nearer_the_truth_than_raw_ones_and_their_ranges_cover_it():
    random = np.random.default_rng(0)
    truth = random.normal(0.5, 0.1, (300, 1)) + random.normal(0, 0.09, (300, 7))
    team, arena = random.integers(0, [300, 7], (15_000, 2)).T
    won = random.random(len(team)) < truth[team, arena]
    records = map_records(pd.DataFrame({"team": team, "map": arena, "won": won, "surprise": 0.0}))
    true = truth[records["team"], records["map"]]
    assert (records["win_chance"] - true).std() < 0.6 * (records["won"] / records["maps"] - true).std()
    assert 0.85 < ((records["win_chance_low"] < true) & (true < records["win_chance_high"])).mean() < 0.98
