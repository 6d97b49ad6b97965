from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from sabr.matches import pmr
from sabr.matches.series import rate_series, within_series_correlation
from sabr.matches.team_maps import fit_margins, map_specialisation, quadrants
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
    case = overall, (v11 - overall) * MATCH_SD / 15, SIGNAL * (1 - weight) / weight
    shrunk = pmr.to_ratings(*case, weight, MATCH_SD)
    assert (shrunk.pmr_raw, shrunk.pmr_sd) == pytest.approx((v12, v12_se), abs=0.6)
    assert pmr.to_ratings(*case, 1, MATCH_SD).pmr_sd == pytest.approx(v11_se, abs=0.6)
    assert np.clip(pmr.to_ratings(*case, 1, PLAYER_SD).pmr_raw, 0, 100) == pytest.approx(v1, abs=5.5)


def test_lambda_recovers_each_groups_planted_signal():
    random, group = np.random.default_rng(0), np.arange(100_000) % 2
    residual = random.normal(0, np.sqrt(np.where(group, 90, 45) + 30))
    assert pmr.shrinkage(residual, np.full(len(group), 30.0), group)[:2] == pytest.approx(
        [0.6, 0.75], abs=0.01
    )


def test_a_series_interval_counts_the_planted_correlation():
    random, entry = np.random.default_rng(0), np.arange(60_000) // 3
    residual = np.sqrt(0.3) * random.normal(size=20_000)[entry] + np.sqrt(0.7) * random.normal(
        size=len(entry)
    )
    assert within_series_correlation(entry, residual) == pytest.approx(0.3, abs=0.02)
    maps = pd.DataFrame({"series": entry, "residual": residual, "pmr_raw": residual})
    rated = rate_series(maps.assign(player=0, pmr_sd=1.0, overall=0.0, performance=50.0))
    assert rated["pmr_sd"].to_numpy() == pytest.approx(rated["pmr_raw"].std(), rel=0.02)


def test_the_mvp_is_the_best_performer_who_played_most_of_the_series():
    maps = pd.DataFrame(
        {
            "player": [0, 0, 0, 1, 1, 1, 2],
            "performance": [50] * 3 + [70] * 3 + [99],
            "pmr_raw": [90] * 3 + [40] * 4,
        }
    )
    assert rate_series(maps.assign(series=0, residual=0.0, pmr_sd=7.0, overall=50.0))["mvp"].tolist() == [
        False,
        True,
        False,
    ]


def test_a_feature_stays_only_if_it_helps_on_held_out_maps():
    random = np.random.default_rng(0)
    gap, pick, fad = random.normal(size=(3, 2000))
    margin = 2 * gap + pick + np.where(np.arange(2000) < 1400, fad, -fad) + random.normal(size=2000)
    features = fit_margins(margin, {"gap": gap, "fad": fad, "pick": pick}).features
    assert features["kept"].tolist() == [True, False, True]
    assert features["slope"][[0, 2]].tolist() == pytest.approx([2, 1], abs=0.1)


def test_map_specialisation_reads_only_earlier_maps():
    team, arena = np.tile([0, 1], (40, 1)), np.arange(40) % 2
    margin = np.where(arena, -6.0, 6.0)
    record = map_specialisation(team, arena, margin)
    assert record[0] == 0
    assert record[-2] > 0 > record[-1]
    assert map_specialisation(team, arena, np.append(margin[:-1], 13))[-1] == pytest.approx(record[-1])


def test_a_strategic_win_is_a_win_and_a_heroic_loss_a_loss():
    result, players = np.array([60, 60, 60, 40, 40, 40, 60.0]), np.array([60, 40, 40, 60, 60, 40, np.nan])
    assert quadrants(result, players, np.array([2, 2, -2, -2, 2, -2, 2])).tolist() == [
        *("Strong on both", "Strategic win", "Mixed", "Heroic loss", "Mixed", "Weak on both", ""),
    ]


def test_result_ratings_are_zero_sum_and_a_missing_stat_gives_no_pmr(small_league):
    league = small_league.league
    rows = league.player_maps.assign(kast=league.player_maps["kast"].mask(league.player_maps.index % 7 == 0))
    run = run_on(replace(league, player_maps=rows))
    assert match_tables.team_maps(run).groupby(["match_id", "map_number"])[
        "result_rating"
    ].sum().to_numpy() == pytest.approx(100)
    rated = match_tables.player_maps(run)[["overall", "pmr", "pmr_raw", "pmr_sd", "shrinkage", "performance"]]
    assert rated.isna().eq(rows["kast"].isna(), axis=0).all(axis=None)
