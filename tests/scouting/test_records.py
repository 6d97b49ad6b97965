import pandas as pd
import pytest

from sabr.api import records
from sabr.api.ratings import load_ratings
from sabr.api.selection import Selection
from tests.fixtures import matches

WIN, LOSS = [(13, 5), (13, 7)], [(5, 13), (7, 13)]
# The Owls (id "owls") win three series, lose one, and win two. Their fourth player is on KAY/O.
RESULTS = [WIN, WIN, WIN, LOSS, WIN, WIN]


@pytest.fixture(scope="module")
def ratings(tmp_path_factory):
    sheet = pd.concat(
        matches.player_maps(number, scores=scores, date=f"2025-0{1 + number // 4}-1{number}", event="Cup")
        for number, scores in enumerate(RESULTS)
    ).reset_index(drop=True)
    sheet.loc[sheet.eval("match_id == 1 and map_number == 2 and player == 'kites1'"), "kills"] = 31
    sheet.loc[sheet.eval("match_id == 5 and player == 'owls0'"), ["agent", "kills"]] = ["Raze", 25]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SABR_HOME", str(folder := tmp_path_factory.mktemp("records")))
        matches.load(folder / "sheet.csv", sheet)
        yield load_ratings()


@pytest.mark.parametrize(
    ("span", "selection", "expected"),
    [
        ("map", Selection(), ["kites1", 1, 31]),
        ("map", Selection(team_id="owls"), ["owls0", 1, 25]),
        ("series", Selection(), ["owls0", 2, 50]),
        ("event", Selection(agent="Cypher", team_id="kites"), ["kites4", 12, 6 * (17 + 18)]),
    ],
)
def test_the_most_kills(ratings, span, selection, expected):
    assert (
        records.best(ratings, selection, span, "kills", 3).loc[0, ["player", "maps", "kills"]].tolist()
        == expected
    )


def test_streaks_end_at_a_loss_and_follow_the_filters(ratings):
    def runs(unit, **filters):
        found = records.streaks(ratings, Selection(**filters), unit, 5)
        return found[["team", "wins", "unbroken"]].to_numpy().tolist()

    assert runs("series") == [["Owls", 3, False], ["Owls", 2, True]]
    assert runs("maps") == [["Owls", 6, False], ["Owls", 4, True], ["Kites", 2, False]]
    assert runs("maps", map="Bind", since=pd.Timestamp("2025-01-11")) == [
        ["Owls", 2, True],
        ["Owls", 2, False],
    ]
    assert runs("maps", agent="Raze") == [["Owls", 2, True]]


def test_the_one_defeat_of_the_favourite_is_the_biggest_upset(ratings):
    assert records.upsets(ratings, Selection(), 1)[["team", "match_id"]].to_numpy().tolist() == [
        ["Kites", "3"]
    ]


def test_a_pick_rate_is_a_share_of_line_ups(ratings):
    rates = records.pick_rates(ratings, Selection(agent="Raze")).set_index(["month", "agent"])["pick_rate"]
    assert rates["2025-01-01", "Jett"] == 1
    assert rates["2025-02-01"][["Jett", "Raze"]].tolist() == [0.75, 0.25]


def test_a_peak_is_the_top_of_the_curve_in_the_selected_months(ratings):
    curve = ratings.rows("trajectories", player_id="14", solid=True)
    found = records.peaks(ratings, Selection(player_id="14"), 5)
    assert found["quality"].tolist() == [curve["hindsight"].max()]
    assert records.peaks(ratings, Selection(until=pd.Timestamp("2024-12-31")), 5).empty
