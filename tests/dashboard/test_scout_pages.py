"""The stat finder, the roster builder, Compare and the own-team page, without a browser."""

import re

import numpy as np
import pandas as pd
import pytest

from tests.fixtures import matches


def plain(html):
    return re.sub(r"\s+", " ", re.sub("<.*?>", " ", html)).replace("&#39;", "'")


@pytest.fixture(scope="module")
def two_pools_home(tmp_path_factory):
    """Owls (players 10 to 14) and Kites never meet Herons (30 to 34) and Wrens. Player 14 is then dropped."""
    early = [
        matches.player_maps(10 * day + pair, *teams, date=f"2025-01-1{day}", event="Cup")
        for day in range(5)
        for pair, teams in enumerate([("Owls", "Kites"), ("Herons", "Wrens")])
    ]
    late = matches.player_maps(99, date="2025-03-20").replace(
        {"player": {"owls4": "new"}, "player_id": {14: 15}}
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SABR_HOME", str(folder := tmp_path_factory.mktemp("pools")))
        matches.load(folder / "a.csv", *early, late)
    return folder


@pytest.fixture
def two_pools(two_pools_home, monkeypatch):
    monkeypatch.setenv("SABR_HOME", str(two_pools_home))


def test_compare_names_periods_former_teams_and_pools(visit, two_pools):
    page = plain(visit("compare", player=["14", "10", "zzz"], role="duelist", upgrades="true"))
    assert "owls4 ex- Owls" in page and "owls0 Owls" in page
    assert "as they stood on 20 Mar 2025" in page and "to 14 Jan 2025" in page
    assert "no player in this data" in page and "is better than" in page
    apart = plain(visit("compare", player=["10", "30"]))
    assert "cannot be compared" in apart and "is better than" not in apart


def test_the_roster_builder_says_what_it_cannot_know(visit, two_pools):
    page = plain(visit("roster", team="owls", role="any"))
    assert "cannot tell which tiers" in page and "10 players left out" in page and "herons" not in page
    signed = plain(visit("roster", team="owls", five="10,11,13,12,30"))
    assert "connects herons0 to this league" in signed and "usually plays duelist, not sentinel" in signed
    assert "nobody is left to play sentinel" in signed
    free = plain(visit("roster", team="kites", role="any", free="true"))
    assert "1 candidate " in free and "owls4 " in free


def test_a_shortlisted_player_is_set_against_the_seat_of_their_role(visit, two_pools):
    shortlist = plain(visit("roster", team="owls", seat="1", shortlist="22", model="window"))
    assert re.search("Shortlist .* kites2 .* owls2 Controller", shortlist)


def test_a_players_link_opens_their_seat(visit, two_pools):
    assert "Who could replace owls2 " in plain(visit("roster", player="12"))
    assert "Who could replace owls4 " in plain(visit("roster", player="14"))


@pytest.mark.parametrize(
    ("page", "parameters", "expected"),
    [
        ("roster", {"team": "zzz"}, "no team in this data"),
        (
            "roster",
            {"five": "10,10,zzz,,,,,", "seat": "9", "saved": ",", "shortlist": ["11", "?"]},
            "no player",
        ),
        ("roster", {"team": "owls", "maps": "999", "sort": "Most alike"}, "Nobody matches"),
        ("stats", {"map": "Dust"}, "no map 'Dust'"),
        ("stats", {"since": "soon"}, "not a date"),
        ("stats", {"side": "attack", "by": "map"}, "Few sources split stats by side"),
        ("stats", {"details": "true", "sort": "kills"}, "no multi-kills or clutches"),
        ("stats", {"tab": "Records", "record": "Events", "until": "2020-01-01"}, "No record matches"),
        ("stats", {"tab": "Agent picks", "agent": "Raze"}, "Jett"),
    ],
)
def test_odd_addresses_get_plain_words(visit, two_pools, page, parameters, expected):
    assert expected in plain(visit(page, **parameters))


def test_one_teams_scrims_get_a_first_page_of_their_own(visit, tmp_path):
    days = pd.date_range("2025-03-02", periods=12, freq="5D")
    sheet = pd.concat(
        matches.player_maps(number, opponent=("Kites", "Wrens")[number % 2], date=day, kind="scrim")
        for number, day in enumerate(days)
    ).query("team == 'Owls'")
    improved = (sheet["player"] == "owls1") & (sheet["date"] >= days[6])
    sheet = sheet.assign(adr=sheet["adr"] - 2.5 + sheet["map_number"] + 60 * improved)
    matches.load(tmp_path / "scrims.csv", sheet)
    page = plain(visit("home"))
    assert "nothing here is a world rank" in page and "Against 26 Feb 2025 to 27 Mar 2025" in page
    assert "owls1's Performance rose" in page and "owls2's" not in page and " 180 +60 " in page
    assert "Players by map" in page and "Cypher" in page
    roster = plain(visit("roster"))
    assert "owls4" in roster and "no world rank" in roster and "tier" not in roster


def test_a_league_keeps_the_usual_first_page(visit, two_pools):
    assert "Your team" not in visit("home")


def test_a_rate_on_few_maps_says_so_and_cannot_top_the_table(visit, tmp_path):
    sheet = pd.concat(matches.player_maps(day, date=f"2025-01-0{day}") for day in (1, 2, 3))
    lucky = sheet["player"] == "owls0"
    sheet["adr"] = sheet["adr"].mask(lucky, np.where(sheet["match_id"] == 1, 250, np.nan))
    matches.load(tmp_path / "a.csv", sheet)
    assert "250 3 maps" in plain(visit("stats", maps="5"))
    assert "owls0" not in visit("stats", maps="5", sort="adr")


def test_most_alike_works_for_a_player_who_has_left_the_leaderboard(visit, tmp_path):
    early = pd.concat(matches.player_maps(day, date=f"2024-01-1{day}") for day in range(5))
    late = pd.concat(matches.player_maps(90 + day, date=f"2025-03-1{day}") for day in range(5))
    matches.load(tmp_path / "a.csv", early, late.replace({"player": {"owls0": "new"}, "player_id": {10: 15}}))
    assert "owls0" not in visit("players", maps="0")
    page = visit("roster", five="10", seat="1", role="any", sort="Most alike")
    # The stats rise from seat 0 to seat 4 in both teams.
    assert re.findall(r"kites(\d)", page) == list("01234")


def test_a_players_splits_weigh_maps_by_rounds_as_the_stat_finder_does(visit, tmp_path):
    sheet = matches.player_maps(scores=((13, 0), (14, 12)))
    matches.load(tmp_path / "a.csv", sheet.assign(adr=np.where(sheet["map_number"] == 1, 180, 120)))
    assert " Jett 2 140 " in plain(visit("player", player="10", tab="Agents and maps"))


def test_a_month_with_too_few_maps_is_not_called_unchanged(visit, tmp_path):
    scrims = (matches.player_maps(n, scores=[(13, 9)], date=f"2025-0{n}-01", kind="scrim") for n in (3, 4))
    matches.load(tmp_path / "a.csv", pd.concat(scrims).query("team == 'Owls'"))
    assert "no change can be judged yet" in visit("home")
