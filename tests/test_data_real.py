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
