"""The counts that come with the real data."""

import pytest

from sabr.api import data
from tests.fixtures.matches import league

PANEL = ("vct-player-maps.csv", "vct-map-results.csv")


def sizes():
    stored = league()
    tables = (stored.series, stored.maps, stored.player_maps, stored.player_names, stored.team_names)
    return [len(table) for table in tables]


def test_the_panel_and_an_event_folder_over_it(real_data):
    assert data.import_files(real_data / name for name in PANEL).skipped == {}
    panel = sizes()
    assert panel[:4] == [1588, 3998, 36330, 532]
    assert league().player_maps[["kast", "adr", "first_kills"]].isna().sum().tolist() == [4040, 2600, 2590]
    assert (league().player_names == "Klaus").sum() == 2
    report = data.import_files(real_data / "event-folder-champions-2025")
    assert (report.replaced, report.conflicts) == (34, ())
    assert sizes() == panel


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("event-folder-champions-2025", (34, 88, 880)),
        ("vct-reference-sample", (2, 4, 39)),
    ],
)
def test_each_folder_alone(real_data, name, counts):
    report = data.preview(real_data / name)
    assert (report.added, report.maps, report.player_rows) == counts


@pytest.mark.parametrize("order", [1, -1])
def test_all_tiers_with_the_panel(real_data, order):
    reports = {}
    for names in [PANEL, ("all-tier-series.csv",)][::order]:
        reports[names[0]] = data.import_files(real_data / name for name in names)
    all_tiers = reports["all-tier-series.csv"]
    assert all_tiers.added + all_tiers.replaced + all_tiers.unchanged == 23255
    assert (all_tiers.skipped["forfeit"], all_tiers.skipped["showmatch"]) == (790, 8)
    stored = league()
    assert stored.series["match_id"].is_unique
    assert len(stored.player_maps) == 36330
    assert not any(report.conflicts for report in reports.values())
    assert not stored.team_names.isin(["TALON", "DRX", "NRG Esports"]).any()
    assert (stored.team_names == "FULL SENSE").sum() == 2


def test_the_rebuilt_reference_gives_its_fixtures_rounds_and_vetoes(real_data):
    data.import_files(real_data / "vct-reference-rebuilt.duckdb")
    stored = league()
    # Ten of its 1,434 vetoes are notes in free text.
    assert (len(stored.fixtures), len(stored.rounds), stored.vetoes["series"].nunique()) == (19, 13424, 1424)
    assert (stored.vetoes.query("action != 'remains'")["side"] >= 0).mean() > 0.99


def test_promoted_players_stay_whole(real_data):
    data.import_files(real_data / name for name in ("all-tier-player-maps.parquet", *PANEL))
    stored = league()
    assert len(stored.player_maps) > 620_000 + 36_330
    dates = stored.series["date"].iloc[stored.series_of_row].set_axis(stored.player_maps["player_id"])
    lower, upper = (
        dates.index[dates.between(*span)].unique() for span in [("2021", "2023-02"), ("2023-02", "2024")]
    )
    handles = stored.player_names.str.lower()
    promoted = upper[handles[upper].isin(set(handles[lower]))]
    assert promoted.isin(set(lower)).mean() > 0.95
    # One of each played in Thailand or Turkey while the other played in Japan or Britain.
    assert handles[handles.isin(["laz", "russ"])].value_counts().tolist() == [2, 2]
