from dataclasses import fields, replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import logit

from sabr.arrays import Z90, to_days
from sabr.game import ROLES, STATS
from sabr.memo import no_memo
from sabr.players.fit import CONTEXTS, Period
from sabr.players.models import career
from sabr.players.observations import observe
from sabr.settings import Settings
from sabr.sources.simulated import simulate

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

ADR, KAST, KPR = 0, 1, 2
FREE = Settings(own_team_control=False)


@pytest.fixture(scope="module")
def simulation():
    return simulate(seed=3)


@pytest.fixture(scope="module")
def rows(simulation):
    return observe(simulation.league, np.zeros((len(simulation.league.series), 2)))


def date_of(day):
    return pd.Timestamp(0) + pd.Timedelta(days=np.floor(day))


def fit_on(rows, day, settings=FREE, memo=no_memo):
    stop, month_start = np.floor(day) + 1, to_days(date_of(day).replace(day=1))
    return career.fit(rows.between(0, stop), Period(stop - 365, month_start, stop), settings, memo)


def take(rows, index):
    return replace(rows, **{field.name: getattr(rows, field.name)[index].copy() for field in fields(rows)})


def sd(fit):
    return np.sqrt(np.diagonal(fit.covariance, axis1=1, axis2=2))


@pytest.fixture(scope="module")
def final(rows):
    return fit_on(rows, rows.day[-1])


@pytest.fixture(scope="module")
def truth(simulation, final):
    """True effects in the last season, counted from the rated players' mean."""
    last = simulation.skills.query("season == season.max()").set_index("player_id")
    effects = last.loc[simulation.league.players[1][final.player], list(STATS)].to_numpy()
    return effects - effects.mean(axis=0)


def test_every_stat_is_closer_to_true_skill_than_the_plain_average(final, truth):
    for stat in range(len(STATS)):
        rated, plain = (np.corrcoef(x[:, stat], truth[:, stat])[0, 1] for x in (final.mean, final.raw))
        assert rated > max(plain, 0.55)


def test_intervals_cover_true_skill(final, truth):
    inside = np.abs(final.mean - final.mean.mean(axis=0) - truth) <= Z90 * sd(final)
    assert 0.85 < inside.mean() < 0.95
    assert inside.mean(axis=0).min() > 0.8


def test_next_map_ranges_cover_nine_outcomes_in_ten(rows):
    inside = []
    for day in rows.day[len(rows) // 3 :: len(rows) // 8]:
        fit, later = fit_on(rows, day), rows.between(np.floor(day) + 1, day + 30)
        rated = np.isin(later.player, fit.player)
        low, _, high = fit.projection[np.searchsorted(fit.player, later.player[rated])].swapaxes(0, 1)
        inside.append((low <= later.stats[rated]) & (later.stats[rated] <= high))
    assert np.vstack(inside).mean(axis=0) == pytest.approx(0.9, abs=0.03)


def test_a_planted_edge_comes_back_on_the_link_scale(rows, final):
    star = np.bincount(rows.player).argmax()
    better = take(rows, slice(None))
    better.stats[rows.player == star, ADR] *= np.exp(0.1)
    better.stats[rows.player == star, KPR] *= np.exp(0.1)
    better.stats[rows.player == star, KAST] += 0.02
    fit, place = fit_on(better, rows.day[-1]), np.searchsorted(final.player, star)
    kast = rows.stats[rows.player == star, KAST].mean()
    planted = [0.1, logit(kast + 0.02) - logit(kast), 0.1]
    assert (fit.raw - final.raw)[place, :3] == pytest.approx(planted, rel=0.2)
    assert (fit.mean - final.mean)[place, :3] == pytest.approx(planted, rel=0.3)


@pytest.mark.parametrize(("strength", "part"), [("opponent_strength", 0), ("team_strength", 1)])
def test_a_planted_strength_effect_goes_to_the_context(rows, final, strength, part):
    by_team = np.random.default_rng(0).normal(0, 0.5, rows.team.max() + 1)
    planted = replace(take(rows, slice(None)), **{strength: by_team[rows.team]})
    planted.stats[:, ADR] *= np.exp(0.2 * by_team[rows.team])
    fit = fit_on(planted, rows.day[-1], Settings(own_team_control=True))
    expected = 0.2 * pd.Series(by_team[rows.team]).groupby(rows.player).mean()[fit.player]
    assert np.polyfit(expected, fit.context[:, part, ADR], 1)[0] == pytest.approx(1, abs=0.15)
    assert np.std(fit.mean[:, ADR] - final.mean[:, ADR]) < 0.2 * expected.std()
    assert not fit_on(planted, rows.day[-1]).context[:, 1].any()


def test_a_cost_of_playing_beside_a_duelist_goes_to_the_context(rows, final):
    duelist = pd.Series(rows.role == ROLES.index("duelist"))
    beside = (duelist.groupby([rows.game, rows.team]).transform("sum") - duelist).to_numpy()
    planted = take(rows, slice(None))
    planted.stats[:, ADR] *= np.exp(-0.1 * beside)
    fit = fit_on(planted, rows.day[-1])
    expected = -0.1 * pd.Series(beside).groupby(rows.player).mean()[fit.player]
    added = (fit.context - final.context)[:, CONTEXTS.index("agent"), ADR]
    assert np.polyfit(expected, added, 1)[0] == pytest.approx(1, abs=0.15)
    assert np.std(fit.mean[:, ADR] - final.mean[:, ADR]) < 0.2 * expected.std()


def test_uncertainty_grows_through_an_idle_spell(rows, final):
    later = fit_on(rows, rows.day[-1] + 120)
    assert (sd(later) > sd(final)[np.searchsorted(final.player, later.player)]).all()
    assert later.residual.shape == (0, 5)


def test_residuals_are_centred_and_noisier_on_short_maps(rows):
    day = rows.day[len(rows) * 5 // 6]
    month_end = to_days(date_of(day) + pd.offsets.MonthEnd(0))
    fit = fit_on(rows, month_end)
    rounds = rows.between(0, month_end + 1).rounds[-len(fit.residual) :]
    assert np.abs(fit.residual.mean(axis=0)).max() < 0.05
    assert np.ptp(fit.sampling_variance * rounds[:, None], axis=0) == pytest.approx(0, abs=1e-9)
    # The simulation's luck in ADR has an sd of 0.26 over 21 rounds, and correlates 0.9 with that in KPR.
    assert np.sqrt(fit.sampling_variance[0, ADR] * rounds[0] / 21) == pytest.approx(0.26, rel=0.1)
    assert fit.correlation[ADR, KPR] == pytest.approx(0.9, abs=0.03)


def test_a_player_without_adr_is_rated_in_it_through_his_kills(rows, final):
    hidden = take(rows, slice(None))
    hidden.stats[rows.player % 4 == 0, ADR] = np.nan
    fit, affected = fit_on(hidden, rows.day[-1]), final.player % 4 == 0
    assert np.corrcoef(fit.mean[affected, ADR], final.mean[affected, ADR])[0, 1] > 0.9
    assert (sd(fit)[affected, ADR] > sd(final)[affected, ADR]).mean() > 0.95


def test_dates_share_their_learning_and_get_the_same_results(rows):
    remembered = {}

    def memo(function, past, own_team_control):
        if len(past) not in remembered:
            remembered[len(past)] = function(past, own_team_control)
        return remembered[len(past)]

    year = date_of(rows.day[-1]).year
    for month in (3, 5, 4):
        day = to_days(pd.Timestamp(year, month, 20))
        recalled, fresh = fit_on(rows, day, memo=memo), fit_on(rows, day)
        for field in fields(fresh):
            np.testing.assert_array_equal(getattr(recalled, field.name), getattr(fresh, field.name))
    assert len(remembered) == 1


def changed(rows, value, stats=(), extras=(), where=slice(None)):
    rows = take(rows, slice(3000))
    for column in stats:
        rows.stats[where, column] = value
    for column in extras:
        rows.extras[where, column] = value
    return rows


def without_rounds(rows, where):
    rows = changed(rows, np.nan, range(5), range(3), where)
    rows.rounds[where] = np.nan
    return rows


def with_random_gaps(rows):
    rows = take(rows, slice(3000))
    for values in (rows.stats, rows.extras):
        values[np.random.default_rng(0).random(values.shape) < 0.4] = np.nan
    return rows


ODD_INPUTS = {
    "one row": lambda rows: take(rows, slice(1)),
    "one map": lambda rows: take(rows, slice(10)),
    "one side": lambda rows: take(rows, rows.team == 0),
    "nine-player maps": lambda rows: take(rows, np.arange(len(rows)) % 10 > 0),
    "no KAST": lambda rows: changed(rows, np.nan, stats=[KAST]),
    "no extras": lambda rows: changed(rows, np.nan, extras=range(3)),
    "only kills": lambda rows: changed(rows, np.nan, stats=[0, 1, 3, 4], extras=range(3)),
    "all zero": lambda rows: changed(rows, 0, range(5), range(3)),
    "perfect KAST": lambda rows: changed(rows, 1, stats=[KAST]),
    "some maps without rounds": lambda rows: without_rounds(rows, slice(2900, None)),
    "no rounds at all": lambda rows: without_rounds(rows, slice(None)),
    "random gaps": with_random_gaps,
}


@pytest.mark.parametrize("name", ODD_INPUTS)
def test_odd_input_gives_a_usable_fit(rows, name):
    odd = ODD_INPUTS[name](rows)
    fit = fit_on(odd, odd.day[-1])
    assert len(fit.player)
    for values in (fit.mean, fit.raw, fit.context, fit.projection, fit.correlation):
        assert np.isfinite(values).all()
    assert np.linalg.eigvalsh(fit.covariance).min() > 0
    assert (np.diff(fit.projection, axis=1) >= 0).all()
    assert fit.projection.min() >= 0
    assert fit.projection[..., KAST].max() <= 1
    known = ~np.isnan(odd.stats[-len(fit.residual) :])
    np.testing.assert_array_equal(np.isfinite(fit.residual), known)
    assert (fit.sampling_variance[known] > 0).all()
