"""The roster builder's candidates for the open seat, and the shortlist."""

from dataclasses import replace
from typing import Any

import pandas as pd
from markupsafe import Markup

from sabr.api import rosters
from sabr.api.candidates import matching, ranked
from sabr.arrays import Z90
from sabr.game import UNKNOWN_ROLE
from sabr.ui import columns, gauges, markup, search, url, words
from sabr.ui.markup import Column
from sabr.ui.panel import show
from sabr.ui.sections import roster_filters
from sabr.ui.sections.comparison import MAX_PLAYERS
from sabr.ui.sections.roster_address import MAX_SHORTLIST, Desk
from sabr.ui.view import View

PAGE_SIZE = 10
THIN_MAPS, STALE = 25, pd.Timedelta(days=180)


def candidates(view: View, desk: Desk) -> None:
    players = rosters.for_seat(view.ratings, desk.roster, desk.seat)
    connected = players["pool"] == desk.pool
    holder, title = _holder(desk, desk.seat), f"Who could fill seat {desk.seat + 1}?"
    if desk.holder:
        title = "Who could replace " + markup.element("span", holder, kind="name") + "?"
    show(markup.heading(title, f"Gain is the difference in Impact: rounds a map over {holder}."))
    players = players[connected].drop([one for one in desk.roster.players if one], errors="ignore")
    wanted, order = roster_filters.chosen(view, desk)
    found = ranked(view.ratings, matching(players, wanted), order, desk.holder)
    search.pick_player(
        view, "Or sign anyone by name", lambda row: _signing(view, desk, desk.seat, row.player_id)
    )
    counts = [f"{words.counted(len(found), 'candidate')} {roster_filters.described(wanted)}"]
    if wanted.role and (roleless := len(matching(players, replace(wanted, role=UNKNOWN_ROLE)))):
        counts.append(
            markup.link(f"{roleless:,} more of unknown role", desk.href(view, role="any", page=None))
        )
    if order == "likeness" and len(found) and found["likeness"].isna().all():
        counts.append(f"by gain, since there are no rated stats to set beside {holder}'s")
    if apart := (~connected).sum():
        counts.append(f"{words.counted(apart, 'player')} left out, since their leagues never met this one")
    rows, pager = url.page_of(len(found), PAGE_SIZE)
    empty = "Nobody matches these filters. Try fewer, a longer period or a lower minimum of maps."
    table = markup.table(found.iloc[rows], _layout(view, desk, found.iloc[rows], actions=True), empty)
    show("" if desk.own else _lower_tiers(view, desk.people), markup.small(*counts), table)
    pager()


def shortlist(view: View, desk: Desk, actions: bool = True) -> Markup:
    """Each is set against the seat that suits them. Those who have been signed are left out."""
    listed = [one for one in desk.shortlist if one not in desk.roster.players]
    if not listed:
        return Markup()
    seats = pd.Series({one: rosters.seat_for(view.ratings, desk.roster, one, desk.seat) for one in listed})
    by_seat = (
        rosters.for_seat(view.ratings, desk.roster, seat).loc[ids]
        for seat, ids in seats.groupby(seats).groups.items()
    )
    players = ranked(view.ratings, pd.concat(by_seat), "gain", None)
    compare = view.href("compare", player=players["player_id"].head(MAX_PLAYERS).tolist())
    about = markup.link("Compare side by side", compare) if actions else ""
    name, *figures = _layout(view, desk, players, actions)
    layout = [name, Column("For", lambda row: _holder(desk, row.seat), "extra"), *figures]
    return markup.heading("Shortlist", about) + markup.table(players, layout)


def agents(person: Any) -> str:
    return ", ".join(person.agents[:3])


def evidence(person: Any) -> str:
    return f"{words.counted(person.recent_maps, 'map')} to {person.last_played:%b %Y}"


def doubts(view: View, person: Any, more: dict[str, bool] | None = None) -> Markup:
    """Badges for the reasons to trust a player's figure less."""
    reasons = {"Thin": person.recent_maps < THIN_MAPS, "Old": view.day - person.last_played > STALE}
    held = (word for word, holds in (reasons | (more or {})).items() if holds)
    return markup.join((markup.badge(word, "quiet") for word in held), " ")


def _layout(view: View, desk: Desk, players: pd.DataFrame, actions: bool) -> list[Column]:
    reach = (players["gain"].abs() + Z90 * players["gain_sd"]).max()

    tiered = desk.people["tier_1"].any()

    def name(row: Any) -> Markup:
        more = {
            "Other role": row.off_role,
            "Other pool": row.pool != desk.pool,
            "Below tier 1": tiered and not row.tier_1,
        }
        return view.player(row) + markup.small(view.team_of(row), doubts(view, row, more))

    def gain(row: Any) -> Markup:
        margin = Z90 * row.gain_sd
        return gauges.interval(row.gain, row.gain - margin, row.gain + margin, (-reach, reach), "+.2f")

    def links(row: Any) -> Markup:
        listed = row.player_id in desk.shortlist
        kept = [one for one in desk.shortlist if one != row.player_id] + [row.player_id] * (not listed)
        sign = markup.link("Sign", _signing(view, desk, row.seat, row.player_id), "top")
        note = markup.link(
            "Unlist" if listed else "Shortlist", desk.href(view, shortlist=kept[-MAX_SHORTLIST:])
        )
        return markup.element("div", sign, note, kind="chips")

    return [
        Column("Player", name),
        Column("Plays", lambda row: markup.tag(row.role) + markup.small(agents(row)), "extra"),
        columns.REGION._replace(style="minor"),
        Column(
            "Evidence",
            lambda row: evidence(row) + markup.small(f"vs teams rated {row.opposition:.0f}"),
            "extra",
        ),
        Column("Gain", gain, "wide roster-gain"),
        Column("Chance real", lambda row: words.chance(row.chance), "number"),
        *[Column("", links, "roster-actions")] * actions,
    ]


def _lower_tiers(view: View, people: pd.DataFrame) -> Markup:
    lower = people.loc[~people["tier_1"], "last_played"]
    if not people["tier_1"].any():
        lack = "This data names no international event, so SABR cannot tell which tiers it holds."
    elif lower.empty:
        lack = "This data holds tier 1 only."
    elif view.day - lower.max() > STALE:
        lack = f"This data has nothing from below tier 1 after {words.day(lower.max())}."
    else:
        return Markup()
    return markup.note(
        f"{lack} Most real signings come from below tier 1: import Challengers to see them.", "slim"
    )


def _signing(view: View, desk: Desk, seat: int, player_id: str) -> str:
    """The next empty seat opens, if there is one."""
    roster = desk.roster.signing(seat, player_id)
    if None in roster.players:
        return desk.href(view, roster, seat=None, role=None, agent=None, page=None)
    return desk.href(view, roster, page=None)


def _holder(desk: Desk, seat: int) -> str:
    holder = desk.roster.players[seat]
    return desk.person(holder).player if holder else desk.stand_in
