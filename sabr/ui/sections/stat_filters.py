"""The stat finder's filters: their controls, and the selection that the address holds."""

from typing import Any, Literal

import pandas as pd
import streamlit as st

from sabr.api import totals
from sabr.api.names import id_of, name_of
from sabr.api.ratings import parse_day
from sabr.api.selection import Selection, choices, spelled
from sabr.errors import SabrError
from sabr.game import INTERNATIONAL, SIDES
from sabr.ui import markup, search, url, words
from sabr.ui.panel import show, stop
from sabr.ui.view import View

LISTED = ("event", "region", "agent", "map", "side", "patch")
NAMED: dict[str, Literal["team", "player"]] = {"player": "player", "team": "team", "opponent": "team"}
DATES = {"since": "From", "until": "To"}
RECENT_DAYS = 90
SEASONS_OFFERED = 4


def chosen(view: View) -> Selection:
    """Draws the filters. If the address names something that the data lacks, says so and ends the page."""
    try:
        selection = _from_address(view)
    except SabrError as error:
        stop(f"{error} " + markup.link("Clear the filters", view.href("stats")))
    label = "Filters: dates, event, region, player, team, opponent, agent, map, side, patch"
    # The browser redraws every control on every click, hidden or not, so these exist only while shown.
    if (drawer := st.expander(label, key="stat filters", on_change="rerun")).open:
        with drawer:
            _controls(view, selection)
    removals = [
        (f"{text} ✕", view.changed(**{key: None, "page": None})) for key, text in _in_force(view, selection)
    ]
    show(markup.chips([*removals, *([] if selection.since or selection.until else _periods(view))]))
    return selection


def described(view: View, selection: Selection) -> str:
    """The selection in words, with the period that its maps span."""
    others = [text for key, text in _in_force(view, selection) if key not in DATES]
    days = totals.period(view.ratings, selection)
    return " · ".join([*others, words.period(*days)] if days else others)


def _from_address(view: View) -> Selection:
    given: dict[str, Any] = {key: parse_day(url.one(key)) for key in DATES if url.one(key)}
    given |= {key: spelled(view.ratings, key, url.one(key)) for key in LISTED if url.one(key)}
    given |= {
        f"{key}_id": id_of(view.ratings, kind, url.one(key)) for key, kind in NAMED.items() if url.one(key)
    }
    return Selection(**given)


def _in_force(view: View, selection: Selection) -> list[tuple[str, str]]:
    """Each filter in force: its key in the address, and its words."""
    prefixes = {"opponent": "vs ", "patch": "Patch ", "side": "On "}
    texts = {
        key: name_of(view.ratings, kind, found)
        for key, kind in NAMED.items()
        if (found := getattr(selection, f"{key}_id"))
    }
    texts |= {key: getattr(selection, key) for key in LISTED}
    texts |= {
        key: f"{word} {words.day(day)}" for key, word in DATES.items() if (day := getattr(selection, key))
    }
    return [(key, prefixes.get(key, "") + text) for key, text in texts.items() if text]


def _periods(view: View) -> list[tuple[str, str]]:
    years = range(view.day.year, view.summary.first_day.year - 1, -1)
    recent = view.day - pd.Timedelta(days=RECENT_DAYS - 1)
    return [
        (f"Past {RECENT_DAYS} days", view.changed(since=recent.date(), page=None)),
        *(
            (str(year), view.changed(since=f"{year}-01-01", until=f"{year}-12-31", page=None))
            for year in years[:SEASONS_OFFERED]
        ),
    ]


def _controls(view: View, selection: Selection) -> None:
    with st.container(horizontal=True):
        for key, label in DATES.items():
            day = getattr(selection, key)
            bounds: dict[str, Any] = {"min_value": "1970-01-01", "max_value": "2200-12-31"}
            st.date_input(
                label, None, format="YYYY-MM-DD", width=172, **bounds, **url.synced(key, day and day.date())
            )
        for key in LISTED:
            value = getattr(selection, key)
            known = SIDES if key == "side" else choices(view.ratings, key)
            if known or value:
                options = [*known, *[INTERNATIONAL] * (key == "region"), *filter(None, [value])]
                st.selectbox(
                    key.capitalize(),
                    list(dict.fromkeys(options)),
                    index=None,
                    placeholder="Any",
                    width=290 if key == "event" else 125,
                    **url.synced(key, value),
                )
    player, team, opponent = st.columns(3)
    with player:
        search.pick_player(
            view, "Only this player", lambda row: view.changed(player=row.player_id, page=None)
        )
    with team:
        search.pick_team(view, "Only this team", lambda row: view.changed(team=row.team_id, page=None))
    with opponent:
        search.pick_team(
            view, "Only against this team", lambda row: view.changed(opponent=row.team_id, page=None)
        )
