import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sabr
from sabr.rankings.pools import find_links
from tests.fixtures import matches

both_models = pytest.mark.parametrize("model", ["window", "career"])


@given(st.integers(0, 2**32), st.integers(1, 30))
def test_pools_are_what_a_chain_of_matches_had_connected_by_then(seed, stop):
    random = np.random.default_rng(seed)
    teams = pd.factorize(np.ravel([random.choice(40, 2, replace=False) for _ in range(30)]))[0].reshape(-1, 2)
    series = np.arange(30).repeat(2)
    player = pd.factorize(random.integers(0, 200, 60))[0]
    pool = find_links(np.arange(30.0), teams, series, player, teams.ravel()).team_pools(stop)

    groups = []
    for pair, players in zip(teams[:stop].tolist(), player.reshape(-1, 2), strict=False):
        match = {*pair, *(f"player {code}" for code in players)}
        groups = [g for g in groups if not g & match] + [match.union(*(g for g in groups if g & match))]
    expected = {frozenset(member for member in group if isinstance(member, int)) for group in groups}
    assert {frozenset(np.flatnonzero(pool == number + 1)) for number in range(len(groups))} == expected
    assert np.bincount(pool[teams[:stop, 0]]).argmax() == 1


@both_models
def test_a_closed_league_is_ranked_apart_until_it_meets_the_others(small_league, tmp_path, model):
    league = small_league.rows.query("date < '2025-01-01'").drop(columns="simulated", errors="ignore")
    days = pd.date_range("2024-08-01", periods=8).astype(str)
    closed = [
        matches.player_maps(f"c{n}", scores=((13, 1), (13, 2)), date=day, player_id=None)
        for n, day in enumerate(days)
    ]
    matches.load(tmp_path / "league.csv", league)
    matches.load(tmp_path / "closed.csv", *closed)
    teams, players = (sabr.export(table, model, "2024-08-31") for table in ("teams", "players"))
    assert teams[["team", "pool", "rank"]].tail(2).to_numpy().tolist() == [["Owls", 2, 1], ["Kites", 2, 2]]
    assert set(players.query("pool == 2")["team"]) == {"Owls", "Kites"}
    for _, pool in [*teams.groupby("pool"), *players.groupby("pool")]:
        assert pool["rank"].tolist() == list(range(1, len(pool) + 1))
    assert players.query("pool == 2")["rank_high"].max() <= 10
    assert players.query("pool == 1")["quality_raw"].mean() == pytest.approx(50)

    matches.load(
        tmp_path / "closed.csv", *closed, matches.series("x", "Owls", teams["team"][0], date="2024-09-01")
    )
    assert set(sabr.export("teams", model, "2024-09-01")["pool"]) == {1}
    assert set(sabr.export("teams", model, "2024-08-31")["pool"]) == {1, 2}


@both_models
def test_a_team_with_few_series_is_provisional(tmp_path, model):
    days = pd.date_range("2025-03-01", periods=22).astype(str)
    regulars = [matches.series(n, score=(2, n % 2), date=day) for n, day in enumerate(days[:20])]
    upstart = [matches.series(30 + n, "Wrens", "Owls", (2, 0), day) for n, day in enumerate(days[20:])]
    matches.load(tmp_path / "a.csv", *regulars, *upstart)
    teams = sabr.export("teams", model, include_unranked=True)
    assert teams[["team", "provisional"]].to_numpy().tolist() == [
        ["Owls", False],
        ["Kites", False],
        ["Wrens", True],
    ]
    assert teams["rank"].isna().tolist() == [False, False, True]


@both_models
def test_a_team_that_has_long_stopped_playing_is_provisional_even_where_most_have(tmp_path, model):
    gone = [matches.series(n, f"A{n}", f"B{n}", date="2024-06-01") for n in range(3)]
    matches.load(tmp_path / "a.csv", *gone, matches.series(9, "A0", "B1", date="2025-02-01"))
    assert set(sabr.export("teams", model)["team"]) == {"A0", "B1"}


@both_models
@pytest.mark.parametrize(("movers", "ranked"), [(2, True), (3, False), (5, False)])
def test_a_team_whose_players_have_left_is_provisional_until_it_fields_others(
    tmp_path, model, movers, ranked
):
    moved = matches.player_maps(2, "Wrens", "Kites", date="2025-03-15")
    leaving = moved["player_id"].between(40, 39 + movers)
    moved.loc[leaving, "player_id"] -= 30
    moved.loc[leaving, "player"] = moved["player"].str.replace("wrens", "owls")
    rebuilt = matches.player_maps(3, date="2025-03-16")
    rebuilt.loc[rebuilt["team"] == "Owls", "player_id"] += 100
    matches.load(tmp_path / "a.csv", matches.player_maps(1), moved, rebuilt)
    assert ("Owls" in set(sabr.export("teams", model, "2025-03-15")["team"])) == ranked
    assert "Owls" in set(sabr.export("teams", model)["team"])
