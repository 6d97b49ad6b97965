import shutil

import pandas as pd
import pytest

from sabr.api import data
from sabr.errors import SabrError
from sabr.sources.event_folder import FILES, region_in_name
from tests.fixtures.matches import league, load, read, results, series, write_event


def test_a_folder_is_read_whole(tmp_path):
    report = data.import_files(write_event(tmp_path / "oslo"))
    stored = league()
    assert (report.maps, report.player_rows, report.skipped) == (3, 30, {"series-total row": 10})
    assert results() == [("1", "Kites", 1, 2, "Owls")]
    details = stored.series.loc[0, ["date", "stage", "event_region"]].tolist()
    assert details == [pd.Timestamp("2025-03-14 18:00"), "Playoffs: Final", "International"]
    assert stored.maps["pick"].tolist() == [-1, 1, 0]
    first = stored.player_maps.loc[0, ["side", "player_id", "kills", "kast"]].tolist()
    assert first == [0, "20", 13, 57]


def test_a_zip_of_many_events(tmp_path):
    write_event(tmp_path / "all" / "oslo", 1)
    write_event(tmp_path / "all" / "more" / "kickoff", 2, "VCT 2025: EMEA Kickoff")
    (tmp_path / "all" / "columns.csv").write_text("name,meaning\n", encoding="utf-8")
    report = data.import_files(shutil.make_archive(tmp_path / "events", "zip", tmp_path / "all"))
    assert league().series["event_region"].tolist() == ["International", "EMEA"]
    assert report.notes == ("events.zip/columns.csv is not a table of matches and was not read.",)


def test_stored_data_settles_a_region_that_the_name_does_not(tmp_path):
    load(tmp_path / "a.csv", series(5, opponent="Wrens", event="Lantern Cup", event_region="China"))
    data.import_files(write_event(tmp_path / "cup", event="Lantern Cup"))
    assert league().series["event_region"].tolist() == ["China", "China"]


@pytest.mark.parametrize(
    ("event", "region"),
    [
        ("Valorant Champions 2025", "International"),
        ("Champions Tour 2023 Champions China Qualifier", "China"),
        ("Champions Tour Korea Stage 1: Masters", ""),
        ("EMEA and Pacific Invitational", ""),
    ],
)
def test_region_in_name(event, region):
    assert region_in_name(event) == region


def replace_in(path, old, new):
    path.write_text(path.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")


def test_odd_rows_are_named_by_their_file_and_cost_only_themselves(tmp_path):
    folder = write_event(tmp_path / "oslo")
    overview, maps, stats = (folder / name for name in FILES)
    replace_in(maps, "7 - 13", "7 - 130")
    replace_in(stats, "Kites,Haven", "Wrens,Haven")
    replace_in(overview, "\n", "\n,,,,Team 1 vs Team 2,0 - 0\n")
    batch = read(folder)
    assert (len(batch.maps), len(batch.players), batch.skipped["placeholder row"]) == (3, 29, 1)
    assert batch.series.loc[0, ["team_maps", "opponent_maps"]].tolist() == [1, 2]
    assert batch.set_aside[["file", "value"]].to_numpy().tolist() == [
        [f"oslo/{FILES[1]}", "130"],
        [f"oslo/{FILES[2]}", "Wrens"],
    ]
    maps.unlink()
    with pytest.raises(SabrError, match=r"lacks detailed_matches_maps\.csv"):
        read(folder)


def test_stats_belong_to_the_last_attempt_at_a_map(tmp_path):
    folder = write_event(tmp_path / "oslo")
    replace_in(folder / FILES[1], "1,Haven,3", "1,Haven,3,1 - 2,\n1,Haven,4")
    batch = read(folder, strict=True)
    assert batch.players["map_number"].value_counts().to_dict() == {1: 10, 2: 10, 3: 10}


def test_vetoes_patches_and_headshots(tmp_path):
    batch = read(write_event(tmp_path / "oslo"))
    assert batch.vetoes["map"].tolist() == ["Split", "Ascent", "Bind", "Haven"]
    assert (batch.series["patch"][0], set(batch.details["headshot_share"])) == ("10.04", {24})
