import pytest
from playwright.sync_api import expect, sync_playwright

from tests.fixtures.browser import find_chromium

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
