from collections import Counter
from dataclasses import replace
from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import block_diag

from sabr.cache import content_key
from sabr.evaluation.series_forecasts import map_share_elo
from sabr.memo import no_memo
from sabr.settings import Settings
from sabr.teams.career.parameters import Parameters
from sabr.teams.fit import POINTS_PER_ROUND, START_RATING
from sabr.teams.models import career
from sabr.teams.odds import current_strengths, win_chance
from sabr.teams.stream import NO_REGION, NOBODY, MatchStream, match_stream

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

P = Parameters()
FIVES = np.arange(30).reshape(-1, 5)
PER_SERIES = ("before", "after", "sd_after", "transfer", "decay", "win_probability")


def rate(stream, now=None, memo=no_memo):
    return career.rate(stream, stream.day[-1] if now is None else now, Settings(), memo)


def head(stream, count):
    return MatchStream(*(column[:count] for column in vars(stream).values()))


def stream_of(team, margin, **columns):
    """Daily best-of-ones of one event, with these round margins."""
    team, margin = np.array(team), np.array(margin, dtype=float)
    count = len(team)
    plain = MatchStream(
        day=np.arange(count, dtype=float),
        event=np.zeros(count, dtype=int),
        team=team,
        region=np.full(team.shape, NO_REGION),
        best_of=np.ones(count, dtype=int),
        maps_won=np.column_stack([margin > 0, margin <= 0]).astype(int),
        margin=margin,
        margin_maps=np.ones(count),
        lineup=np.full((count, 2, 5), NOBODY),
        lead=np.zeros((count, 2, 5)),
        lead_maps=np.zeros((count, 2, 5)),
    )
    return replace(plain, **{name: np.array(column) for name, column in columns.items()})


@pytest.fixture(scope="module")
def stream(small_league):
    return match_stream(small_league.league)


@pytest.fixture(scope="module")
def ratings(stream):
    return rate(stream)


@pytest.fixture
def plain_prior(monkeypatch):
    """Everyone starts at zero and fades to it, which a dense solve can copy."""
    monkeypatch.setattr(career, "PARAMETERS", replace(P, level_rate=0, league_weight=1e12))


@pytest.mark.usefixtures("plain_prior")
def test_the_filter_is_exact_while_no_two_teams_are_linked_twice():
    team, day = np.array([[0, 1], [2, 3], [0, 2], [4, 2], [2, 5]]), np.array([0.0, 3, 20, 45, 90])
    margin = np.array([7.0, -3, 2, 9, -6])
    apart = np.abs(np.subtract.outer(day.repeat(2), day.repeat(2)))
    prior = P.form_spread**2 * np.exp(-apart / P.form_days)
    prior += 5 * P.nameless_spread**2 * np.exp(-apart / P.player_days)
    prior *= np.equal.outer(team.ravel(), team.ravel())
    gaps = np.kron(np.eye(5), [1, -1])
    expected = prior @ gaps.T @ np.linalg.solve(gaps @ prior @ gaps.T + P.map_noise**2 * np.eye(5), margin)
    after = rate(stream_of(team, margin, day=day)).after[-1]
    assert (after - START_RATING) / POINTS_PER_ROUND == pytest.approx(expected[-2:])


@pytest.mark.usefixtures("plain_prior")
@pytest.mark.parametrize("maps", [[3, 3, 3, 3, 3], [1, 3, 0, 2, 3]])
def test_a_result_and_box_scores_are_read_as_by_a_dense_solve(maps):
    lead, maps = np.random.default_rng(0).normal(size=(2, 5)), np.tile(maps, (2, 1)).astype(float)
    found = rate(stream_of([[0, 1]], [6], lineup=[FIVES[:2]], lead=[lead], lead_maps=[maps]))
    # The unknowns are ten players, two forms, and the two free numbers that a squad's leads share.
    result = np.concatenate([np.repeat([1, -1], 5), [1, -1, 0, 0]])
    boxes = np.hstack([np.eye(10), np.zeros((10, 2)), block_diag(*[np.ones((5, 1))] * 2)])
    design, weight = np.vstack([result, boxes]), np.append(P.map_noise**-2, maps / P.box_noise**2)
    prior = np.diag([P.player_spread**-2] * 10 + [P.form_spread**-2] * 2 + [0, 0])
    covariance = np.linalg.inv(prior + design.T * weight @ design)
    expected = covariance @ design.T @ (weight * np.append(6, lead))
    assert found.players.worth == pytest.approx(expected[:10])
    assert found.players.worth_sd == pytest.approx(np.sqrt(np.diag(covariance)[:10]))


def test_a_league_follows_its_two_teams_that_met_another():
    home = [[first + a, first + b] for a in range(6) for b in range(a) for first in (0, 6)] * 2
    team = np.array([*home, *[[0, 6], [1, 7]] * 8])
    event = np.append(np.tile([0, 1], len(home) // 2), [2] * 16)
    codes = np.argsort(np.argsort(np.unique(team, return_index=True)[1]))
    found = rate(stream_of(codes[team], np.where(event == 2, 8, 0), event=event))
    rounds, strengths = found.current[codes] / POINTS_PER_ROUND, current_strengths(found)[codes]
    assert 5 < rounds[2:6].mean() - rounds[8:].mean() < 8
    assert strengths[2].gap_to(strengths[8])[1] > strengths[2].gap_to(strengths[3])[1]


@pytest.mark.parametrize("evidence", ["margins", "maps won"])
def test_forecasts_match_elo_and_are_calibrated(stream, evidence):
    if evidence == "maps won":
        stream = replace(stream, margin_maps=0 * stream.margin_maps, lead_maps=0 * stream.lead_maps)
    chance, won = rate(stream).win_probability[50:], stream.outcome[50:]
    assert ((chance - won) ** 2).mean() < min(0.25, ((map_share_elo(stream)[50:] - won) ** 2).mean() + 0.002)
    assert np.where(chance > 0.5, won - chance, chance - won).mean() == pytest.approx(0, abs=0.06)


@pytest.mark.parametrize("count", [1, 37, 150])
def test_later_matches_change_no_earlier_row(stream, ratings, count):
    earlier = rate(head(stream, count))
    for name in PER_SERIES:
        assert getattr(earlier, name) == pytest.approx(getattr(ratings, name)[:count], abs=1e-8)


def test_a_forecast_ignores_its_own_result_and_box_scores(stream, ratings):
    def upset(column):
        return np.concatenate([column[:-1], -column[-1:]])

    other = rate(replace(stream, margin=upset(stream.margin), lead=upset(stream.lead)))
    assert other.win_probability == pytest.approx(ratings.win_probability)
    assert other.after[-1] != pytest.approx(ratings.after[-1])


def test_swapping_team_and_opponent_changes_nothing(stream, ratings):
    sided = ("team", "region", "maps_won", "lineup", "lead", "lead_maps")
    swapped = replace(
        stream, margin=-stream.margin, **{name: getattr(stream, name)[:, ::-1] for name in sided}
    )
    assert rate(swapped).win_probability == pytest.approx(1 - ratings.win_probability)


def test_one_more_match_walks_only_the_latest_stretch(stream):
    remembered, computed = {}, Counter()

    def memo(function, *arguments):
        if (key := content_key(*arguments)) not in remembered:
            remembered[key] = function(*arguments)
            computed["walks"] += 1
        return remembered[key]

    rate(head(stream, -1), memo=memo)
    assert computed.pop("walks") > 3
    assert rate(stream, memo=memo).current == pytest.approx(rate(stream).current)
    assert computed["walks"] == 1


def test_the_board_gives_the_next_series_its_forecast(stream, ratings):
    last = np.flatnonzero(np.diff(np.floor(stream.day)))[-1] + 1
    strengths = current_strengths(rate(head(stream, last), now=stream.day[last]))
    chance = strengths[stream.team[last, 0]].chance_against(
        strengths[stream.team[last, 1]], stream.best_of[last]
    )
    assert chance == pytest.approx(ratings.win_probability[last], abs=1e-4)


def test_a_series_without_a_result_is_no_evidence_and_a_draw_is():
    unscored = stream_of([[0, 1]] * 2, [9, 0], margin_maps=[1.0, 0.0])
    unknown, draw = (rate(replace(unscored, maps_won=np.array([[1, 0], [won, won]]))) for won in (0, 1))
    assert unknown.after[1] == pytest.approx(unknown.before[1])
    assert draw.after[1, 0] < draw.before[1, 0]


def test_a_transfer_moves_the_rating_at_once_and_the_ledger_adds_up():
    traded = [[*FIVES[1, :3], *FIVES[0, :2]], [*FIVES[0, 2:], *FIVES[1, 3:]]]
    found = rate(stream_of([[0, 1]] * 9, [9] * 9, lineup=[FIVES[:2]] * 8 + [np.array(traded)[::-1]]))
    assert not found.transfer[:-1].any()
    assert found.transfer[-1, 0] < -50 < 50 < found.transfer[-1, 1]
    moved = found.before[1:-1] - found.after[:-2]
    assert moved == pytest.approx(found.decay[1:-1])


def test_five_who_move_together_keep_their_rating_and_five_strangers_start_low():
    def debut(lineup):
        day = [*range(8), 150]
        return rate(stream_of([[0, 1]] * 8 + [[2, 1]], [7] * 9, day=day, lineup=[FIVES[:2]] * 8 + [lineup]))

    moved, strangers = debut(FIVES[:2]), debut(FIVES[[2, 1]])
    stayed = rate(stream_of([[0, 1]] * 9, [7] * 9, day=[*range(8), 150], lineup=[FIVES[:2]] * 9))
    assert moved.before[-1] == pytest.approx(stayed.before[-1], abs=1)
    assert strangers.before[-1, 0] < START_RATING - 100


def test_a_team_keeps_its_rating_when_line_ups_appear_or_go_missing():
    nameless = stream_of([[0, 1]] * 9, [7] * 9)
    lineup = nameless.lineup.copy()
    lineup[3:6] = FIVES[:2]
    assert rate(replace(nameless, lineup=lineup)).after == pytest.approx(rate(nameless).after, abs=1)


def test_a_player_who_has_left_is_not_assumed_to_start():
    lineup = [FIVES[:2], [[0, 10, 11, 12, 13], FIVES[1]]]
    assert rate(stream_of([[0, 1], [2, 1]], [5, 5], lineup=lineup)).players.lineup[0].tolist() == [
        NOBODY,
        1,
        2,
        3,
        4,
    ]


def test_leads_are_measured_against_team_mates(stream):
    whole = np.ptp(stream.lead_maps, axis=2) == 0
    assert whole.mean() > 0.9
    assert stream.lead[whole].sum(axis=1) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("gap", [-150, 40, 120])
@pytest.mark.parametrize("best_of", [3, 5])
def test_series_odds_match_playing_out_the_maps(gap, best_of):
    one = win_chance(gap, 0, 1)
    wins = range(best_of // 2 + 1, best_of + 1)
    played_out = sum(comb(best_of, won) * one**won * (1 - one) ** (best_of - won) for won in wins)
    assert win_chance(gap, 0, best_of) == pytest.approx(played_out, abs=0.005)


@given(
    st.lists(
        st.tuples(st.integers(0, 3), st.integers(1, 3), st.integers(0, 400), st.integers(0, 99)), min_size=1
    )
)
def test_any_results_give_finite_ratings_and_honest_chances(games):
    first, step, wait, won = np.array(games).T
    team = np.column_stack([first, (first + step) % 4])
    order = np.argsort(np.argsort(np.unique(team, return_index=True)[1]))
    team = order[np.unique(team, return_inverse=True)[1]].reshape(-1, 2)
    results = {"maps_won": np.column_stack([won, won % 3]), "margin_maps": np.zeros(len(won))}
    found = rate(stream_of(team, 0 * won, day=wait.cumsum() * 1.0, region=team * 7, **results))
    assert np.isfinite([found.before, found.after, found.sd_after]).all()
    assert ((found.win_probability > 0) & (found.win_probability < 1)).all()
    assert (current_strengths(found).own_variance > 0).all()
