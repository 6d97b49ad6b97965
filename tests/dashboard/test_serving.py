"""The running server: its first request, its guards, and changing the data under it."""

import sys
from socket import create_connection
from urllib.parse import urlsplit

import httpx
import psutil
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from sabr.home import CHECKOUT
from tests.fixtures.browser import search, serving, settle

STREAMLIT_RUN = (
    sys.executable,
    "-m",
    "streamlit",
    "run",
    "app.py",
    "--server.headless=true",
    "--server.port",
)


@pytest.mark.parametrize(
    "how", [{}, {"command": STREAMLIT_RUN, "folder": CHECKOUT}], ids=["sabr", "streamlit"]
)
def test_by_default_only_this_computer_is_served(home, how):
    with serving(home, **how) as server:
        sockets = psutil.Process(server.process.pid).net_connections()
        (listening,) = {socket.laddr for socket in sockets if socket.status == psutil.CONN_LISTEN}
        assert listening.ip == "127.0.0.1"

        def open_stream(host):
            return connect(f"ws://{host}:{listening.port}/_stcore/stream", sock=create_connection(listening))

        with open_stream("localhost"):
            pass
        with pytest.raises(InvalidStatus):
            open_stream("rebound.example")


def test_another_projects_settings_do_not_turn_the_guards_off(home, tmp_path, monkeypatch):
    (tmp_path / ".streamlit").mkdir()
    (tmp_path / ".streamlit" / "config.toml").write_text("server.enableCORS = false", encoding="utf-8")
    monkeypatch.setenv("STREAMLIT_SERVER_ENABLE_XSRF_PROTECTION", "false")
    with serving(home, folder=tmp_path) as server:
        answer = httpx.get(f"{server.url}/_stcore/health", trust_env=False)
    assert "access-control-allow-origin" not in answer.headers
    assert "_streamlit_xsrf" in answer.cookies


def test_the_demo_is_marked_offers_real_data_and_contacts_nobody(page, home):
    hosts = set()
    page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
    with serving(home) as server:
        page.goto(server.url)
        expect(page.get_by_text("Simulated league.")).to_be_visible()
        expect(page.get_by_role("button", name="Get real VCT data")).to_be_visible()
        search(page, "VE", "Vé")
        expect(page.get_by_role("heading", level=1)).to_contain_text("Vé")
        settle(page)
    assert hosts - {None} == {"127.0.0.1"}
