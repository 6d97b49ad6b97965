"""Both career models together, against the known truth of simulated leagues with two tiers."""

import numpy as np
import pandas as pd
import pytest

from sabr.arrays import Z90
from sabr.pipeline.odds_tables import impact_by_code
from sabr.rated_stats import STATS
from sabr.sources.simulated import simulate
from tests.fixtures.runs import run_on

SEEDS = (11, 12, 13)


@pytest.fixture(scope="module")
def leagues():
    return [(simulation := simulate(seed), run_on(simulation.league, model="career")) for seed in SEEDS]


def players_on(simulation, run, day):
    """That season's ranked starters. Ratings and truth are both counted from their mean, Impact's by role."""
    fit, anchor, ids = run.fit(day), run.anchor, run.league.players[1]
    role, impact, impact_sd = (column[fit.player] for column in impact_by_code(run))
    rated = {
        "quality": anchor.points(fit.mean)[:, 0],
        "quality_sd": anchor.points_sd(fit.covariance)[:, 0],
        "utility": anchor.points(fit.mean)[:, 1],
        "utility_sd": anchor.points_sd(fit.covariance)[:, 1],
        "hindsight": anchor.points(fit.hindsight)[:, 0],
        "hindsight_sd": anchor.points_sd(fit.hindsight_covariance)[:, 0],
        "impact": impact,
        "impact_sd": impact_sd,
        "rated_role": role,
    }
    truth = (
        simulation.rosters.merge(simulation.skills).merge(simulation.strengths).query("season == @day.year")
    )
    table = truth.join(pd.DataFrame(rated, ids[fit.player])[run.window(day).ranked], "player_id", "inner")
    table[["true_quality", "true_utility"]] = anchor.points(table[list(STATS)].to_numpy())
    table["true_impact"] = rounds_per_log_odds(simulation) * table["edge"]
    table["true_impact"] -= table.groupby("rated_role")["true_impact"].transform("mean")
    centred = ["quality", "utility", "hindsight", "true_quality", "true_utility"]
    return table.assign(**table[centred] - table[centred].mean())


def rounds_per_log_odds(simulation):
    """What the simulation's unit of strength comes to in round margins, from its own maps."""
    league, strength = simulation.league, simulation.strengths.set_index(["season", "team_id"])["strength"]
    series = league.series.iloc[league.maps["series"]]
    sides = [
        strength[zip(series["date"].dt.year, series[side], strict=True)]
        for side in ("team_id", "opponent_id")
    ]
    margin = league.maps["team_rounds"] - league.maps["opponent_rounds"]
    return np.polyfit(sides[0].to_numpy() - sides[1].to_numpy(), margin, 1)[0]


@pytest.fixture(scope="module")
def players(leagues):
    return pd.concat(
        [players_on(*league, league[1].day) for league in leagues], keys=SEEDS, names=["seed", None]
    )


def coverage(table, rating, truth):
    return ((table[rating] - table[truth]).abs() <= Z90 * table[f"{rating}_sd"]).mean()


@pytest.mark.parametrize("rating", ["quality", "impact"])
def test_planted_levels_are_recovered(players, rating):
    levels = players.groupby(["seed", "region", "tier"])[[rating, f"true_{rating}"]].mean()
    found, planted = levels.to_numpy().T
    assert np.corrcoef(found, planted)[0, 1] > 0.9
    assert np.polyfit(planted, found, 1)[0] == pytest.approx(1, abs=0.3)


@pytest.mark.parametrize("rating", ["quality", "impact", "utility"])
def test_intervals_cover_the_truth(players, rating):
    assert 0.85 < coverage(players, rating, f"true_{rating}") < 0.95


def test_the_best_of_the_second_tier_do_not_fill_the_top(players):
    assert (players.sort_values("quality").groupby("seed").tail(20)["tier"] == 1).mean() > 0.9


def test_no_role_is_worth_more(players):
    assert (
        players.groupby(["seed", "rated_role"])["impact"].mean().abs().max() < 0.3 * players["impact"].std()
    )


def test_hindsight_is_nearer_the_truth_than_what_was_known_and_ends_on_it(leagues, players):
    early = pd.concat([players_on(*league, league[1].ends[5]) for league in leagues])
    known, later = ((early[rating] - early["true_quality"]).std() for rating in ("quality", "hindsight"))
    assert later < 0.9 * known
    assert 0.85 < coverage(early, "hindsight", "true_quality") < 0.98
    assert players["hindsight"].to_numpy() == pytest.approx(players["quality"].to_numpy())
