import numpy as np
import pandas as pd
import pytest

import sabr
from sabr.pipeline.dataset import current_dataset
from sabr.sources.simulated import simulate


@pytest.fixture(scope="module")
def simulation():
    return simulate(seed=2)


@pytest.fixture(scope="module")
def league(simulation):
    return simulation.league


def test_a_seed_gives_one_league():
    one, same, other = (simulate(seed, 0.3, 1).rows for seed in (1, 1, 2))
    pd.testing.assert_frame_equal(one, same)
    assert not one["kills"].equals(other["kills"])
    assert one["simulated"].all()
    assert one["event"].str.startswith("Sim ").all()


def test_the_sheet_carries_everything_but_the_rounds(tmp_path):
    simulation = simulate(seed=4, scale=0.3, seasons=1)
    simulation.rows.to_csv(tmp_path / "league.csv", index=False)
    sabr.import_files(tmp_path / "league.csv", strict=True)

    def contents(league):
        rows = league.player_maps.join(league.details.set_index("row"))
        known = league.fixtures.query("team_id != ''")
        return [
            rows.sort_values(["game", "player_id"], ignore_index=True),
            league.series[["match_id", "stage", "patch", "team_id", "team_maps", "opponent_maps"]],
            league.maps[["map", "pick"]],
            league.vetoes,
            known[["match_id", "date", "stage", "best_of"]],
            *(
                texts.sort_index()
                for texts in (league.team_tags, league.team_countries, league.player_countries)
            ),
        ]

    for stored, made in zip(contents(current_dataset().league()), contents(simulation.league), strict=True):
        pd.testing.assert_frame_equal(
            pd.DataFrame(stored), pd.DataFrame(made), check_dtype=False, check_like=True
        )


def test_the_second_tier_is_weaker_but_posts_the_same_numbers(simulation, league):
    first = simulation.rosters.merge(simulation.strengths).merge(simulation.skills).query("season == 2024")
    skill = first.groupby("tier")["adr"].mean()
    assert skill[1] - skill[2] > 0.1

    event = league.series["event"].take(league.series_of_row).to_numpy()
    adr = np.log(league.player_maps["adr"]).groupby(event).mean()
    upper, lower = (adr.filter(regex=rf"2024 \w+ {tier}Stage").mean() for tier in ("", "Tier 2 "))
    assert upper == pytest.approx(lower, abs=0.015)


def test_teams_and_players_move_between_the_tiers(simulation):
    seats = simulation.rosters.merge(simulation.strengths)
    assert (seats.groupby("team_id")["tier"].nunique() == 2).sum() >= 4
    assert (seats.groupby("player_id")[["tier", "team_id"]].nunique() == 2).all(axis=1).sum() >= 16
    assert (simulation.strengths.query("tier == 1").groupby(["season", "region"]).size() == 12).all()


def test_a_scoreboard_balances(league):
    sides = league.player_maps.groupby(["game", "side"])
    total = sides[["kills", "deaths", "first_kills", "first_deaths"]].sum().unstack()
    assert (total["kills"][0] == total["deaths"][1]).mean() > 0.99
    assert (total["first_kills"][0] == total["first_deaths"][1]).mean() > 0.99
    assert (total["first_kills"].sum(axis=1) == league.maps["rounds"]).mean() > 0.99
    assert (sides["agent"].nunique() == 5).all()


def test_rounds_agree_with_scores_and_the_rules(league):
    rounds = league.rounds
    won = pd.crosstab(rounds["game"], rounds["winner"])
    assert (won.to_numpy() == league.maps[["team_rounds", "opponent_rounds"]].to_numpy()).all()
    attacker = rounds["winner"] ^ (rounds["winner_side"] == "defence")
    swapped = attacker != attacker.groupby(rounds["game"]).transform("first")
    assert swapped.equals(
        rounds["round"].between(13, 24) | (rounds["round"] > 24) & (rounds["round"] % 2 == 0)
    )
    assert set(rounds.query("winner_side == 'attack'")["outcome"]) == {"elimination", "detonation"}


def test_details_agree_with_box_scores_and_rounds(league):
    rows = league.player_maps.join(league.details.set_index("row"))
    assert (league.details >= 0).all(axis=None)
    for stat in ("kills", "deaths", "assists", "first_kills", "first_deaths"):
        assert rows[stat].equals(rows[f"{stat}_attack"] + rows[f"{stat}_defence"])
    assert ((rows["adr"] - rows["adr_attack"]) * (rows["adr"] - rows["adr_defence"]) <= 0).all()
    assert rows.eval("2 * two_kills + 3 * three_kills + 4 * four_kills + 5 * five_kills <= kills").all()
    assert rows["defuses"].sum() == (league.rounds["outcome"] == "defuse").sum()


def test_maps_follow_the_veto_over_a_pool_that_rotates(league):
    steps = league.vetoes
    chosen = steps.query("action != 'ban'").assign(map_number=lambda v: v.groupby("series").cumcount() + 1)
    played = league.maps.merge(chosen, on=["series", "map_number"])
    assert len(played) == len(league.maps)
    assert played["map_x"].equals(played["map_y"])
    assert played["pick"].equals(played["side"].map({0: 1, 1: -1, -1: 0}))
    quarter = league.series["date"].dt.to_period("Q").take(steps["series"]).to_numpy()
    pools = steps.groupby(quarter)["map"].agg(frozenset)
    assert set(pools.map(len)) == {7}
    assert pools.nunique() > 3


def test_teams_have_habits(league):
    bans = league.vetoes.query("step == 1")
    series = league.series.take(bans["series"])
    team = np.where(bans["side"] == 0, series["team_id"], series["opponent_id"])
    last_ban = bans.groupby([team, series["date"].dt.to_period("Q").to_numpy()])["map"].shift()
    assert (bans["map"] == last_ban)[last_ban.notna()].mean() > 2.5 / 7


def test_an_event_is_under_way_and_its_fixtures_give_away_no_result(league):
    known = league.fixtures.query("team_id != '' or opponent_id != ''")
    assert known["stage"].tolist() == ["Playoffs: Upper Semifinals"] * 2 + ["Playoffs: Lower Round 1"] * 2
    assert league.fixtures["stage"].iloc[-1] == "Playoffs: Grand Final"
    assert league.fixtures["date"].min() > league.series["date"].max()
    assert league.until(league.last_day - pd.Timedelta(days=1)).fixtures.empty


def test_double_elimination_takes_two_defeats(league):
    for _, series in league.series[league.series["stage"].str.contains("Upper|Lower")].groupby("event"):
        if (series["stage"].str.endswith("Lower Final")).any():
            loser = series["team_id"].where(
                series["team_maps"] < series["opponent_maps"], series["opponent_id"]
            )
            defeats = loser.value_counts()
            assert sorted(defeats) == [1] + [2] * (len(defeats) - 1)
