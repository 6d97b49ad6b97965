import pandas as pd
import pytest

import sabr
from sabr.pipeline.catalog import EXPORTS
from sabr.sources.simulated import simulate
from tests.fixtures import matches

MODELS = ["window", "career"]


@pytest.fixture
def everything_from(tmp_path, monkeypatch):
    """Every export of a new store, with its own cache, that holds just these rows."""

    def export(name, rows, model, as_of=None):
        monkeypatch.setenv("SABR_HOME", str(tmp_path / name))
        rows.to_parquet(tmp_path / "rows.parquet")
        sabr.import_files(tmp_path / "rows.parquet")
        return {table: sabr.export(table, model, as_of, include_unranked=True) for table in EXPORTS}

    return export


def assert_identical(ours, theirs):
    for table in EXPORTS:
        pd.testing.assert_frame_equal(ours[table], theirs[table], check_exact=True, obj=table)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("day", ["2024-11-30", "2025-04-20"])
def test_deleting_later_matches_changes_no_as_of_result(small_league, everything_from, model, day):
    rows = small_league.rows
    earlier = rows[rows["date"].dt.normalize() <= day]
    cut = everything_from("cut", earlier, model, day)
    assert len(cut["players"])
    assert_identical(everything_from("whole", rows, model, day), cut)
    forecasts = everything_from("whole", rows, model)["forecasts"]
    pd.testing.assert_frame_equal(forecasts[: len(cut["forecasts"])], cut["forecasts"], check_exact=True)


@pytest.mark.parametrize("model", MODELS)
def test_row_order_and_which_side_is_first_change_nothing(everything_from, model):
    rows = simulate(1, 0.3, 1).rows
    # The side of a match's first row is the one that a file puts first.
    shuffled = rows.sample(frac=1, random_state=0).sort_values("team", ascending=False, kind="stable")
    assert_identical(everything_from("clean", rows, model), everything_from("shuffled", shuffled, model))


@pytest.mark.parametrize("model", MODELS)
def test_swapping_team_and_opponent_changes_nothing(everything_from, model):
    columns = [
        "match_id",
        "date",
        "event_region",
        "map_number",
        "map",
        "team",
        "opponent",
        "team_rounds",
        "opponent_rounds",
    ]
    maps = simulate(1, 0.3, 1).rows[columns].drop_duplicates(["match_id", "map_number"])
    swapped = maps.set_axis([*columns[:5], "opponent", "team", "opponent_rounds", "team_rounds"], axis=1)
    assert_identical(everything_from("clean", maps, model), everything_from("swapped", swapped, model))


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    "rows", [matches.series(), matches.maps(), matches.player_maps()], ids=["series", "maps", "players"]
)
def test_one_match_gives_every_table(everything_from, model, rows):
    tables = everything_from("one", rows, model)
    assert set(tables["teams"]["team"]) == {"Owls", "Kites"}
    assert tables["forecasts"]["win_probability"].tolist() == pytest.approx([0.5])
    assert len(tables["players"]) == (10 if "player" in rows else 0)
    assert len(sabr.study("published", model)) > 20
    assert sabr.backtest().players.empty


@pytest.mark.parametrize("model", MODELS)
def test_the_ledger_sums_to_the_rating(small_store, model):
    ledger = (
        sabr.export("team-history", model).groupby("team")[["result", "transfer", "decay", "others"]].sum()
    )
    teams = sabr.api.ratings.load_ratings(model).table("teams").set_index("team")
    since = teams[["decay_since", "others_since", "regional_pull"]].sum(axis=1)
    assert (1500 + ledger.sum(axis=1) + since)[teams.index].to_numpy() == pytest.approx(
        teams["rating"].to_numpy()
    )


def test_scrims_are_rated_only_on_request(tmp_path):
    matches.load(
        tmp_path / "a.csv",
        matches.series(1, kind="official"),
        matches.series(2, "Wrens", "Herons", kind="scrim"),
    )
    assert (len(sabr.export("teams")), len(sabr.export("teams", scrims=True))) == (2, 4)
