"""The controls that narrow and sort the candidates for a seat."""

from collections.abc import Iterable
from functools import partial
from types import SimpleNamespace
from typing import Any

import pandas as pd
import streamlit as st

from sabr.api.candidates import Wanted
from sabr.api.selection import choices
from sabr.game import AGENTS_BY_ROLE
from sabr.ui import url, words
from sabr.ui.sections.roster_address import Desk
from sabr.ui.view import View

LEVELS = {"Tier 1": True, "Below tier 1": False}
ACTIVITY = {"Past 3 months": 3, "Past 12 months": 12, "Past 2 years": 24, "Any time": None}
ORDERS = {"Gain": "gain", "Chance real": "chance", "Most alike": "likeness"}


def _value(*_: object, key: str, **__: object) -> Any:
    return st.session_state[key]


# The browser redraws even hidden controls on every click. These give the address's values, and draw nothing.
_UNDRAWN = SimpleNamespace(selectbox=_value, number_input=_value, multiselect=_value)


def chosen(view: View, desk: Desk) -> tuple[Wanted, str]:
    """Draws them, with the choices that the data has, and gives what is wanted and its order."""
    people, seat_role = desk.people, desk.roster.roles[desk.seat]
    orders = [title for title, column in ORDERS.items() if desk.holder or column != "likeness"]
    roles = [*(role for role in AGENTS_BY_ROLE if role in _present(people, "role")), "any"]
    usual = seat_role if seat_role in roles else "any"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        role = url.choice(st.pills, "Role", roles, "role", usual, required=True, format_func=str.capitalize)
        order = _listed(st.selectbox, "Sort by", "sort", orders, "Gain")
        free = url.flag(
            "Without a team", "free", help="Their last team has played on without them, or stopped."
        )
        upgrades = url.flag("Upgrades only", "upgrades")
    label = "More filters: agents, country, region, level, activity"
    with (
        (drawer := st.expander(label, key="roster filters", on_change="rerun")),
        st.container(horizontal=True),
    ):
        more = _more(view, people, st if drawer.open else _UNDRAWN)
    wanted = Wanted(None if role == "any" else role, without_team=free, upgrades=upgrades, **more)
    return wanted, ORDERS[order]


def described(wanted: Wanted) -> str:
    """The two filters that hold even when nobody has set them."""
    active = f" who played since {words.day(wanted.active_since)}" if wanted.active_since else ""
    return f"with {wanted.min_maps} or more maps{active}"


def _more(view: View, people: pd.DataFrame, widgets: Any) -> dict[str, Any]:
    known = choices(view.ratings, "agent")
    asked = url.synced("agent", [agent for agent in url.several("agent", len(known)) if agent in known])
    usual_maps = int(min(view.ratings.settings.min_maps, people["recent_maps"].max()))
    listed, number = partial(_listed, widgets.selectbox), partial(url.number, widgets.number_input, width=140)
    wanted = {
        "agents": tuple(widgets.multiselect("Agents played", known, placeholder="Any", width=230, **asked)),
        "country": listed("Country", "country", _present(people, "country"), format_func=str.upper),
        "region": listed("Region", "region", _present(people, "region")),
        "tier_1": LEVELS.get(listed("Level", "level", LEVELS if people["tier_1"].any() else [])),
        "min_opposition": number("Opponents over", "opponents", 0, 0, 3000, step=100),
        "min_maps": number("Minimum maps", "maps", usual_maps, 0, 999),
    }
    months = ACTIVITY[listed("Played in", "active", ACTIVITY, "Past 12 months")]
    return wanted | {"active_since": view.day - pd.DateOffset(months=months) if months else None}


def _listed(
    widget: Any, label: str, key: str, options: Iterable[str], default: str | None = None, **more: Any
) -> Any:
    optional = {} if default else {"index": None, "placeholder": "Any"}
    return url.choice(widget, label, list(options), key, default, width=155, **optional, **more)


def _present(people: pd.DataFrame, column: str) -> list[str]:
    return sorted(set(people[column].unique()) - {""})
