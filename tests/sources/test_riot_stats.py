"""A 13-1 win for abcde over vwxyz, with every stat worked out on paper."""

import pandas as pd
import pytest

from sabr.sources.riot.box_scores import box_scores
from sabr.sources.riot.match import parse_match
from tests.fixtures.riot import hit, kill, match, one_round

ROUNDS = [
    # a dies first and is traded after four seconds. b's damage to c and to b does not count.
    one_round(
        "Red",
        "Eliminated",
        [
            *(kill(10, "v", "a"), kill(14, "b", "v", "c"), kill(20, "b", "w"), kill(30, "b", "x")),
            *(kill(40, "c", "y"), kill(41, "c", "z")),
        ],
        [
            *(hit("b", "v", 100, body=3), hit("b", "w", 160, head=1), hit("b", "x", 160, head=1, body=1)),
            *(hit("b", "c", 30, head=1), hit("b", "b", 20)),
        ],
        {"b": 700},
    ),
    # A team kill is no first kill. v is avenged after six seconds, too late. z wins alone against three.
    one_round(
        "Blue",
        "Bomb defused",
        [
            *(
                kill(5, "d", "e"),
                kill(10, "a", "v"),
                kill(16, "w", "a"),
                kill(17, "b", "w"),
                kill(30, "b", "x"),
            ),
            *(kill(35, "b", "y"), kill(50, "z", "b"), kill(55, "z", "c"), kill(70, "z", "d")),
        ],
        bombPlanter="a",
        bombDefuser="z",
    ),
    # x falls. a is revived, so e is not alone until a dies again, by when three are left. The spike takes y.
    one_round(
        "Red",
        "Bomb detonated",
        [
            *(kill(8, "x", "x", by="Fall"), kill(20, "w", "a"), kill(22, "w", "b"), kill(24, "w", "c")),
            *(kill(40, "w", "d", standing="aevwyz"), kill(50, "e", "v"), kill(60, "w", "a")),
            kill(99, "y", "y", by="Bomb"),
        ],
        [hit("y", "y", 999)],
        bombPlanter="e",
    ),
    *[one_round("Red", "Bomb detonated", bombPlanter="e")] * 9,
    one_round("Red", "Round timer expired", [kill(10, "a", "v")], [hit("a", "v", 140, head=1)]),
    one_round("Red", "Round timer expired"),
]
ON_PAPER = {
    #                a  b  c  d  e  v  w  x  y  z
    "kills":        [2, 6, 2, 0, 1, 1, 6, 0, 0, 3],
    "deaths":       [4, 2, 2, 2, 1, 4, 2, 3, 2, 1],
    "assists":      [0, 0, 1, 0, 0, 0, 0, 0, 0, 0],
    "first_kills":  [2, 0, 0, 0, 0, 1, 1, 0, 0, 0],
    "first_deaths": [2, 0, 0, 0, 0, 2, 0, 0, 0, 0],
    "two_kills":    [0, 0, 1, 0, 0, 0, 0, 0, 0, 0],
    "three_kills":  [0, 2, 0, 0, 0, 0, 0, 0, 0, 1],
    "five_kills":   [0, 0, 0, 0, 0, 0, 1, 0, 0, 0],
    "clutches_1v3": [0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
    "clutches_1v4": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    "plants":       [1, 0, 0, 0, 10, 0, 0, 0, 0, 0],
    "defuses":      [0, 0, 0, 0, 0, 0, 0, 0, 0, 1],
    "adr":          [10, 30, 0, 0, 0, 0, 0, 0, 0, 0],
    "acs":          [0, 50, 0, 0, 0, 0, 0, 0, 0, 0],
    "kills_attack": [1, 6, 2, 0, 1, 0, 0, 0, 0, 0],
    "adr_attack":   [0, 35, 0, 0, 0, 0, 0, 0, 0, 0],
    "adr_defence":  [70, 0, 0, 0, 0, 0, 0, 0, 0, 0],
}  # fmt: skip
KAST_ROUNDS = [13, 13, 12, 12, 13, 11, 13, 11, 12, 13]


@pytest.fixture(scope="module")
def stats():
    return pd.DataFrame(box_scores(parse_match(match(rounds=ROUNDS)))).T


@pytest.mark.parametrize("stat", ON_PAPER)
def test_a_stat(stats, stat):
    assert stats[stat].to_dict() == dict(zip("abcdevwxyz", ON_PAPER[stat], strict=True))


def test_kast_and_headshot_share(stats):
    assert stats["kast"].tolist() == pytest.approx([100 * count / 14 for count in KAST_ROUNDS], abs=0.05)
    assert stats["headshot_share"].dropna().to_dict() == {"a": 100, "b": 33.3}


def test_a_player_left_off_the_list_still_fights_for_their_side(stats):
    without_w = match(rounds=ROUNDS)
    del without_w["players"][6]
    pd.testing.assert_frame_equal(pd.DataFrame(box_scores(parse_match(without_w))).T, stats.drop("w"))


def test_sides_swap_at_half_time_and_each_round_of_overtime_unless_the_file_says_otherwise():
    overtime = match(score=(15, 13))
    assert [one.attacker for one in parse_match(overtime).rounds] == [0] * 12 + [1] * 12 + [0, 1, 0, 1]
    overtime["roundResults"][0]["winningTeamRole"] = "Defender"
    assert parse_match(overtime).rounds[0].attacker == 1
