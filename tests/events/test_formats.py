"""Simulated odds against exact enumeration, written out here from each format's rules."""

from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sabr.events.formats import FORMATS
from sabr.events.title_odds import RUNS, new_tournament, play_new

STRENGTH = np.array([1.0, 0.4, 0.0, -0.5, -0.8, -1.2])
# Four standard errors at the worst.
TOLERANCE = 2 / RUNS**0.5


def series_chance(gap, best_of):
    p = 1 / (1 + np.exp(-gap))
    return {1: p, 3: p**2 * (3 - 2 * p), 5: p**3 * (10 - 15 * p + 6 * p**2)}[best_of]


def simulated(format, strength, runs=RUNS, fixed=()):
    event = new_tournament(
        lambda runs, _: np.resize(strength, (runs, strength.shape[-1])), series_chance, runs
    )
    event.fixed = list(fixed)
    return play_new(event, format)


def exact(rules, series, strength):
    """Every way that the series can go. `rules(play)` gives the finishing order, as lists of level teams."""
    chances = Counter()
    for outcomes in product([True, False], repeat=series):
        left, factors = iter(outcomes), []

        def play(a, b, best_of=3, left=left, factors=factors):
            winner, loser = (a, b) if next(left) else (b, a)
            factors.append(series_chance(strength[winner] - strength[loser], best_of))
            return winner, loser

        for place, teams in enumerate(rules(play)):
            for team in teams:
                chances[team, place] += np.prod(factors) / (len(teams) if rules is league_of_four else 1)
    table = np.zeros(np.max(list(chances), axis=0) + 1)
    table[tuple(np.transpose(list(chances)))] = list(chances.values())
    return table


def single_of_five(play):
    fourth_seed, last = play(3, 4)
    (a, b), (c, d) = play(0, fourth_seed), play(1, 2)
    first, second = play(a, c, 5)
    return [[first], [second], [b, d], [last]]


def double_of_six(play):
    (a, down_a), (b, down_b) = play(3, 4), play(2, 5)
    (c, down_c), (d, down_d) = play(0, a), play(1, b)
    upper, down = play(c, d)
    (e, out_e), (f, out_f) = play(down_a, down_d), play(down_b, down_c)
    g, fourth = play(e, f)
    lower, third = play(down, g, 5)
    first, second = play(upper, lower, 5)
    return [[first], [second], [third], [fourth], [out_e, out_f]]


def group_of_four(play):
    (a, b), (c, d) = play(0, 3), play(1, 2)
    (first, e), (f, fourth) = play(a, c), play(b, d)
    second, third = play(e, f)
    return [[first], [second], [third], [fourth]]


def swiss_of_four(play):
    (a, _), (c, _) = play(0, 2), play(1, 3)
    return [[play(a, c)[0]]]


def league_of_four(play):
    wins = Counter(play(a, b)[0] for a, b in combinations(range(4), 2))
    return [[team for team in wins if wins[team] == max(wins.values())]]


@pytest.mark.parametrize(
    ("format", "teams", "rules", "series"),
    [
        ("single", 5, single_of_five, 4),
        ("double", 6, double_of_six, 10),
        ("gsl", 4, group_of_four, 5),
        ("swiss", 4, swiss_of_four, 3),
        ("round-robin", 4, league_of_four, 6),
    ],
)
def test_odds_match_exact_enumeration(format, teams, rules, series):
    expected = exact(rules, series, STRENGTH)
    found = simulated(format, STRENGTH[:teams]).places.to_numpy()
    np.testing.assert_allclose(found[:, : expected.shape[1]], expected, atol=TOLERANCE)


def test_a_team_keeps_its_strength_through_the_event():
    worlds = np.array([[3.0, 0, 0, 0, 0], [-3.0, 0, 0, 0, 0]])
    expected = np.mean([exact(single_of_five, 4, world) for world in worlds], axis=0)
    found = simulated("single", worlds).places["first"]
    np.testing.assert_allclose(found, expected[:, 0], atol=TOLERANCE)
    assert found[0] > 0.49  # Drawn afresh for each series, it would be a quarter.


def test_a_fixed_result_holds_once_and_opens_the_next_series():
    odds = simulated("double", STRENGTH[:2], fixed=[(1, 0)])
    assert [series.stage.round for series in odds.fixed] == ["Upper Final"]
    assert odds.places["first"][0] == pytest.approx(series_chance(0.6, 5), abs=TOLERANCE)
    assert simulated("double", STRENGTH[:2], fixed=[(1, 0), (1, 0)]).places["first"].tolist() == [0, 1]


@given(st.sampled_from(list(FORMATS)), st.integers(2, 33))
def test_every_team_gets_one_place_and_one_team_the_title(format, teams):
    places = simulated(format, np.linspace(1, -1, teams), runs=50).places
    assert len(places) == teams
    np.testing.assert_allclose(places.sum(axis=1), 1, atol=1e-6)
    np.testing.assert_allclose(places[["first", "second"]].sum(), 1, atol=1e-6)
