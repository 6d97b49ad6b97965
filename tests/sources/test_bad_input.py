import zipfile
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from sabr.api import data
from sabr.errors import SabrError
from sabr.sources import limits
from sabr.sources.layout import COLUMNS
from sabr.store.facts import current_snapshot
from tests.fixtures.matches import maps, player_maps, read, save, season, series

reusing_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=15)


def test_one_refused_file_stops_the_whole_import(tmp_path):
    files = [save(tmp_path / "good.csv", series(7)), save(tmp_path / "bad.csv", player_maps(kills="many"))]
    with pytest.raises(SabrError, match=r"bad.csv, row 5, column kills: 'many' is not a number"):
        data.import_files(files)
    assert current_snapshot() is None


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"", "no header row"),
        ("a.csv", b"<html>Not found</html>", "no header row"),
        ("a.csv", b"match_id,date,team,opponent,team_maps,opponent_maps\n", "holds no matches"),
        ("a.csv", b"match_id,date,team,opponent,team_maps\n", "no column opponent_maps"),
        ("a.csv", b'match_id,date,team,opponent\n1,2025-01-01,"A,B', "not a well-formed table"),
        (
            "a.csv",
            b"match_id,date,team,opponent\n1,2025-01-01,A, Inc,B",
            "row 2, .* is beyond the last header",
        ),
        ("a.csv", b"match_id,date,team,opponent,fk,fb\n", "'fk' and 'fb' both mean first_kills"),
        ("a.csv", b'match_id,date,team,opponent\n1,2025-01-01,"A,B\n2,2025-01-01,"A",B', "row 2: .* quote"),
        ("a.xlsx", b"PK", "cannot be read as an xlsx"),
        ("a.parquet", b"PAR1", "cannot be read as a Parquet"),
        ("a.zip", b"PK", "cannot be read as a zip"),
        ("a.pdf", b"", "is not a folder or one of"),
    ],
)
def test_an_unusable_file_gets_a_message(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(SabrError, match=message):
        data.import_files(tmp_path / name)


@pytest.mark.parametrize("limit", ["MAX_FILE_BYTES", "MAX_UNPACKED_BYTES", "MAX_ROWS"])
def test_limits(tmp_path, monkeypatch, limit):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.write(save(tmp_path / "a.csv", season()), "a.csv")
    monkeypatch.setattr(limits, limit, 50)
    with pytest.raises(SabrError, match="too large: it has more than 50"):
        data.import_files(tmp_path / "a.zip")


CELLS = st.one_of(
    st.sampled_from(["", "-", "0", "1", "2", "13", "Owls", "Kites", "owls1", "all", "scrim", "1e9", "true"]),
    st.text(max_size=8),
    st.datetimes().map(str),
)


@reusing_folder
@given(
    rows=st.sampled_from([series(), maps(), player_maps(scores=((13, 9),))]),
    edits=st.lists(st.tuples(st.slices(10), st.sampled_from(COLUMNS), CELLS), min_size=1, max_size=3),
)
def test_any_cells_give_a_report_or_a_message(tmp_path, rows, edits):
    rows = rows.astype(object)
    for span, column, value in edits:
        rows[column] = rows.get(column, "")
        rows.loc[rows.index[span], column] = value
    with suppress(SabrError):
        batch = read(tmp_path / "a.csv", rows)
        assert len(batch.series) or len(batch.fixtures) or batch.skipped
        assert batch.series["match_id"].is_unique
        assert set(batch.players["digest"]) <= set(batch.maps["digest"]) <= set(batch.series["digest"])


@reusing_folder
@given(
    suffix=st.sampled_from([".csv", ".parquet", ".xlsx"]),
    position=st.floats(0, 1),
    damage=st.binary(max_size=6),
    cut=st.booleans(),
)
@example(suffix=".csv", position=0.5, damage=b'\x00"', cut=False)
def test_any_damage_gives_a_report_or_a_message(tmp_path, suffix, position, damage, cut):
    path = tmp_path / f"a{suffix}"
    getattr(maps(), {".csv": "to_csv", ".parquet": "to_parquet", ".xlsx": "to_excel"}[suffix])(path)
    whole = path.read_bytes()
    at = int(position * len(whole))
    path.write_bytes(whole[:at] + damage + (b"" if cut else whole[at + len(damage) :]))
    with suppress(SabrError):
        assert len(read(path).maps) <= 3
