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
    monkeypatch.setenv("UV_TOOL_DIR", str(tmp_path / "tools"))
    monkeypatch.setenv("UV_TOOL_BIN_DIR", str(tmp_path / "bin"))
    uv("tool", "install", "--python", sys.executable, "--constraints", CHECKOUT / "requirements.txt", package)
    sabr = str(tmp_path / "bin" / "sabr")

    work, user_data = tmp_path / "work", tmp_path / "user"
    (work / ".streamlit").mkdir(parents=True)
    (work / ".streamlit" / "config.toml").write_text('[server]\naddress = "127.0.0.2"', encoding="utf-8")
    monkeypatch.delenv("SABR_HOME")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    for variable in ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(variable, str(user_data))
    subprocess.run([sabr, "import", matches.save(tmp_path / "a.csv", matches.season())], cwd=work, check=True)
    assert list(user_data.glob("sabr/data/facts-*.duckdb"))

    with serving(None, command=(sabr, "serve", "--no-browser", "--port"), folder=work) as server:
        page.goto(f"{server.url}/teams")
        assert len(cells(page)) == 4
        settle(page)
        expect(page.get_by_role("link", name="Matches")).to_be_visible()
        expect(page.locator(".track u").first).to_have_css("background-color", "rgb(217, 38, 58)")
        assert page.evaluate("document.fonts.load('1em Barlow').then(faces => faces.length)")
    assert [entry.name for entry in work.iterdir()] == [".streamlit"]
    without_extra = subprocess.run([sabr, "check-nuts"], capture_output=True, text=True)
    assert "[nuts]" in without_extra.stderr


@pytest.mark.parametrize("python", ["3.11", "3.15"])
@pytest.mark.parametrize(
    "platform",
    ["x86_64-apple-darwin", "aarch64-apple-darwin", "x86_64-pc-windows-msvc", "x86_64-manylinux_2_28"],
)
def test_every_dependency_has_a_wheel(platform, python, monkeypatch):
    monkeypatch.setenv("MACOSX_DEPLOYMENT_TARGET", "14.0")
    target = ("--python-platform", platform, "--python-version", python)
    uv("pip", "compile", "--only-binary", ":all:", *target, CHECKOUT / "pyproject.toml")
