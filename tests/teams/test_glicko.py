import numpy as np
import pandas as pd
import pytest

import sabr
from sabr.pipeline.models import model_names
from sabr.teams.glicko import formulas
from sabr.teams.glicko.formulas import Standing
from sabr.teams.models import glicko2
from sabr.teams.odds import current_strengths
from sabr.teams.regions import active_teams
from tests.fixtures import matches
from tests.fixtures.runs import run_on

GLICKMAN = Standing(1500, 200), [(Standing(1400, 30), 1), (Standing(1550, 100), 0), (Standing(1700, 300), 0)]


def test_glickmans_glicko_1_example():
    rating, deviation, _ = formulas.update(*GLICKMAN)
    assert (round(rating), round(deviation, 1)) == (1464, 151.4)


def test_glickmans_glicko_2_example():
    rating, deviation, volatility = glicko2.update(*GLICKMAN)
    assert (rating, deviation) == pytest.approx((1464.06, 151.52), abs=0.011)
    assert volatility == pytest.approx(0.05999, abs=1e-5)


def test_deviation_grows_35_points_a_root_month(tmp_path):
    matches.load(tmp_path / "a.csv", matches.series(date="2025-01-01 00:00"))
    soon, later = (
        sabr.export("teams", "window", as_of=day)["rating_sd"][0] for day in ("2025-01-01", "2026-01-01")
    )
    assert later**2 - soon**2 == pytest.approx(12 * 35**2, rel=0.01)


def test_a_new_roster_widens_the_deviation_and_one_substitute_does_not(tmp_path, monkeypatch):
    def deviation(newcomers):
        monkeypatch.setenv("SABR_HOME", str(tmp_path / str(newcomers)))
        second = matches.player_maps(2, date="2025-03-15")
        second.loc[second["player_id"] < 10 + newcomers, "player_id"] += 100
        matches.load(tmp_path / "a.csv", matches.player_maps(1), second)
        return sabr.export("teams", "window").set_index("team")["rating_sd"]["Owls"]

    assert deviation(0) == deviation(1) < deviation(2) < deviation(5)


@pytest.mark.parametrize("day", ["2024-05-20", "2024-12-31", "2025-01-15", "2025-09-30"])
def test_shrinkage_is_equation_1_over_the_active_pool(small_league, day):
    run = run_on(small_league.league, day)
    ratings, region = (
        run.team_ratings,
        pd.Series(run.stream.region.ravel()).groupby(run.stream.team.ravel()).last(),
    )
    mean = pd.Series(ratings.raw_current)[active_teams(run.stream)].groupby(region).mean()[region].to_numpy()
    assert ratings.current == pytest.approx(mean + 0.72 * (ratings.raw_current - mean))


def test_the_pool_widens_in_a_region_where_few_have_played_lately(tmp_path):
    autumn = [matches.series(n, f"A{n}", f"B{n}", date="2024-09-01", event_region="EMEA") for n in range(3)]
    matches.load(
        tmp_path / "a.csv", *autumn, matches.series(9, "A0", "B0", date="2025-01-10", event_region="EMEA")
    )
    assert len(sabr.export("teams", "window")) == 6
    matches.load(tmp_path / "b.csv", matches.series(10, "A1", "B1", date="2025-01-11", event_region="EMEA"))
    assert set(sabr.export("teams", "window")["team"]) == {"A0", "B0", "A1", "B1"}


def test_internationals_give_no_region_and_such_teams_are_not_shrunk(tmp_path):
    matches.load(tmp_path / "a.csv", matches.series(event_region="International"))
    teams = sabr.export("teams", "window")
    assert list(teams["region"]) == ["", ""]
    assert list(teams["rating"]) == list(teams["rating_raw"])


def test_a_series_with_no_score_goes_to_the_side_with_more_kills(tmp_path):
    rows = matches.player_maps().drop(columns=["team_rounds", "opponent_rounds"])
    kites = rows["team"] == "Kites"
    matches.load(tmp_path / "a.csv", rows.assign(kills=12 + 4 * kites, deaths=16 - 4 * kites))
    teams = sabr.export("teams", "window")
    assert teams["team"].tolist() == ["Kites", "Owls"]
    assert teams["rating"].tolist() == pytest.approx([1662, 1338], abs=1)


def test_monthly_periods_hold_a_rating_for_the_month(small_league):
    run = run_on(small_league.league, team_layer="glicko1_monthly", beta=1)
    month = run.league.series["date"].dt.to_period("M").repeat(2).to_numpy()
    held = (
        pd.Series(run.team_ratings.before.ravel().round(9))
        .groupby([run.stream.team.ravel(), month])
        .nunique()
    )
    assert (held == 1).all()


def test_in_a_monthly_ledger_each_series_has_its_own_result(tmp_path):
    results = [("Kites", (0, 2)), ("Herons", (0, 2)), ("Wrens", (2, 0))]
    played = [matches.series(n, "Owls", *result, f"2026-03-0{n + 1}") for n, result in enumerate(results)]
    matches.load(tmp_path / "a.csv", *played)
    owls = sabr.export("team-history", "window", team_layer="glicko1_monthly").query("team == 'Owls'")
    games = [(Standing(), score) for score in (0, 0, 1)]
    running = [1500, *(formulas.update(Standing(), games[:count]).rating for count in (1, 2, 3))]
    assert owls["result"].tolist() == pytest.approx(np.diff(running))
    assert owls["result"].iloc[-1] == pytest.approx(147, abs=1)
    assert owls["others"].tolist() == pytest.approx([0, 0, 0])


@pytest.mark.parametrize("layer", ["glicko1", "glicko1_monthly", "glicko2"])
def test_every_glicko_layer_gives_glickmans_odds(small_league, layer):
    ratings = run_on(small_league.league, team_layer=layer).team_ratings
    teams, (first, second), sds = current_strengths(ratings), ratings.current[:2], ratings.sd_current[:2]
    g = (1 + 3 * (np.log(10) / 400) ** 2 * (sds @ sds) / np.pi**2) ** -0.5
    assert teams[0].chance_against(teams[1]) == pytest.approx(1 / (1 + 10 ** (-g * (first - second) / 400)))


@pytest.mark.parametrize("layer", model_names("teams"))
@pytest.mark.parametrize("beta", [0.72, "fitted"])
def test_every_layer_ignores_later_matches_and_beats_a_coin(small_league, layer, beta):
    whole, cut = (
        run_on(small_league.league, day, team_layer=layer, beta=beta) for day in (None, "2025-04-20")
    )
    known = len(cut.league.series)
    assert np.array_equal(whole.team_ratings.before[:known], cut.team_ratings.before)
    assert np.array_equal(whole.team_ratings.win_probability[:known], cut.team_ratings.win_probability)
    assert np.mean((whole.team_ratings.win_probability - whole.stream.outcome)[100:] ** 2) < 0.25
