"""Finding things, and coming back to them."""

import re

import pytest
from playwright.sync_api import expect

import sabr
from sabr.api import queries
from sabr.api.ratings import load_ratings
from sabr.api.search import closest, find_players, find_teams
from tests.fixtures import matches
from tests.fixtures.browser import SEARCH, cells, follow, settle

TEAMS = ["Cloud9", "LOUD", "Paper Rex", "100 Thieves", "EDward Gaming", "Redgar", "LEVIATÁN", "FNATIC"]


def test_names_and_tags_come_first_then_word_starts_then_near_misses(tmp_path):
    pairs = zip(TEAMS[::2], TEAMS[1::2], strict=True)
    played = matches.player_maps(9).replace({"owls0": "Smørk", "owls1": "aspas", "owls2": "Raspas"})
    matches.load(
        tmp_path / "a.csv", played, *(matches.series(number, *pair) for number, pair in enumerate(pairs, 1))
    )
    ratings = load_ratings()
    teams = {
        "loud": ["LOUD", "Cloud9"],
        "PRX": ["Paper Rex"],
        "100T": ["100 Thieves"],
        "EDG": ["EDward Gaming", "Redgar"],
        "rex": ["Paper Rex"],
        "leviatan": ["LEVIATÁN"],
        "fantic": ["FNATIC"],
        "zzzz": [],
        "(.*": [],
    }
    assert {text: find_teams(ratings, text)["team"].tolist() for text in teams} == teams
    players = {"smork": ["Smørk"], "ASPAS": ["aspas", "Raspas"], "apsas": ["aspas"], "aspas owls": ["aspas"]}
    assert {text: find_players(ratings, text)["player"].tolist() for text in players} == players
    assert closest(find_teams(ratings, "loud"))["team"].tolist() == ["LOUD"]
    assert queries.find_series(ratings, "PRX vs 100T March", 9)["match_id"].tolist() == ["2"]


def test_enter_opens_the_best_match_without_waiting_for_the_list(demo):
    team = sabr.export("teams").iloc[5]
    follow(demo, "players")
    box = demo.get_by_placeholder(SEARCH)
    box.fill(team.tag)
    box.press("Enter")
    expect(demo.get_by_role("heading", level=1)).to_have_text(team.team)
    expect(box).to_have_value("")


def test_search_leads_to_an_event_by_keyboard(demo):
    event = sabr.export("events")["event"].iloc[0]
    follow(demo, "")
    demo.get_by_placeholder(SEARCH).press_sequentially(event.lower())
    expect(demo.locator(".results a").first).to_contain_text(event)
    demo.keyboard.press("ArrowDown")
    demo.keyboard.press("Enter")
    expect(demo.get_by_role("heading", level=1)).to_have_text(event)


def test_back_after_the_menu_restores_the_filters(demo):
    follow(demo, "players?region=EMEA&model=window")
    demo.get_by_role("radio", name="Sentinel").click()
    expect(demo.locator("tbody .tag", has_text="Duelist")).to_have_count(0)
    settle(demo)
    address, rows = demo.url, cells(demo)
    demo.get_by_role("link", name="Teams", exact=True).click()
    expect(demo.get_by_role("heading", level=1)).to_have_text("Teams")
    expect(demo).to_have_url(re.compile(r"/teams\?model=window"))
    settle(demo)
    demo.go_back()
    expect(demo.get_by_role("radio", name="Sentinel")).to_be_checked()
    settle(demo)
    assert (demo.url, cells(demo)) == (address, rows)


def test_a_player_is_found_on_the_quadrants_and_back_returns_there(demo):
    player = sabr.export("players").query("role == 'duelist'").iloc[20]
    follow(demo, "quadrants?role=duelist")
    demo.get_by_placeholder("Find a player or team").fill(player.player)
    found = demo.locator(".finding a.named", has_text=player.player)
    found.click()
    expect(demo.get_by_role("heading", level=1)).to_have_text(player.player)
    settle(demo)
    demo.go_back()
    expect(found).to_be_visible()
    expect(demo.get_by_role("radio", name="Duelist")).to_be_checked()


def test_a_typed_date_applies_on_enter_or_says_why_not(demo):
    follow(demo, "players")
    date = demo.get_by_label("Data to")
    date.press_sequentially("06302026")
    date.press("Enter")
    expect(demo.get_by_text("as it stood on 30 Jun 2026")).to_be_visible()
    settle(demo)
    date.fill("1999-01-01")
    date.press("Enter")
    assert date.evaluate("field => field.validationMessage")
    follow(demo, "players?as_of=2099-01-01")
    expect(demo.get_by_text("so 2099-01-01 cannot be shown")).to_be_visible()


@pytest.mark.parametrize("noun", ["team", "player", "match"])
def test_an_unknown_id_is_never_replaced_in_silence(demo, noun):
    follow(demo, f"{noun}?{noun}=nobody")
    expect(demo.get_by_text(f"There is no {noun} “nobody”")).to_be_visible()
    expect(demo.locator(".hero, .banner")).to_have_count(0)


def test_an_events_address_from_the_first_release_still_opens_it(demo):
    event = sabr.export("events")["event"].iloc[0]
    follow(demo, f"match?event={event}")
    expect(demo.get_by_role("heading", level=1)).to_have_text(event)
