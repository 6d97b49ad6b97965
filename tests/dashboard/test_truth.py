"""What the pages say is what the data says."""

import re

import pandas as pd
from playwright.sync_api import expect

import sabr
from sabr.ui import words
from tests.fixtures import matches
from tests.fixtures.browser import cells, follow, number


def test_a_card_leads_with_the_maps_performance_and_its_pmr_adds_up(demo):
    rows = sabr.export("player-maps").tail(10)
    follow(demo, f"match?match={rows['match_id'].iloc[0]}&map={rows['map_number'].iloc[0]}")
    for row in rows.itertuples():
        card = demo.locator(".card", has=demo.get_by_role("link", name=row.player, exact=True))
        kda = f"{row.kills:.0f} / {row.deaths:.0f} / {row.assists:.0f}"
        expect(card.locator(".played")).to_have_text(f"Performance{row.performance:.0f}K / D / A{kda}")
        baseline, change, pmr = map(number, card.locator("dd").all_inner_texts())
        assert baseline + change == pmr == round(row.pmr)


def test_the_scoreboard_shows_the_veto_the_rounds_and_each_side(demo):
    last = sabr.export("rounds").iloc[-1]
    rounds = sabr.export("rounds").query("match_id == @last.match_id and map_number == @last.map_number")
    follow(demo, f"match?match={last.match_id}&map={last.map_number}")
    veto = sabr.export("vetoes").query("match_id == @last.match_id")
    expect(demo.locator(".veto-steps b")).to_have_text(veto["map"].tolist())
    drawn = demo.locator(".half-strip .won").evaluate_all("cells => cells.map(cell => cell.title)")
    assert drawn == [
        f"Round {row.round}: {row.winner}, {row.winner_side}, {row.outcome}" for row in rounds.itertuples()
    ]

    kills = {}
    for side in ("Attack", "Defence", "Both sides"):
        demo.get_by_role("link", name=side).click()
        expect(demo.locator(".chips .chosen")).to_have_text(side)
        kills[side] = pd.Series(
            {row[0]: number(next(cell for cell in row if " / " in cell)) for row in cells(demo)}
        )
    assert (kills["Attack"] + kills["Defence"]).to_dict() == kills["Both sides"].to_dict()


def test_a_player_who_has_left_has_a_former_team_and_no_current_rating(demo):
    maps = sabr.export("player-maps").drop_duplicates("player_id", keep="last")
    gone = maps.nsmallest(1, "date").iloc[0]
    follow(demo, f"player?player={gone.player_id}")
    expect(demo.locator(".hero")).to_contain_text(f"ex-{gone.team}")
    expect(demo.get_by_text(f"The last map was on {words.day(gone.date)}")).to_be_visible()
    follow(demo, f"player?player={maps['player_id'].iloc[-1]}")
    expect(demo.locator(".hero")).to_contain_text(maps["player"].iloc[-1])
    expect(demo.locator(".hero")).not_to_contain_text("ex-")


def test_a_teams_maps_have_counts_and_estimates_that_are_less_extreme(demo):
    follow(demo, "team?tab=Maps")
    rows = cells(demo, "Map pool")
    won, lost = zip(*(map(int, row[1].split("–")) for row in rows), strict=True)
    raw = pd.Series(won) / (pd.Series(won) + pd.Series(lost))
    assert pd.Series([number(row[2]) / 100 for row in rows]).std() < raw.std()


def test_a_season_lists_teams_and_its_tiers_follow_its_order(demo):
    follow(demo, "seasons?region=China")
    rows = cells(demo)
    tiers = [row[-1] for row in rows]
    assert tiers == sorted(tiers, key="SABCDF".index)
    assert {row[1].split("\n")[1] for row in rows} <= set(sabr.export("player-maps")["team"])


def test_a_table_downloads_as_shown_and_the_demo_says_that_it_is_simulated(demo):
    follow(demo, "players?region=Pacific&sort=Impact&page=2")
    expected = (
        sabr.export("players").query("region == 'Pacific'").sort_values("impact", ascending=False)[25:50]
    )
    with demo.expect_download() as download:
        demo.get_by_role("button", name="Download this table").click()
    table = pd.read_csv(download.value.path())
    assert "simulated" in download.value.suggested_filename
    assert table["simulated"].all()
    assert (
        table[["Player", "Player (detail)"]].to_numpy().tolist()
        == expected[["player", "team"]].to_numpy().tolist()
    )
    assert table["Impact"].tolist() == expected["impact"].round(2).tolist()


def test_flags_are_drawn_with_the_bundled_font(demo):
    follow(demo, "players")
    expect(demo.locator("tbody .flag").first).to_have_attribute(
        "title", sabr.export("players")["country"][0].upper()
    )
    loaded = "async name => (await document.fonts.load(`1em '${name}'`, '🇧🇷a')).length"
    assert all(demo.evaluate(loaded, family) for family in ("Flags", "Barlow", "Barlow Condensed"))


def test_a_series_with_stats_for_only_some_maps_has_no_mvp(visit, tmp_path):
    first_map = matches.player_maps().query("map_number == 1")
    matches.load(tmp_path / "a.csv", first_map, matches.maps())
    assert "Not awarded" in visit("match", match="1")


def test_teams_that_never_met_are_ranked_apart_and_never_compared_in_silence(visit, tmp_path):
    matches.load(tmp_path / "a.csv", matches.player_maps(1), matches.player_maps(2, "Wrens", "Herons"))
    for page in ("home", "teams", "players", "quadrants"):
        assert "ranked apart" in visit(page)
    boards = [
        visit("teams", pool=pool)
        for pool in sorted(set(sabr.export("teams", include_unranked=True)["pool"].astype(str)))
    ]
    assert sorted(("Owls" in board, "Wrens" in board) for board in boards) == [(False, True), (True, False)]
    assert "cannot be compared" in visit("player", player="10", **{"with": "40"})
    assert "cannot be compared" not in visit("player", player="10", **{"with": "20"})


def test_thin_data_says_so(visit, tmp_path):
    matches.load(tmp_path / "a.csv", matches.player_maps())
    assert "built-in" in visit("players")
    assert re.search(r"[\d,]+ days ago", visit("home"))


def test_a_team_with_one_series_is_provisional_and_off_the_board(visit, tmp_path):
    regulars = (matches.series(day, date=f"2025-03-{day:02}") for day in range(1, 13))
    matches.load(tmp_path / "a.csv", *regulars, matches.series(20, "Wrens", "Owls", (2, 0)))
    assert "Wrens" not in visit("teams")
    assert re.search("Wrens.{0,200}Provisional", visit("teams", provisional="true"))


def test_the_glossary_gives_the_help_text():
    rows = [
        line for line in words.GLOSSARY.read_text(encoding="utf-8").splitlines() if line.startswith("| **")
    ]
    assert len(set(words.HELP.values())) == len(rows)
    assert "not ability usage" in words.HELP["Utility"]
