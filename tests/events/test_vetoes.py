from dataclasses import replace
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sabr.api.previews import score_chances
from sabr.arrays import end_of
from sabr.events.veto_paths import steps_of, veto_paths
from sabr.events.vetoes import FIRST_BAN, LATER_BAN, PICK, fit_vetoes


def fitted(league):
    return fit_vetoes(league, end_of(league.last_day))


def test_no_later_series_moves_a_forecast(small_league):
    league = small_league.league
    whole, earlier = fitted(league), fitted(league.until(league.series["date"].iloc[100]))
    known = whole.probability[: len(earlier.rows), whole.maps.get_indexer(earlier.maps)]
    np.testing.assert_allclose(earlier.probability, known, atol=1e-12)


def test_a_veto_does_not_see_its_own_choices_or_results(small_league):
    league = small_league.league
    last = league.vetoes["series"].iloc[-1]
    steps, maps = league.vetoes.copy(), league.maps.copy()
    own = steps["series"] == last
    steps.loc[own, "map"] = steps["map"][own].to_numpy()[::-1]
    maps.loc[maps["series"] == last, "team_rounds"] += 10
    before, after = fitted(league), fitted(replace(league, vetoes=steps, maps=maps))
    first_step = before.rows == steps.index[own][0]
    np.testing.assert_allclose(after.probability[first_step], before.probability[first_step])


def test_a_list_that_hides_the_pool_is_not_forecast(small_league):
    league = small_league.league
    assert fitted(replace(league, vetoes=league.vetoes.query("action == 'pick'"))) is None


def test_the_circuits_orders():
    assert steps_of(3, 7) == [FIRST_BAN] * 2 + [PICK] * 2 + [LATER_BAN] * 2
    assert steps_of(5, 7) == [FIRST_BAN] * 2 + [PICK] * 4
    assert steps_of(1, 7) == [FIRST_BAN] * 2 + [LATER_BAN] * 4


@given(st.integers(0, 99), st.sampled_from([1, 3, 5]), st.sampled_from([{}, {0: 2}, {3: 1}, {4: 0, 1: 3}]))
def test_paths_match_every_order_written_out(seed, best_of, fixed):
    appeal, expected = np.random.default_rng(seed).normal(size=(2, 3, 5)), np.zeros((5, 5))
    for order in permutations(range(5)):
        if all(order[step] == index for step, index in fixed.items()):
            odds = [
                np.exp(appeal[step % 2, kind, order[step:]]) for step, kind in enumerate(steps_of(best_of, 5))
            ]
            expected[range(5), order] += np.prod([left[0] / left.sum() for left in odds])
    np.testing.assert_allclose(veto_paths(appeal, best_of, fixed).chance, expected / expected[0].sum())


def test_series_scores_follow_from_the_chance_of_a_map():
    # A map chance of 0.6 wins 64.8% of best-of-threes.
    expected = pd.DataFrame(
        {"team_maps": [2, 2, 1, 0], "opponent_maps": [0, 1, 2, 2], "chance": [0.36, 0.288, 0.192, 0.16]}
    )
    pd.testing.assert_frame_equal(score_chances(0.648, 3, form_sd=0), expected, atol=1e-5)
    assert score_chances(0.7, 5)["chance"][:3].sum() == pytest.approx(0.7, abs=1e-5)
    assert score_chances(0.648, 3)["chance"][[0, 3]].sum() > 0.36 + 0.16
