import numpy as np
import pandas as pd
import pytest

import sabr
from sabr.api import matchups
from sabr.api.ratings import load_ratings
from sabr.errors import SabrError
from tests.fixtures.matches import load, player_maps


@pytest.fixture
def ratings(demo_home, monkeypatch):
    monkeypatch.setenv("SABR_HOME", str(demo_home))
    return load_ratings()


@pytest.fixture
def teams(ratings):
    return ratings.table("teams").query("not provisional")


@pytest.mark.parametrize("places", [(0, 20), (40, 1)], ids=["favourite", "underdog"])
def test_a_swap_raises_the_odds_exactly_when_impact_is_higher(ratings, teams, places):
    sides = teams["team_id"].iloc[list(places)]
    seats, other = (matchups.seats(ratings, side) for side in sides)
    holder, usual = seats.iloc[0], matchups.odds_between(ratings, *sides, {})["win_probability"]
    free = matchups.impacts(ratings).drop([*seats["player_id"], *other["player_id"]])
    # The nearest in Impact, whose different uncertainty could most easily tip the odds the wrong way.
    gains = (free["impact"] - holder["impact"]).sort_values(key=abs)[:20]
    assert gains.min() < 0 < gains.max()
    for player_id, gain in gains.items():
        odds = matchups.odds_between(ratings, *sides, {holder["player_id"]: player_id})
        assert (np.sign(odds["win_probability"] - usual) == np.sign(gain)).all()


def test_a_stand_in_from_another_role_gets_a_wider_range_and_a_note(ratings, teams):
    player_id, role = matchups.seats(ratings, teams["team_id"].iloc[0]).iloc[0][["player_id", "role"]]
    other = "sentinel" if role == "duelist" else "duelist"
    own, off = (matchups.five(ratings, [player_id, *[None] * 4], [seat] * 5) for seat in (role, other))
    assert (off.rating, own.note) == (own.rating, "")
    assert off.sd > own.sd
    assert f"usually plays {role}, not {other}" in off.note


def test_an_unchanged_five_has_the_boards_rating(ratings, teams):
    team = teams.iloc[3]
    seats = matchups.seats(ratings, team["team_id"])
    five = matchups.five(ratings, seats["player_id"], seats["role"], team["team_id"])
    assert (five.rating, five.sd) == pytest.approx((team["rating"], team["rating_sd"]))


def test_the_best_five_beat_the_best_team_whatever_their_role(ratings, teams):
    best = matchups.impacts(ratings).sort_values("impact").groupby("role").tail(5)
    for role, players in best.groupby("role"):
        assert matchups.five(ratings, players.index, [role] * 5).rating > teams["rating"].quantile(0.9)


def test_five_players_who_all_moved_leave_a_team_without_odds(tmp_path):
    days = pd.date_range("2025-03-01", periods=12).astype(str)
    wins = [
        player_maps(n, "Owls", ("Kites", "Wrens")[n % 2], ((13, 4),), date=day) for n, day in enumerate(days)
    ]
    for moved in wins[8:]:
        moved.replace({"Owls": "Larks"}, inplace=True)
    load(tmp_path / "league.csv", *wins)
    assert "Owls" not in sabr.export("teams")["team"].tolist()
    assert (sabr.odds("Larks", "Kites")["win_probability"] > 0.7).all()
    with pytest.raises(SabrError, match="Owls has no line-up"):
        sabr.odds("Owls", "Larks")


def test_odds_between_leagues_that_never_met_say_so(tmp_path):
    load(tmp_path / "leagues.csv", player_maps(1), player_maps(2, "Wrens", "Herons"))
    assert sabr.odds("Owls", "Kites")["note"].eq("").all()
    for odds in sabr.odds("Owls", "Wrens"), sabr.odds("Owls", "Kites", swaps={"owls0": "wrens0"}):
        assert odds["note"].str.contains("No chain of matches").all()


def test_odds_can_come_from_scrims_and_from_the_window_model(tmp_path):
    load(tmp_path / "league.csv", player_maps(1, scores=((13, 11),)))
    scrims = [player_maps(n, scores=((3, 13),), date=f"2025-04-0{n}") for n in range(2, 9)]
    load(tmp_path / "scrims.csv", *scrims, scrims=True)
    for model in ("career", "window"):
        official, both = (sabr.odds("Owls", "Kites", model=model, scrims=flag) for flag in (False, True))
        assert (both["win_probability"] < 0.5).all()
        assert (official["win_probability"] > 0.5).all()
    with pytest.raises(SabrError, match="Only the career model"):
        sabr.odds("Owls", "Kites", swaps={"owls0": "kites0"}, model="window")


def test_a_scrim_sheet_of_one_team_rates_its_players_by_their_agents(tmp_path, small_league):
    """The sheet is one simulated team's own rows. Better stats must raise a player, and ranges have width."""
    rows = small_league.rows.dropna(subset="player")
    rows = rows[rows["team"] == rows["team"].iloc[0]].iloc[:200].drop(columns="simulated")
    star = rows["player"].iloc[0]
    better = rows.assign(
        adr=rows["adr"] + 25 * (rows["player"] == star), kills=rows["kills"] + 3 * (rows["player"] == star)
    )
    boards = []
    for sheet in rows, better:
        load(tmp_path / "sheet.csv", sheet)
        boards.append(sabr.export("players").set_index("player"))
    assert (
        boards[1].loc[star, ["quality_raw", "impact"]] > boards[0].loc[star, ["quality_raw", "impact"]]
    ).all()
    assert boards[0]["quality_sd"].between(4, 20).all()
    assert boards[0]["quality"].between(15, 85).all()
