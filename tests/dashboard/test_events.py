"""The event pages, the bracket builder, the fixtures and the match preview."""

import re
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

import sabr
from tests.fixtures import matches
from tests.fixtures.browser import cells, follow, settle

CUP = "Sim 2026 World Cup"


@pytest.fixture(scope="module")
def screen():
    return {"viewport": {"width": 390, "height": 844}, "has_touch": True, "timezone_id": "Asia/Seoul"}


@pytest.fixture
def on_demo(demo_site, monkeypatch):
    monkeypatch.setenv("SABR_HOME", str(demo_site[0]))


def fits_the_screen(tab):
    settle(tab)
    panels = tab.locator(".panel:has(.versus, .veto, .phase)")
    return (
        max(panels.evaluate_all("all => all.map(p => p.getBoundingClientRect().left + p.scrollWidth)")) <= 390
    )


def test_a_fixture_is_in_the_viewers_time_and_opens_its_preview(demo):
    fixture = sabr.export("fixtures").iloc[0]
    follow(demo, "events")
    card = demo.locator("a.fixture").first
    expect(card).to_contain_text(f"{fixture['date'] + pd.Timedelta(hours=9):%H:%M}")
    card.tap()
    expect(demo.locator("h1")).to_have_text(f"{fixture['team']} vs {fixture['opponent']}")
    expect(demo.locator(".versus .figure").first).to_have_text(f"{fixture['win_probability']:.0%}")
    demo.get_by_role("link", name="Swap sides").tap()
    expect(demo.locator(".versus .figure").last).to_have_text(f"{fixture['win_probability']:.0%}")
    assert fits_the_screen(demo)


def test_setting_a_veto_step_updates_the_rest_and_the_report(demo):
    follow(demo, "matchup")
    demo.locator(".veto tr").nth(2).locator("a").first.tap()
    expect(demo.locator(".veto .set")).to_have_text("100%")
    steps = cells(demo.locator(".veto-table"))
    assert [row[1] for row in steps] == ["–", "–", "100%", "–", "–", "–", "–", "100%"]
    with demo.expect_download() as download:
        demo.get_by_role("button", name="Report").tap()
    report = Path(download.value.path()).read_text(encoding="utf-8")
    assert all(part in report for part in ("Simulated", 'class="set"', "Map by map", "Past meetings"))


def test_a_fixed_result_changes_the_odds_and_travels_in_the_address(demo):
    fixture = sabr.export("fixtures").iloc[0]
    follow(demo, f"event?event={CUP}")
    demo.locator(".series.coming a.side", has_text=fixture["team"]).tap()
    expect(demo.get_by_role("link", name="Clear the fixed results")).to_be_visible()
    settle(demo)
    shown, address = cells(demo, "Title odds"), demo.url.rpartition("/")[2]
    best = sabr.bracket(event=CUP, winners=[(fixture["team"], fixture["opponent"])]).iloc[0]
    assert shown[0][:2] == [best["team"], f"{best['first']:.0%}"]
    assert fits_the_screen(demo)
    follow(demo, "bracket")
    follow(demo, address)
    assert cells(demo, "Title odds") == shown


@pytest.mark.parametrize("format", ["single", "double", "gsl", "swiss", "round-robin"])
def test_the_builder_plays_every_format(visit, on_demo, format):
    ids = sabr.export("teams")["team_id"][:6].tolist()
    text = visit("bracket", team=[*ids, "ghost"], format=format, winner="ghost", loser=ids[0])
    assert "Title odds" in text and "series coming" in text and "There is no team" in text


@pytest.mark.parametrize(
    ("tab", "headings"),
    [
        ("Bracket", ["Champion: ", "Placings", "Grand Final", "How the title odds moved"]),
        ("Players", ["Performance", "Above their rating", "Below their rating"]),
        ("Series", ["Upsets", "All series"]),
        ("Picks", ["Banned", "Pick rate"]),
    ],
)
def test_a_finished_event(visit, on_demo, tab, headings):
    text = visit("event", event="Sim 2025 World Cup", tab=tab)
    assert all(heading in text for heading in headings)


def test_what_the_data_lacks_is_said(visit, tmp_path):
    rows = [("Ash", "Birch", "Cup"), ("Ash", "Birch", "Cup"), ("Cedar", "Dale", "")]
    sheet = pd.DataFrame(rows, columns=["team", "opponent", "event"]).assign(
        match_id=[1, 2, 3], date=["2026-03-01", "2026-03-02", "2026-03-03"], team_maps=2, opponent_maps=0
    )
    sheet.to_csv(tmp_path / "results.csv", index=False)
    sabr.import_files(tmp_path / "results.csv")
    ids = sabr.export("teams", include_unranked=True).set_index("team")["team_id"]
    assert "None is stored" in visit("events")
    assert "no stage names" in visit("event", event="Cup")
    assert "no player stats" in visit("event", event="Cup", tab="Players")
    assert "No vetoes" in visit("event", event="Cup", tab="Picks")
    assert "There is no event" in visit("event", event="Mug")
    preview = visit("matchup", team=ids["Ash"], opponent=ids["Cedar"])
    assert "no vetoes" in preview and "No chain of matches connects" in preview
    assert "No chain of matches connects" in visit("bracket", team=ids.tolist())
    assert "There is no team" in visit("matchup", team=ids["Ash"], opponent="ghost")
    assert "two different teams" in visit("matchup", team=ids["Ash"], opponent=ids["Ash"])
    too_early = visit("matchup", team=ids["Ash"], opponent=ids["Cedar"], as_of="2026-03-01")
    assert re.search("no team .* up to 1 Mar 2026", too_early) and "versus" not in too_early


def test_a_fixture_of_a_team_that_has_never_played(visit, tmp_path):
    changes = (
        "INSERT INTO teams VALUES (3, 'Herons')",
        "UPDATE matches SET team0_id = 1, team1_id = 3, event = 'Next Cup', listing_status = 'Upcoming' "
        "WHERE match_id = '3'",
    )
    sabr.import_files(matches.write_reference(tmp_path / "vct.duckdb", *changes))
    assert "Owls vs Kites" in visit("matchup")
    assert "Herons has yet to play" in visit("matchup", team="1", opponent="3")
    assert "To come" in visit("event", event="Next Cup")
