"""Against what really happened."""

import pandas as pd
import pytest

import sabr
from sabr.api import events
from sabr.api.ratings import load_ratings
from sabr.evaluation.event_forecasts import score_events


def test_every_grand_final_gives_its_champion(panel, real_data):
    maps = pd.read_csv(real_data / "vct-map-results.csv").query("stage.str.contains('Grand Final')")
    last = maps.sort_values("map_number").drop_duplicates("event", keep="last").set_index("event")
    winners = last["team"].where(last["team_rounds"] > last["opponent_rounds"], last["opponent"])
    champions = sabr.export("events").set_index("event")["champion"]
    assert len(winners) > 40
    assert champions[winners.index].tolist() == winners.tolist()
    assert champions["Vct 2026 Americas Stage 1"] == ""


@pytest.mark.parametrize(
    ("name", "formats", "podium"),
    [
        ("Valorant Champions 2025", ["gsl", "double"], ["NRG", "FNATIC", "KIWOOM DRX"]),
        ("Valorant Masters Santiago 2026", ["swiss", "double"], ["Nongshim RedForce", "Paper Rex", "NRG"]),
    ],
)
def test_real_brackets(panel, name, formats, podium):
    event = events.stored_event(load_ratings(), name)
    assert [phase.format for phase in event.phases] == formats
    assert [event.field["team"][team] for [team] in event.placings[:3]] == podium
    shape = [
        [(len(found.cells), found.feeders) for found in lane]
        for lane in events.lanes(event.phases[1].series, True)
    ]
    assert shape == [[(4, 2), (2, 2), (1, 1), (1, 0)], [(2, 1), (2, 2), (1, 1), (1, 0)]]


def test_real_vetoes_are_named_and_calibrated(real_data):
    sabr.import_files(real_data / "vct-reference-rebuilt.duckdb")
    scores = score_events(load_ratings().run, pd.Timestamp("2025-01-01"))
    accuracy = scores.vetoes.query("model == 'SABR'").set_index("scope")["accuracy"]
    assert accuracy["First ban"] >= 0.58 and accuracy["Pick"] >= 0.43
    bins = scores.event_calibration.query("scope == 'Vetoes'")
    assert ((bins["forecast"] - bins["observed"]).abs() * bins["cases"]).sum() / bins["cases"].sum() < 0.02
