import re

import pytest
from playwright.sync_api import expect, sync_playwright
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest

from sabr.home import dashboard_folder
from sabr.ui import panel
from tests.fixtures.browser import find_chromium, serving, settle

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        if not (chromium := find_chromium(playwright)):
            pytest.skip("no Chromium: install it, or set SABR_CHROMIUM to its path")
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1440, "height": 1000})
    yield context.new_page()
    context.close()


@pytest.fixture(scope="session")
def demo_site(demo_home):
    """One server of the demo league for every test that changes nothing: its home and its address."""
    with serving(demo_home) as server:
        yield demo_home, server.url


@pytest.fixture(scope="module")
def screen():
    """A module of tests overrides this to use another device."""
    return {"viewport": {"width": 1440, "height": 1000}}


@pytest.fixture(scope="module")
def demo_tab(browser, demo_site, screen):
    tab = browser.new_page(**screen)
    tab.goto(demo_site[1])
    settle(tab)
    yield tab
    tab.close()


@pytest.fixture
def demo(demo_tab, demo_site, monkeypatch):
    """A loaded tab on the demo, to steer with `follow`. The API reads the same ratings meanwhile."""
    monkeypatch.setenv("SABR_HOME", str(demo_site[0]))
    yield demo_tab
    settle(demo_tab)
    text = " ".join(demo_tab.locator(".panel").all_inner_texts())
    assert not re.search(r"\b(nan|NaN|None|NaT)\b|<NA>|\d\.\d{4}|\w_\w+_", text)


@pytest.fixture
def visit(monkeypatch):
    """Opens a page, fails if it raised, and gives the HTML of its panels, less links and quoted input."""
    shown = []
    monkeypatch.setattr(panel, "_component", lambda: lambda data, **_: shown.append(data["html"]))
    # Otherwise every visit scans all installed packages for components, which takes longer than the page.
    monkeypatch.setattr(BidiComponentManager, "discover_and_register_components", lambda *_, **__: None)

    def open_page(page, /, **parameters):
        shown.clear()
        app = AppTest.from_file(dashboard_folder() / "app.py", default_timeout=120)
        if page != "home":
            app.switch_page(f"pages/{page}.py")
        app.query_params.update(parameters)
        app.run()
        assert not app.exception, (page, parameters, app.exception[0].value, app.exception[0].stack_trace)
        text = re.sub('href=".*?"|“.*?”|&#39;nan&#39;', "", "".join(shown))
        assert "Data to" in text or "no matches to show" in text
        assert "note problem" not in text
        assert not re.search(r"\b(nan|NaN|NaT|inf)\b|&lt;NA", text), (page, parameters)
        return text

    return open_page
