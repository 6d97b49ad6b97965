"""SABR as users install it: outside the checkout, from a wheel and from a git URL."""

import os
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from sabr.home import CHECKOUT
from tests.fixtures import matches
from tests.fixtures.browser import cells, serving, settle

pytestmark = pytest.mark.skipif(
    not os.environ.get("SABR_TEST_INSTALL"),
    reason="installing needs a package index: set SABR_TEST_INSTALL=1",
)


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *map(str, arguments)], check=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_sabr_opens_the_whole_dashboard_from_any_folder(page, tmp_path, monkeypatch, source):
    package = f"git+{CHECKOUT.as_uri()}"
    if source == "wheel":
        uv("build", "--wheel", "--out-dir", tmp_path, CHECKOUT)
        (package,) = tmp_path.glob("*.whl")
    uv("venv", "--python", sys.executable, tmp_path / "venv")
    uv(
        "pip",
        "install",
        "--python",
        tmp_path / "venv",
        "--constraint",
        CHECKOUT / "requirements.txt",
        package,
    )
    sabr = str(tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin") / "sabr")

    work, user_data = tmp_path / "work", tmp_path / "user"
    (work / ".streamlit").mkdir(parents=True)
    (work / ".streamlit" / "config.toml").write_text('[server]\naddress = "127.0.0.2"', encoding="utf-8")
    monkeypatch.delenv("SABR_HOME")
    for variable in ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(variable, str(user_data))
    subprocess.run([sabr, "import", matches.save(tmp_path / "a.csv", matches.season())], cwd=work, check=True)
    assert list(user_data.glob("sabr/data/facts-*.duckdb"))

    with serving(None, command=(sabr, "serve", "--no-browser", "--port"), folder=work) as server:
        page.goto(f"{server.url}/teams")
        assert len(cells(page)) == 4
        settle(page)
        expect(page.get_by_role("link", name="Matches")).to_be_visible()
        expect(page.locator(".track u").first).to_have_css("background-color", "rgb(68, 80, 200)")
    assert [entry.name for entry in work.iterdir()] == [".streamlit"]
