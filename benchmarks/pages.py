"""Every page in Chromium, beside a bare Streamlit page."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.datasets import Dataset
from benchmarks.measure import Results
from sabr.api.ratings import load_ratings
from sabr.presets import PRESETS
from tests.fixtures.browser import Server, find_chromium, serving

BARE = (
    *(sys.executable, "-m", "streamlit", "run", str(Path(__file__).with_name("bare") / "page.py")),
    *(
        "--server.headless=true",
        "--server.address=127.0.0.1",
        "--browser.gatherUsageStats=false",
        "--server.port",
    ),
)
REGIONS, SWITCH = ("EMEA", "Pacific", "Americas"), ("Career", "3-month window")
TEAM_LAYERS = ("Glicko-2, per match", "Glicko-1, monthly")
DONE = "[data-test-script-state=notRunning]"
# Times the next press: until the script has run, two frames are drawn and the browser is idle.
# It gives null for a press that started no run.
STOPWATCH = """() => { window.lap = new Promise(done => addEventListener("pointerdown", () => {
    const start = performance.now(), app = document.querySelector("[data-test-script-state]");
    const missed = setTimeout(() => done(null), 3000);
    new MutationObserver((_, watcher) => {
        clearTimeout(missed);
        if (app.dataset.testScriptState !== "notRunning") return;
        watcher.disconnect();
        requestAnimationFrame(() => requestAnimationFrame(() => requestIdleCallback(
            () => done(performance.now() - start), {timeout: 1000})));
    }).observe(app, {attributeFilter: ["data-test-script-state"]});
}, {once: true, capture: true})) }"""


@contextmanager
def chromium() -> Iterator[Page]:
    with sync_playwright() as playwright:
        context = playwright.chromium.launch(executable_path=find_chromium(playwright)).new_context(
            viewport={"width": 1440, "height": 1000}
        )
        context.set_default_timeout(400_000)
        yield context.new_page()


def measure_start(dataset: Dataset) -> Results:
    """From launching the server to a drawn leaderboard, the median of five."""
    built = dataset.built_home()
    with chromium() as page:

        def start(server: AbstractContextManager[Server], drawn: str) -> float:
            page.goto("about:blank")
            started = time.perf_counter()
            with server as running:
                page.goto(running.url)
                page.wait_for_selector(drawn)
                return time.perf_counter() - started

        laps = [
            (
                start(
                    serving(None, command=BARE, folder=dataset.scratch), "[data-testid=stDataFrame] canvas"
                ),
                start(serving(built), ".panel tbody tr"),
                start(serving(dataset.new_home()), ".panel tbody tr"),
            )
            for _ in range(5)
        ]
    bare, stored, first = map(median, zip(*laps, strict=True))
    return {
        "Bare page": f"{bare:.1f} s",
        "SABR, built store": f"{stored:.1f} s ({stored / bare:.1f} times)",
        "SABR, first ever start": f"{first:.1f} s ({first / bare:.1f} times)",
    }


def measure_pages(dataset: Dataset) -> Results:
    """Each cell is the first load, then the median interaction and its ratio to the bare page's."""
    os.environ["SABR_HOME"] = str(home := dataset.built_home())
    with (
        chromium() as page,
        serving(home) as server,
        serving(None, command=BARE, folder=dataset.scratch) as bare,
    ):
        load = _load(page, bare.url, ".js-plotly-plot")
        floor = median(filter(None, (_press(page, f"Seed {turn % 3}") for turn in range(15))))
        results = {"Bare page": f"{load:.1f} s; {floor:.0f} ms"}
        for model in PRESETS:
            for address, presses in _visits(model).items():
                load = _load(
                    page, f"{server.url}/{address}{'&' if '?' in address else '?'}model={model}", ".panel"
                )
                # Each label is pressed twice in all, so first and repeated views weigh alike.
                laps = [
                    _press(page, label)
                    for label in presses * 2
                    if page.get_by_role("radio", name=label, exact=True).count()
                ]
                laps = list(filter(None, laps))
                lap = f"; {median(laps):.0f} ms ({median(laps) / floor:.1f})" if laps else ""
                results[f"{address.partition('?')[0] or 'home'}, {model}"] = f"{load:.1f} s{lap}"
            _load(page, f"{server.url}/lab?model={model}", ".panel")
            refit = median(filter(None, (_change_team_layer(page, layer) for layer in TEAM_LAYERS)))
            results[f"lab, a new team layer, {model}"] = f"{refit:.0f} ms ({refit / floor:.1f})"
            results |= _measure_new_dates(page, server, model, floor)
        results["Server memory"] = f"{psutil.Process(server.process.pid).memory_info().rss / 2**20:,.0f} MB"
    return results


def _measure_new_dates(page: Page, server: Server, model: str, floor: float) -> Results:
    """A past leaderboard that nobody has asked for yet, by its link on the first page."""
    laps = []
    for end in load_ratings(model).table("leaders")["as_of"][-4:-1]:
        _load(page, f"{server.url}/?model={model}", "text=Who led when")
        laps.append(_press(page, f"{end:%B %Y}", "link"))
    lap = median(filter(None, laps)) if any(laps) else None
    return {f"a new as-of date, {model}": f"{lap:.0f} ms ({lap / floor:.1f})"} if lap else {}


def _visits(model: str) -> dict[str, tuple[str, ...]]:
    ratings = load_ratings(model)
    player = "".join(ratings.table("leaderboard")["player_id"][:2].map("&player={}".format))
    match = ratings.rows("series")["match_id"].iloc[-1]
    switch = SWITCH if model == "window" else SWITCH[::-1]
    return {
        "": switch,
        "players": REGIONS,
        "quadrants": ("Duelist", "Initiator", "Controller"),
        "player": ("Why this rating", "Agents and maps", "Match log", "Over time"),
        f"compare?{player}": REGIONS,
        "seasons": REGIONS,
        "teams": REGIONS,
        "team": switch,
        "matchup": switch,
        f"match?match={match}": switch,
        "accuracy": ("Within regions", "Across regions", "All series"),
        "method": ("Players", "Matches", "Teams"),
        "lab": ("v1.1", "v1.2"),
        "data": switch,
    }


def _load(page: Page, url: str, drawn: str) -> float:
    started = time.perf_counter()
    page.goto(url)
    page.wait_for_selector(drawn)
    page.wait_for_selector(DONE)
    seconds = time.perf_counter() - started
    page.wait_for_timeout(700)
    return seconds


def _press(page: Page, label: str, role: str = "radio") -> float | None:
    page.evaluate(STOPWATCH)
    page.get_by_role(role, name=label, exact=True).first.click()
    milliseconds = page.evaluate("lap")
    page.wait_for_timeout(150)
    assert not page.get_by_test_id("stException").count(), page.url
    return milliseconds


def _change_team_layer(page: Page, layer: str) -> float | None:
    page.get_by_role("combobox", name="Team layer").click()
    return _press(page, layer, "option")
