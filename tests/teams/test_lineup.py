"""The line-up model, against a dense solve and against simulated leagues whose truth is known."""

import pickle
from dataclasses import fields, replace

import numpy as np
import pytest

from sabr.memo import no_memo
from sabr.settings import choose_settings
from sabr.sources.simulated import simulate
from sabr.teams.career.box_scores import contrasts_of, read_box_scores
from sabr.teams.career.dials import PRIOR_LOG_MEAN, dials_of
from sabr.teams.career.evidence import gather_evidence
from sabr.teams.career.history import replay
from sabr.teams.career.odds import win_chance
from sabr.teams.career.outlook import matchup, outlook, region_strengths
from sabr.teams.career.walk import walk
from sabr.teams.models.lineup import rate
from sabr.teams.stream import NO_REGION, NOBODY, MatchStream, match_stream

SERIES_COLUMNS = ("before", "after", "sd_after", "transfer", "decay", "win_probability")


def rated(stream, memo=no_memo, idle=0.0):
    return rate(stream, stream.day[-1] + idle, choose_settings("career"), memo)


def head(stream, count):
    return MatchStream(*(getattr(stream, field.name)[:count] for field in fields(stream)))


def stream_of(team, margin, day=None, region=NO_REGION, lineup=None):
    """Best-of-ones with these round margins, which need not be whole."""
    team, margin = np.array(team), np.array(margin, dtype=float)
    count = len(team)
    return MatchStream(
        day=np.arange(count, dtype=float) if day is None else np.array(day, dtype=float),
        team=team,
        region=np.broadcast_to(region, team.shape),
        best_of=np.ones(count, dtype=int),
        maps_won=np.column_stack([margin > 0, margin <= 0]).astype(int),
        rounds_won=np.column_stack([13 + np.minimum(margin, 0), 13 - np.maximum(margin, 0)]),
        scored_maps=np.ones(count, dtype=int),
        squared_margins=margin**2,
        lineup=np.full((count, 2, 5), NOBODY) if lineup is None else np.array(lineup),
        lead=np.zeros((count, 2, 5)),
        lead_maps=np.zeros((count, 2, 5)),
    )


def random_pairs(random, teams, count):
    """Every team plays in the opening round, so codes count up in order of first appearance."""
    first = random.integers(teams, size=count)
    pairs = np.column_stack([first, (first + random.integers(1, teams, size=count)) % teams])
    pairs[: teams // 2] = np.arange(teams).reshape(-1, 2)
    return pairs


def five(team):
    return 5 * np.asarray(team)[..., None] + np.arange(5)


@pytest.fixture(scope="module")
def simulation():
    return simulate(seed=3, scale=0.5)


@pytest.fixture(scope="module")
def stream(simulation):
    return match_stream(simulation.league)


@pytest.fixture(scope="module")
def ratings(stream):
    return rated(stream)


def dense_forecasts(stream):
    """Each margin's mean given all earlier ones, and its variance, from the model's full covariance."""
    dials, (evidence, _) = dials_of(PRIOR_LOG_MEAN), gather_evidence(stream)
    apart = np.abs(stream.day[:, None] - stream.day)

    def covariance(design, spread, memory):
        gap = design[:, 0] - design[:, 1]
        return spread**2 * (gap @ gap.T) * np.exp(-apart / memory)

    def one_hot(codes):
        return np.eye(codes.max() + 1)[codes]

    noise = dials.map_noise**2 / stream.scored_maps
    factor = np.linalg.cholesky(
        covariance(one_hot(stream.team), dials.form_spread, dials.form_memory)
        + covariance(one_hot(stream.lineup).sum(axis=2), dials.player_spread, dials.player_memory)
        + covariance(one_hot(stream.region), dials.region_spread, 730)
        + covariance(evidence.traits_before, 1.5, 1500)
        + np.diag(noise)
    )
    margin = (stream.rounds_won[:, 0] - stream.rounds_won[:, 1]) / stream.scored_maps
    return margin - np.diag(factor) * np.linalg.solve(factor, margin), np.diag(factor) ** 2 - noise


def test_the_filter_is_exact_while_no_two_teams_are_linked_twice():
    team = np.array([[0, 1], [2, 3], [4, 5], [6, 7], [0, 2], [5, 7]])
    stream = stream_of(team, [8, -3, 5, 11, 2, -6], day=[0] * 6, region=team % 2, lineup=five(team))
    trace = walk(gather_evidence(stream)[0], PRIOR_LOG_MEAN).trace
    lead, variance = dense_forecasts(stream)
    np.testing.assert_allclose(trace.lead[:, 0], lead, atol=1e-9)
    np.testing.assert_allclose(trace.lead_variance[:, 0], variance)


def test_the_filter_stays_close_to_a_dense_solve_through_transfers_and_winters():
    random = np.random.default_rng(0)
    team = random_pairs(random, 20, 600)
    rosters, lineup = five(np.arange(20)), []
    for number, pair in enumerate(team):
        if number % 20 == 19:
            traders, seat = random.choice(20, 2, replace=False), random.integers(5)
            rosters[traders, seat] = rosters[traders[::-1], seat]
        lineup.append(rosters[pair])
    strength = random.normal(0, 0.8, 100)[lineup].sum(axis=2)
    margin = strength[:, 0] - strength[:, 1] + random.normal(0, 5.5, 600)
    stream = stream_of(team, margin, np.arange(600) + np.arange(600) // 200 * 150, team % 3, lineup)
    trace = walk(gather_evidence(stream)[0], PRIOR_LOG_MEAN).trace
    lead, variance = dense_forecasts(stream)
    assert np.corrcoef(trace.lead[:, 0], lead)[0, 1] > 0.99
    assert np.median(trace.lead_variance[:, 0] / variance) == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(("noise", "spread"), [(3.0, 3.0), (8.0, 1.0)])
def test_the_settings_are_learned(noise, spread):
    random = np.random.default_rng(1)
    team, strength = random_pairs(random, 200, 4200), random.normal(0, spread, 200)
    margin = strength[team[:, 0]] - strength[team[:, 1]] + random.normal(0, noise, len(team))
    stream = stream_of(team, margin, day=np.linspace(0, 50, len(team)))
    evidence, _ = gather_evidence(stream)
    dials = dials_of(replay(evidence, no_memo).log_dials)
    assert dials.map_noise[0] == pytest.approx(noise, rel=0.05)
    team_spread = np.sqrt(dials.form_spread**2 + 5 * dials.player_spread**2)
    assert (team_spread * dials.stretch_at(evidence.obscurity[-1]))[0] == pytest.approx(spread, rel=0.25)


def test_stopping_a_series_early_does_not_inflate_the_noise():
    random = np.random.default_rng(5)
    team, margins = random_pairs(random, 20, 2100), random.normal(0, 5.0, (2100, 3))
    swept = margins[:, 0] * margins[:, 1] > 0
    margins[swept, 2] = 0
    stream = replace(
        stream_of(team, margins.sum(axis=1), day=np.linspace(0, 50, len(team))),
        best_of=np.full(len(team), 3),
        maps_won=np.column_stack([(margins > 0).sum(axis=1), (margins < 0).sum(axis=1)]),
        scored_maps=3 - swept,
        squared_margins=(margins**2).sum(axis=1),
    )
    dials = dials_of(replay(gather_evidence(stream)[0], no_memo).log_dials)
    assert dials.map_noise[0] == pytest.approx(5.0, rel=0.03)


def test_gaps_are_learned_to_be_wider_in_an_open_circuit_than_in_a_league():
    random = np.random.default_rng(6)
    team, in_league = random_pairs(random, 100, 4500), np.arange(4500) % 5 == 4
    team[in_league] = 100 + random_pairs(random, 40, in_league.sum())
    strength = np.concatenate([random.normal(0, 4, 100), random.normal(0, 1, 40)])
    margin = strength[team[:, 0]] - strength[team[:, 1]] + random.normal(0, 5.5, len(team))
    lineup = np.where(in_league[:, None, None], five(team), NOBODY)
    stream = stream_of(team, margin, day=np.linspace(0, 100, len(team)), lineup=lineup)
    assert dials_of(replay(gather_evidence(stream)[0], no_memo).log_dials).stretch[0] > 1.5


def test_ratings_follow_true_strength_and_odds_are_calibrated(simulation, stream, ratings):
    truth = simulation.strengths.query("season == season.max()")
    codes = simulation.league.teams[1].get_indexer(truth["team_id"])
    assert np.corrcoef(ratings.current[codes], truth["strength"])[0, 1] > 0.75
    favourite = np.maximum(ratings.win_probability, 1 - ratings.win_probability)
    won = (ratings.win_probability > 0.5) == (stream.outcome == 1)
    assert won.mean() == pytest.approx(favourite.mean(), abs=0.04)


def test_maps_won_alone_give_useful_forecasts(stream):
    bare = replace(
        stream,
        scored_maps=0 * stream.scored_maps,
        rounds_won=0 * stream.rounds_won,
        lineup=np.full_like(stream.lineup, NOBODY),
        lead=0 * stream.lead,
        lead_maps=0 * stream.lead_maps,
    )
    assert np.mean((rated(bare).win_probability - stream.outcome) ** 2) < 0.24


@pytest.mark.parametrize("count", [1, 20, 128, 129, 300, 513])
def test_later_matches_change_no_earlier_row(stream, ratings, count):
    earlier = rated(head(stream, count))
    for column in SERIES_COLUMNS:
        np.testing.assert_array_equal(getattr(earlier, column), getattr(ratings, column)[:count])


def test_a_forecast_ignores_its_own_result_and_box_scores(stream):
    played = head(stream, 257)
    last = np.arange(257) == 256
    upset = replace(
        played,
        maps_won=np.where(last[:, None], played.maps_won[:, ::-1], played.maps_won),
        rounds_won=np.where(last[:, None], played.rounds_won[:, ::-1], played.rounds_won),
        lead=played.lead + last[:, None, None],
    )
    for column in ("before", "transfer", "decay", "win_probability"):
        np.testing.assert_array_equal(getattr(rated(upset), column), getattr(rated(played), column))


def test_swapping_team_and_opponent_changes_nothing(stream, ratings):
    sided = ("team", "region", "maps_won", "rounds_won", "lineup", "lead", "lead_maps")
    swapped = rated(replace(stream, **{name: getattr(stream, name)[:, ::-1] for name in sided}))
    np.testing.assert_allclose(swapped.win_probability, 1 - ratings.win_probability, atol=1e-9)
    np.testing.assert_allclose(swapped.after[:, ::-1], ratings.after, atol=1e-6)


def test_one_more_match_reuses_every_remembered_step(stream):
    remembered = {}

    def memo(function, *arguments):
        key = pickle.dumps((function.__name__, arguments[0].day.tolist(), arguments[-1].tolist()))
        if key not in remembered:
            remembered[key] = function(*arguments)
        return remembered[key]

    rated(head(stream, 600), memo)
    steps = len(remembered)
    warm, cold = rated(head(stream, 601), memo), rated(head(stream, 601))
    assert len(remembered) == steps
    for field in fields(warm):
        np.testing.assert_array_equal(getattr(warm, field.name), getattr(cold, field.name))


def test_one_match_is_enough():
    stream = stream_of([[0, 1]], [6])
    ratings = rated(stream)
    assert ratings.win_probability[0] == 0.5
    assert ratings.current[0] > 1500 > ratings.current[1]
    assert len(region_strengths(outlook(stream, 1.0, no_memo)).region) == 0


def test_a_series_without_a_result_is_no_evidence_and_a_draw_is():
    stream = replace(stream_of([[0, 1]] * 2, [9, 0]), scored_maps=np.array([1, 0]))
    unknown = rated(replace(stream, maps_won=np.array([[1, 0], [0, 0]])))
    drawn = rated(replace(stream, maps_won=np.array([[1, 0], [1, 1]])))
    np.testing.assert_allclose(unknown.after[1], unknown.before[1])
    assert drawn.after[1, 0] < drawn.before[1, 0]


def test_a_transfer_moves_the_rating_at_once_and_the_ledger_adds_up():
    team = np.array([[0, 1]] * 11)
    lineup = five(team)
    lineup[-1, :, 0] = lineup[-1, ::-1, 0]
    ratings = rated(stream_of(team, [9] * 11, day=[*range(10), 200], lineup=lineup), idle=100)
    assert not ratings.transfer[:-1].any()
    assert ratings.transfer[-1, 0] < -20 < 20 < ratings.transfer[-1, 1]
    assert ratings.decay[-1, 0] < 0 < ratings.decay[-1, 1]
    # Nobody else plays, so nothing is left for others' results.
    moved = ratings.before[1:] - ratings.after[:-1]
    np.testing.assert_allclose(moved, (ratings.transfer + ratings.decay)[1:], atol=1e-9)
    np.testing.assert_allclose(ratings.current, ratings.after[-1] + ratings.decay_current)


def test_a_team_keeps_its_rating_when_line_ups_appear_or_go_missing():
    team = np.array([[0, 1]] * 9)
    lineup = five(team)
    lineup[:3] = lineup[6:] = NOBODY
    patchy, complete = (rated(stream_of(team, [7] * 9, lineup=known)) for known in (lineup, five(team)))
    np.testing.assert_allclose(patchy.before, complete.before)
    assert not patchy.transfer.any()


def test_a_player_who_has_left_is_not_assumed_to_start():
    team = np.array([[0, 1], [1, 2], [0, 1]])
    lineup = five(team)
    lineup[1, 0, 0], lineup[2] = 0, NOBODY
    latest = outlook(stream_of(team, [2, 2, 2], lineup=lineup), 3.0, no_memo).lineup
    assert latest[:2].tolist() == [[1, 2, 3, 4, NOBODY], [0, 6, 7, 8, 9]]


def test_box_scores_tell_who_carries_a_team():
    random = np.random.default_rng(2)
    skill, team = random.normal(size=100), random_pairs(random, 20, 600)
    lineup = five(team)
    lineup[300:] = random.permutation(100).reshape(20, 5)[team[300:]]
    strength = skill[lineup].sum(axis=2)
    blind = stream_of(team, strength[:, 0] - strength[:, 1] + random.normal(0, 5.5, 600), lineup=lineup)
    lead = skill[lineup] - strength[..., None] / 5 + random.normal(size=lineup.shape)
    sighted = replace(blind, lead=lead, lead_maps=np.ones_like(lead))

    def accuracy(stream):
        return np.corrcoef(rated(stream).before[400:].ravel(), strength[400:].ravel())[0, 1]

    assert accuracy(sighted) > accuracy(blind) + 0.05


@pytest.mark.parametrize("maps", [[3, 3, 3, 3, 3], [0, 2, 3, 1, 3], [0, 0, 2, 0, 0]])
def test_box_scores_are_read_as_by_a_dense_solve_with_a_free_squad_level(maps):
    random, dials, maps = np.random.default_rng(7), dials_of(PRIOR_LOG_MEAN), np.array(maps, dtype=float)
    root, mean, lead = random.normal(size=(11, 11)), random.normal(size=11), random.normal(size=5)
    prior, rounds_per_lead = root @ root.T, dials.seen_spread[0] / 0.4
    design = np.column_stack([np.eye(11)[6:] / rounds_per_lead, np.ones(5)])
    weighted = design.T * maps / 0.9**2
    information = np.pad(np.linalg.inv(prior), (0, 1))
    expected = np.linalg.inv(information + weighted @ design)
    expected_mean = expected @ (information @ np.append(mean, 0) + weighted @ lead)

    loadings, covariance = mean.reshape(1, 1, 11, 1, 1), prior.reshape(1, 1, 11, 11, 1)
    read_box_scores(
        loadings, covariance, contrasts_of(lead[None, None], maps[None, None], dials), np.array([0])
    )
    np.testing.assert_allclose(loadings.squeeze(), expected_mean[:11], atol=1e-8)
    np.testing.assert_allclose(covariance.squeeze(), expected[:11, :11], atol=1e-8)


def test_leads_are_measured_against_team_mates(stream):
    full = (stream.lead_maps == stream.scored_maps[:, None, None]).all(axis=2)
    assert full.mean() > 0.8
    np.testing.assert_allclose(stream.lead.sum(axis=2)[full], 0, atol=1e-9)


@pytest.mark.parametrize("lead", [-3.0, 0.5, 2.0])
def test_series_odds_match_playing_out_the_maps(lead):
    random = np.random.default_rng(4)
    map_chance = 1 / (1 + np.exp(-random.normal(lead, 1.5, 100_000) / 3.5))
    best_of = np.array([1, 2, 3, 5])
    played = [(np.sign(random.binomial(maps, map_chance) - maps / 2).mean() + 1) / 2 for maps in best_of]
    np.testing.assert_allclose(win_chance(lead, 1.5**2, best_of, 3.5), played, atol=0.015)


def test_the_outlook_gives_the_next_series_its_forecast(stream, ratings):
    view = outlook(head(stream, 700), stream.day[700], no_memo)
    odds = matchup(view, tuple(stream.team[700]), stream.lineup[700])
    assert getattr(odds, f"best_of_{stream.best_of[700]}") == pytest.approx(ratings.win_probability[700])
    np.testing.assert_allclose(odds.ratings, ratings.before[700])
    assert abs(odds.best_of_1 - 0.5) < abs(odds.best_of_3 - 0.5) < abs(odds.best_of_5 - 0.5)


def test_any_player_can_be_swapped_in(stream, ratings):
    view = outlook(stream, stream.day[-1], no_memo)
    best, worst = int(ratings.current.argmax()), int(ratings.current.argmin())
    usual = view.lineup[[best, worst]]
    assert matchup(view, (worst, best), usual).best_of_3 > matchup(view, (worst, best), usual[::-1]).best_of_3
    for stranger in (10**6, NOBODY):
        usual[0, 0] = stranger
        assert 0.5 < matchup(view, (best, worst), usual).best_of_3 < 1


def test_region_intervals_cover_the_truth():
    errors = []
    for seed in range(40):
        random = np.random.default_rng(seed)
        team = random_pairs(random, 24, 400)
        team = team[(team[:, 0] // 8 == team[:, 1] // 8) | (random.random(400) < 0.1)][:128]
        strength = random.normal(0, 0.8, 3).repeat(8) + random.normal(0, 1.7, 24)
        margin = strength[team[:, 0]] - strength[team[:, 1]] + random.normal(0, 5.5, len(team))
        stream = stream_of(team, margin, day=np.zeros(len(team)), region=team // 8)
        regions = region_strengths(outlook(stream, 0.0, no_memo))
        truth = 75 * strength.reshape(3, 8).mean(axis=1)
        errors.append((regions.rating - regions.rating.mean() - truth + truth.mean()) / regions.sd)
    assert np.std(errors) == pytest.approx(1, abs=0.2)
