import numpy as np
import pytest

from sabr.players.career.evidence import gather
from sabr.players.career.kalman import follow, no_skills, skill_in
from sabr.players.career.learning import SLOW_MONTHS, Dynamics, learn
from sabr.players.career.measures import MARGIN, MEASURES, RATED
from sabr.players.career.ridge import HALF_LIFE, blank_ridge, refit


def random_covariance(random, size=MEASURES):
    root = random.standard_normal((size, 3 * size))
    return root @ root.T / (3 * size)


def test_the_filter_equals_a_dense_gaussian_process_solve():
    random = np.random.default_rng(0)
    covariances = (scale * random_covariance(random) for scale in (1, 0.004, 0.002, 0.001))
    dynamics = Dynamics(*covariances, map_rounds=np.full(MEASURES, 21.0))
    month, now = np.repeat([600, 601, 607, 630], 9), 635
    player, rounds = random.integers(0, 3, len(month)), random.integers(13, 30, len(month)).astype(float)
    values = random.normal(0, 0.3, (len(month), MEASURES))
    values[random.random(values.shape) < 0.25] = np.nan

    history = [gather(m, *(x[month == m] for x in (player, values, rounds))) for m in np.unique(month)]
    skills = follow(follow(no_skills(), history[:2], dynamics), history[2:], dynamics)
    mean, covariance = skill_in(now, skills, np.arange(3), dynamics)

    def skill_kernel(first, second):
        kept = np.exp(-np.abs(np.subtract.outer(first, second)) / SLOW_MONTHS)
        return np.kron(np.ones(kept.shape), dynamics.lasting) + np.kron(kept, dynamics.slow)

    for code in range(3):
        when, seen = month[player == code], values[player == code].ravel()
        known = ~np.isnan(seen)
        joint = skill_kernel(when, when) + np.kron(np.equal.outer(when, when), dynamics.form)
        joint += np.kron(np.diag(1 / rounds[player == code]), dynamics.noise)
        cross = skill_kernel([now], when)[:RATED, known]
        weights = cross @ np.linalg.inv(joint[np.ix_(known, known)])
        prior = (dynamics.lasting + dynamics.slow)[:RATED, :RATED]
        np.testing.assert_allclose(mean[code], weights @ seen[known], atol=1e-10)
        np.testing.assert_allclose(covariance[code], prior - weights @ cross.T, atol=1e-12)


@pytest.mark.parametrize("shares", [(1.0, 0.1, 0.1), (0.2, 1.0, 0.5)])
def test_learning_recovers_planted_covariances(shares):
    random, players = np.random.default_rng(1), 3000
    noise, shape = np.eye(MEASURES), np.eye(MEASURES) * 0.004
    noise[:MARGIN, :MARGIN] = random_covariance(random, MARGIN)
    shape[:MARGIN, :MARGIN] = random_covariance(random, MARGIN) * 0.004
    swings = shape.copy()
    swings[:MARGIN, :MARGIN] = random_covariance(random, MARGIN) * 0.004
    mixing = np.eye(MEASURES)
    mixing[:MARGIN, MARGIN] = 0.5
    noise, shape, swings = (mixing @ part @ mixing.T for part in (noise, shape, swings))
    planted = [share * part for share, part in zip(shares, (shape, shape, swings), strict=True)]

    def draw(covariance, count=players):
        return random.multivariate_normal(np.zeros(MEASURES), covariance, count)

    lasting, slow, history = draw(planted[0]), draw(planted[1]), []
    player, kept = np.arange(players).repeat(6), np.exp(-4 / SLOW_MONTHS)
    for month in range(0, 60, 4):
        slow = kept * slow + np.sqrt(1 - kept**2) * draw(planted[1])
        rounds = random.integers(13, 30, len(player)).astype(float)
        luck = draw(noise, len(player)) / np.sqrt(rounds)[:, None]
        history.append(gather(month, player, (lasting + slow + draw(planted[2]))[player] + luck, rounds))

    learned = learn(history)
    np.testing.assert_allclose(learned.noise, noise, atol=0.02)
    # Noise of variance 1 / r on maps of 13 to 29 rounds averages out at their harmonic mean.
    assert learned.map_rounds == pytest.approx(1 / np.mean(1 / np.arange(13, 30)), rel=0.03)
    for part, truth in zip((learned.lasting, learned.slow, learned.form), planted, strict=True):
        assert np.linalg.norm(part - truth) < 0.15 * np.linalg.norm(shape)


def test_the_running_ridge_equals_one_weighted_least_squares_fit():
    random = np.random.default_rng(2)
    design, values = random.standard_normal((60, 4)), random.standard_normal((60, MEASURES))
    values[random.random(values.shape) < 0.2] = np.nan
    rounds, penalty = random.uniform(13, 30, 60), np.array([1.0, 10, 100, 1000])
    ridge = blank_ridge(4)
    for rows in (slice(30), slice(30, None)):
        ridge = refit(ridge, int(HALF_LIFE), design[rows], values[rows], rounds[rows], penalty)

    root_weight = np.sqrt(rounds * np.repeat([0.5, 1], 30))
    for column, coefficients in zip(values.T, ridge.coefficients, strict=True):
        known = ~np.isnan(column)
        left = np.vstack([(design * root_weight[:, None])[known], np.diag(np.sqrt(penalty))])
        right = np.r_[(column * root_weight)[known], np.zeros(4)]
        np.testing.assert_allclose(coefficients, np.linalg.lstsq(left, right)[0], atol=1e-10)
