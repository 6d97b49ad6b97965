import csv
import io

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sabr import SabrError
from sabr.api import writing


def test_a_download_cannot_run_as_a_formula_and_numbers_stay_numbers():
    names = ["+22", "-19RR", "=1+1", "@me", " =2", "S*ONE", None]
    frame = pd.DataFrame({"team": names, "=tag": pd.Categorical(names), "change": -1.5})
    lines = writing.csv_download(frame).decode("utf-8").splitlines()
    safe = ["'+22", "'-19RR", "'=1+1", "'@me", "' =2", "S*ONE", ""]
    assert lines == ["\ufeffteam,'=tag,change", *(f"{name},{name},-1.5" for name in safe)]
    assert frame["team"][0] == "+22"


def test_a_csv_file_has_the_mark_and_the_dates_that_excel_needs(tmp_path):
    moments = pd.to_datetime(["2026-03-14 18:00", None])
    frame = pd.DataFrame(
        {"team": "Águilas", "date": moments, "day": moments.normalize(), "won": [True, False]}
    )
    writing.write_file(frame.assign(rank=pd.array([1, None], dtype="Int64")), tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text(encoding="utf-8").splitlines() == [
        "\ufeffteam,date,day,won,rank",
        "Águilas,2026-03-14 18:00:00,2026-03-14,True,1",
        "Águilas,,,False,",
    ]


@given(st.lists(st.tuples(st.from_regex(r'[a-zé올][a-z ,"\n]*', fullmatch=True), st.floats(allow_nan=False))))
def test_any_names_and_numbers_survive_a_csv(rows):
    frame = pd.DataFrame(rows, columns=["name", "value"]).astype({"name": "str", "value": float})
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(writing, "CHUNK_ROWS", 2)
        writing.write_csv(frame, file := io.BytesIO())
    _, *lines = csv.reader(io.StringIO(file.getvalue().decode("utf-8"), newline=""))
    assert [(name, float(value)) for name, value in lines] == rows


@pytest.mark.parametrize(("name", "writer"), [("a.csv", "write_csv"), ("a.parquet", "to_parquet")])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch, name, writer):
    def fill_the_disk(table, file, **options):
        file.write(b"half")
        raise OSError(28, "No space left on device")

    (tmp_path / name).write_text("old", encoding="utf-8")
    monkeypatch.setattr(writing if writer == "write_csv" else pd.DataFrame, writer, fill_the_disk)
    with pytest.raises(SabrError, match="No space left"):
        writing.write_file(pd.DataFrame({"a": [1]}), tmp_path / name)
    assert {file.name: file.read_text(encoding="utf-8") for file in tmp_path.iterdir()} == {name: "old"}
