"""The roster builder's five seats."""

from markupsafe import Markup

from sabr.game import UNKNOWN_ROLE
from sabr.ui import markup, words
from sabr.ui.colours import colour_of
from sabr.ui.markup import element
from sabr.ui.sections.roster_address import Desk
from sabr.ui.sections.roster_candidates import agents, doubts, evidence
from sabr.ui.view import View


def seats(view: View, desk: Desk, actions: bool = True) -> Markup:
    cards = (_seat(view, desk, seat, actions) for seat in range(len(desk.roster.players)))
    return element("div", *cards, kind="roster-seats")


def _seat(view: View, desk: Desk, seat: int, actions: bool) -> Markup:
    roster = desk.roster
    role, holder, before = roster.roles[seat], roster.players[seat], roster.today[seat]
    lines: list[object] = [element("b", "Empty"), markup.small(f"Rated as {desk.stand_in}")]
    if holder:
        person = desk.person(holder)
        lines = [
            element("b", view.player(person)),
            markup.small(view.team_of(person) if holder != before else "", agents(person)),
            element("span", words.number(person.impact, "+.2f"), kind="figure"),
            markup.small(markup.term("Impact"), words.span(person.impact_low, person.impact_high, "+.1f")),
            markup.small(evidence(person) + " " + doubts(view, person)),
        ]
    if before and holder != before:
        lines.append(markup.badge(f"for {desk.person(before).player}"))
    if actions:
        change = markup.link("Change" if holder else "Fill", desk.seat_href(view, seat), "roster-open")
        links = ["Candidates below ↓" if seat == desk.seat else change]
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
