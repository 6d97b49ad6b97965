"""The odds between two teams, and their line-ups."""

from typing import Any

import pandas as pd
from markupsafe import Markup

from sabr.api import matchups
from sabr.arrays import Z90
from sabr.game import ROLES
from sabr.ui import columns, markup, words
from sabr.ui.colours import SERIES_COLOURS
from sabr.ui.markup import Column, element
from sabr.ui.view import View

IMPACT_SCALE = (-1.5, 1.5)


def odds_bar(chance: float) -> Markup:
    shares = zip((chance, 1 - chance), SERIES_COLOURS, strict=False)
    bars = (element("i", style=f"flex:{share:.3f};background:{colour}") for share, colour in shares)
    return element("div", *bars, kind="odds")


def versus(view: View, teams: pd.DataFrame, odds: Any, scores: pd.DataFrame) -> Markup:
    """`odds` is one format's row of `odds_between`."""
    chance, low, high = odds.win_probability, odds.win_probability_low, odds.win_probability_high
    figures = [(chance, low, high, odds.team_rating), (1 - chance, 1 - high, 1 - low, odds.opponent_rating)]
    sides = (
        element(
            "div",
            view.team(team),
            element("span", words.chance(chance), kind="figure"),
            markup.small(f"Range {words.chance(low)}–{words.chance(high)}", f"Rating {rating:.0f}"),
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
    return element("div", element("div", *sides, kind="sides"), odds_bar(chance), by_score, kind="versus")


def lineup(view: View, team: Any, swaps: dict[str, str], colour: str) -> Markup:
    """The team's seats in the order of their roles, with any stand-in in the seat that they take."""
    seats = matchups.seats(view.career, team.team_id)
    holders = seats["player_id"].replace(swaps | {into: out for out, into in swaps.items()})
    form = view.career.once("form", lambda: view.career.table("leaderboard").set_index("player_id")["form"])
    players = matchups.impacts(view.career).loc[holders].reset_index()
    players = players.assign(
        role=seats["role"], form=holders.map(form), stands_in=holders != seats["player_id"]
    )

    def impact(row: Any) -> Markup:
        margin = Z90 * row.impact_sd
        return markup.interval(row.impact, row.impact - margin, row.impact + margin, IMPACT_SCALE, "+.1f")

    layout = [
        Column("Seat", lambda row: markup.tag(row.role), "rank"),
        Column(
            "Player", lambda row: view.player(row) + (" " + markup.badge("Stand-in") if row.stands_in else "")
        ),
        Column("Impact", impact, "half"),
        columns.FORM,
    ]
    ordered = players.sort_values("role", key=lambda roles: roles.map(ROLES.index), kind="stable")
    title = markup.heading(markup.dot(view.team(team), colour), level=3)
    return title + markup.table(ordered, layout, "No line-up is known.")
