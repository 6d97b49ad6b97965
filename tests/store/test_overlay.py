import pytest

from sabr.api import data
from sabr.errors import SabrError
from sabr.store.facts import current_snapshot
from tests.fixtures.matches import assert_same_league, league, load, maps, player_maps, results, series


def test_coarser_rows_add_details_and_erase_nothing(tmp_path):
    load(tmp_path / "a.csv", player_maps(scores=((13, 9),), event="Cup"))
    before = league()
    load(tmp_path / "b.csv", series(score=(13, 9), team_region="EMEA"))
    load(tmp_path / "c.csv", maps(scores=((13, 9),)))
    load(tmp_path / "d.csv", player_maps(scores=((13, 9),), kast="").drop(columns="deaths"))
    after = league()
    assert after.maps.equals(before.maps)
    assert after.player_maps.equals(before.player_maps)
    assert after.series.loc[0, ["event", "team_region", "opponent_region"]].tolist() == ["Cup", "", "EMEA"]


def test_a_corrected_score_keeps_the_player_rows(tmp_path):
    load(tmp_path / "a.csv", player_maps())
    assert load(tmp_path / "b.csv", maps(scores=((13, 9), (7, 13), (12, 14)))).replaced == 1
    assert results() == [("1", "Kites", 2, 1, "Owls")]
    assert len(league().player_maps) == 30


def test_a_correction_of_one_row_keeps_the_rest(tmp_path):
    load(tmp_path / "a.csv", player_maps())
    load(tmp_path / "b.csv", player_maps(kills=33).query("player == 'owls1' and map_number == 2"))
    rows = league().player_maps
    assert len(rows) == 30
    assert rows.loc[rows["kills"] == 33, ["game", "side", "player_id"]].to_numpy().tolist() == [[1, 1, "11"]]
    assert results() == [("1", "Kites", 1, 2, "Owls")]


def test_a_stated_result_covers_maps_that_are_missing(tmp_path):
    load(tmp_path / "a.csv", series(score=(1, 2)))
    load(tmp_path / "b.csv", player_maps(scores=((13, 9),)))
    assert results() == [("1", "Kites", 2, 1, "Owls")]


def test_a_whole_new_account_withdraws_a_map(tmp_path):
    load(tmp_path / "a.csv", maps())
    load(tmp_path / "b.csv", maps(scores=((13, 9), (13, 7)), team_maps=2, opponent_maps=0))
    assert results() == [("1", "Kites", 0, 2, "Owls")]


def test_stats_stay_with_their_map_when_sources_order_maps_differently(tmp_path):
    load(tmp_path / "a.csv", player_maps())
    load(tmp_path / "b.csv", maps(map_number=[2, 1, 3]))
    stored = league()
    assert stored.maps["map"].tolist() == ["Bind", "Ascent", "Haven"]
    assert stored.player_maps.query("player_id == '10'")["kills"].tolist() == [14, 13, 15]


def test_any_import_can_be_undone(tmp_path):
    load(tmp_path / "a.csv", player_maps(1))
    first = league()
    load(tmp_path / "b.csv", player_maps(1, kills=20), player_maps(2))
    load(tmp_path / "c.csv", series(1))
    data.undo(2)
    assert_same_league(league(), first)
    data.undo(1)
    assert (results(), len(league().player_maps)) == ([("1", "Kites", 1, 2, "Owls")], 0)
    data.undo(3)
    assert current_snapshot() is None
    assert data.imports()["undone"].tolist() == [True] * 3
    for import_id, message in ((3, "already undone"), (9, "no import 9")):
        with pytest.raises(SabrError, match=message):
            data.undo(import_id)
    data.redo(1)
    assert_same_league(league(), first)
    with pytest.raises(SabrError, match="not undone"):
        data.redo(1)


def test_a_later_copy_of_the_same_rows_survives_undoing_the_first(tmp_path):
    load(tmp_path / "a.csv", player_maps(1))
    load(tmp_path / "a.csv", player_maps(1), player_maps(2))
    both = league()
    data.undo(1)
    assert_same_league(league(), both)
