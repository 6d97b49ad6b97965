"""The Method, Accuracy and Lab pages."""

import psutil
import pytest
from playwright.sync_api import expect

import sabr
from sabr.presets import PRESETS
from sabr.ui.sections.method import FIGURES
from tests.fixtures.browser import cells, follow, number, serving, settle


@pytest.mark.parametrize("model", PRESETS)
def test_captions_follow_the_figures_of_the_model_shown(visit, small_store, model):
    text = {
        topic: visit("method", model=model, tab=part, topic=topic)
        for part, topics in FIGURES.items()
        for topic in topics
    }
    assert not [topic for topic, said in text.items() if "too little data" in said]
    assert ("pulls no team" in text["Distributions"]) == (model == "career")
    carried = sabr.study("serial-correlation", model).iloc[0]
    assert ("followed by a worse one" in text["Form"]) == (carried.high < 0)
    assert ("no sign" in text["Form"]) == (carried.low <= 0 <= carried.high)
    fresh = sabr.study("stability", model).query("pairing == 'No shared maps'")["spearman"].mean()
    assert f"alone, they agree at {fresh:.2f}" in text["The two axes"]


def test_the_accuracy_page_shows_the_backtest(visit, small_store):
    result = sabr.backtest()
    in_context = result.players.query("scope == 'In context'")["r2"].iloc[0]
    figures = {
        "Series": result.teams["brier"][0],
        "Players": in_context,
        "Vetoes": result.vetoes["log_loss"][0],
        "Titles": result.titles["log_loss"][0],
    }
    for tab, figure in figures.items():
        assert f"{figure:.3f}" in visit("accuracy", tab=tab)


def test_the_lab_changes_only_its_own_page_and_resets(demo):
    usual, trial = sabr.export("players", "window"), sabr.export("players", "window", own_team_control=False)
    follow(demo, "lab?model=window")
    expect(demo.get_by_text("Nobody's Quality moved")).to_be_visible()
    demo.get_by_text("Adjust for own team").click()
    expect(demo.get_by_text("Nobody's Quality moved")).to_have_count(0)
    assert [number(row[2]) for row in cells(demo, "Leaderboard")] == trial["quality"][:10].round().tolist()
    demo.get_by_role("link", name="Reset").click()
    expect(demo.get_by_text("Nobody's Quality moved")).to_be_visible()
    assert [number(row[2]) for row in cells(demo, "Leaderboard")] == usual["quality"][:10].round().tolist()


def test_the_lab_checks_with_nuts_and_cancels(page, home, small_store):
    pytest.importorskip("nutpie", reason="NUTS is an extra")
    with serving(home) as server:
        page.goto(f"{server.url}/lab?model=window")
        page.get_by_role("button", name="Check with NUTS").click()
        page.get_by_role("button", name="Cancel").click()
        expect(page.get_by_role("button", name="Check with NUTS")).to_be_visible()
        assert not [
            child
            for child in psutil.Process(server.process.pid).children()
            if "check-nuts" in child.cmdline()
        ]
        for stat in ("Damage", "KAST", "First kills", "Assists"):
            settle(page)
            page.get_by_role("button", name=stat).click()
        page.get_by_role("button", name="Check with NUTS").click()
        expect(page.get_by_text("Effective draws")).to_be_visible(timeout=240_000)
        _, r_hat, _, mean_gap, _ = cells(page.locator(".panel").last)[0]
        assert float(r_hat) < 1.05
        assert float(mean_gap) < 0.1
