"""The roster builder's candidates for the open seat, and the shortlist."""

from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from sabr.api import candidates as market
from sabr.api import rosters
from sabr.api.selection import choices
from sabr.arrays import Z90
from sabr.game import AGENTS_BY_ROLE, UNKNOWN_ROLE
from sabr.ui import columns, markup, search, url, words
from sabr.ui.markup import Column
from sabr.ui.panel import show
from sabr.ui.sections.comparison import MAX_PLAYERS
from sabr.ui.sections.roster_address import MAX_SHORTLIST, Desk
from sabr.ui.view import View

PAGE_SIZE = 10
THIN_MAPS, STALE = 25, pd.Timedelta(days=180)
LEVELS = {"Tier 1": True, "Below tier 1": False}
ACTIVITY = {"Past 3 months": 3, "Past 12 months": 12, "Past 2 years": 24, "Any time": None}
ORDERS = {"Gain": "gain", "Chance it is real": "chance", "Most alike": "likeness"}


def candidates(view: View, desk: Desk) -> None:
    players = rosters.for_seat(view.career, desk.roster, desk.seat)
    connected = players["pool"] == rosters.pool_of(view.career, desk.roster.team_id)
    title = f"Who could fill seat {desk.seat + 1}?"
    if desk.holder:
        title = "Who could replace " + markup.element("span", _holder(desk), kind="name") + "?"
    show(markup.heading(title, f"Gain is the difference in Impact: rounds a map over {_holder(desk)}."))
    players = players[connected].drop([one for one in desk.roster.players if one], errors="ignore")
    wanted, order = _filters(view, desk, players)
    found = market.ranked(view.career, market.matching(players, wanted), order, desk.holder)
    search.pick_player(view, "Or sign anyone by name", lambda row: _signing(view, desk, row.player_id))
    apart = f"{words.counted((~connected).sum(), 'player')} left out, since their leagues never met this one"
    rows, pager = url.page_of(len(found), PAGE_SIZE)
    empty = "Nobody matches these filters. Try fewer, a longer period or a lower minimum of maps."
    show(
        _lower_tiers(view, desk.people),
        markup.small(words.counted(len(found), "candidate"), apart if not connected.all() else ""),
        markup.table(found.iloc[rows], _layout(view, desk, found.iloc[rows], actions=True), empty),
    )
    pager()


def shortlist(view: View, desk: Desk, actions: bool = True) -> Markup:
    if not desk.shortlist:
        return Markup()
    players = rosters.for_seat(view.career, desk.roster, desk.seat).loc[desk.shortlist]
    players = market.ranked(view.career, players, "gain", desk.holder)
    compare = view.href("compare", player=players["player_id"].head(MAX_PLAYERS).tolist())
    about = [f"Gain is over {_holder(desk)}", markup.link("Compare side by side", compare) if actions else ""]
    table = markup.table(players, _layout(view, desk, players, actions))
    return markup.heading("Shortlist", markup.join(about, " · ")) + table


def agents(person: Any) -> str:
    return ", ".join(person.agents[:3])


def evidence(person: Any) -> str:
    return f"{words.counted(person.recent_maps, 'map')} to {person.last_played:%b %Y}"


def doubts(view: View, person: Any, more: dict[str, bool] | None = None) -> Markup:
    """Badges for the reasons to trust a player's figure less."""
    reasons = {"Thin": person.recent_maps < THIN_MAPS, "Old": view.day - person.last_played > STALE}
    held = (word for word, holds in (reasons | (more or {})).items() if holds)
    return markup.join((markup.badge(word, "quiet") for word in held), " ")


def _filters(view: View, desk: Desk, players: pd.DataFrame) -> tuple[market.Wanted, str]:
    def listed(label: str, key: str, options: Any, default: Any = None, **more: Any) -> Any:
        free = {} if default else {"index": None, "placeholder": "Any"}
        return url.choice(st.selectbox, label, list(options), key, default, width=150, **free, **more)

    def present(column: str) -> list[str]:
        return sorted(set(players[column].unique()) - {""})

    seat = desk.roster.roles[desk.seat]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        roles = [*AGENTS_BY_ROLE, "any"]
        role = url.choice(
            st.pills,
            "Role",
            roles,
            "role",
            "any" if seat == UNKNOWN_ROLE else seat,
            required=True,
            format_func=str.capitalize,
        )
        order = listed("Sort by", "sort", ORDERS, "Gain")
        without_team = url.flag(
            "Without a team", "free", help="Their last team has played on without them, or has stopped."
        )
        upgrades = url.flag("Upgrades only", "upgrades")
    with st.expander("More filters: agents, country, region, level, activity"), st.container(horizontal=True):
        known = choices(view.ratings, "agent")
        asked = [agent for agent in url.several("agent", len(known)) if agent in known]
        played = st.multiselect(
            "Agents played", known, placeholder="Any", width=260, **url.synced("agent", asked)
        )
        country = listed("Country", "country", present("country"), format_func=str.upper)
        region = listed("Region", "region", present("region"))
        level = listed("Level", "level", LEVELS if desk.people["tier_1"].any() else [])
        opposition = url.number(
            st.number_input, "Opponents rated over", "opponents", 0, 0, 3000, step=100, width=170
        )
        months = ACTIVITY[listed("Played in", "active", ACTIVITY, "Past 12 months")]
        usual = int(min(view.ratings.settings.min_maps, desk.people["recent_maps"].max()))
        least = url.number(st.number_input, "Minimum maps", "maps", usual, 0, 999, width=130)
    wanted = market.Wanted(
        role=None if role == "any" else role,
        agents=tuple(played),
        country=country,
        region=region,
        tier_1=LEVELS.get(level),
        min_opposition=opposition,
        active_since=view.day - pd.DateOffset(months=months) if months else None,
        min_maps=least,
        without_team=without_team,
        upgrades=upgrades,
    )
    return wanted, ORDERS[order]


def _layout(view: View, desk: Desk, players: pd.DataFrame, actions: bool) -> list[Column]:
    reach, pool = (
        (players["gain"].abs() + Z90 * players["gain_sd"]).max(),
        rosters.pool_of(view.career, desk.roster.team_id),
    )

    tiered = desk.people["tier_1"].any()

    def name(row: Any) -> Markup:
        more = {
            "Other role": row.off_role,
            "Other pool": row.pool != pool,
            "Below tier 1": tiered and not row.tier_1,
        }
        return view.player(row) + markup.small(view.team_of(row), doubts(view, row, more))

    def gain(row: Any) -> Markup:
        margin = Z90 * row.gain_sd
        return markup.interval(row.gain, row.gain - margin, row.gain + margin, (-reach, reach), "+.2f")

    def links(row: Any) -> Markup:
        listed = row.player_id in desk.shortlist
        kept = [one for one in desk.shortlist if one != row.player_id] + [row.player_id] * (not listed)
        sign = markup.link("Sign", _signing(view, desk, row.player_id), "top")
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


def _signing(view: View, desk: Desk, player_id: str) -> str:
    """The next empty seat opens, if there is one."""
    roster = desk.roster.signing(desk.seat, player_id)
    if None in roster.players:
        return desk.href(view, roster, seat=None, role=None, agent=None, page=None)
    return desk.href(view, roster, page=None)


def _holder(desk: Desk) -> str:
    return desk.person(desk.holder).player if desk.holder else desk.stand_in
