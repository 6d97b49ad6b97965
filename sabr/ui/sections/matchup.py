"""Two teams: their odds, their line-ups with any stand-in, and their past meetings."""

from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from sabr.api import matchups
from sabr.game import ROLES
from sabr.ui import columns, gauges, markup, search, url, words
from sabr.ui.colours import SERIES_COLOURS
from sabr.ui.markup import Column, element
from sabr.ui.panel import show
from sabr.ui.sections.series import series_list
from sabr.ui.view import View


def chosen_teams(view: View, fixtures: pd.DataFrame) -> list[str]:
    """The address's two ids, or else the next fixture's with odds. An open side gets the best free team."""
    asked = {side: url.one(side) for side in ("team", "opponent")}
    rated = view.career.table("teams")["team_id"]
    fixtures = fixtures[fixtures["team_id"].isin(rated) & fixtures["opponent_id"].isin(rated)]
    if not any(asked.values()) and len(fixtures):
        asked = {side: fixtures[f"{side}_id"].iloc[0] for side in asked}
    free = (best for best in rated[:3] if best not in asked.values())
    return [search.known_team(view, wanted or next(free, ""), side).team_id for side, wanted in asked.items()]


def choose_stand_in(view: View, team_ids: list[str]) -> dict[str, str]:
    """Draws the two controls, and gives the stand-in's id under the starter's once both are chosen."""
    starters = view.career.rows("lineups", team_id=team_ids).set_index("player_id")["player"].to_dict()
    if not starters:
        return {}
    left, right, _ = st.columns([3, 3, 1], vertical_alignment="center")
    with left:
        prompt = "What if a starter is out?"
        labels = {"format_func": starters.get, "placeholder": prompt, **url.NO_LABEL}
        out = url.choice(st.selectbox, "Who goes out", list(starters), "out", index=None, **labels)
    with right:
        search.pick_player(view, "Who comes in", lambda row: view.changed(sub=row.player_id))
    if not (sub := url.one("sub")):
        return {}
    name = matchups.impacts(view.career)["player"].get(sub)
    if out and name:
        return {out: sub}
    show(markup.note(f"Choose who makes way for {name}." if name else view.absence("player", sub)))
    return {}


def stand_in_note(view: View, teams: pd.DataFrame, swaps: dict[str, str], odds: Any, usual: Any) -> Markup:
    names = matchups.impacts(view.career)["player"]
    moved = words.number(100 * (odds.win_probability - usual.win_probability), "+.1f")
    return markup.join(
        markup.note(
            f"With {names[sub]} in place of {names[out]}: {moved} points for {teams['team'][0]}. {odds.note}"
        )
        for out, sub in swaps.items()
    )


def versus(view: View, teams: pd.DataFrame, odds: Any, scores: pd.DataFrame) -> Markup:
    """`odds` is one format's row of `odds_between`."""
    chance, low, high = odds.win_probability, odds.win_probability_low, odds.win_probability_high
    figures = [(chance, low, high, odds.team_rating), (1 - chance, 1 - high, 1 - low, odds.opponent_rating)]
    sides = (
        element(
            "div",
            view.team(team),
            element("span", words.chance(chance), kind="figure"),
            markup.small(f"Range {words.chance(low)}–{words.chance(high)}"),
            markup.small(f"Rating {rating:.0f}"),
        )
        for team, (chance, low, high, rating) in zip(teams.itertuples(), figures, strict=True)
    )
    boxes = (
        element(
            "div",
            element("b", f"{row.team_maps}–{row.opponent_maps}"),
            words.chance(row.chance),
            style=f"--colour:{SERIES_COLOURS[row.team_maps < row.opponent_maps]};"
            f"--heat:{90 * row.chance:.0f}%",
        )
        for row in scores.itertuples()
    )
    by_score = element("div", *boxes, kind="scores") if odds.best_of > 1 else ""
    return element(
        "div", element("div", *sides, kind="sides"), gauges.odds_bar(chance), by_score, kind="versus"
    )


def lineups(view: View, teams: pd.DataFrame, swaps: dict[str, str]) -> Markup:
    sides = zip(teams.itertuples(), SERIES_COLOURS, strict=False)
    return markup.grid(*(_lineup(view, team, swaps, colour) for team, colour in sides))


def past_meetings(view: View, teams: pd.DataFrame, limit: int) -> Markup:
    ids = teams["team_id"].tolist()
    meetings = view.ratings.rows("series", team_id=ids, opponent_id=ids)[::-1]
    lead = meetings["team_maps"] - meetings["opponent_maps"]
    winners = [*meetings["team_id"][lead > 0], *meetings["opponent_id"][lead < 0]]
    tally = ", ".join(f"{team.team} won {winners.count(team.team_id)}" for team in teams.itertuples())
    listed = series_list(view, meetings.head(limit), "These teams have not met.")
    return markup.heading("Past meetings", f"{tally}." if winners else "") + listed


def _lineup(view: View, team: Any, swaps: dict[str, str], colour: str) -> Markup:
    """The team's seats in the order of their roles, with any stand-in in the seat that they take."""
    seats = matchups.seats(view.career, team.team_id)
    holders = seats["player_id"].replace(swaps | {into: out for out, into in swaps.items()})
    form = view.career.once("form", lambda: view.career.table("leaderboard").set_index("player_id")["form"])
    players = matchups.impacts(view.career).loc[holders].reset_index()
    players = players.assign(
        role=seats["role"], form=holders.map(form), stands_in=holders != seats["player_id"]
    )

    layout = [
        Column("Seat", lambda row: markup.tag(row.role), "rank"),
        Column(
            "Player", lambda row: view.player(row) + (" " + markup.badge("Stand-in") if row.stands_in else "")
        ),
        columns.IMPACT._replace(style="number inline"),
        columns.FORM,
    ]
    ordered = players.sort_values("role", key=lambda roles: roles.map(ROLES.index), kind="stable")
    title = markup.heading(markup.dot(view.team(team), colour), level=3)
    return title + markup.table(ordered, layout, "No line-up is known.")
