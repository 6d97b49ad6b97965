import json
import random
import shutil
import zipfile

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sabr
from sabr.api import data
from sabr.errors import SabrError
from sabr.pipeline.dataset import current_dataset
from sabr.sources.paths import Reader
from tests.fixtures.riot import match, save, surrendered


def league(scrims=False):
    return current_dataset().league(scrims)


def results():
    """Each series as its two teams' names and its score."""
    stored = league()
    names = stored.team_names
    return [
        (names[one.team_id], names[one.opponent_id], one.team_maps, one.opponent_maps)
        for one in stored.series.itertuples()
    ]


def edited(name, edit):
    content = match(name, start="2026-03-20")
    edit(content)
    return content


def test_a_map_is_stored_with_its_event_players_and_rounds(tmp_path):
    sabr.import_files(save(tmp_path / "Spring Cup", match(score=(12, 14))))
    stored = league()
    assert results() == [("Team aaa", "Team vvv", 0, 1)]
    assert stored.series[["event", "patch"]].to_numpy().tolist() == [["Spring Cup", "12.06"]]
    assert stored.series["date"][0] == pd.Timestamp("2026-03-14 18:00")
    assert stored.maps[["map", "team_rounds", "opponent_rounds"]].to_numpy().tolist() == [["Haven", 12, 14]]
    assert sorted(stored.player_names) == [letter * 3 for letter in "abcdevwxyz"]
    assert set(stored.player_maps["agent"]) == {"Jett", "Sova", "Omen", "Killjoy", "KAY/O"}
    assert stored.rounds["winner"].tolist() == [0, 1] * 12 + [1, 1]
    assert stored.rounds["winner_side"][[0, 1, 12, 24, 25]].tolist() == [
        "attack",
        "defence",
        "defence",
        "defence",
        "attack",
    ]
    assert stored.details["kills_attack"].sum() + stored.details["kills_defence"].sum() == 26 * 7


def test_odd_files_are_named_and_the_rest_import(tmp_path):
    odd = {
        "another game mode": [
            match(
                "swift", score=(5, 3), gameMode="/Game/GameModes/_Development/Swiftplay/Swiftplay.Swiftplay_C"
            ),
            match(
                "rush",
                score=(4, 1),
                gameMode="/Game/GameModes/QuickBomb/QuickBombGameMode.QuickBombGameMode_C",
            ),
            match("deathmatch", queueId="deathmatch") | {"teams": None, "roundResults": None},
        ],
        "remade or left unfinished": [match("remake", score=(1, 0)), match("left", isCompleted=False)],
        "surrendered in the first half": [surrendered("early", 4)],
        "not a match between two teams": [match("duel", "a", "v")],
        "rounds differ from the score": [edited("cut", lambda one: one["roundResults"].pop(3))],
        "not laid out as Riot's match API describes": [
            edited("nobody", lambda one: one.pop("players")),
            match("undated", gameStartMillis="yesterday"),
        ],
    }
    folder = save(tmp_path / "cup", match("good"), *(one for several in odd.values() for one in several))
    shutil.copy(folder / "good.json", folder / "twin.json")
    (folder / "half.json").write_bytes((folder / "good.json").read_bytes()[:999])
    (folder / "refused.json").write_text('{"status": {"status_code": 403}}')
    with pytest.raises(SabrError, match="remade"):
        sabr.import_files(folder, strict=True)

    report = sabr.import_files(folder)
    assert (report.added, report.maps, report.player_rows) == (1, 1, 10)
    expected = {
        f"cup/{one['matchInfo']['matchId']}.json": why for why, several in odd.items() for one in several
    }
    assert data.imports(report.import_id).set_index("file")["reason"].to_dict() == expected | {
        "cup/twin.json": "repeated map",
        "cup/half.json": "not readable as JSON",
        "cup/refused.json": "not a match from Riot's API",
    }


def fields(content):
    """Each field of a match as its container and its key, looking only at the first item of a list."""
    for key in content if isinstance(content, dict) else range(len(content[:1])):
        yield content, key
        if isinstance(content[key], dict | list):
            yield from fields(content[key])


@settings(max_examples=15)
@given(st.data(), st.sampled_from([None, "", "\ud800", -5, 10**400, float("nan"), [[1]], {"a": 1}]))
def test_no_value_in_one_file_stops_another(tmp_path_factory, choices, value):
    folder, spoilt = save(tmp_path_factory.mktemp("cup"), match("good")), match("spoilt")
    places = list(fields(spoilt))
    container, key = places[choices.draw(st.integers(0, len(places) - 1))]
    container[key] = value
    (folder / "spoilt.json").write_text(json.dumps(spoilt))
    [batch] = Reader().read(folder, "cup")
    assert "riot-good" in batch.series["match_id"].tolist()
    assert len(batch.series) == 2 or "cup/spoilt.json" in batch.set_aside["file"].tolist()


def test_a_file_with_nothing_to_rate_is_refused_with_its_reason(tmp_path):
    with pytest.raises(SabrError, match=r"remake\.json: remade"):
        sabr.import_files(save(tmp_path, match("remake", score=(1, 0))) / "remake.json")


def test_a_folder_of_broken_files_is_refused_with_their_reasons(tmp_path):
    (save(tmp_path / "cup") / "cut.json").write_text('{"matchInfo": ')
    with pytest.raises(SabrError, match=r"cut\.json: not readable as JSON"):
        sabr.import_files(tmp_path / "cup")


def test_short_sides_and_leavers_cost_only_their_own_rows(tmp_path):
    leaver = edited("leaver", lambda one: one["players"][0]["stats"].update(roundsPlayed=9))
    short = [
        match("nine", red="abcd", start="2026-03-15"),
        match("eight", "abcd", "vwxy", start="2026-03-16"),
    ]
    report = sabr.import_files(save(tmp_path / "cup", match(), leaver, *short))
    assert (report.maps, report.player_rows) == (4, 10 + 9 + 9 + 8)
    assert set(results()) == {("Team aaa", "Team vvv", 1, 0)}
    assert report.set_aside[["value", "reason"]].to_numpy().tolist() == [["aaa", "missed part of the map"]]
    assert "cup/nine.json" in " ".join(report.notes)


def test_a_late_surrender_keeps_its_winner_and_only_the_rounds_played(tmp_path):
    sabr.import_files(save(tmp_path / "cup", surrendered("late", 16)))
    stored = league()
    assert results() == [("Team aaa", "Team vvv", 1, 0)]
    assert stored.maps["rounds"][0] == pytest.approx(16, abs=0.5)
    assert stored.player_maps["adr"].sum() == pytest.approx(7 * 180, abs=1)


@pytest.mark.parametrize("score", [(13, 12), (15, 9), (12, 12)])
def test_custom_rules_without_overtime_or_with_every_round_played(tmp_path, score):
    sabr.import_files(save(tmp_path / "cup", match(score=score)))
    assert tuple(league().maps.loc[0, ["team_rounds", "opponent_rounds"]]) == score


def test_ranked_games_are_scrims_and_premier_is_not(tmp_path):
    games = (
        match("ranked", queueId="competitive"),
        match("premier", queueId="premier", start="2026-03-14 19:00"),
    )
    sabr.import_files(save(tmp_path / "history", *games))
    assert league().series["match_id"].tolist() == ["riot-premier"]
    assert len(league(scrims=True).series) == 2


def test_a_list_of_matches_saved_by_powershell(tmp_path):
    both = [match("one"), match("two", start="2026-03-14 19:00")]
    (tmp_path / "both.json").write_text(json.dumps(both, indent=2), encoding="utf-16")
    sabr.import_files(tmp_path / "both.json")
    assert results() == [("Team aaa", "Team vvv", 2, 0)]
    assert not sabr.import_files(save(tmp_path, both[1]) / "two.json").changed


SEASON = [
    # One series past midnight, with the colours swapped and a substitute.
    match("1", "abcde", "vwxyz", (13, 5), "2026-03-14 22:30"),
    match("2", "vwxyz", "abcde", (13, 9), "2026-03-14 23:30"),
    match("3", "abcdf", "vwxyz", (13, 2), "2026-03-15 00:30"),
    # Another opponent in between makes a rematch a new series.
    match("4", "abcde", "vwxyz", (13, 6), "2026-03-21 18:00"),
    match("5", "klmno", "vwxyz", (4, 13), "2026-03-21 19:00"),
    match("6", "abcde", "vwxyz", (7, 13), "2026-03-21 20:00"),
    # Two who leave do not take the team with them.
    match("7", "abcgh", "depqr", (13, 8), "2026-04-01 18:00"),
]


@pytest.mark.parametrize("seed", [None, 1])
def test_teams_and_series_are_the_same_however_the_maps_arrive(tmp_path, seed):
    folder = save(tmp_path / "cup", *SEASON)
    files = sorted(folder.iterdir())
    random.Random(seed).shuffle(files)
    for part in [files] if seed is None else [files[:1], files[1:3], files[3:5], files[5:]]:
        sabr.import_files(part)
    assert results() == [
        ("Team aaa", "Team vvv", 2, 1),
        ("Team aaa", "Team vvv", 1, 0),
        ("Team kkk", "Team vvv", 0, 1),
        ("Team aaa", "Team vvv", 0, 1),
        ("Team aaa", "Team ddd", 1, 0),
    ]
    stored = league()
    assert stored.maps["map_number"].tolist() == [1, 2, 3, 1, 1, 1, 1]
    assert stored.rounds.groupby("game").size().tolist() == [18, 22, 15, 19, 17, 20, 21]


def test_series_played_side_by_side_keep_their_own_rows(tmp_path):
    maps = [
        match(str(hour), *sides, (13, hour - 10), f"2026-03-14 {hour}:00")
        for hour, sides in enumerate([("abcde", "vwxyz"), ("fghij", "klmno")] * 2, start=17)
    ]
    sabr.import_files(save(tmp_path / "cup", *maps))
    stored = league()
    assert stored.maps[["series", "opponent_rounds"]].to_numpy().tolist() == [[0, 7], [0, 9], [1, 8], [1, 10]]
    rows = stored.player_maps.join(stored.details.set_index("row"))
    assert rows.groupby("game")["kills"].sum().tolist() == [7 * 20, 7 * 22, 7 * 21, 7 * 23]
    assert (rows["kills"] == rows["kills_attack"] + rows["kills_defence"]).all()


def test_a_squad_that_plays_itself_is_two_teams_and_a_worn_tag_is_a_name(tmp_path):
    maps = [
        match("1", "abcde"),
        match("2", "abcfg", start="2026-03-15"),
        match("3", "cfgij", "abdeh", start="2026-03-16"),
    ]
    for one in maps:
        for player in one["players"][:-1]:
            player["gameName"] = "OWL " * (player["puuid"] in "abcde") + player["gameName"]
    sabr.import_files(save(tmp_path / "cup", *maps))
    assert results() == [("OWL", "Team vvv", 1, 0)] * 2 + [("OWL", "Team fff", 0, 1)]


def test_a_new_name_outlasts_the_arrival_of_older_maps(tmp_path):
    sabr.import_files(save(tmp_path / "april", match("2", "abcdf", start="2026-04-01")))
    data.rename_team("Team aaa", "Owls")
    sabr.import_files(save(tmp_path / "march", match("1", "abcde")))
    assert results() == [("Owls", "Team vvv", 1, 0)] * 2


def test_the_real_files(real_data):
    report = sabr.import_files(real_data / "riot-matches.zip")
    stored = league()
    assert (len(stored.maps), len(stored.player_maps), len(stored.player_names)) == (102, 1020, 226)
    assert (len(stored.rounds), len(report.set_aside)) == (2049, 0)
    assert set(stored.series["event"]) == {"event-1", "event-2", "event-3"}

    # Riot's own scoreboard, which the reader does not use.
    with zipfile.ZipFile(real_data / "riot-matches.zip") as archive:
        maps = [json.loads(archive.read(name)) for name in archive.namelist() if name.endswith(".json")]
    theirs = pd.DataFrame([player["stats"] for one in maps for player in one["players"] if player["stats"]])
    counts = ["kills", "deaths", "assists"]
    assert sorted(stored.player_maps[counts].to_numpy().tolist()) == sorted(
        theirs[counts].to_numpy().tolist()
    )
