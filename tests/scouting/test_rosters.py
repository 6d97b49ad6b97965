from statistics import NormalDist

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sabr.api import candidates, matchups, rosters
from sabr.api.candidates import Wanted
from sabr.api.ratings import load_ratings

SECOND_TIER = "Tier 2|Promotion"


@pytest.fixture(scope="module")
def ratings(tmp_path_factory):
    """The demo league: two tiers in four regions."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SABR_HOME", str(tmp_path_factory.mktemp("rosters")))
        yield load_ratings()


@pytest.fixture(scope="module")
def team(ratings):
    return ratings.table("teams").iloc[9]


def outlook(ratings, roster):
    return rosters.outlooks(ratings, [roster], rosters.league_of(ratings, roster.team_id))[roster]


def test_an_unchanged_team_has_the_boards_rating_and_rank_and_the_sum_of_its_odds(ratings, team):
    league, found = (
        rosters.league_of(ratings, team.team_id),
        outlook(ratings, rosters.roster_of(ratings, team.team_id)),
    )
    odds = [
        matchups.odds_between(ratings, team.team_id, rival, {}).query("best_of == 3")
        for rival in league["team_id"]
    ]
    assert (found.rating[0], found.rank[0]) == (pytest.approx(team.rating), team["rank"])
    assert found.series_won[0] == pytest.approx(pd.concat(odds)["win_probability"].sum())
    assert all(low <= value <= high for value, low, high in (found.rating, found.rank, found.series_won))


def test_the_league_is_the_one_that_the_team_plays_in(ratings, team):
    history = ratings.rows("team_history")
    own = history[history["team_id"] == team.team_id]
    last_league = own.loc[own["event"].str.contains(team.region), "event"].iloc[-1]
    rivals = set(history.loc[history["event"] == last_league, "team_id"]) - {team.team_id}
    assert len(rivals - set(rosters.league_of(ratings, team.team_id)["team_id"])) <= 1 < len(rivals)


@given(
    seat=st.integers(0, 4), place=st.integers(0, 300), start=st.sampled_from(["scratch", "whole", "short"])
)
def test_a_signing_helps_exactly_when_the_list_says_that_it_gains(ratings, team, seat, place, start):
    short_of_players = ratings.rows("lineups")["team_id"].value_counts().idxmin()
    today = rosters.roster_of(ratings, {"whole": team.team_id, "short": short_of_players}.get(start))
    players = rosters.for_seat(ratings, today, seat)
    players = candidates.ranked(ratings, players[~players.index.isin(today.players)], "gain", None)
    signed = players.iloc[place]
    before, after = outlook(ratings, today), outlook(ratings, today.signing(seat, signed.player_id))
    assert np.sign(after.series_won[0] - before.series_won[0]) == np.sign(signed.gain)
    assert np.sign(signed.gain) * (before.rank[0] - after.rank[0]) >= 0
    assert after.chance_better == pytest.approx(signed.chance)
    assert signed.chance == pytest.approx(NormalDist().cdf(signed.gain / signed.gain_sd))
    assert ("range is wider" in after.note) == signed.off_role


def test_nobody_holds_two_seats(ratings, team):
    today = rosters.roster_of(ratings, team.team_id)
    first, second, *rest = today.players
    assert today.signing(0, second).players == (second, first, *rest)
    assert today.seating([first, first]).players == (first, None, None, None, None)


def test_roles_are_uncovered_only_if_no_arrangement_covers_them(ratings):
    people, empty = candidates.profiles(ratings), rosters.roster_of(ratings, None)
    only = people[people["roles"].map(len) == 1].groupby("role")["player_id"].agg(list)
    assert rosters.uncovered_roles(ratings, empty) == []
    assert rosters.uncovered_roles(ratings, empty.seating(only["duelist"])) == [
        "initiator",
        "controller",
        "sentinel",
    ]
    shuffled = [only["sentinel"][0], only["controller"][0], only["initiator"][0], *only["duelist"][:2]]
    assert rosters.uncovered_roles(ratings, empty.seating(shuffled)) == []
    assert rosters.uncovered_roles(ratings, empty.seating([*shuffled[1:], only["duelist"][2]])) == [
        "sentinel"
    ]


def test_filters_keep_those_whom_the_maps_say(ratings):
    maps, everyone = (
        ratings.rows("player_maps"),
        rosters.for_seat(ratings, rosters.roster_of(ratings, None), 0),
    )
    last = maps.groupby("player_id")["date"].transform("max")
    year = maps[maps["date"] > last - pd.DateOffset(years=1)].groupby("player_id")

    def kept(**wanted):
        return set(candidates.matching(everyone, Wanted(**wanted)).index)

    def those(holds):
        return set(holds.index[holds])

    shares = year["agent"].value_counts(normalize=True).unstack(fill_value=0)
    pair = tuple(everyone["agents"][everyone["agents"].map(len) > 1].iloc[0][:2])
    assert kept(agents=pair) == those((shares[list(pair)] >= 0.05).all(axis=1)) != set()
    assert kept(min_maps=40) == those(year.size() >= 40)
    assert kept(active_since=pd.Timestamp("2026-06-01")) == those(year["date"].max() >= "2026-06-01")
    playing_now = set(maps.tail(200)["player_id"])
    assert kept(without_team=True) and not kept(without_team=True) & playing_now
    assert kept(min_opposition=1600) == those(year["opponent_rating"].mean() >= 1600)
    in_second_tier = year["event"].agg(lambda events: events.str.contains(SECOND_TIER).mean())
    assert kept(tier_1=False) == those(in_second_tier >= 0.5) != set()
