"""Every page on awkward stores and addresses, run without a browser."""

import re

import pytest

from sabr.ui.navigation import MENU
from sabr.ui.sections.method import FIGURES
from tests.fixtures import matches

PAGES = [name for section in MENU.values() for name in section]
PARAMETERS = (
    "model as_of player team opponent match map event region role maps page sort agent season tab with plot "
    "out sub q name drift thin series players team_layer beta months min_maps anchor pmr topic "
    "scrims side pool provisional five seat saved shortlist league country level active opponents by since "
    "until patch record measure winner loser step1 best_of final_best_of format phase fixtures import"
).split()
TABS = ["Why this rating", "Agents and maps", "Match log"]
STORES = {
    "results only": lambda: [matches.series(1), matches.series(2, "Wrens", "Owls", (1, 1), "2025-05-01")],
    "one series": lambda: [matches.series()],
    "one match": lambda: [matches.player_maps()],
    "stats missing": lambda: [matches.season().assign(kast=None, agent=None)],
}


@pytest.mark.parametrize("model", ["window", "career"])
@pytest.mark.parametrize("store", STORES)
def test_thin_stores(visit, tmp_path, store, model):
    matches.load(tmp_path / "a.csv", *STORES[store]())
    for page in PAGES:
        visit(page, model=model, player="10", match="1" if page == "match" else "", out="10", sub="21")
    for tab in TABS:
        visit("player", model=model, tab=tab)
    for tab in ("Why this rating", "Maps"):
        visit("team", model=model, tab=tab)
    visit("match", model=model)
    for tab, topics in FIGURES.items():
        for topic in topics:
            visit("method", model=model, tab=tab, topic=topic)
    for tab in ("Players", "Vetoes", "Titles"):
        visit("accuracy", model=model, tab=tab)
    visit("lab", model=model, pmr="v1", team_layer="glicko2", fit_beta="true")
    has_players = "player" in STORES[store]()[0]
    assert ("no player stats" in visit("players", model=model)) != has_players


@pytest.mark.parametrize(
    "nonsense",
    ["-1", "' OR 1=1; --", "<b>\x00%", "9999-12-31", "0001-01-01", "nan", "9" * 5000],
    ids=lambda text: ascii(text[:12]),
)
def test_nonsense_in_every_parameter(visit, small_store, nonsense):
    for page in PAGES:
        assert "Simulated league" in visit(page, **dict.fromkeys(PARAMETERS, nonsense))


def test_pages_work_where_the_ratings_cannot_be_stored(visit, small_store, home):
    (home / "data" / "results").touch()
    assert "Likely rank" in visit("players")


def test_filters_that_match_nothing(visit, small_store):
    assert "No player matches" in visit("players", team="zzz")
    assert "No player matches" in visit("quadrants", maps="999")
    assert "No player matches" in visit("seasons", name="zzz")
    assert "No series matches" in visit("match", q="zzz")
    assert "Nobody is ranked" in visit("lab", min_maps="200")


def test_the_off_season_is_explained(visit, small_store):
    assert "latest full window" in visit("players", model="window", as_of="2025-01-10")
    assert "No player matches" in visit("players", model="window", as_of="2025-01-10", thin="true")
    for page in PAGES:
        visit(page, as_of="2025-01-10")


def test_a_region_that_lacks_a_stat_is_named(visit, small_league, tmp_path):
    rows = small_league.rows.query("date < '2024-02-28'")
    matches.load(tmp_path / "a.csv", rows.assign(kast=rows["kast"].mask(rows["event_region"] == "China")))
    assert "lack some stats: China" in visit("players", model="window")


def test_scrims_show_only_on_request_and_never_on_a_read_only_dashboard(visit, tmp_path, monkeypatch):
    matches.load(tmp_path / "secret.csv", matches.player_maps(kind="scrim"))
    monkeypatch.setenv("SABR_READ_ONLY", "1")
    assert not re.search("secret|owls|scrim", "".join(visit(page) for page in PAGES), re.IGNORECASE)
    monkeypatch.setenv("SABR_READ_ONLY", "0")
    assert "secret.csv" in visit("data", tab="Imports")
    matches.load(tmp_path / "b.csv", matches.series(2, "Wrens", "Herons"))
    assert "Owls" not in visit("match")
    assert "Owls" in visit("match", scrims="true")
    monkeypatch.setenv("SABR_READ_ONLY", "1")
    shown = "".join(visit(page, scrims="true") for page in PAGES) + visit("data", tab="Imports")
    assert not re.search("secret|owls|scrim", shown, re.IGNORECASE)
