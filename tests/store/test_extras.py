"""Vetoes, fixtures, rounds, details and countries, through corrections, merges, undo and as-of dates."""

import pandas as pd

from sabr.api import data
from tests.fixtures.matches import league, load, write_reference
from tests.store.sheets import match, result

VETO = "Kites ban Split; OWL pick Ascent; Kites pick Bind; Haven remains"
UNPLAYED = (None, None)


def test_extras_follow_their_side_through_a_correction_a_rename_and_an_undo(tmp_path):
    rows = match(1, veto=VETO, patch="10.04", url="https://example.org/1", country="se")
    rows["plants"] = (rows["player"] == "owls0").map({True: 3})
    load(tmp_path / "log.csv", rows, match(2, day=9, veto=VETO))
    load(tmp_path / "log.csv", rows.assign(veto=VETO.replace("Split", "Lotus"), plants=rows["plants"] + 1))
    data.rename_team("Owls", "Barn Owls")
    stored = league().until(pd.Timestamp("2025-03-02"))
    assert stored.series.loc[0, ["team_id", "patch", "url"]].tolist() == [
        "owls",
        "10.04",
        "https://example.org/1",
    ]
    assert stored.vetoes["side"].tolist() == [1, 0, 1, -1]
    assert stored.vetoes["map"][0] == "Lotus"
    assert (stored.team_tags["owls"], stored.player_countries["owls0"]) == ("OWL", "se")
    assert stored.player_maps["player_id"][stored.details["row"]].tolist() == ["owls0"] * 2
    assert stored.details["plants"].tolist() == [4, 4]
    data.undo(2)
    assert (league().vetoes["map"][0], league().details["plants"][0]) == ("Split", 3)


def test_rounds_face_the_way_of_their_series_and_go_with_a_score_that_contradicts_them(tmp_path):
    rounds = """CREATE TABLE rounds AS SELECT '1' AS match_id, '100' AS game_id, n + 1 AS round_num,
        (n < 7)::TINYINT AS winner_team, 't' AS side, 'elim' AS win_type FROM range(20) AS played (n)"""
    data.import_files(write_reference(tmp_path / "vct.duckdb", rounds))
    stored = league()
    assert stored.team_names[stored.series["team_id"][0]] == "Kites"
    assert stored.rounds.groupby(["game", "winner"]).size().to_dict() == {(1, 0): 7, (1, 1): 13}
    load(
        tmp_path / "fix.csv",
        result(1, date="2025-03-14 18:00", map_number=2, team_rounds=13, opponent_rounds=5),
    )
    assert league().rounds.empty


def test_fixtures_give_way_to_results_and_go_when_their_source_drops_them(tmp_path):
    def fixtures(stored):
        return [(it.match_id, stored.team_names[it.opponent_id]) for it in stored.fixtures.itertuples()]

    played = [result(1), result(2, day=5)]
    ahead = [
        result(n, "Kites", name, 10 + n, UNPLAYED) for n, name in [(3, "Owls"), (4, "Wrens"), (5, "Owls")]
    ]
    assert load(tmp_path / "cup.csv", *played, *ahead).fixtures == 3
    stored = league()
    assert (len(stored.series), fixtures(stored)) == (2, [("3", "Owls"), ("4", "Wrens"), ("5", "Owls")])
    assert [len(stored.until(pd.Timestamp(day)).fixtures) for day in ("2025-03-05", "2025-03-06")] == [0, 3]
    load(tmp_path / "other.csv", match("x", day=13))
    load(tmp_path / "cup.csv", *played, *ahead[:2])
    assert fixtures(league()) == [("4", "Wrens")]
    assert league().fixtures["known_since"][0] == pd.Timestamp("2025-03-06")
    data.undo(3)
    assert len(league().fixtures) == 2
