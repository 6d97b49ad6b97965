"""The running server: its first request, its guards, and changing the data under it."""

import re
import sys
from socket import create_connection
from urllib.parse import urlsplit

import httpx
import pandas as pd
import psutil
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import sabr
from sabr.home import CHECKOUT
from sabr.ui.navigation import MENU
from tests.fixtures import matches
from tests.fixtures.browser import cells, search, serving, settle

ODD_NAMES = ["+22", "H$POPPER$", "S*ONE* :smile:", "<b>x</b>"]
STREAMLIT_RUN = (
    sys.executable,
    "-m",
    "streamlit",
    "run",
    "app.py",
    "--server.headless=true",
    "--server.port",
)


@pytest.mark.parametrize("name", [name for section in MENU.values() for name in section if name != "home"])
def test_a_deep_link_as_the_first_request(page, home, tmp_path, name):
    matches.load(tmp_path / "a.csv", matches.player_maps())
    with serving(home) as server:
        page.goto(f"{server.url}/{name}?model=career&player=11")
        expect(page.get_by_role("heading", level=1)).to_be_visible()
        settle(page)
        expect(page.get_by_role("link", name="Matches")).to_be_visible()
        expect(page).to_have_url(re.compile(rf"/{name}\?model=career&player=11"))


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


def test_read_only_offers_no_changes(page, home, tmp_path):
    matches.load(tmp_path / "a.csv", matches.player_maps())
    with serving(home, "--read-only") as server:
        for name in ("data", "lab"):
            page.goto(f"{server.url}/{name}")
            expect(page.get_by_text("This dashboard is read-only")).to_be_visible()
            settle(page)
            expect(
                page.get_by_role("button", name=re.compile("Update|Undo|Merge|Upload|NUTS"))
            ).to_have_count(0)


def test_upload_preview_import_and_undo_while_another_page_follows(page, browser, home, tmp_path):
    matches.load(tmp_path / "a.csv", matches.series())
    new = matches.save(
        tmp_path / "new.csv",
        matches.series(2, "Wrens", "Herons", date="2025-04-01"),
        matches.series(3, score=(0, 0)),
    )
    with serving(home) as server:
        watcher = browser.new_page()
        watcher.goto(f"{server.url}/teams")
        assert len(cells(watcher)) == 2
        page.goto(f"{server.url}/data")
        page.locator("input[type=file]").set_input_files(new)
        expect(page.get_by_text("1 series added")).to_be_visible()
        assert len(sabr.imports()) == 1
        page.get_by_role("button", name="Import", exact=True).click()
        expect(page.locator(".note.done")).to_contain_text("forfeit")
        expect(watcher.get_by_role("link", name="Wrens")).to_be_visible()
        expect(watcher).to_have_url(re.compile("as_of=2025-04-01"))

        settle(page)
        page.get_by_role("combobox", name="Take back").click()
        page.get_by_role("option", name="2: new.csv").click()
        page.get_by_role("button", name="Undo").click()
        expect(watcher.get_by_role("link", name="Wrens")).to_have_count(0)
        settle(watcher)
        watcher.close()


def test_odd_names_show_as_typed_and_download_as_text(page, home, tmp_path):
    names = dict(zip(matches.TEAM_IDS, ODD_NAMES, strict=True))
    players = dict(zip(["owls0", "owls1", "owls2", "owls3"], ODD_NAMES, strict=True))
    rows = matches.season().replace({"team": names, "opponent": names, "player": players})
    matches.load(tmp_path / "a.csv", rows.assign(event=ODD_NAMES[3], event_region=ODD_NAMES[2]))
    with serving(home) as server:
        for address in (
            "",
            "match",
            "match?match=9",
            "compare?player=10&player=11&player=12&player=13",
            "teams",
        ):
            page.goto(f"{server.url}/{address}")
            for name in ODD_NAMES:
                expect(page.get_by_role("link", name=name).first).to_be_visible()
            settle(page)
        expect(page.get_by_role("radio", name=ODD_NAMES[2])).to_be_visible()
        page.get_by_role("link", name="Plot").click()
        expect(page.locator(".legendtext")).to_have_count(4)
        assert sorted(page.locator(".legendtext").all_text_contents()) == sorted(ODD_NAMES)
        settle(page)
        with page.expect_download() as download:
            page.get_by_role("button", name="Download CSV").click()
        assert "'+22" in pd.read_csv(download.value.path())["team"].tolist()


def test_the_lab_changes_only_its_own_page_and_checks_with_nuts(page, home, small_store):
    trial = sabr.export("players", own_team_control=False)
    with serving(home) as server:
        page.goto(f"{server.url}/lab")
        expect(page.get_by_text("Nobody's Quality moved")).to_be_visible()
        page.get_by_text("Adjust for own team").click()
        expect(page.get_by_text("Nobody's Quality moved")).to_have_count(0)
        assert [row[2] for row in cells(page, "Leaderboard")] == [
            f"{quality:.0f}" for quality in trial["quality"][:10]
        ]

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

        page.goto(f"{server.url}/players")
        assert cells(page)[0][5].split()[0] == f"{sabr.export('players')['quality'][0]:.0f}"
