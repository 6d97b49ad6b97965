"""The stores in tests/fixtures were written by the versions of SABR that had those formats."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

from sabr.api import data
from sabr.errors import SabrError
from tests.fixtures.matches import assert_same_league, league, load, write_reference
from tests.store.sheets import maps_played, match, sizes

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_format_1_opens_whole_and_can_be_changed_and_its_file_is_kept(home):
    shutil.copytree(FIXTURES / "store-format-1", home / "data")
    [old] = (home / "data").iterdir()
    content = old.read_bytes()
    stored, official = league(scrims=True), league()
    assert (*sizes(scrims=True), len(stored.maps)) == (43, 1060, 49, 240, 107)
    assert stored.player_maps["kills"].sum() == 15146
    assert stored.simulated
    assert data.imports()["undone"].tolist() == [False, True, False, False, False]
    data.undo(3)
    assert_same_league(league(scrims=True), official)
    with pytest.raises(SabrError, match="forgot import 2"):
        data.redo(2)
    data.undo(4)
    data.undo(5)
    assert old.read_bytes() == content


def test_what_format_1_joined_on_a_coincidence_stays_joined(home, tmp_path):
    """It holds VCT Reference; a club's owls0, taken for the pro; and two sheets that shared an id."""
    shutil.copytree(FIXTURES / "store-format-1-coincidences", home / "data")
    assert (sizes(), maps_played("owls0")) == ((3, 40, 5, 19), [4])
    club = match("c", "Herons", "Wrens", 40, ours=["owls0", "herons1", "herons2", "herons3", "herons4"])
    assert load(tmp_path / "club.csv", club, match("d", "Herons", "Wrens", 50)).added == 1
    assert maps_played("owls0") == [4]
    data.undo(6)
    assert sizes() == (3, 40, 5, 19)
    data.undo(5)  # The merge.
    assert sizes()[2] == 6


def test_the_same_download_fills_in_what_format_1_lacked(home, tmp_path):
    shutil.copytree(FIXTURES / "store-format-1-coincidences", home / "data")
    before = league()
    assert before.fixtures.empty
    report = data.import_files(write_reference(tmp_path / "vct.duckdb"))
    assert (report.added, report.gone, len(league().fixtures)) == (0, (), 1)
    pd.testing.assert_frame_equal(league().player_maps, before.player_maps)


def test_format_2_opens_whole_and_can_be_changed(home):
    shutil.copytree(FIXTURES / "store-format-2", home / "data")
    stored = league()
    tables = (stored.rounds, stored.vetoes, stored.details, stored.fixtures)
    assert (sizes(), [len(table) for table in tables]) == ((2, 40, 3, 15), [20, 4, 20, 1])
    assert data.imports(2)[["row", "column"]].to_numpy().tolist() == [[2, "kills"]]
    assert "Barn Wrens" in stored.team_names.to_numpy()
    data.redo(3)
    assert sizes(scrims=True)[0] == 3
