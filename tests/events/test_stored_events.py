"""Recognising formats and playing on from stored results. Teams are letters, and "a>b" is a win by a."""

import numpy as np
import pandas as pd
import pytest

from sabr.events.drawing import lanes
from sabr.events.phases import find_phases, read_series
from sabr.events.placings import placings, standings, title_series
from sabr.events.stages import read_stage
from sabr.events.title_odds import new_tournament, play_stored

DOUBLE = {
    "Playoffs: Upper Semifinals": "a>d b>c",
    "Playoffs: Lower Round 1": "c>d",
    "Playoffs: Upper Final": "a>b",
    "Playoffs: Lower Final": "c>b",
    "Playoffs: Grand Final": "c>a",
}
TRIPLE = {
    "Upper Round 1": "a>d b>c",
    "Middle Round 1": "c>d",
    "Upper Final": "a>b",
    "Middle Final": "c>b",
    "Lower Final": "d>b",
}
GROUPS = {
    f"Groups: {name} ({group})": " ".join(
        series.translate(str.maketrans("1234", teams)) for series in held.split()
    )
    for group, teams in (("A", "abcd"), ("B", "efgh"))
    for name, held in {
        "Opening": "1>4 2>3",
        "Winner's": "1>2",
        "Elimination": "3>4",
        "Decider": "2>3",
    }.items()
}


def read(event, match_ids=None):
    """ "a-b" is a fixture, "a=b" a draw and "a-" a team that awaits its opponent."""
    scores = {">": (2, 0), "=": (1, 1), "-": (np.nan, np.nan)}
    rows = [
        (stage, text[0], text[2:], 3, *scores[text[1]])
        for stage, held in event.items()
        for text in held.split()
    ]
    table = pd.DataFrame(rows, columns="stage team_id opponent_id best_of team_maps opponent_maps".split())
    listed, ids = read_series(table.assign(match_id=match_ids or "none"))
    return find_phases(listed), ids


def title_odds(event):
    """Between equal teams, so that the right answer can be counted. "?" stands for entrants not yet known."""
    phases, ids = read(event)
    runs = new_tournament(lambda runs, _: np.zeros((runs, len(ids))), lambda gap, best_of: gap + 0.5, 40_000)
    if odds := play_stored(runs, "Cup", phases):
        first = odds.places["first"]
        found = dict(zip(ids, first, strict=False)) | {"?": first[len(ids) :].sum()}
        return pytest.approx({team: chance for team, chance in found.items() if chance}, abs=0.01)
    return None


def first(event, rounds):
    return dict(list(event.items())[:rounds])


@pytest.mark.parametrize(
    ("name", "phase", "group", "lane", "kind"),
    [
        ("Playoffs: Upper Quarterfinals", "Playoffs", "", "Upper", "bracket"),
        ("Lower Bracket Round 2 Group A", "", "A", "Lower", "bracket"),
        ("Round of 16 Open Qualifier: LAS", "Open Qualifier: LAS", "", "Upper", "bracket"),
        ("Bracket Stage: Alpha - Semifinals", "Bracket Stage", "Alpha", "Upper", "bracket"),
        ("Regional Finals: grand final", "Regional Finals", "", "Grand Final", "bracket"),
        ("Losers' Final", "", "", "Lower", "bracket"),
        ("3rd Place Match Main Event", "Main Event", "", "Third place", "bracket"),
        ("Group Stage:\nWinner’s (B)", "Group Stage", "B", "Upper", "gsl"),
        ("Swiss Stage: Round 2 (1-0)", "Swiss Stage", "", "Upper", "numbered"),
        ("Week 3 Regular Season", "Regular Season", "", "Upper", "table"),
        ("Finalists' warm-up", "", "", "Upper", ""),
    ],
)
def test_stage_names(name, phase, group, lane, kind):
    stage = read_stage(name)
    assert (stage.phase, stage.group, stage.lane, stage.kind) == (phase, group, lane, kind)


@pytest.mark.parametrize(
    ("event", "formats"),
    [
        (GROUPS | DOUBLE, ["gsl", "double"]),
        (TRIPLE, ["triple"]),
        ({"Round 1": "a>b c>d", "Round 2": "a>c"}, ["single"]),
        ({"Round 1": "a>b c>d", "Round 2": "a>c b>d"}, ["swiss"]),
        ({"Round 1": "a>b c>d", "Round 2": "a>d b>c", "Round 3": "a>c b=d"}, ["round-robin"]),
        ({"Round 1": "a>b c>d", "Final": "a>c"}, ["single"]),
        ({"Round 1": "a>b c>d", "Round 2": "a>c b>d", "Final": "a>b"}, ["swiss", "single"]),
        ({"Semifinals": "a>b c>d", "Final": "b>c"}, [""]),
        ({"Semifinals": "a>b c>d e>f"}, [""]),
        ({"Quarterfinals": "a>b a>c"}, [""]),
        ({"Opening": "a>b c>d e>f"}, [""]),
        ({"Opening (A)": "a>b", "Opening (B)": "a>c"}, [""]),
        ({"Gauntlet": "a>b a>c"}, [""]),
    ],
)
def test_results_must_bear_out_the_format(event, formats):
    assert [phase.format for phase in read(event)[0]] == formats
    assert (title_odds(event) is None) == (formats == [""])


@pytest.mark.parametrize(
    ("event", "expected"),
    [
        (first(DOUBLE, 1), {"a": 3 / 8, "b": 3 / 8, "c": 1 / 8, "d": 1 / 8}),
        (first(DOUBLE, 3), {"a": 1 / 2, "b": 1 / 4, "c": 1 / 4}),
        (first(TRIPLE, 2), {"a": 1 / 2, "b": 1 / 2}),
        # A fixture that the results have not yet led to is not taken for a result.
        ({"Upper Semifinals": "a-d b-c", "Lower Round 1": "c-d"}, dict.fromkeys("abcd", 1 / 4)),
        (
            {"Quarterfinals": "c-d e-f", "Semifinals": "a- b-"},
            dict.fromkeys("cdef", 1 / 8) | {"a": 1 / 4, "b": 1 / 4},
        ),
        ({"Semifinals": "a>b"}, {"a": 1 / 2, "?": 1 / 2}),
        (GROUPS, dict.fromkeys("abef", 1 / 4)),
        (GROUPS | {"Playoffs: Semifinals": "a>f"}, {"a": 1 / 2, "b": 1 / 4, "e": 1 / 4}),
        ({"Knockout Round": "c>e d>f", "Upper Semifinals": "a-c b-d"}, dict.fromkeys("abcd", 1 / 4)),
        ({"Week 1": "a>b", "Week 2": "a>c"}, {"a": 1}),
        ({"Playoffs: Semifinals": "a>b c>d", "Finals: Grand Final": "a-c"}, {"a": 1 / 2, "c": 1 / 2}),
        ({"Knockout Round": "a>b"}, None),
        ({"Open Qualifier: Semifinals": "a>b c>d"}, None),
    ],
)
def test_title_odds_keep_to_the_results_so_far(event, expected):
    assert title_odds(event) == expected


def test_match_numbers_tell_which_series_are_neighbours():
    [phase], ids = read({"Quarterfinals": "a>h b>g c>f d>e"}, ["98", "100", "99", "101"])
    assert "".join(ids[[series.winner for series in phase.series]]) == "acbd"


def test_swiss_stops_at_two_wins_or_losses():
    event = {"Swiss: Round 1": "a>e b>f c>g d>h", "Swiss: Round 2": "a>b c>d e>f g>h"}
    assert title_odds(event) == dict.fromkeys("ac", 1 / 4) | dict.fromkeys("bdeg", 1 / 8)


@pytest.mark.parametrize(
    ("stages", "deciding"),
    [
        (list(DOUBLE), [4]),
        (list(DOUBLE)[:4], []),
        (list(TRIPLE), [2, 3]),
        (["Semifinals", "Final", "Bronze Final", "Showmatch: Final"], [1]),
        (["Grand Final", "Grand Final"], [1]),
        (["Grand Final Open Qualifier"], []),
        (["Stage 1: Grand Final", "Stage 2: Week 1"], []),
        (["Upper Final (A)", "Final (B)"], []),
    ],
)
def test_only_the_last_final_makes_a_champion(stages, deciding):
    assert title_series("Cup", [read_stage(stage) for stage in stages]) == deciding


def test_placings_go_by_how_far_each_team_got():
    phases, ids = read(
        GROUPS
        | {"Playoffs: Semifinals": "a>f e>b", "Playoffs: Bronze Final": "b>f", "Playoffs: Final": "e>a"}
    )
    tiers = placings(phases, ids.get_indexer(["e", "a"]).tolist())
    assert ["".join(ids[tier]) for tier in tiers] == ["e", "a", "b", "f", "cg", "dh"]


def test_a_tie_goes_to_the_winner_between_the_two():
    [league], ids = read({"Week 1": "b>c d>a", "Week 2": "b>d a>c", "Week 3": "a>b c>d"})
    assert "".join(ids[standings(league.series)["team"]]) == "abcd"


def test_each_series_is_drawn_beside_those_that_feed_it():
    [phase], ids = read({"Quarterfinals": "a>h b>g c>f", "Semifinals": "a>c d>b", "Final": "d>a"})
    [rounds] = lanes(phase.series, linked=True)
    drawn = [[series and ids[series.winner] for series in found.cells] for found in rounds]
    assert drawn == [[None, "b", "a", "c"], ["d", "a"], ["d"]]
