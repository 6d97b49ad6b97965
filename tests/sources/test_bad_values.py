"""A bad value costs its cell, else its row, else its match. A bad column stops the import."""

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sabr.api import data
from sabr.sources.paths import Reader
from sabr.sources.reading import BadValuesError
from tests.fixtures.matches import load, maps, player_maps, read, results, save, season, series

STATS = ["kills", "deaths", "assists", "adr", "kast", "first_kills"]


def edited(rows, row=3, **cells):
    """Row 3 is the file's row 5: owls1 on a first map that went 13-9."""
    rows = rows.astype(object)
    for column, value in cells.items():
        rows.loc[row, column] = value
    return rows


def assert_listed(batch, column, reason):
    assert batch.set_aside[["file", "row", "column"]].to_numpy().tolist() == [["a.csv", 5, column]]
    assert reason in batch.set_aside["reason"][0]


@pytest.mark.parametrize(
    ("column", "value", "reason"),
    [
        ("kills", "-3", "is impossible"),
        ("kills", "12.5", "is not a whole number"),
        ("kills", "71", "more than the map's rounds allow"),
        ("deaths", "41", "more than the map's rounds allow"),
        ("kast", "140%", "is impossible"),
        ("kast", "0.72", "less than one round"),
        ("adr", "inf", "is not a number"),
        ("adr", "851", "is impossible"),
        ("adr", "0", "too little damage"),
        ("first_kills", "20", "more than the player's kills"),
    ],
)
def test_a_bad_stat_costs_its_cell(file, column, value, reason):
    batch = read(file, edited(player_maps(), **{column: value}))
    assert_listed(batch, column, reason)
    assert batch.players[STATS].isna().stack().loc[lambda gaps: gaps].index.tolist() == [(3, column)]


@pytest.mark.parametrize(
    ("column", "value", "reason"),
    [
        ("date", "2025-02-30", "is not a date"),
        ("date", "2025-06-01", "is days from row 2"),
        ("team_rounds", "11", "disagrees with row 2, where the same map has '13'"),
        ("opponent_rounds", "nine", "is not a number"),
        ("map", "Lotus", "disagrees with row 2"),
        ("map_number", "x", "is not a number"),
        ("opponent", "Kitess", "which is Kites vs Owls"),
    ],
)
def test_other_rows_make_up_for_a_bad_cell(file, clean, column, value, reason):
    batch = read(file, edited(season(), **{column: value}))
    assert_listed(batch, column, reason)
    assert set(batch.series["digest"]) == clean


@pytest.mark.parametrize(
    ("column", "value", "reason"),
    [
        ("match_id", "1.67E+05", "is an id that a spreadsheet has rounded"),
        ("match_id", "", "must name the match"),
        ("match_id", "11", "differs from row 2"),
        ("map_number", "2", "belongs to Bind"),
        ("map_number", "4", "differs from row 2"),
        ("team", "Herons", "which is Kites vs Owls"),
        ("player", "", "must say whose stats"),
        ("player", "x" * 101, "longer than 100 characters"),
        ("player", "owls0", "already has another row"),
    ],
)
def test_a_row_that_cannot_be_placed_costs_that_row(file, column, value, reason):
    batch = read(file, edited(player_maps().drop(columns="player_id"), **{column: value}))
    assert_listed(batch, column, reason)
    assert (len(batch.series), len(batch.maps), len(batch.players)) == (1, 3, 29)


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        ({"date": "2125-03-14"}, "is in the future"),
        ({"date": "2015-03-14"}, "before Valorant"),
        ({"team": "x" * 10**6}, "is longer than"),
        ({"date": ""}, "must say when"),
        ({"team_maps": "two"}, "is not a number"),
        ({"team_maps": ""}, "half of a score"),
        ({"team_maps": 31}, "the rules do not allow"),
    ],
)
def test_a_series_that_makes_no_sense_costs_that_series(file, cells, reason):
    rows = pd.concat([series(n, team="Herons") for n in range(5)], ignore_index=True)
    batch = read(file, edited(rows, **cells))
    assert_listed(batch, *cells, reason)
    assert (len(batch.series), len(batch.fixtures), batch.unread, batch.skipped) == (4, 0, {"3"}, {})


def test_an_unreadable_score_leaves_the_rest_of_the_result(file):
    one_map = maps(1, scores=((13, 9), (31, 10), (13, 2)))
    whole_series = maps(2, team_maps="?2", opponent_maps=1)
    contradicted = maps(3, team_maps=0, opponent_maps=2)
    batch = read(file, one_map, whole_series, contradicted, maps(4, team_maps=2, opponent_maps=1))
    assert batch.series[["opponent_maps", "team_maps"]].to_numpy().tolist() == [
        [2, 0],
        [2, 1],
        [2, 1],
        [2, 1],
    ]
    assert batch.set_aside["value"].tolist() == ["31", "?2", "?2", "?2", "2-0"]


@pytest.mark.parametrize("rows_of", [maps, player_maps])
@pytest.mark.parametrize(
    ("number", "slip"),
    [
        (3, {"match_id": ""}),
        (3, {"opponent": "Foxes"}),
        (3, {"map_number": 2}),
        (3, {"map": "Haven,x"}),
        (3, {"team_rounds": "", "opponent_rounds": ""}),
        (1, {"match_id": "", "date": "", "team": "", "opponent": ""}),
    ],
)
def test_a_lost_map_does_not_turn_a_win_into_a_draw(file, rows_of, number, slip):
    rows = rows_of().astype(object)
    rows.loc[rows["map_number"] == number, list(slip)] = list(slip.values())
    others = [rows_of(n, "Herons", "Wrens") for n in range(2, 10)]
    file.write_text(pd.concat([rows, *others]).to_csv(index=False).replace('"', ""))
    report = data.import_files(file)
    assert results()[:2] == [("1", "Kites", 0, 0, "Owls"), ("2", "Herons", 2, 1, "Wrens")]
    assert report.notes[-1].endswith("has no score: 1.")


def test_a_decider_under_a_mistyped_id_returns_to_its_match(file):
    batch = read(file, edited(maps(), 2, match_id=11))
    assert batch.series["digest"].tolist() == read(file, maps()).series["digest"].tolist()
    assert batch.set_aside[["row", "value"]].to_numpy().tolist() == [[4, "11"]]


def test_a_lost_map_that_cannot_change_the_winner_leaves_the_result(file):
    sweep = edited(maps(scores=((13, 1), (13, 2), (13, 3))), 2, match_id="")
    load(file, sweep, maps(2, "Herons", "Wrens", ((13, 1), (1, 13))))
    assert results() == [("1", "Kites", 0, 2, "Owls"), ("2", "Herons", 1, 1, "Wrens")]


def test_a_second_match_under_one_id_does_not_join_the_first(file):
    others = [maps(n, "Herons") for n in range(2, 30)]
    batch = read(
        file,
        maps(1, scores=((13, 1), (13, 2), (1, 13))),
        maps(1, scores=((5, 13),) * 2, date="2025-05-01"),
        *others,
    )
    assert batch.maps["team_rounds"][:3].tolist() == [1, 2, 13]
    assert batch.set_aside[["row", "column"]].to_numpy().tolist() == [[5, "date"], [6, "date"]]


def test_a_row_on_the_wrong_team_is_set_aside(file):
    batch = read(file, edited(player_maps(), team="Kites", opponent="Owls"))
    assert len(batch.players) == 29
    assert "sixth player" in batch.set_aside["reason"].iloc[-1]


def test_repeated_rows_are_listed_but_are_no_fault(file):
    rows = player_maps()
    batch = read(file, rows, rows[:12], series(2), series(2), strict=True)
    assert (len(batch.players), batch.skipped) == (30, {"repeated row": 13})
    assert batch.set_aside["row"].tolist() == [*range(32, 44), 45]


def test_namesakes_on_opposite_teams_are_both_kept(file):
    batch = read(file, player_maps().drop(columns="player_id").replace({"kites2": "owls2"}), strict=True)
    assert batch.players.query("player == 'owls2'")["side"].tolist() == [1, 1, 1, 0, 0, 0]


def test_details_must_fit_the_box_score(file):
    batch = read(file, edited(player_maps(three_kills=1, headshot_share=0), three_kills=5))
    assert_listed(batch, "three_kills", "more than the player's kills allow")
    assert batch.details[["three_kills", "headshot_share"]].count().tolist() == [29, 0]


def test_error_cells_are_empty(file):
    batch = read(file, edited(player_maps(), adr="#DIV/0!", kast="#VALUE!", agent="#N/A"), strict=True)
    assert batch.players.loc[3, ["adr", "kast"]].isna().all()


def test_a_shifted_row_is_set_aside(file):
    file.write_text(pd.concat(map(series, range(5))).to_csv(index=False).replace("\n3,", "\n3,x,y,"))
    assert_listed(read(file), "after the last", "Put quotes around")


def test_a_whole_sides_zeros_are_not_recorded(file):
    rows = player_maps(scores=((13, 9), (13, 0)))
    rows.loc[rows["map_number"] == 1, ["adr", "first_kills"]] = 0
    rows.loc[rows["map_number"] == 2, "first_kills"] = [3, 3, 3, 2, 2, 0, 0, 0, 0, 0]
    rows.loc[rows["team"] == "Kites", "kast"] = 0
    batch = read(file, rows, strict=True)
    assert batch.players[["adr", "kast", "first_kills"]].isna().sum().tolist() == [10, 10, 10]
    assert batch.series["zeroed"].all()
    assert "adr (10), kast (10), first_kills (10)" in batch.notes[0]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            lambda rows: {"kast": (rows["kills"] / 14).round(2)},
            "column kast .* looks like ratios such as K/D",
        ),
        (lambda rows: {"kast": rows["kast"] // 4}, "column kast .* counted rounds"),
        (lambda rows: {"adr": rows["adr"] * 22}, "column adr .* looks like totals of damage"),
        (lambda rows: {"adr": rows["adr"] * 1.5, "acs": rows["adr"]}, "column adr .* swapped"),
        (lambda rows: {"kills": rows["agent"]}, "column kills .* looks like names"),
        (lambda rows: {"date": "Week " + rows["match_id"].astype(str)}, "column date .* is not a date"),
        (lambda rows: {"assists": rows["assists"].mask(rows.index % 10 == 0, -1)}, "wrong in 7 of 70 rows"),
        (lambda rows: {"match_id": 1}, "column match_id .* an id of its own"),
        (lambda rows: {"team_rounds": 13, "opponent_rounds": 9}, "_rounds .* from its own team's side"),
    ],
)
def test_a_misread_column_is_refused(file, change, message):
    rows = season()
    with pytest.raises(BadValuesError, match=message):
        read(file, rows.assign(**change(rows)))


def test_a_column_that_no_rating_needs_is_left_out_instead(file, clean):
    batch = read(file, season().assign(country="South Korea"), strict=True)
    assert set(batch.series["digest"]) == clean
    assert "column country is wrong in 70 of 70 rows" in batch.notes[0]


def test_a_strict_refusal_lists_the_problems_of_every_file(tmp_path):
    save(tmp_path / "in" / "a.csv", edited(player_maps(), kills=-1, kast=140))
    save(tmp_path / "in" / "b.csv", edited(player_maps(2), deaths=60))
    with pytest.raises(
        BadValuesError, match=r"(?s)a.csv, row 5, column kills: '-1'.*column kast.*b.csv"
    ) as refusal:
        Reader(strict=True).read_all([(tmp_path / "in", "in")])
    assert refusal.value.problems["column"].tolist() == ["kills", "kast", "deaths"]


def test_a_file_of_which_nothing_is_left_is_refused(file):
    with pytest.raises(BadValuesError, match=r"No match in a.csv could be read.\n.*is in the future"):
        read(file, series(date="2125-03-14"))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=8)
@given(
    slips=st.dictionaries(
        st.tuples(st.integers(0, 69), st.sampled_from(STATS)),
        st.sampled_from(["-1", "1200", "x", "1..2"]),
        min_size=1,
        max_size=3,
    )
)
def test_slips_equal_empty_cells(file, slips):
    wrong = blank = season()
    for (row, column), value in slips.items():
        wrong, blank = edited(wrong, row, **{column: value}), edited(blank, row, **{column: ""})
    batch = read(file, wrong)
    assert set(zip(batch.set_aside["row"] - 2, batch.set_aside["column"], strict=True)) == set(slips)
    assert batch.series["digest"].tolist() == read(file, blank).series["digest"].tolist()
