import pytest

from sabr.api import data
from sabr.errors import SabrError
from sabr.store.facts import current_snapshot
from tests.fixtures.matches import league, read, results, write_reference


def test_only_completed_matches_are_read(tmp_path):
    path = write_reference(tmp_path / "vct.duckdb", "ALTER TABLE maps ADD COLUMN added_later INTEGER")
    before = path.read_bytes()
    report = data.import_files(path)
    stored = league()
    assert path.read_bytes() == before
    assert report.skipped == {"showmatch": 1}
    assert results() == [("1", "Kites", 0, 2, "Owls")]
    details = stored.series.loc[0, ["team_id", "stage", "event_region", "best_of"]].tolist()
    assert details == ["2", "Playoffs: Final", "International", 3]
    assert stored.maps[["map", "team_rounds", "pick"]].to_numpy().tolist() == [
        ["Ascent", 9, -1],
        ["Bind", 7, 1],
    ]
    assert stored.player_maps.loc[0, ["player_id", "agent", "kills"]].tolist() == ["20", "KAY/O", 20]


def test_revised_rows_replace_old_ones(tmp_path):
    data.import_files(write_reference(tmp_path / "vct.duckdb"))
    revised = write_reference(
        tmp_path / "vct.duckdb",
        "UPDATE player_map SET kills_all = 30 WHERE player_id = 20",
        "UPDATE player_map SET player_id = 77 WHERE player_id = 24",
        "UPDATE teams SET team_name = 'New ' || team_name",
    )
    assert data.import_files(revised).replaced == 1
    stored = league()
    assert stored.player_maps["player_id"][:5].tolist() == ["20", "21", "22", "23", "77"]
    assert stored.player_maps["kills"][0] == 30
    assert results() == [("1", "New Kites", 0, 2, "New Owls")]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("ALTER TABLE player_map RENAME kast_all TO kast", "table player_map has no column kast_all"),
        ("ALTER TABLE matches DROP listing_status", "table matches has no column listing_status"),
        ("DROP TABLE teams; CREATE VIEW teams AS SELECT 1 AS team_id, 'x' AS team_name", "no table teams"),
        ("UPDATE player_map SET kast_all = 120", r"table player_map, row \d+, column kast_all"),
        ("UPDATE matches SET listing_status = 'Final'", "'Final' is not a known status"),
        ("UPDATE player_map SET game_id = 'g' || game_id", "column game_id .* is not in the table maps"),
        (
            "UPDATE matches SET score0 = NULL, score1 = NULL; DELETE FROM maps; DELETE FROM player_map",
            "no matches",
        ),
        ("DELETE FROM matches; DELETE FROM maps; DELETE FROM player_map", "holds no matches"),
    ],
)
def test_a_changed_file_gets_a_message(tmp_path, change, message):
    with pytest.raises(SabrError, match=message):
        data.import_files(write_reference(tmp_path / "vct.duckdb", change))
    assert current_snapshot() is None


@pytest.mark.parametrize(
    ("change", "rows", "columns"),
    [
        (
            "UPDATE matches SET format = 'BoX', utc_timestamp = '1970-01-01' WHERE match_id = '3'",
            20,
            {"format", "utc_timestamp"},
        ),
        ("UPDATE matches SET listing_status = 'Rescheduled' WHERE match_id = '3'", 20, set()),
        ("UPDATE player_map SET kast_all = 120 WHERE game_id = '102'", 20, set()),
        ("UPDATE player_map SET acs_all = -5 WHERE player_id = 10 AND game_id = '99'", 20, {"acs_all"}),
        ("UPDATE player_map SET team_idx = 2 WHERE player_id = 10 AND game_id = '99'", 19, {"team_idx"}),
        ("UPDATE maps SET score0 = 31 WHERE game_id = '99'", 20, {"score0"}),
    ],
)
def test_an_odd_row_stops_nothing(tmp_path, change, rows, columns):
    batch = read(write_reference(tmp_path / "vct.duckdb", change))
    assert (len(batch.series), len(batch.players), set(batch.set_aside["column"])) == (1, rows, columns)


LATER_BUILD = """
    ALTER TABLE matches ADD veto VARCHAR[] DEFAULT ['OWL ban Split', 'KIT pick Bind', 'Map 2 remade, sorry.'];
    ALTER TABLE matches ADD patch VARCHAR DEFAULT 'Patch 10.04';
    ALTER TABLE matches ADD url VARCHAR DEFAULT 'https://a.example/1';
    ALTER TABLE teams ADD country VARCHAR; UPDATE teams SET country = 'kr' WHERE team_id = 1;
    ALTER TABLE players ADD country VARCHAR DEFAULT 'br';
    ALTER TABLE player_map ADD kills_def TINYINT DEFAULT 4; ALTER TABLE player_map ADD two_k TINYINT;
    ALTER TABLE player_map ADD clutch_1v1 TINYINT;
    UPDATE player_map SET two_k = 3 WHERE player_id = 10 AND game_id = '99';
    CREATE TABLE rounds AS
        SELECT match_id, game_id, n + 1 AS round_num, (n < 9)::TINYINT AS winner_team, 'defense' AS side,
            'time_expired' AS outcome
        FROM maps, range(22) AS played (n) WHERE match_id = '1';
"""


def test_everything_else_that_it_knows_is_kept(tmp_path):
    batch = read(write_reference(tmp_path / "vct.duckdb", LATER_BUILD))
    facts = batch.series.loc[0, ["opponent", "opponent_country", "team_country", "patch", "url"]].tolist()
    assert facts == ["Owls", "kr", "", "10.04", "https://a.example/1"]
    assert (set(batch.players["country"]), set(batch.details["kills_defence"])) == ({"br"}, {4})
    # An empty cell is 0 only on a map that has such figures.
    assert batch.details.groupby("map_number")["two_kills"].count().tolist() == [10, 0]
    assert batch.details["clutches_1v1"].isna().all()
    assert batch.vetoes[["tag", "action", "map"]].to_numpy().tolist() == [
        ["OWL", "ban", "Split"],
        ["KIT", "pick", "Bind"],
    ]
    assert batch.fixtures[["match_id", "team", "best_of"]].to_numpy().tolist() == [["3", "", 3]]
    # 13-9 fits the first map only. Kites, who took the first nine rounds, are side 0.
    assert batch.rounds.groupby(["map_number", "winner"])["round"].max().to_dict() == {(1, 0): 9, (1, 1): 22}
    assert batch.rounds.loc[0, ["winner_side", "outcome"]].tolist() == ["defence", "time"]
    assert "do not add up" in batch.notes[0]


def test_a_restarted_map_loses_its_first_attempt(tmp_path):
    restart = """
        INSERT INTO maps VALUES ('1', '98', 'Ascent', 0, 5, 3);
        INSERT INTO player_map SELECT * REPLACE ('98' AS game_id) FROM player_map WHERE game_id = '99';
    """
    batch = read(write_reference(tmp_path / "vct.duckdb", restart))
    assert batch.maps.set_index("map_number")["team_rounds"].to_dict() == {1: 9, 2: 7}
    assert (len(batch.players), batch.skipped["restarted map"]) == (20, 1)
