"""What a line-up would be worth, beside today's and those kept to compare."""

from typing import Any

import pandas as pd
from markupsafe import Markup

from sabr.api import rosters
from sabr.ui import markup, words
from sabr.ui.markup import Column, element
from sabr.ui.sections.roster_address import MAX_SAVED, Desk, written
from sabr.ui.view import View

IMPACT = "Impact is the rounds a map that a player adds over an average starter in their role."


def summary(view: View, desk: Desk) -> Markup:
    season = "This data has no league to rank the line-up in, so its rating is no world rank."
    if len(desk.league):
        season = f"A season is a best-of-three against each of these: {', '.join(desk.league['team'])}."
    warnings = (markup.note(warning, "caution") for warning in _warnings(desk) if warning)
    return markup.join([*warnings, _tiles(view, desk), markup.small(f"{IMPACT} {season}")])


def keep_or_undo(view: View, desk: Desk) -> Markup:
    roster = desk.roster
    if roster == roster.as_today:
        return Markup()
    kept = [*map(written, desk.saved), written(roster)][-MAX_SAVED:]
    keep = [("Keep this line-up to compare", desk.href(view, saved=kept))] * (roster not in desk.saved)
    return markup.chips([*keep, ("Undo all changes", desk.href(view, roster.as_today))])


def compared(view: View, desk: Desk, actions: bool = True) -> Markup:
    if len(desk.outlooks) < 2:
        return Markup()
    today = desk.roster.as_today
    labels = {desk.roster: "Shown above", today: _baseline(desk).capitalize()}

    def names(row: Any) -> Markup:
        players = (
            element("span" if one in today.players else "b", desk.person(one).player) if one else "(empty)"
            for one in row.roster.players
        )
        gaps = (f"No {role}" for role in row.uncovered)
        return markup.join(players, ", ") + markup.small(labels.get(row.roster, ""), *gaps)

    def links(row: Any) -> Markup:
        others = [written(one) for one in desk.saved if one != row.roster]
        load = markup.link("Show", desk.href(view, row.roster), "top") if row.roster != desk.roster else ""
        drop = markup.link("Drop", desk.href(view, saved=others)) if row.roster in desk.saved else ""
        return markup.join([load, drop], " · ")

    def ranged(title: str, field: str, spec: str, style: str = "") -> Column:
        def cell(row: Any) -> Markup:
            value, low, high = getattr(row, field)
            return words.number(value, spec) + markup.small(words.span(low, high, spec))

        return Column(title, cell, f"number {style}")

    season = [
        ranged("Rank", "rank", ".0f", "extra"),
        ranged(f"Wins in {len(desk.league)}", "series_won", ".1f"),
    ]
    layout = [
        Column("Line-up", names),
        ranged("Rating", "rating", ".0f"),
        *season * bool(len(desk.league)),
        Column(
            "Chance better",
            lambda row: words.chance(row.chance_better),
            "number extra",
            f"Than {_baseline(desk)}.",
        ),
        *[Column("", links)] * actions,
    ]
    rows = pd.DataFrame(vars(outlook) | {"roster": roster} for roster, outlook in desk.outlooks.items())
    return markup.heading("Line-ups compared", "With 90% ranges.") + markup.table(rows, layout)


def _tiles(view: View, desk: Desk) -> Markup:
    outlook, today = desk.outlooks[desk.roster], desk.outlooks[desk.roster.as_today]

    def tile(label: str, field: str, spec: str, unit: str = "") -> tuple[str, str, Markup]:
        (value, low, high), before = getattr(outlook, field), getattr(today, field)[0]
        beside = (
            element("b", f"{_baseline(desk).capitalize()}: {before:{spec}}") if outlook is not today else ""
        )
        detail = markup.join([words.range_90(low, high, spec), beside], " · ")
        return label, f"{value:{spec}}{unit}", detail

    tiles: list[tuple[str, object, object]] = [tile("Rating", "rating", ".0f")]
    if len(desk.league):
        board = len(rosters.ranked_teams(view.ratings, desk.roster.team_id)) + 1
        tiles += [
            tile("Rank", "rank", ".0f", f" of {board:,}"),
            tile("Series won in a season", "series_won", ".1f", f" of {len(desk.league)}"),
        ]
    if pd.notna(outlook.chance_better):
        tiles.append(("Chance it is better", words.chance(outlook.chance_better), f"than {_baseline(desk)}"))
    return markup.tiles(*tiles)


def _warnings(desk: Desk) -> list[str]:
    roster = desk.roster
    outlook, today = desk.outlooks[roster], desk.outlooks[roster.as_today]
    roles = (
        f"These five cannot cover the roles: nobody is left to play {' or '.join(outlook.uncovered)}, "
        "judging by their past year's agents."
    )
    if outlook is not today and outlook.uncovered == today.uncovered:
        roles += " Today's line-up has the same gap."
    apart = [desk.person(one).player for one in roster.players if one and desk.person(one).pool != desk.pool]
    pools = f"No chain of matches connects {', '.join(apart)} to this league, so these figures are a guess."
    return [roles if outlook.uncovered else "", pools if apart else "", outlook.note]


def _baseline(desk: Desk) -> str:
    return "today" if desk.team else "an average five"
