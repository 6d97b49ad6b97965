"""Every page in Chromium, beside a bare Streamlit page."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.datasets import Dataset
from benchmarks.measure import Results
from sabr.api.ratings import load_ratings
from sabr.presets import PRESETS
from sabr.ui.url import address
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
REGIONS, SWITCH = ("EMEA", "Pacific", "Americas"), ("3-month window", "Career")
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
    """Each cell is the first load, then the median and the slowest interaction, against the bare page's."""
    os.environ["SABR_HOME"] = str(home := dataset.built_home())
    with (
        chromium() as page,
        serving(home) as server,
        serving(None, command=BARE, folder=dataset.scratch) as bare,
    ):
        load = _load(page, bare.url, ".js-plotly-plot")
        floor = median(filter(None, (_press(page, f"Seed {turn % 3}") for turn in range(15))))

        def against_bare(laps: Iterable[float | None]) -> str:
            ratios = [lap / floor for lap in laps if lap]
            return f"{median(ratios):.1f}, at worst {max(ratios):.1f}" if ratios else "no such control"

        results = {"Bare page": f"{load:.1f} s; {floor:.0f} ms"}
        for visit, labels in _visits().items():
            load = _load(page, f"{server.url}/{visit}")
            # Each label is pressed twice, so first and repeated views weigh alike.
            laps = against_bare(_press(page, label) for label in labels * 2)
            results[visit.partition("?")[0] or "home"] = f"{load:.1f} s; {laps}"
        for model in PRESETS:
            results[f"a new as-of date, {model}"] = against_bare(_new_dates(page, server, model))
        _load(page, f"{server.url}/lab")
        results["lab, a new team layer"] = against_bare(
            _change_team_layer(page, layer) for layer in TEAM_LAYERS
        )
        results["Server memory"] = f"{psutil.Process(server.process.pid).memory_info().rss / 2**20:,.0f} MB"
    return results


def _visits() -> dict[str, tuple[str, ...]]:
    """Each address, and the labels of the links and buttons to press there."""
    ratings = load_ratings()
    players, teams = ratings.table("leaderboard")["player_id"], ratings.table("teams")["team_id"]
    series = ratings.rows("series")
    event = series.loc[series["event"] != "", "event"].iloc[-1]
    return {
        "": SWITCH,
        "players": (*REGIONS, *SWITCH),
        "quadrants": ("Duelist", "Initiator", *SWITCH),
        address("player", {"player": players[0]}): (
            "Why this rating",
            "Agents and maps",
            "Match log",
            "Over time",
        ),
        address("compare", {"player": list(players[:3])}): SWITCH,
        "seasons": (*REGIONS, *SWITCH),
        "teams": (*REGIONS, *SWITCH),
        address("team", {"team": teams[0]}): ("Why this rating", "Maps", "Overview"),
        address("roster", {"team": teams[0]}): ("Change", "Sign", "Shortlist"),
        address("matchup", {"team": teams[0], "opponent": teams[1]}): (
            "Best of 5",
            "Swap sides",
            "Best of 3",
        ),
        address("match", {"match": series["match_id"].iloc[-1]}): SWITCH,
        "events": SWITCH,
        address("event", {"event": event}): ("Players", "Series", "Picks", "Bracket"),
        address("bracket", {"team": list(teams[:16])}): ("Bo1", "Bo5", "Bo3"),
        "stats": ("ACS", "Team", "Event", "Player", "Records", "Stats"),
        "accuracy": ("Players", "Vetoes", "Titles", "Series"),
        "method": ("Players", "Matches", "Teams"),
        "lab": ("v1.1", "v1.2"),
        "data": ("Imports", "Names", "Coverage", "Add data"),
    }


def _new_dates(page: Page, server: Server, model: str) -> Iterator[float | None]:
    """Past leaderboards that nobody has asked for yet, by their links on the first page."""
    for end in load_ratings(model).table("leaders")["as_of"][-6:-1]:
        _load(page, f"{server.url}/?model={model}")
        yield _press(page, f"{end:%B %Y}")


def _load(page: Page, url: str, drawn: str = ".panel") -> float:
    started = time.perf_counter()
    page.goto(url)
    page.wait_for_selector(drawn)
    page.wait_for_selector(DONE)
    seconds = time.perf_counter() - started
    page.wait_for_timeout(700)
    return seconds


def _press(page: Page, label: str) -> float | None:
    """None if this data's page has no such control."""
    for role in ("option", "radio", "link"):
        if (control := page.get_by_role(role, name=label, exact=True)).count():
            page.evaluate(STOPWATCH)
            control.first.click()
            milliseconds = page.evaluate("lap")
            page.wait_for_timeout(150)
            assert not page.get_by_test_id("stException").count(), page.url
            return milliseconds
    return None


def _change_team_layer(page: Page, layer: str) -> float | None:
    page.get_by_role("combobox", name="Team layer").click()
    page.get_by_role("option", name=layer).wait_for()
    return _press(page, layer)
