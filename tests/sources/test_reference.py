import pytest

from sabr.api import data
from sabr.errors import SabrError
from sabr.store.facts import current_snapshot
from tests.fixtures.matches import league, results, write_reference


def test_only_completed_matches_are_read(tmp_path):
    path = write_reference(tmp_path / "vct.duckdb", "ALTER TABLE maps ADD COLUMN added_later INTEGER")
    before = path.read_bytes()
    report = data.import_files(path)
    stored = league()
    assert path.read_bytes() == before
    assert report.skipped == {"showmatch": 1, "unplayed fixture": 1}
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
        ("DELETE FROM matches", "holds no matches"),
    ],
)
def test_a_changed_file_gets_a_message(tmp_path, change, message):
    with pytest.raises(SabrError, match=message):
        data.import_files(write_reference(tmp_path / "vct.duckdb", change))
    assert current_snapshot() is None
