from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from sabr.matches import pmr
from sabr.matches.series import rate_series, within_series_correlation
from sabr.pipeline import match_tables
from tests.fixtures.runs import run_on

MATCH_SD, PLAYER_SD, SIGNAL = 8.598, 1.58, 44.0


@pytest.mark.parametrize(
    ("overall", "v1", "v11", "v11_se", "v12", "v12_se", "weight"),
    [
        (30, 100, 64, 10, 49, 8, 0.56),
        (22, 98, 36, 10, 30, 7, 0.59),
        (100, 18, 84, 9, 90, 7, 0.60),
        (60, 0, 35, 10, 46, 8, 0.56),
        (46, 46, 46, 9, 46, 7, 0.62),
    ],
)
def test_the_five_cases_of_appendix_c(overall, v1, v11, v11_se, v12, v12_se, weight):
    """The residual is read off the v1.1 column, whose rounding v1 magnifies 5.44 times."""
    case = overall, pmr.Composite((v11 - overall) * MATCH_SD / 15, SIGNAL * (1 - weight) / weight, 0)
    shrunk = pmr.to_ratings(*case, weight, MATCH_SD)
    assert (shrunk.pmr_raw, shrunk.pmr_sd) == pytest.approx((v12, v12_se), abs=0.6)
    assert pmr.to_ratings(*case, 1, MATCH_SD).pmr_sd == pytest.approx(v11_se, abs=0.6)
    assert np.clip(pmr.to_ratings(*case, 1, PLAYER_SD).pmr_raw, 0, 100) == pytest.approx(v1, abs=5.5)


def test_lambda_recovers_each_groups_planted_signal():
    random, group = np.random.default_rng(0), np.arange(100_000) % 2
    residual = random.normal(0, np.sqrt(np.where(group, 90, 45) + 30))
    rows = pmr.Composite(residual, np.full(len(group), 30.0), np.zeros(len(group)))
    assert pmr.shrinkage(rows, group)[:2] == pytest.approx([0.6, 0.75], abs=0.01)


def test_a_series_interval_counts_the_planted_correlation():
    random, entry = np.random.default_rng(0), np.arange(60_000) // 3
    residual = np.sqrt(0.3) * random.normal(size=20_000)[entry] + np.sqrt(0.7) * random.normal(
        size=len(entry)
    )
    assert within_series_correlation(entry, residual) == pytest.approx(0.3, abs=0.02)
    maps = pd.DataFrame({"series": entry, "residual": residual, "pmr_raw": residual})
    rated = rate_series(
        maps.assign(player=0, team_map=0, pmr_sd=1.0, overall=0.0, performance=50.0), np.full(20_000, 3)
    )
    assert rated["pmr_sd"].to_numpy() == pytest.approx(rated["pmr_raw"].std(), rel=0.02)


def mvps(rows, maps_played):
    maps = pd.DataFrame(rows, columns=["team_map", "player", "performance", "pmr_raw"])
    rated = rate_series(
        maps.assign(series=0, residual=0.0, pmr_sd=7.0, overall=50.0), np.array([maps_played])
    )
    return maps["player"][rated.query("mvp")["row"]].tolist()


def test_the_mvp_is_the_best_performer_who_played_most_of_a_fully_rated_series():
    star, best, substitute = (0, 50, 90), (1, 70, 40), (2, 99, 40)
    rows = [(0, *star), (1, *best), (2, *star), (3, *best), (4, *star), (5, *best), (5, *substitute)]
    assert mvps(rows, 3) == [1]
    assert mvps(rows[:2], 3) == mvps(rows[:4], 3) == []
    assert mvps(rows[:6:2], 3) == []  # Only one team has stats.


def test_a_missing_stat_is_filled_from_the_others_and_its_doubt_is_the_true_error():
    random = np.random.default_rng(0)
    covariance = [[1, 0.9, 0.3], [0.9, 1, 0.2], [0.3, 0.2, 1]]
    whole, weights = random.multivariate_normal(np.zeros(3), covariance, 90_000), np.array([2.0, 1, 1])
    seen = whole.copy()
    seen[1::3, 0] = seen[2::3, 1:] = seen[0] = np.nan
    rows = pmr.compose(seen, np.ones_like(seen), weights)
    assert np.isnan(rows.residual[0])
    assert rows.residual[3::3] == pytest.approx(whole[3::3] @ weights)
    for part in (slice(1, None, 3), slice(2, None, 3)):
        error = whole[part] @ weights - rows.residual[part]
        assert rows.unknown[part] == pytest.approx(error.var(), rel=0.04)
        assert abs(np.corrcoef(error, rows.residual[part])[0, 1]) < 0.02


@pytest.mark.parametrize("model", ["window", "career"])
def test_every_map_gets_a_pmr_from_the_stats_that_it_has(small_league, model):
    league = small_league.league
    thin = (league.player_maps["game"] % 7 == 0).to_numpy()
    rows = league.player_maps.copy()
    rows.loc[thin, ["kast", "adr"]] = np.nan
    whole = match_tables.player_maps(run_on(league, model=model))
    rated = match_tables.player_maps(run_on(replace(league, player_maps=rows), model=model))
    assert rated[["overall", "pmr", "pmr_raw", "pmr_sd", "shrinkage", "performance"]].notna().all(axis=None)
    wider = rated["pmr_sd"] / whole["pmr_sd"]
    assert wider[thin].min() > wider[~thin].mean()
    assert rated["performance"][thin].corr(whole["performance"][thin]) > 0.85
