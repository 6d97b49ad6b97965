"""A new version of a file replaces its matches whole. Another source only adds to them."""

from tempfile import mkdtemp

import numpy as np
import pandas as pd
import pytest

from sabr.api import data
from tests.fixtures.matches import assert_same_league, league, load, results, write_reference
from tests.store.sheets import date, map_rows, match, result, sizes

FIRST, SECOND = match("a", maps=3), match("b", "Owls", "Wrens", day=8)
MENDED = pd.concat([FIRST, SECOND], ignore_index=True)
SLIPS = {
    "opponent": SECOND.replace({"Wrens": "Kites"}),
    "id": SECOND.assign(match_id="bb"),
    "year": SECOND.assign(date="2024-03-09"),
    "extra map": pd.concat(
        [
            match("b", "Owls", "Wrens", 9, 1, map="Pearl", date=date(8)),
            SECOND.eval("map_number = map_number + 1"),
        ]
    ),
    "id of one row": SECOND.assign(match_id=["x"] + ["b"] * 19),
}


@pytest.fixture(scope="module")
def mended_alone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mended")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SABR_HOME", str(folder))
        load(folder / "log.csv", MENDED)
        return league()


@pytest.mark.parametrize("slip", SLIPS)
def test_a_mended_file_leaves_no_trace_of_the_slip(tmp_path, mended_alone, slip):
    load(tmp_path / "log.csv", FIRST, SLIPS[slip])
    report = load(tmp_path / "log (1).csv", MENDED)
    assert (report.added, report.replaced, report.unchanged, report.gone) == (0, 1, 1, ())
    assert_same_league(league(), mended_alone)


def slipped(rows, random):
    """One to three slips, each in a random match."""
    rows = rows.copy()
    for slip in random.choice(7, random.integers(1, 4)):
        match_id = random.choice(rows["match_id"].unique())
        at = rows.index[rows["match_id"] == match_id]
        if slip == 0:
            rows.loc[at, "match_id"] += "0"
        elif slip == 1:
            rows.loc[at, "date"] = date(int(random.integers(-400, 40)))
        elif slip == 2:
            wrong = random.choice(
                sorted({"Emus", *rows["team"]} - {*rows["team"][at], *rows["opponent"][at]}) or ["Rooks"]
            )
            rows.loc[at] = rows.loc[at].replace({rows["opponent"][at[0]]: str(wrong)})
        elif slip == 3 and "player" in rows:
            rows.loc[random.choice(at), "player"] += "x"
        elif slip == 4 and "kills" in rows:
            rows.loc[random.choice(at), "kills"] += 1
        elif slip == 5 and "map" in rows:
            last = rows.loc[at].query("map_number == map_number.max()")
            rows = pd.concat(
                [rows, last.assign(map_number=last["map_number"] + 1, map="Pearl")], ignore_index=True
            )
        elif slip == 6 and len(at) > 1:
            rows = rows.drop(random.choice(at))
    return rows


@pytest.mark.parametrize("seed", range(6))
def test_random_slips_and_then_the_mended_file_equal_the_mended_file_alone(tmp_path, monkeypatch, seed):
    random = np.random.default_rng(seed)
    teams = ["Owls", "Kites", "Wrens", "Herons"]
    meetings = [
        (f"m{n}", *map(str, random.permutation(teams)[:2]), 3 * n) for n in range(random.integers(3, 7))
    ]
    rows = pd.concat(
        [(result if seed % 3 == 2 else match)(*meeting) for meeting in meetings], ignore_index=True
    )
    rows = map_rows(rows) if seed % 3 == 1 else rows
    load(tmp_path / "log.csv", slipped(rows, random))
    load(tmp_path / "log.csv", rows)
    after_slips = league()
    monkeypatch.setenv("SABR_HOME", mkdtemp(dir=tmp_path))
    load(tmp_path / "log.csv", rows)
    assert_same_league(after_slips, league())


def test_a_match_that_is_gone_is_named_and_dropped_only_on_request(tmp_path, mended_alone):
    load(tmp_path / "log.csv", MENDED, match("c", "Owls", "Herons", day=20))
    report = load(tmp_path / "log.csv", MENDED)
    assert (report.gone, report.import_id) == (("c (Herons v Owls, 2025-03-21)",), None)
    assert "--replace" in report.summary()
    assert load(tmp_path / "log.csv", MENDED, replace=True).dropped == 1
    assert_same_league(league(), mended_alone)
    load(tmp_path / "log.csv", MENDED, match("c", "Owls", "Herons", day=20))
    data.undo(2)
    assert sizes()[0] == 3


def test_a_new_version_erases_a_cell_but_its_zeros_erase_nothing(tmp_path):
    load(tmp_path / "log.csv", MENDED)
    load(tmp_path / "log.csv", FIRST.assign(adr=FIRST["adr"].mask(FIRST.index == 0)), SECOND.assign(adr=0))
    assert league().player_maps["adr"].isna().sum() == 1


def test_a_sheet_that_is_filled_afresh_each_day_loses_nothing(tmp_path):
    for day, opponents in enumerate([("Kites", "Wrens"), ("Herons", "Emus")]):
        load(
            tmp_path / "today.csv",
            *(result(n, "Owls", name, day) for n, name in enumerate(opponents)),
            replace=True,
        )
    assert [row[0] for row in results()] == ["0", "1", "0~2", "1~2"]


def test_two_coaches_who_each_list_their_own_five_complete_each_other(tmp_path):
    for team in ("Owls", "Kites"):
        load(tmp_path / team / "scrims.csv", FIRST[FIRST["team"] == team])
    assert sizes() == (1, 30, 2, 10)


def test_a_match_that_loses_a_map_in_vct_reference_counts_no_other_twice(tmp_path):
    data.import_files(write_reference(tmp_path / "vct.duckdb"))
    lost = (f"DELETE FROM {table} WHERE game_id = '99'" for table in ("maps", "player_map"))
    data.import_files(write_reference(tmp_path / "vct.duckdb", *lost))
    assert league().maps["map"].tolist() == ["Bind"]


def test_nor_does_another_source_that_lacks_a_map(tmp_path):
    load(tmp_path / "stats.csv", FIRST)
    load(tmp_path / "scores.csv", map_rows(FIRST)[1:].assign(map_number=[1, 2]))
    assert league().maps["map"].tolist() == ["Ascent", "Bind", "Haven"]


@pytest.mark.parametrize("verdict", [{"score": ("W", "FF")}, {"status": "Cancelled"}])
def test_a_result_that_a_new_version_voids_is_dropped(tmp_path, verdict):
    other = result(2, "Herons", "Wrens")
    load(tmp_path / "log.csv", result(1), other)
    report = load(tmp_path / "log.csv", result(1, **verdict), other)
    assert (report.gone, results()) == ((), [("2", "Herons", 2, 0, "Wrens")])
