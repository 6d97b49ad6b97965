"""Twenty visitors browse for two minutes while a day of matches is imported."""

import os
import random
import subprocess
import time
from pathlib import Path

import psutil
from playwright.sync_api import Page

from benchmarks.datasets import Dataset
from benchmarks.measure import Results, sabr
from benchmarks.pages import DONE, chromium
from tests.fixtures.browser import SABR, serving

VISITORS, SECONDS, IMPORT_AFTER = 20, 120, 40
ADDRESSES = ("", "players", "teams", "match", "seasons", "stats", "roster", "players?model=window")
FOLLOW_LINK = "url => { history.pushState({}, '', url); dispatchEvent(new PopStateEvent('popstate')) }"
# The whole page's text at one instant, or null while its script runs.
READ = f"""() => document.querySelector("{DONE}") && [...document.querySelectorAll("*")]
    .flatMap(node => node.shadowRoot?.querySelector(".panel")?.textContent ?? []).join()"""


def measure(dataset: Dataset) -> Results:
    earlier, last_day = dataset.split_at_last_day()
    sabr(home := dataset.new_home(), "import", earlier)
    with chromium() as page, serving(home) as server:
        urls = [f"{server.url}/{address}" for address in ADDRESSES]
        old = {_visit(page, url) for url in urls}
        visitors = [page.context.new_page() for _ in range(VISITORS)]
        for visitor in visitors:
            _visit(visitor, server.url)
        seen, memory, errors, importer, started = [], [], 0, None, time.monotonic()
        while (elapsed := time.monotonic() - started) < SECONDS:
            if elapsed > IMPORT_AFTER and not importer:
                importer = subprocess.Popen(
                    [*SABR, "import", last_day],
                    env=os.environ | {"SABR_HOME": str(home)},
                    stderr=subprocess.DEVNULL,
                )
            for visitor in visitors:
                visitor.evaluate(FOLLOW_LINK, random.choice(urls))
            for visitor in visitors:
                seen.append(_read(visitor))
                errors += visitor.locator("[data-testid=stException], .note.problem").count()
            memory.append(psutil.Process(server.process.pid).memory_info().rss / 2**20)
        assert importer and not importer.wait()
        new = {_visit(page, url) for url in urls}
    return {
        "Pages read: old data, new data": ", ".join(
            str(sum(text in texts for text in seen)) for texts in (old, new)
        ),
        "Errors": str(errors),
        "Pages that match neither": str(sum(text not in old | new for text in seen)),
        "Server memory by quarter": ", ".join(
            f"{memory[len(memory) * part // 4 - 1]:.0f}" for part in (1, 2, 3, 4)
        )
        + " MB",
        "Cache, results on disk": ", ".join(_size(home / part) for part in ("cache", "data/results")),
    }


def _visit(page: Page, url: str) -> str:
    page.goto(url)
    page.wait_for_selector(".panel tbody tr")
    return _read(page)


def _read(page: Page) -> str:
    """The text once it has stopped changing."""
    text = None
    while (latest := page.wait_for_function(READ).json_value()) != text:
        text = latest
        page.wait_for_timeout(100)
    return latest


def _size(folder: Path) -> str:
    size = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
    return f"{size / 2**20:.0f} MB"
