"""A series as a broadcast shows it: the score, the veto, each map's rounds, and the box scores by side."""

import numpy as np
import pandas as pd
from markupsafe import Markup

from sabr.game import ROUNDS_A_HALF, SIDES
from sabr.ui import columns, markup, url, words
from sabr.ui.colours import SIDE_COLOURS, colour_of
from sabr.ui.markup import Column, element
from sabr.ui.sections.series import UPSET_CHANCE
from sabr.ui.view import View

VETO_VERBS = {"ban": "ban", "pick": "pick", "remains": "decider"}
BOX_SCORE = {
    "acs": markup.figure_column("ACS", "acs", style="extra"),
    "adr": markup.figure_column("ADR", "adr"),
    "kast": Column("KAST", lambda row: words.number(row.kast / 100, ".0%"), "number extra"),
    "headshot_share": Column("HS", lambda row: words.number(row.headshot_share / 100, ".0%"), "number extra"),
    "first_kills": markup.figure_column("FK", "first_kills", style="extra"),
    "first_deaths": markup.figure_column("FD", "first_deaths", style="extra"),
}


def banner(view: View, series: pd.Series) -> Markup:
    lead = series.team_maps - series.opponent_maps
    score = (
        element("b", series.team_maps, kind="beaten" if lead < 0 else ""),
        " : ",
        element("b", series.opponent_maps, kind="beaten" if lead > 0 else ""),
    )
    about = [
        view.event(series.event),
        series.stage,
        f"Best of {series.best_of}",
        words.day(series.date),
        f"Patch {series.patch}" if series.patch else "",
        markup.link("Source", series.url) if series.url.startswith("https://") else "",
    ]
    sides = element(
        "h1",
        element("span", view.team(series), markup.small(markup.tag(series.team_region))),
        element("span", *score if series.team_maps + series.opponent_maps else ["vs"], kind="maps"),
        element("span", view.opponent(series), markup.small(markup.tag(series.opponent_region))),
    )
    return element("header", sides, element("p", markup.join(about, " · ")), kind="banner")


def veto(view: View, series: pd.Series) -> Markup:
    steps = (
        element(
            "li",
            markup.small(f"{_tag(view, row)} {VETO_VERBS[row.action]}".strip()),
            element("b", row.map),
            kind=row.action,
        )
        for row in view.ratings.rows("vetoes", match_id=series.match_id).itertuples()
    )
    return element("ol", *steps, kind="veto-steps", **{"aria-label": "Veto"})


def verdicts(view: View, series: pd.Series, players: pd.DataFrame) -> Markup:
    """`series` carries the career model's odds."""
    chance = series.win_probability
    favourite = "Neither" if round(chance, 2) == 0.5 else series.team if chance > 0.5 else series.opponent
    figures: list[tuple[str, object, object]] = [
        ("Favourite before the series", words.chance(max(chance, 1 - chance)), favourite),
        ("Verdict", *_verdict(series.winner_chance)),
    ]
    for mvp in players[players["mvp"]].itertuples():
        figures.append(("MVP", view.player(mvp), f"{mvp.team} · performance {mvp.performance:.0f}"))
    if len(players) and not players["mvp"].any():
        figures.append(("MVP", "Not awarded", "Some maps or players have no stats"))
    return markup.tiles(*figures)


def map_links(view: View, sides: pd.DataFrame, chosen: int) -> Markup:
    links = []
    for first, second in zip(sides[::2].itertuples(), sides[1::2].itertuples(), strict=True):
        picker = "".join(f"{_tag(view, side)} pick" for side in (first, second) if side.picked)
        score = element("span", words.score(first.team_rounds, first.opponent_rounds))
        text = element("b", first.map or f"Map {first.map_number}", " ", score) + markup.small(picker)
        kind = "chosen" if first.map_number == chosen else ""
        links.append(markup.link(text, view.changed(map=first.map_number), kind))
    return element("nav", *links, kind="map-links")


def round_strip(view: View, sides: pd.DataFrame) -> Markup:
    """A column a round, with the winner's cell in the colour of its side. The halves wrap on a phone."""
    rounds = _of_map(view, "rounds", sides)
    if rounds.empty:
        return Markup()
    teams = list(sides.itertuples())

    def cell(row: pd.Series, team: pd.Series) -> Markup:
        if row.winner_id != team.team_id:
            return element("i")
        story = ", ".join(filter(None, [f"Round {row.round}: {team.team}", row.winner_side, row.outcome]))
        return element("i", kind=f"won {row.winner_side} {row.outcome}", title=story)

    def half(played: pd.DataFrame) -> Markup:
        names = (
            element("b", _tag(view, team), " ", element("span", (played["winner_id"] == team.team_id).sum()))
            for team in teams
        )
        cells = (
            element("div", element("small", row.round), *(cell(row, team) for team in teams))
            for row in played.itertuples()
        )
        return element("div", element("div", element("small"), *names), *cells, kind="half-strip")

    halves = (half(played) for _, played in rounds.groupby((rounds["round"] - 1) // ROUNDS_A_HALF))
    key = [
        *(markup.dot(side.capitalize(), colour) for side, colour in SIDE_COLOURS.items()),
        *(
            element("span", element("i", kind=f"won {outcome}"), outcome.capitalize())
            for outcome in sorted(set(rounds["outcome"]) - {""})
        ),
    ]
    return element("div", *halves, element("small", *key), kind="rounds")


def box_scores(view: View, sides: pd.DataFrame, players: pd.DataFrame) -> Markup:
    """Both teams' rows of `player_maps`, for the whole map or, where the data splits it, the URL's side."""
    if players.empty:
        return markup.note("The data holds no player stats for this map.")
    details = _of_map(view, "player_details", sides).set_index("player_id")
    rows = players.join(details.filter(regex="^headshot|_attack$|_defence$"), on="player_id")
    split = [side for side in SIDES if rows[f"kills_{side}"].notna().any()]
    side = url.one("side") if url.one("side") in split else ""
    if side:
        stats = ("kills", "deaths", "assists", *BOX_SCORE)
        rows = rows.assign(performance=np.nan, **{stat: rows[f"{stat}_{side}"] for stat in stats})
    rows = rows.sort_values(["performance", "kills"], ascending=False)

    def player(row: pd.Series) -> Markup:
        agent = markup.dot(row.agent, colour_of(row.role)) if row.agent else ""
        return view.player(row) + markup.small(agent)

    layout = [
        Column("Player", player),
        markup.grade_column("Perf.", "performance"),
        columns.KDA,
        *BOX_SCORE.values(),
    ]
    tables = (
        _team_heading(view, team)
        + markup.table(rows[rows["team_id"] == team.team_id], layout, "No player stats.")
        for team in sides.itertuples()
    )
    options = {"Both sides": "", **{name.capitalize(): name for name in split}} if split else {}
    switch = (
        markup.link(title, view.changed(side=name), "chosen" if name == side else "")
        for title, name in options.items()
    )
    return element("div", *switch, kind="chips") + markup.grid(*tables, least="36rem")


def _team_heading(view: View, team: pd.Series) -> Markup:
    about = [
        f"Expected margin {words.number(team.expected_margin, '+.1f')}"
        if pd.notna(team.expected_margin)
        else "",
        *(
            markup.term(name) + f" {rating:.0f}"
            for name, rating in {"Result": team.result_rating, "Mean PMR": team.performance_rating}.items()
            if pd.notna(rating)
        ),
        markup.badge(team.quadrant, "good") if team.quadrant in words.NOTABLE_MAPS else "",
    ]
    rounds = "" if pd.isna(team.team_rounds) else f" {team.team_rounds:.0f}"
    return markup.heading(view.team(team) + rounds, markup.join(about, " · "))


def _of_map(view: View, table: str, sides: pd.DataFrame) -> pd.DataFrame:
    side = sides.iloc[0]
    return view.ratings.rows(table, match_id=side.match_id, map_number=int(side.map_number))


def _tag(view: View, row: pd.Series) -> str:
    return "".join(view.ratings.rows("teams", team_id=row.team_id)["tag"]) or row.team


def _verdict(winner_chance: float) -> tuple[str, str]:
    if pd.isna(winner_chance):
        return "No result", "The series was drawn, or the data lacks its result"
    given = f"The winner was given {words.chance(winner_chance)}"
    if winner_chance < UPSET_CHANCE:
        return "Upset", given
    return "Toss-up" if winner_chance < 1 - UPSET_CHANCE else "As expected", given
