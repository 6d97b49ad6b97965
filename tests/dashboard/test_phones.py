"""The pages on a touch screen that is 390 pixels wide."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

import sabr
from sabr.ui import words
from tests.fixtures.browser import SEARCH, follow, number, settle

WIDTH = 390
VISIBLE_CELLS = (
    "rows => rows.map(row => [...row.cells].filter(cell => cell.offsetWidth).map(cell => cell.innerText))"
)


@pytest.fixture(scope="module")
def screen():
    return {"viewport": {"width": WIDTH, "height": 800}, "has_touch": True, "is_mobile": True}


def on_screen(locator):
    box = locator.bounding_box()
    return box is not None and box["x"] >= 0 and box["x"] + box["width"] <= WIDTH


def test_each_tap_on_the_quadrants_opens_the_player_tapped(demo):
    follow(demo, "quadrants")
    for position in (0, 3):
        mark = demo.locator("a.mark.named").nth(position)
        name = mark.locator("b").text_content()
        mark.tap()
        expect(demo.get_by_role("heading", level=1)).to_have_text(name)
        settle(demo)
        demo.go_back()
        expect(demo.locator(".plane-legend")).to_be_visible()
        settle(demo)


def test_a_swipe_over_a_chart_scrolls_the_page(demo):
    follow(demo, "team")
    chart, main = demo.locator(".nsewdrag"), demo.get_by_test_id("stMain")
    chart.scroll_into_view_if_needed()
    before, box = main.evaluate("main => main.scrollTop"), chart.bounding_box()
    touch, start = demo.context.new_cdp_session(demo), box["y"] + box["height"] * 0.7
    for kind, moved in [("touchStart", 0), *(("touchMove", step) for step in range(20, 161, 20))]:
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 200, "y": start - moved}]}
        )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert main.evaluate("main => main.scrollTop") > before + 50


@pytest.mark.parametrize(
    ("order", "title"), [("Form", "Form"), ("Utility", "Utility"), ("VLR rating", "VLR")]
)
def test_the_sorted_column_shows(demo, order, title):
    follow(demo, f"players?sort={order}")
    expect(demo.locator("th.sorted")).to_have_text(title)
    assert on_screen(demo.locator("th.sorted"))


def test_the_ledger_shows_all_that_it_adds_up(demo):
    follow(demo, "team?tab=Why this rating")
    expect(demo.locator(".ledger")).to_be_visible()
    rows = [
        [number(cell) for cell in row[1:]] for row in demo.locator(".ledger tr").evaluate_all(VISIBLE_CELLS)
    ]
    for (*parts, total), earlier in pairwise(rows):
        assert earlier[-1] + sum(parts) == pytest.approx(total)
    assert on_screen(demo.locator(".ledger td").last)


def test_the_whole_menu_and_the_search_box_fit(demo):
    follow(demo, "teams")
    assert demo.locator("nav.sections").evaluate("menu => menu.scrollWidth <= menu.clientWidth")
    demo.get_by_placeholder(SEARCH).tap()
    demo.keyboard.type("a")
    expect(demo.locator(".results a").first).to_be_in_viewport(ratio=1)
    demo.get_by_placeholder(SEARCH).clear()


def test_a_tap_explains_a_term(demo):
    follow(demo, "")
    demo.locator("abbr", has_text="Impact").first.tap()
    expect(demo.get_by_text(words.HELP["Impact"])).to_be_visible()
    assert on_screen(demo.get_by_text(words.HELP["Impact"]))


def test_a_whole_scoreboard_fits(demo):
    overtime = sabr.export("rounds").nlargest(1, "round").iloc[0]
    follow(demo, f"match?match={overtime.match_id}&map={overtime.map_number}")
    expect(demo.locator(".half-strip .won")).to_have_count(int(overtime["round"]))
    for part in demo.locator(".half-strip > :last-child, .veto-steps li, .card, table").all():
        assert on_screen(part)
