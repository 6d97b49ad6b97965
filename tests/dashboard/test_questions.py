"""A fan's questions, answered by clicking from the first page and checked against the exports."""

import re

import pandas as pd
import pytest
from playwright.sync_api import expect

import sabr
from tests.fixtures.browser import cells, follow, number, search, settle


@pytest.fixture
def start(demo):
    follow(demo, "")
    expect(demo.get_by_role("heading", name="Who led when")).to_be_visible()
    return demo


def first_line(rows, column):
    return [row[column].split("\n")[0] for row in rows]


def column(page, title):
    titles = page.locator(".scroller").first.locator("th").all_text_contents()
    return first_line(cells(page), titles.index(title))


def click(page, text):
    settle(page)
    page.get_by_text(text, exact=True).first.click()


def test_leaderboard_to_player_to_match(start):
    best = sabr.export("players").iloc[0]
    click(start, "All players")
    expect(start.get_by_role("heading", name="Players", exact=True)).to_be_visible()
    assert number(column(start, "Impact")[0]) == pytest.approx(best.impact, abs=0.005)
    click(start, best.player)
    expect(start.get_by_role("heading", name=best.player)).to_be_visible()
    expect(start.get_by_text("Calling the game")).to_be_visible()
    click(start, "Match log")
    start.get_by_role("link", name=re.compile(r"^\d+–\d+ vs ")).first.click()
    expect(start.locator(".card")).to_have_count(10)
    last_map = sabr.export("player-maps").query("player_id == @best.player_id").iloc[-1]
    expect(start.locator(".card", has_text=best.player).locator("dd").last).to_have_text(
        f"{last_map.pmr:.0f}"
    )
    start.go_back()
    expect(start.get_by_role("columnheader", name="Baseline")).to_be_visible()
    expect(start.get_by_role("heading", name=best.player)).to_be_visible()


def test_the_best_pacific_initiators(start):
    expected = sabr.export("players").query("region == 'Pacific' and role == 'initiator' and maps >= 60")
    start.get_by_role("link", name="Pacific", exact=True).click()
    start.get_by_role("radio", name="Initiator").click()
    expect(start).to_have_url(re.compile("role=initiator"))
    click(start, "More filters")
    start.get_by_label("Minimum maps").fill("60")
    start.keyboard.press("Enter")
    expect(start.get_by_text(f"{len(expected)} players with 60 or more maps")).to_be_visible()
    start.keyboard.press("Escape")
    expect(start.locator("tbody tr")).to_have_count(len(expected))
    assert column(start, "Player") == expected["player"].tolist()
    assert column(start, "Likely rank") == [
        f"{row.rank_low}–{row.rank_high}" for row in expected.itertuples()
    ]
    settle(start)
    with start.expect_download() as download:
        start.get_by_role("button", name="Download all rows").click()
    assert pd.read_csv(download.value.path())["quality"].tolist() == pytest.approx(
        expected["quality"].tolist()
    )


def test_the_player_or_the_opponents(start):
    player = sabr.export("players").iloc[9]
    search(start, player.player.upper(), player.team)
    click(start, "Why this rating")
    expect(start.get_by_text("Some agents collect more kills")).to_be_visible()
    *steps, total = (number(row[-1]) for row in cells(start, "The player, or the opponents?"))
    assert sum(steps) == pytest.approx(total) == pytest.approx(player.quality, abs=0.05)


def test_how_has_a_career_gone(start):
    maps = sabr.export("player-maps")
    mover = maps.groupby("player_id")["team"].nunique()[sabr.export("players")["player_id"]].idxmax()
    theirs = maps[maps["player_id"] == mover]
    search(start, theirs["player"].iloc[0], theirs["team"].iloc[-1])
    for team in theirs["team"].unique():
        expect(start.locator(".bartext", has_text=team).first).to_be_attached()
    # The curve in hindsight is one stroke, across the off-seasons too.
    expect(start.locator(".scatterlayer .js-line[style*='stroke-width: 3px']")).to_have_count(1)
    click(start, "Agents and maps")
    assert {row[0]: int(row[1]) for row in cells(start, "By map")} == theirs["map"].value_counts().to_dict()
    assert number(cells(start, "Best maps")[0][-1]) == round(theirs["performance"].max())


@pytest.mark.parametrize("model", ["window", "career"])
def test_why_is_this_team_ranked_here(start, model):
    team = sabr.export("teams", model).iloc[0]
    if model == "window":
        click(start, "3-month window")
        expect(start.get_by_text("is the published report's method")).to_be_visible()
    search(start, team.team, "Team ·")
    assert len(cells(start, "Line-up")) == 5
    click(start, "Why this rating")
    *steps, total = rows = cells(start, "Why this rating")
    assert sum(number(step[1]) for step in steps) == pytest.approx(number(total[1]))
    assert number(total[1]) == pytest.approx(team.rating, abs=0.05)
    assert ("Transfers" in {row[0] for row in rows}) == (model == "career")


@pytest.mark.parametrize(
    ("table", "name", "result"),
    [("players", "player", "Compare players"), ("teams", "team", "Head-to-head odds")],
)
def test_a_against_b(start, table, name, result):
    a, b = sabr.export(table).iloc[[0, 9]].to_dict("records")
    search(start, f"{a[name]} vs {b[name]}", result)
    expect(start).to_have_url(re.compile(rf"{name}={a[f'{name}_id']}&(player|opponent)={b[f'{name}_id']}&"))


def test_what_happened_in_this_series(start):
    series = sabr.export("forecasts").iloc[-1]
    mvp = (
        sabr.export("player-series").query("match_id == @series.match_id").nlargest(1, "performance").iloc[0]
    )
    start.locator("h2:text-is('Latest results') ~ .scroller a").first.click()
    given = series.win_probability if series.team_maps > series.opponent_maps else 1 - series.win_probability
    expect(start.locator(".tile", has_text="Verdict")).to_contain_text(f"The winner was given {given:.0%}")
    expect(start.locator(".tile", has_text="MVP")).to_contain_text(mvp.player)
    start.locator(".map-links a").nth(1).click()
    expect(start).to_have_url(re.compile("map=2"))
    expect(start.locator(".card")).to_have_count(10)
    start.locator(".banner p a").first.click()
    expect(start).to_have_url(re.compile(r"/event\?event="))


def test_risers_past_leaders_and_regions(start):
    assert [row[0] for row in cells(start, "Strongest region")] == sabr.regions()["region"].tolist()
    points = sabr.export("trajectories").pivot(
        index=["player_id", "player"], columns="as_of", values="quality_raw"
    )
    best = points.nlargest(200, points.columns[-1])
    since = pd.Timestamp(re.search(r"since (.+)\.", start.get_by_text("largest gains").inner_text())[1])
    assert first_line(cells(start, "Rising"), 0)[0] == (best.iloc[:, -1] - best[since]).idxmax()[1]

    month, leader, _ = next(row for row in cells(start, "Who led when") if row[0].startswith("June"))
    assert leader == sabr.export("players", as_of=pd.Timestamp(month) + pd.offsets.MonthEnd())["player"][0]
    click(start, month)
    expect(start.get_by_role("heading", name="Players", exact=True)).to_be_visible()
    expect(start.locator("tbody tr").first).to_contain_text(leader)


def test_an_address_restores_its_view(start, page):
    click(start, "3-month window")
    expect(start.get_by_text("is the published report's method")).to_be_visible()
    start.get_by_role("link", name="EMEA", exact=True).click()
    start.get_by_role("radio", name="Sentinel").click()
    expect(start).to_have_url(re.compile(r"(?=.*role=sentinel)(?=.*model=window)(?=.*as_of=\d{4})"))
    expect(start.locator("tbody .tag", has_text="Duelist")).to_have_count(0)
    page.goto(start.url)
    assert cells(page) == cells(start)
