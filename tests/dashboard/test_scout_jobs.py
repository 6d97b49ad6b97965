"""An analyst's jobs in the browser, each to its file or address."""

import re

from playwright.sync_api import expect

import sabr
from tests.fixtures.browser import cells, choose, follow, search, settle


def press(page, name, number=0):
    page.get_by_role("link", name=name, exact=True).nth(number).click()


def report(page):
    settle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Report").click()
    return download.value.path().read_text(encoding="utf-8")


def test_replace_two_players_and_report(demo):
    team, signed = sabr.export("teams").iloc[30], []
    follow(demo, "roster")
    search(demo, team.team, team.team, "Start from a team")
    expect(demo.locator(".tile .figure").first).to_have_text(f"{team.rating:.0f}")
    for seat in (0, 3):
        card = demo.locator(".roster-seat").nth(seat)
        card.click(position={"x": 100, "y": 10})
        holder = card.locator("a.name").first.inner_text()
        expect(demo.get_by_role("heading", name=f"Who could replace {holder}?")).to_be_visible()
        settle(demo)
        signed.append(demo.locator(".scroller a.name").first.inner_text())
        press(demo, "Sign")
        expect(card).to_contain_text(f"for {holder}")
    press(demo, "Keep this line-up to compare")
    expect(demo.get_by_role("link", name="Drop")).to_be_visible()
    demo.get_by_text("More filters").click()
    choose(demo, "Level", "Below tier 1")
    expect(demo.locator(".badge", has_text="Below tier 1")).to_have_count(10)
    press(demo, "Shortlist")
    expect(demo.get_by_role("heading", name="Shortlist")).to_be_visible()
    settle(demo)
    address, lineups = demo.url, cells(demo, "Line-ups compared")
    today, new = (int(row[1].split()[0]) for row in lineups)
    assert new > today == round(team.rating)
    page = report(demo)
    assert all(words in page for words in [*signed, "Shortlist", "Simulated"]) and ">Sign<" not in page
    follow(demo, "stats")
    follow(demo, address)
    assert cells(demo, "Line-ups compared") == lineups


def test_settle_an_argument(demo):
    follow(demo, "stats?map=Split&maps=5")
    press(demo, "2025")
    expect(demo).to_have_url(re.compile("since=2025-01-01"))
    demo.get_by_text("Filters").click()
    choose(demo, "Side", "attack")
    expect(demo.get_by_role("link", name="On attack ✕")).to_be_visible()
    press(demo, "K/D")
    expect(demo.get_by_role("link", name="K/D ↓")).to_be_visible()
    table = sabr.stats(map="Split", side="attack", since="2025-01-01", until="2025-12-31", min_maps=5)
    best, first = table.loc[table["kd"].idxmax()], cells(demo)[0]
    assert first[1].startswith(best.player) and f"{best.kd:.2f}" in first


def test_a_comparison_ends_in_a_report(demo):
    one, other = sabr.export("players").iloc[[0, 40]].itertuples()
    follow(demo, f"compare?player={other.player_id}")
    search(demo, one.player, one.player, "Add a player")
    expect(demo.get_by_role("heading", name=f"{one.player} is better than {other.player}")).to_be_visible()
    assert all(words in report(demo) for words in (one.player, other.player, "<svg"))
