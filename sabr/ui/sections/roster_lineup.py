"""The roster builder's line-up: its seats, its outlook beside today's, and those kept to compare."""

from typing import Any

import pandas as pd
from markupsafe import Markup

from sabr.api import rosters
from sabr.arrays import Z90
from sabr.game import UNKNOWN_ROLE
from sabr.ui import markup, words
from sabr.ui.colours import colour_of
from sabr.ui.markup import Column, element
from sabr.ui.sections.roster_address import MAX_SAVED, Desk, written
from sabr.ui.sections.roster_candidates import agents, evidence
from sabr.ui.view import View


def heading(view: View, desk: Desk) -> Markup:
    about = ["Choose a seat, then sign someone for it. The address keeps your work."]
    if not desk.team:
        return markup.hero(
            "Five empty seats" if not any(desk.roster.players) else "A new roster",
            about,
            above="Roster builder",
        )
    links = [
        ("Team page", view.href("team", team=desk.roster.team_id)),
        ("Five empty seats", view.href("roster")),
    ]
    return markup.hero(desk.team, about, links, above="Roster builder")


def regions(view: View) -> list[str]:
    return sorted(set(rosters.ranked_teams(view.career, None)["region"].unique()) - {""})


def summary(view: View, desk: Desk, league: pd.DataFrame, actions: bool = True) -> Markup:
    roster = desk.roster
    seats = (_seat(view, desk, seat, actions) for seat in range(len(roster.players)))
    outlook = rosters.outlook(view.career, roster, league)
    links = []
    if actions and roster.players != roster.today:
        if roster not in desk.saved:
            kept = [*map(written, desk.saved), written(roster)][-MAX_SAVED:]
            links.append(("Keep this line-up to compare", desk.href(view, saved=kept)))
        links.append(("Undo all changes", desk.href(view, roster.seating(roster.today))))
    return markup.join(
        [
            element("div", *seats, kind="roster-seats"),
            *map(markup.note, filter(None, [*_warnings(view, desk), outlook.note])),
            _tiles(view, desk, league, outlook),
            markup.small(_season(league)),
            markup.chips(links),
        ]
    )


def compared(view: View, desk: Desk, league: pd.DataFrame, actions: bool = True) -> Markup:
    """Today's line-up, the present one and those kept."""
    today = desk.roster.seating(desk.roster.today)
    lineups = list(dict.fromkeys([today, *desk.saved, desk.roster]))
    if len(lineups) < 2:
        return Markup()
    rows = pd.DataFrame(
        [vars(rosters.outlook(view.career, one, league)) | {"roster": one} for one in lineups]
    )

    def names(row: Any) -> Markup:
        players = (
            element("span" if one in today.players else "b", desk.person(one).player) if one else "(empty)"
            for one in row.roster.players
        )
        label = (
            _baseline(desk).capitalize()
            if row.roster == today
            else "Shown above" * (row.roster == desk.roster)
        )
        lacking = rosters.uncovered_roles(view.career, row.roster)
        return markup.join(players, ", ") + markup.small(label, *(f"no {role}" for role in lacking))

    def links(row: Any) -> Markup:
        others = [written(one) for one in desk.saved if one != row.roster]
        load = markup.link("Show", desk.href(view, row.roster), "top") if row.roster != desk.roster else ""
        drop = markup.link("Drop", desk.href(view, saved=others)) if row.roster in desk.saved else ""
        return markup.join([load, drop], " · ")

    def ranged(title: str, field: str, spec: str, style: str = "") -> Column:
        def cell(row: Any) -> Markup:
            value, low, high = getattr(row, field)
            return words.number(value, spec) + " " + markup.small(words.span(low, high, spec))

        return Column(title, cell, f"number {style}")

    layout = [
        Column("Line-up", names),
        ranged("Rating", "rating", ".0f"),
        ranged("Rank", "rank", ".0f", "extra"),
        *[ranged(f"Wins in {len(league)}", "series_won", ".1f", "extra")] * bool(len(league)),
        Column(
            "Chance better",
            lambda row: _chance(row.chance_better),
            "number extra",
            f"Than {_baseline(desk)}.",
        ),
        *[Column("", links)] * actions,
    ]
    return markup.heading("Line-ups compared", "With 90% ranges.") + markup.table(rows, layout)


def _seat(view: View, desk: Desk, seat: int, actions: bool) -> Markup:
    roster = desk.roster
    role, holder, before = roster.roles[seat], roster.players[seat], roster.today[seat]
    lines: list[object] = [element("b", "Empty"), markup.small("Rated as an average starter")]
    if holder:
        person = desk.person(holder)
        margin = Z90 * person.impact_sd
        lines = [
            element("b", view.player(person)),
            markup.small(view.team_of(person) if holder != before else "", agents(person)),
            element("span", words.number(person.impact, "+.1f"), kind="figure"),
            markup.small(
                markup.term("Impact"), words.span(person.impact - margin, person.impact + margin, "+.1f")
            ),
            markup.small(evidence(view, person)),
        ]
    if before and holder != before:
        lines.append(markup.badge(f"for {desk.person(before).player}"))
    if actions:
        links = [markup.link("Change" if holder else "Fill", desk.seat_href(view, seat), "roster-open")]
        if holder != before:
            links.append(markup.link("Undo", desk.href(view, roster.signing(seat, before), seat=seat + 1)))
        lines.append(element("p", markup.join(links, " · ")))
    return element(
        "div",
        element("span", "Any role" if role == UNKNOWN_ROLE else role, kind="eyebrow"),
        *lines,
        kind="roster-seat" + " chosen" * (actions and seat == desk.seat),
        style=f"--colour:{colour_of(role)}",
    )


def _tiles(view: View, desk: Desk, league: pd.DataFrame, outlook: rosters.Outlook) -> Markup:
    roster, changed = desk.roster, desk.roster.players != desk.roster.today
    today = rosters.outlook(view.career, roster.seating(roster.today), league) if changed else outlook

    def tile(label: str, field: str, spec: str, unit: str = "") -> tuple[str, object, object]:
        (value, low, high), before = getattr(outlook, field), getattr(today, field)[0]
        beside = f"{_baseline(desk)} {words.number(before, spec)}" if changed else ""
        return (
            label,
            words.number(value, spec) + unit,
            markup.join([f"90% range {words.span(low, high, spec)}", beside], " · "),
        )

    tiles = [tile("Rating", "rating", ".0f")]
    if len(league):
        board = len(rosters.ranked_teams(view.career, roster.team_id)) + 1
        tiles += [
            tile("Rank", "rank", ".0f", f" of {board:,}"),
            tile("Series won in a season", "series_won", ".1f", f" of {len(league)}"),
        ]
    if changed:
        tiles.append(("Chance it is better", _chance(outlook.chance_better), f"than {_baseline(desk)}"))
    return markup.tiles(*tiles)


def _warnings(view: View, desk: Desk) -> list[str]:
    roster, warnings = desk.roster, []
    if lacking := rosters.uncovered_roles(view.career, roster):
        also = roster.players != roster.today and lacking == rosters.uncovered_roles(
            view.career, roster.seating(roster.today)
        )
        warnings.append(
            f"These five cannot cover the roles: nobody is left to play {' or '.join(lacking)}, "
            f"judging by their past year's agents.{' Today’s line-up has the same gap.' * also}"
        )
    pool = rosters.pool_of(view.career, roster.team_id)
    if apart := [desk.person(one).player for one in roster.players if one and desk.person(one).pool != pool]:
        warnings.append(
            f"No chain of matches connects {', '.join(apart)} to this league, so these figures are a guess."
        )
    return warnings


def _season(league: pd.DataFrame) -> str:
    if league.empty:
        return "No other team is ranked, so there is no rank or season to show."
    return (
        f"A season is a best-of-three against each of these, as they are today: {', '.join(league['team'])}."
    )


def _baseline(desk: Desk) -> str:
    return "today" if desk.team else "an average five"


def _chance(probability: float) -> str:
    return words.MISSING if pd.isna(probability) else words.chance(probability)
