"""The Data page and the update buttons, in a browser. The tests share one server, one tab and one store."""

import re
import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pandas as pd
import pytest
from playwright.sync_api import expect

import sabr
from sabr.api import data
from tests.fixtures import matches, riot
from tests.fixtures.browser import cells, follow, serving, settle

# `sabr serve`, with a file on loopback in the place of VCT Reference, and a demo that is quick to rate.
SERVE = """
from functools import partial
from sabr import cli
from sabr.api import data
from sabr.sources import simulated
data.DEFAULT_URL = {!r}
simulated.simulate = partial(simulated.simulate, scale=0.3, seasons=1)
cli.main()
"""
PHONE = {"width": 390, "height": 844}


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """The file that an update downloads, and its address."""
    folder = tmp_path_factory.mktemp("published")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield folder / "vct.duckdb", f"http://127.0.0.1:{server.server_port}/vct.duckdb"
        server.shutdown()


@pytest.fixture(scope="module")
def site(browser, published, tmp_path_factory):
    home = tmp_path_factory.mktemp("changing")
    command = (sys.executable, "-c", SERVE.format(published[1]), "serve", "--no-browser", "--port")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NO_PROXY", "127.0.0.1")
        with serving(home, command=command) as server:
            tab = browser.new_page(viewport=PHONE)
            tab.goto(server.url)
            settle(tab)
            yield home, tab
            tab.close()


@pytest.fixture
def tab(site, monkeypatch):
    """On a phone, where a message is most easily off screen. Earlier tests' imports are undone."""
    home, tab = site
    follow(tab, "data?tab=Names")
    monkeypatch.setenv("SABR_HOME", str(home))
    for import_id in sabr.imports().query("not undone")["id"][::-1]:
        sabr.undo(import_id)
    return tab


def button(tab, name):
    settle(tab)
    return tab.get_by_role("button", name=re.compile(rf"(^|download ){name}"))


def upload(tab, *paths):
    follow(tab, "data?tab=Add+data")
    tab.locator("input[type=file]").set_input_files(paths)


def expect_outcome(tab, text, kind="done"):
    note = tab.locator(f".note.{kind}", has_text=text)
    expect(note).to_be_visible()
    settle(tab)
    expect(note).to_be_in_viewport()
    assert not re.search(r"--\w|sabr \w+", note.inner_text())


def test_both_update_buttons(tab, published):
    follow(tab, "players")
    button(tab, "Get real VCT data").click()
    expect_outcome(tab, "404", "problem")

    matches.write_reference(published[0])
    button(tab, "Get real VCT data").dblclick()
    expect_outcome(tab, "Series: 1 new")
    expect(tab.get_by_text("Simulated league.")).to_have_count(0)

    follow(tab, "data")
    expect(tab.locator(".note.done")).to_have_count(0)
    button(tab, "Update from VCT Reference").click()
    expect_outcome(tab, "Already up to date")
    matches.write_reference(published[0], "UPDATE maps SET score1 = 3 WHERE game_id = '99'")
    button(tab, "Update from VCT Reference").click()
    expect_outcome(tab, "1 corrected")
    assert matches.league().maps["team_rounds"].min() == 3


def test_preview_import_undo_and_restore(tab, tmp_path):
    matches.load(tmp_path / "a.csv", matches.series())
    rows = matches.player_maps(2, "Wrens", "Owls", date="2025-04-01")
    rows.loc[3, "kills"] = -4

    upload(tab, matches.save(tmp_path / "new.csv", rows))
    expect(tab.get_by_text("Will be set aside: 1")).to_be_visible()
    assert re.fullmatch(r"new.csv\nrow 5\|kills · -4\n.*impossible.*", "|".join(cells(tab)[0]))
    assert len(matches.results()) == 1
    button(tab, "Import$").dblclick(delay=60)
    expect_outcome(tab, "Imported new.csv. Series: 1 new")

    tab.get_by_role("link", name="See what was set aside").click()
    expect(tab.get_by_text("Set aside: 1")).to_be_visible()
    assert re.fullmatch(r"new.csv\nrow 5\|kills · -4\n.*impossible.*", "|".join(cells(tab)[0]))
    button(tab, "Undo").click()
    expect(button(tab, "Yes, undo")).to_be_visible()
    assert len(matches.results()) == 2
    button(tab, "Yes, undo").dblclick()
    expect_outcome(tab, "is undone")
    assert len(matches.results()) == 1
    button(tab, "Restore").click()
    expect_outcome(tab, "is restored")
    assert len(matches.results()) == 2


def test_an_open_page_follows_a_change_made_elsewhere(tab, tmp_path):
    matches.load(tmp_path / "a.csv", matches.series())
    follow(tab, "teams")
    matches.load(tmp_path / "b.csv", matches.series(2, "Wrens", "Owls", date="2025-04-01"))
    expect(tab.get_by_role("link", name="Wrens")).to_be_visible()


def test_date_order_strictness_and_replacing_are_controls(tab, tmp_path):
    series = [matches.series(n, "Owls", f"Rival {n}", date=f"0{n}/04/2025") for n in range(1, 6)]
    matches.load(tmp_path / "cup.csv", *series, day_first=True)
    upload(tab, matches.save(tmp_path / "cup.csv", *series[:4], matches.series(9, date="never")))
    tab.get_by_role("radio", name="3 April").click()
    expect(tab.get_by_text("An earlier version also had")).to_contain_text("Rival 5")

    tab.get_by_text("Refuse if any value is bad").click()
    expect(tab.get_by_text("Bad values: 1")).to_be_visible()
    expect(button(tab, "Import$")).to_have_count(0)
    tab.get_by_text("Refuse if any value is bad").click()
    tab.get_by_text("Replace the earlier version").click()
    expect(tab.get_by_role("status").filter(has_text="1 dropped")).to_be_visible()
    button(tab, "Import$").click()
    expect_outcome(tab, "1 dropped")
    assert matches.league().series["date"].tolist() == list(pd.date_range("2025-04-01", periods=4))


def test_riot_files_as_scrims_do_not_vanish_and_their_team_can_be_named(tab, tmp_path):
    matches.load(tmp_path / "a.csv", matches.series())
    folder = riot.save(
        tmp_path / "riot", riot.match("1"), riot.match("2", score=(13, 4), start="2026-03-14 19:00")
    )
    upload(tab, *folder.iterdir())
    expect(tab.get_by_role("status").filter(has_text="2 maps")).to_be_visible()
    tab.get_by_text("These are scrims").click()
    button(tab, "Import$").click()
    expect_outcome(tab, "Scrims switch")
    assert (len(matches.results()), len(matches.results(scrims=True))) == (1, 2)
    tab.locator(".note.done").get_by_role("link", name="Show the scrims").click()
    expect(tab.get_by_role("link", name="Team aaa").first).to_be_visible()

    follow(tab, "data?tab=Names")
    tab.get_by_role("combobox", name="Team").click()
    tab.get_by_role("option", name="Team aaa").click()
    tab.get_by_label("New name").fill("*Kea* <b>$1$")
    button(tab, "Rename").click()
    expect_outcome(tab, "Team aaa is now called *Kea* <b>$1$")

    assert matches.results(scrims=True)[1][1:] == ("*Kea* <b>$1$", 2, 0, "Team vvv")


def test_marking_an_import_as_scrims_and_taking_it_back(tab, tmp_path):
    matches.load(tmp_path / "a.csv", matches.series())
    practice = matches.load(tmp_path / "practice.csv", matches.series(2, "Owls", "Wrens", date="2025-03-20"))
    follow(tab, f"data?tab=Imports&import={practice.import_id}")
    button(tab, "Mark as scrims").click()
    expect_outcome(tab, "now counts as scrims")
    assert len(matches.results()) == 1
    tab.get_by_role("link", name="Take it back").click()
    expect(tab.get_by_role("heading", name=f"Import {practice.import_id + 1}")).to_be_visible()
    button(tab, "Undo").click()
    button(tab, "Yes, undo").click()
    expect_outcome(tab, "is undone")
    assert len(matches.results()) == 2


def test_a_suggested_merge_and_one_by_hand(tab, tmp_path):
    matches.load(tmp_path / "a.csv", matches.player_maps())
    others = matches.player_maps(2, "Wrens", "Herons", date="2025-09-01").drop(columns="player_id")
    upload(tab, matches.save(tmp_path / "b.csv", others.replace("wrens0", "owls0")))
    button(tab, "Import$").click()
    tab.get_by_role("link", name="Review 1 possible merge").click()
    assert len(matches.league().player_names) == 20
    expect(tab.get_by_text("The player owls0 (Wrens) may be owls0 (Owls).")).to_be_visible()
    button(tab, "Merge them").click()
    expect_outcome(tab, "owls0 and owls0 are now one player")
    assert len(matches.league().player_names) == 19

    tab.get_by_role("radio", name="teams").click()
    for box, name in (("Merge this team", "Kites"), ("into this one", "Herons")):
        settle(tab)
        tab.get_by_role("combobox", name=box).click()
        tab.get_by_role("option", name=name).click()
    button(tab, "Merge$").click()
    expect_outcome(tab, "Kites and Herons are now one team")
    assert sorted(matches.league().team_names) == ["Herons", "Owls", "Wrens"]


@pytest.mark.parametrize(
    "address", [{}, {"tab": "Imports", "import": "2", "scrims": "true"}, {"tab": "Names"}]
)
def test_read_only_offers_no_changes_and_shows_nothing_of_scrims(visit, monkeypatch, tmp_path, address):
    matches.load(tmp_path / "league.csv", matches.series())
    matches.load(
        tmp_path / "secret-1.csv", matches.series(2, "Owls", "Secret A", date="2025-05-01", kind="scrim")
    )
    marked = matches.load(tmp_path / "secret-2.csv", matches.series(3, "Owls", "Secret B", date="2025-05-02"))
    data.mark_scrims(marked.import_id)
    data.rename_team("Secret A", "Secret C")
    data.merge_teams("Secret B", "Secret C")
    monkeypatch.setenv("SABR_READ_ONLY", "1")
    for widget in ("button", "file_uploader", "popover"):
        monkeypatch.delattr(f"streamlit.{widget}")
    shown = visit("data", **address)
    assert "league.csv" in shown
    assert not re.search("secret|scrim|May 2025", shown, re.IGNORECASE)
