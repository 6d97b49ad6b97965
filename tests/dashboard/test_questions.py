"""An analyst's ten questions, answered by clicking from the first page and checked against the exports."""

import re
from statistics import NormalDist

import pandas as pd
import pytest
from playwright.sync_api import expect

import sabr
from sabr.api.ratings import load_ratings
from tests.fixtures.browser import cells, search, serving, settle


@pytest.fixture(scope="module", params=["demo", "real"])
def site(request, browser, tmp_path_factory):
    home = (
        request.getfixturevalue("panel_home") if request.param == "real" else tmp_path_factory.mktemp("demo")
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SABR_HOME", str(home))
        sabr.build()
        sabr.build("career")
    with serving(home) as server:
        yield home, server.url


@pytest.fixture
def start(site, page, monkeypatch):
    monkeypatch.setenv("SABR_HOME", str(site[0]))
    page.goto(site[1])
    expect(page.get_by_role("heading", name="Who led when")).to_be_visible()
    yield page
    settle(page)
    assert not re.search(
        r"\b(nan|NaN|None|NaT)\b|<NA>|\d\.\d{4}|\w_\w+_", " ".join(page.locator(".panel").all_inner_texts())
    )


def first_line(rows, column):
    return [row[column].split("\n")[0] for row in rows]


def number(text):
    return float(text.replace("−", "-").split()[0].rstrip("%"))


def click(page, text):
    settle(page)
    page.get_by_text(text, exact=True).first.click()


def test_leaderboard_to_player_to_match(start):
    best = sabr.export("players").iloc[0]
    click(start, "All players")
    expect(start.get_by_role("heading", name="Players", exact=True)).to_be_visible()
    click(start, best.player)
    expect(start.get_by_role("heading", name=best.player)).to_be_visible()
    click(start, "Match log")
    start.get_by_role("link", name=re.compile(r"^\d+–\d+ vs ")).first.click()
    expect(start.locator(".card")).to_have_count(10)
    last_map = sabr.export("player-maps").query("player_id == @best.player_id").iloc[-1]
    expect(start.locator(".card", has_text=best.player).locator(".figure")).to_contain_text(
        f"{last_map.pmr:.0f} "
    )
    start.go_back()
    expect(start.get_by_text("Against baseline")).to_be_visible()
    expect(start.get_by_role("heading", name=best.player)).to_be_visible()


def test_1_the_best_pacific_initiators(start):
    expected = sabr.export("players").query("region == 'Pacific' and role == 'initiator' and maps >= 15")
    start.get_by_role("link", name="Pacific", exact=True).click()
    click(start, "Initiator")
    expect(start).to_have_url(re.compile("role=initiator"))
    start.get_by_label("Minimum maps").fill("15")
    start.keyboard.press("Enter")
    expect(start).to_have_url(re.compile("maps=15"))
    expect(start.locator("tbody tr")).to_have_count(len(expected))
    rows = cells(start)
    assert first_line(rows, 1) == expected["player"].tolist()
    assert first_line(rows, 6) == [f"{row.rank_low}–{row.rank_high}" for row in expected.itertuples()]
    settle(start)
    with start.expect_download() as download:
        start.get_by_role("button", name="Download CSV").click()
    assert pd.read_csv(download.value.path())["quality"].tolist() == pytest.approx(
        expected["quality"].tolist()
    )


def test_2_him_or_his_opponents(start):
    player = sabr.export("players").iloc[9]
    search(start, player.player.upper(), player.team)
    click(start, "Why this rating")
    labels = start.locator(".bartext")
    expect(labels).to_have_count(7)
    *steps, total = map(number, labels.all_text_contents())
    assert sum(steps) == pytest.approx(total) == pytest.approx(player.quality, abs=0.05)


def test_3_is_a_better_than_b(start):
    a, b = sabr.export("players", "career").iloc[[0, 30]].itertuples()
    search(start, f"{b.player} vs {a.player}", "Compare players")
    verdict = start.get_by_role("heading", name=f"{a.player} is better than {b.player}")
    z = (a.quality_raw - b.quality_raw) / (a.quality_sd**2 + b.quality_sd**2) ** 0.5
    assert number(verdict.inner_text().split()[-1]) == pytest.approx(100 * NormalDist().cdf(z), abs=3)
    expect(start).to_have_url(re.compile("model=career"))


def test_4_who_could_replace_him(start):
    players, player = sabr.export("players", "career").set_index("player_id"), sabr.export("players").iloc[0]
    click(start, player.player)
    click(start, "Compare or replace him")
    expect(start.get_by_text("Who could replace")).to_be_visible()
    start.get_by_role("radio", name="EMEA").click()
    shortlist = start.locator(".panel").last
    expect(shortlist.locator(".tag", has_text=re.compile("Americas|Pacific|China"))).to_have_count(0)
    effects = players.filter(regex="_effect$") / sabr.study("loadings", "career")["pool_sd"].to_numpy()
    distance = ((effects - effects.loc[player.player_id]) ** 2).sum(axis=1)
    nearest = distance[
        players.eval("region == 'EMEA' and role == @player.role and team != @player.team")
    ].idxmin()
    assert first_line(cells(shortlist), 0)[0] == players["player"][nearest]


def test_5_how_has_his_career_gone(start):
    maps = sabr.export("player-maps")
    mover = maps.groupby("player_id")["team"].nunique()[sabr.export("players")["player_id"]].idxmax()
    his = maps[maps["player_id"] == mover]
    search(start, his["player"].iloc[0], his["team"].iloc[-1])
    for team in his["team"].unique():
        expect(start.locator(".bartext", has_text=team).first).to_be_attached()
    click(start, "Agents and maps")
    assert {row[0]: int(row[1]) for row in cells(start, "By map")} == his["map"].value_counts().to_dict()
    assert number(cells(start, "Best maps")[0][-1]) == round(his["performance"].max())


@pytest.mark.parametrize("model", ["window", "career"])
def test_6_why_is_this_team_ranked_here(start, model):
    team = sabr.export("teams", model).iloc[0]
    if model == "career":
        click(start, "Career")
        expect(start.get_by_text("Learns from the whole career")).to_be_visible()
    search(start, team.team, "Team ·")
    *steps, total = rows = cells(start, "Why this rating")
    assert (
        sum(number(step[1]) for step in steps)
        == pytest.approx(number(total[1]))
        == pytest.approx(team.rating, abs=0.05)
    )
    assert ({"Transfers", "Decay", "Others' results"} <= {row[0] for row in rows}) == (model == "career")
    assert len(cells(start, "Roster")) == 5


def test_7_who_wins_on_saturday(start):
    first, second = sabr.export("teams")["team"][:2]
    search(start, f"{first} vs {second}", "Head-to-head odds")
    for tile, chance in enumerate(sabr.odds(first, second)["win_probability"]):
        expect(start.locator(".tile .figure").nth(tile)).to_contain_text(f"{chance:.0%} –")
    out, stand_in = cells(start)[0][0], sabr.export("players", "career").iloc[-1]
    start.get_by_role("combobox", name="Who goes out").click()
    start.get_by_role("option", name=out, exact=True).click()
    expect(start).to_have_url(re.compile("out="))
    search(start, stand_in.player, stand_in.team, box="Who comes in")
    swapped = sabr.odds(first, second, swaps={out: stand_in.player_id})["win_probability"]
    expect(start.locator(".tile .figure").nth(4)).to_contain_text(f"{swapped[1]:.0%} –")


def test_8_what_happened_in_this_series(start):
    series = sabr.export("forecasts", "career").iloc[-1]
    mvp = (
        sabr.export("player-series").query("match_id == @series.match_id").nlargest(1, "performance").iloc[0]
    )
    start.get_by_role("link", name=re.compile(r" \d–\d ")).first.click()
    given = series.win_probability if series.team_maps > series.opponent_maps else 1 - series.win_probability
    expect(start.locator(".tile", has_text="Verdict")).to_contain_text(f"The winner was given {given:.0%}")
    expect(start.locator(".tile", has_text="Series MVP")).to_contain_text(mvp.player)
    start.locator(".chips a").nth(1).click()
    expect(start).to_have_url(re.compile("map=2"))
    expect(start.locator(".card")).to_have_count(10)


def test_9_events_risers_past_leaders_and_regions(start):
    assert [row[0] for row in cells(start, "Strongest region")] == sabr.regions()["region"].tolist()
    points = sabr.export("trajectories").pivot(
        index=["player_id", "player"], columns="as_of", values="quality_raw"
    )
    since = pd.Timestamp(
        re.search(r"gains in Quality since (.+)\.", start.get_by_text("largest gains").inner_text())[1]
    )
    assert first_line(cells(start, "Rising"), 0)[0] == (points.iloc[:, -1] - points[since]).idxmax()[1]

    month, leader, _ = next(row for row in cells(start, "Who led when") if row[0].startswith("June"))
    assert leader == sabr.export("players", as_of=pd.Timestamp(month) + pd.offsets.MonthEnd())["player"][0]
    click(start, month)
    expect(start.get_by_role("heading", name="Players", exact=True)).to_be_visible()
    expect(start.locator("tbody tr").first).to_contain_text(leader)
    start.go_back()

    event = cells(start, "Recent events")[0][0]
    start.locator("h2:text-is('Recent events') ~ .scroller a").first.click()
    expect(start.get_by_role("heading", name=event)).to_be_visible()
    played = (
        sabr.export("player-maps")
        .query("event == @event")
        .groupby("player")["performance"]
        .agg(["mean", "count"])
    )
    assert (
        first_line(cells(start, "Best players"), 0)[0]
        == played["mean"][3 * played["count"] >= played["count"].max()].idxmax()
    )


def test_10_a_url_restores_its_view(start, browser):
    last_day = load_ratings().table("summary")["last_day"][0]
    click(start, "Career")
    expect(start.get_by_text("Learns from the whole career")).to_be_visible()
    start.get_by_role("link", name="EMEA", exact=True).click()
    click(start, "Sentinel")
    expect(start).to_have_url(
        re.compile(f"(?=.*role=sentinel)(?=.*model=career)(?=.*as_of={last_day.date()})")
    )
    expect(start.locator("tbody .tag", has_text="Duelist")).to_have_count(0)
    other = browser.new_page(viewport=start.viewport_size)
    other.goto(start.url)
    expect(other.get_by_text(f"Data to {last_day.day} {last_day:%b %Y}")).to_be_visible()
    assert cells(other) == cells(start)
    other.close()


def test_the_menu_keeps_the_model_and_a_dot_opens_its_player(start):
    click(start, "Career")
    expect(start.get_by_text("Learns from the whole career")).to_be_visible()
    start.get_by_test_id("stTopNavSection").filter(has_text="Players").last.click()
    start.get_by_text("Quadrants").last.click()
    expect(start).to_have_url(re.compile(r"quadrants\?model=career"))
    expect(start.locator(".scatterlayer .point").first).to_be_visible()
    expect(start.get_by_role("radio", name="Career")).to_be_checked()
    settle(start)
    dots = [dot.bounding_box() for dot in start.locator(".scatterlayer .trace").first.locator(".point").all()]
    best = max(dots, key=lambda dot: dot["x"])
    start.mouse.click(best["x"] + best["width"] / 2, best["y"] + best["height"] / 2, delay=100)
    duelists = sabr.export("players", "career").query("role == 'duelist'")
    top = duelists.loc[duelists["quality"] == duelists["quality"].max(), "player"]
    expect(start.get_by_role("heading", level=1)).to_have_text(re.compile("|".join(top)))
