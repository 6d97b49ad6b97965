"""Which rows of different files are the same match, and in which order matches were played."""

from itertools import permutations
from tempfile import mkdtemp

import numpy as np
import pandas as pd
import pytest

from sabr.api import data
from tests.fixtures.matches import league, load, results, save
from tests.store.sheets import five, map_rows, match, result, sizes, together

LOCAL_TIMES = [result(n, day=7 * n).assign(date=f"2025-03-{n:02} 18:00") for n in (1, 8)]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (match(1), match(1, "Herons", "Wrens")),
        (result(1), result(1, "Owls", "Wrens")),
        (map_rows(match(1)), map_rows(match(1)).assign(opponent="Wrens", date="2025-03-03")),
        (result(1), result(1, day=90)),
        (match(1, maps=1), match(2, day=2, maps=1).assign(date="2025-03-02")),
        (result(1, date="2025-03-02 12:00"), result(2, date="2025-03-02 19:00")),
    ],
    ids=[
        "an id",
        "an id and one team",
        "and round scores",
        "an id and a later date",
        "a day and both teams",
        "a rematch",
    ],
)
def test_a_coincidence_does_not_make_two_matches_one(tmp_path, first, second):
    together(tmp_path, first, second)
    stored = league()
    assert stored.series["match_id"].nunique() == 2
    assert len(stored.team_names) == len(
        {*first["team"], *first["opponent"], *second["team"], *second["opponent"]}
    )


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (match(1), result("x", "Kites", "Owls", score=(0, 2))),
        (
            match(1),
            match(1)
            .assign(match_id="x", player=lambda rows: "#" + rows["player"])
            .replace({"Owls": "A", "Kites": "B"}),
        ),
        (map_rows(match(1)), map_rows(match(1)).assign(match_id="x", date="2025-03-02 21:00")),
        (
            pd.concat(LOCAL_TIMES),
            pd.concat(LOCAL_TIMES).replace("18:00", "09:00", regex=True).assign(match_id=["x", "y"]),
        ),
    ],
    ids=["teams, day and score", "box scores", "round scores", "another time zone"],
)
def test_the_same_match_under_two_ids_is_one(tmp_path, first, second):
    together(tmp_path, first, second)
    assert league().series["match_id"].tolist() == first["match_id"].unique().tolist()


def test_a_match_that_one_file_lists_twice_counts_once(tmp_path):
    report = load(tmp_path / "a.csv", match(1), match(2))
    assert (report.added, report.player_rows) == (1, 20)
    assert "Left out: 2 (Kites v Owls, 2025-03-02)" in report.summary()


def test_a_taken_id_is_reported_and_overwrites_nothing(tmp_path):
    load(tmp_path / "a.csv", match(1))
    report = load(tmp_path / "b.csv", match(1, "Herons", "Wrens", day=2))
    assert (report.added, report.replaced) == (1, 0)
    assert "is kept as 1~2" in report.conflicts[0]
    assert sizes() == (2, 40, 4, 20)


def test_a_day_without_times_keeps_the_order_of_the_file(tmp_path):
    load(tmp_path / "a.csv", result("QF"), result("SF", "Owls", "Wrens"), result("GF", "Owls", "Herons"))
    assert [row[0] for row in results()] == ["QF", "SF", "GF"]


def test_a_bare_day_does_not_erase_the_time(tmp_path):
    together(tmp_path, result(1, date="2025-03-02 18:00"), match(1))
    assert league().series["date"].tolist() == [pd.Timestamp("2025-03-02 18:00")]


def careers():
    """What is stored, without the ids, which depend on who came first."""
    stored = league()
    rows, series = stored.player_maps, stored.series.iloc[stored.series_of_row].reset_index(drop=True)
    team = series["team_id"].where(rows["side"] == 0, series["opponent_id"])
    lines = zip(
        rows["player_id"].map(stored.player_names),
        team.map(stored.team_names),
        series["date"],
        rows["kills"],
        strict=True,
    )
    return {frozenset(career) for _, career in pd.Series(list(lines)).groupby(rows["player_id"])}


@pytest.mark.parametrize("seed", range(2))
def test_unrelated_sources_never_change_each_other_in_any_order(tmp_path, monkeypatch, seed):
    """They share a file name, their ids, their dates and one player's name."""
    random = np.random.default_rng(seed)

    def imported(paths):
        monkeypatch.setenv("SABR_HOME", mkdtemp(dir=tmp_path))
        for path in paths:
            data.import_files(path)
        return careers()

    paths = []
    for club in "abc":
        teams = [f"{club}{name}" for name in ("Owls", "Kites", "Wrens")]
        sheet = [
            match(n, *map(str, random.permutation(teams)[:2]), day=n + int(random.integers(2)))
            for n in (1, 3, 5)
        ]
        paths.append(save(tmp_path / club / "log.csv", pd.concat(sheet).replace({five(teams[0])[0]: "ace"})))
    alone = set().union(*(imported([path]) for path in paths))
    for order in random.permutation(list(permutations(range(3))))[:2]:
        assert imported(paths[n] for n in order) == alone


def test_two_coaches_who_each_log_their_own_five_log_one_match(tmp_path):
    rows = match(1)
    halves = rows[rows["team"] == "Owls"], rows[rows["team"] == "Kites"].assign(match_id=7)
    assert together(tmp_path, *halves).player_rows == 20
    assert sizes() == (1, 20, 2, 10)
