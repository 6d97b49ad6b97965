from tempfile import mkdtemp

import numpy as np
import pandas as pd
import pytest

from sabr.api import data
from sabr.errors import SabrError
from sabr.league import BOX_SCORE
from sabr.sources.simulated import simulate
from sabr.store.facts import current_snapshot
from tests.fixtures.matches import assert_same_league, league, load, maps, save, season, series


def test_order_and_types(tmp_path):
    load(tmp_path / "a.csv", season())
    stored = league()
    assert stored.series["match_id"].tolist() == ["9", "10", "11"]
    assert stored.series["team_id"].tolist() == ["kites", "herons", "kites"]
    assert stored.maps["series"].tolist() == [0, 0, 0, 1, 1, 2, 2]
    assert stored.player_maps["player_id"][3:7].tolist() == ["23", "24", "10", "11"]
    assert stored.player_maps.dtypes.to_dict() == {
        **dict.fromkeys(["game", "side"], np.int64),
        **dict.fromkeys(["player_id", "agent"], "str"),
        **dict.fromkeys(BOX_SCORE, np.float64),
    }


@pytest.mark.parametrize(("seed", "order"), [(0, (2, 0, 1)), (1, (2, 1, 0))])
def test_row_order_file_order_and_sides_change_nothing(tmp_path, monkeypatch, seed, order):
    def imported(frames):
        monkeypatch.setenv("SABR_HOME", mkdtemp(dir=tmp_path))
        data.import_files([save(tmp_path / f"{n}.csv", frame) for n, frame in enumerate(frames)])
        return current_snapshot().version, league()

    plain = [
        season(),
        maps(9, picked_by=["Owls", "Kites", ""]),
        series(12, date="2025-05-01", team_region="EMEA"),
    ]
    other_side = {"team": "opponent", "team_rounds": "opponent_rounds", "team_maps": "opponent_maps"}
    other_side |= {"team_region": "opponent_region"}
    other_side |= {theirs: ours for ours, theirs in other_side.items()}
    turned = [plain[0], *(frame.rename(columns=other_side) for frame in plain[1:])]
    version, expected = imported(plain)
    shuffled_version, shuffled = imported(turned[n].sample(frac=1, random_state=seed) for n in order)
    # The version also covers the order of two files that share a match, as the later may correct the earlier.
    assert (shuffled_version == version) == (order.index(0) < order.index(1))
    assert_same_league(shuffled, expected)


def test_a_simulated_league_comes_back_as_it_went_in(tmp_path):
    simulation = simulate(seed=1, seasons=1)
    simulation.rows.assign(simulated=True).to_parquet(tmp_path / "a.parquet")
    data.import_files(tmp_path / "a.parquet")
    stored, made = league(), simulation.league
    assert stored.simulated
    assert current_snapshot().simulated
    assert set(stored.series["match_id"]) == set(made.series["match_id"])
    pd.testing.assert_series_equal(
        *(one.player_maps.groupby("player_id")["kills"].sum() for one in (stored, made)), check_dtype=False
    )


@pytest.mark.parametrize("first", [True, False])
def test_simulated_and_real_never_mix(tmp_path, first):
    load(tmp_path / "a.csv", series(1, simulated=first))
    with pytest.raises(SabrError, match="never mix"):
        load(tmp_path / "b.csv", series(2, simulated=not first))
    data.undo(1)
    load(tmp_path / "b.csv", series(2, simulated=not first))
    assert league().simulated is not first
    with pytest.raises(SabrError, match="never mix"):
        data.redo(1)
