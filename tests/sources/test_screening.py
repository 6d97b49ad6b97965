"""What was played, what is to come, and what is skipped."""

import pandas as pd
import pytest

from tests.fixtures.matches import league, load, maps, player_maps, read, results, series


def outcomes(batch):
    """Owls' maps and Kites' maps, by match id."""
    return {row.match_id: (row.opponent_maps, row.team_maps) for row in batch.series.itertuples()}


def test_what_was_not_played_is_skipped_by_reason(file):
    batch = read(
        file,
        series(1, score=(0, 0)),
        series(2, score=("–", "–"), date="TBD"),
        series(3, stage="Main Event Showmatch"),
        series(4, opponent="TBD"),
        series(5, team=""),
        series(6, opponent="Owls"),
        series(7, score=(1, 0), best_of="Bo3"),
        series(8, team="Showrunners"),
        series(9, score=("FF", "W")),
        series(10, score=("W", "-")),
        series(11, score=(2, 0), status="Forfeit"),
        series(12, opponent="(bye)", score=(2, 0)),
        series(13, status="Cancelled"),
        series(14, opponent="N/A"),
        series("", "Team A", "Team B", (0, 0), date=""),
    )
    assert (batch.series["match_id"].tolist(), len(batch.set_aside)) == (["8"], 0)
    assert batch.skipped == {
        "forfeit": 4,
        "bye": 1,
        "unplayed fixture": 1,
        "showmatch": 1,
        "cancelled match": 1,
        "placeholder team": 3,
        "placeholder row": 1,
        "team playing itself": 1,
        "unfinished score": 1,
    }


def test_a_team_called_bye_that_wins_is_real(file):
    assert len(read(file, series(1, opponent="BYE", score=(2, 0)), series(2, team="BYE")).series) == 2


def test_fixtures_are_the_unplayed_matches_that_no_result_has_overtaken(file):
    unplayed = {"score": ("", ""), "best_of": 3}
    batch = read(
        file,
        series(1),
        series(2, date="2025-02-01", **unplayed),
        series(3, date="2025-03-20", **unplayed),
        series(4, opponent="Winner of 3", date="2025-03-21", **unplayed),
        series(5, date="2025-03-14 20:00", score=(1, 0), status="LIVE"),
    )
    assert batch.fixtures[["match_id", "team", "opponent"]].to_numpy().tolist() == [
        ["3", "Kites", "Owls"],
        ["4", "Owls", ""],
        ["5", "Kites", "Owls"],
    ]
    assert (len(batch.series), batch.skipped) == (1, {"unplayed fixture": 1})


def test_a_schedule_alone_is_read(file):
    batch = read(file, series().drop(columns=["team_maps", "opponent_maps"]))
    assert (len(batch.series), len(batch.fixtures)) == (0, 1)
    assert "read as fixtures" in batch.notes[0]


def test_series_scores_and_formats(file):
    scores = [(13, 9), (1, 1), (3, 1), (11, 10), (12, 12)]
    load(file, *(series(n, "Kites", "Owls", score) for n, score in enumerate(scores)))
    stored = league()
    outcome = stored.series[["team_maps", "opponent_maps", "best_of"]].to_numpy().tolist()
    assert outcome == [[1, 0, 1], [1, 1, 2], [3, 1, 5], [1, 0, 1], [1, 1, 2]]
    assert stored.maps.to_numpy().tolist() == [[0, 1, "", 13, 9, 22, 0], [4, 1, "", 12, 12, 24, 0]]


def test_an_unfinished_map_drops_its_series_unless_that_was_decided(file):
    batch = read(
        file,
        maps(1, scores=((13, 9), (7, 5))),
        maps(2, scores=((13, 9), (13, 5), (0, 0))),
        maps(3, scores=((13, 9), (13, 5), (3, 1))),
    )
    assert batch.skipped == {"unfinished score": 1, "unplayed map": 1, "unfinished map": 1}
    assert outcomes(batch) == {"2": (2, 0), "3": (2, 0)}


@pytest.mark.parametrize(
    ("name", "score"), [("Ascent", (1, 0)), ("Free map", (13, 0)), ("Ascent", ("W", "FF"))]
)
def test_an_awarded_map_counts_for_the_result_only(file, name, score):
    rows = maps(scores=(score, (7, 13), (13, 4), (13, 5)), best_of=5).replace({"Ascent": name})
    batch = read(file, rows, rows[:1].assign(match_id=2))
    assert (outcomes(batch), batch.maps["map_number"].tolist()) == ({"1": (3, 1)}, [2, 3, 4])
    assert batch.skipped == {"awarded map": 1, "forfeit": 1}


@pytest.mark.parametrize("rows_of", [maps, player_maps])
@pytest.mark.parametrize("renumbered", [0, 1])
def test_a_restarted_map_counts_once(file, rows_of, renumbered):
    played = rows_of(scores=((13, 9),), best_of=1)
    expected = read(file, played).series["digest"].tolist()
    batch = read(file, rows_of(scores=((2, 1),)), played.assign(map_number=1 + renumbered))
    assert (batch.series["digest"].tolist(), batch.skipped) == (expected, {"restarted map": 1})


def test_a_map_without_a_score_is_kept_with_rounds_from_kills(file):
    unscored = {"team_rounds": "", "opponent_rounds": "", "kills": 15}
    stated = player_maps(2, **unscored).query("team == 'Owls'").assign(team_maps=2, opponent_maps=1)
    load(file, player_maps(1, **unscored), stated)
    assert results() == [("1", "Kites", 0, 0, "Owls"), ("2", "Kites", 1, 2, "Owls")]
    assert league().maps["rounds"].tolist() == pytest.approx([150 / 6.844] * 6)


def test_only_a_scrim_plays_all_its_rounds(file):
    batch = read(file, maps(1, scores=((16, 8),), kind="scrim"), maps(2, scores=((16, 8),), kind="official"))
    assert (outcomes(batch), batch.unread) == ({"1": (1, 0)}, {"2"})
    assert "mark the match as a scrim" in batch.set_aside["reason"][0]


def test_a_scrim_never_passes_for_official_in_silence(file):
    rows = pd.concat([series(1, kind="Scrims"), series(2, kind=""), series(3, kind="scirm")])
    batch = read(file, rows)
    assert (batch.series["kind"].tolist(), batch.unread) == (["scrim", ""], {"3"})
    assert batch.notes[0].endswith("count as official: 2.")
    assert read(file, scrims=True).series["kind"].tolist() == ["scrim"] * 3
