"""Search boxes. The server does the searching, so the browser only ever gets the few best matches."""

import re
from collections.abc import Callable
from itertools import product
from typing import Any, NamedTuple

import pandas as pd
import streamlit as st
from markupsafe import Markup

from sabr.api import queries
from sabr.api.search import Closeness, find_events, find_players, find_teams
from sabr.ui import markup, url, words
from sabr.ui.panel import search_box, show
from sabr.ui.view import View

SHOWN, FEW = 6, 3


class Hit(NamedTuple):
    text: str
    detail: str
    href: str
    closeness: int = Closeness.EXACT


def everything(view: View) -> None:
    """Players, teams, events and series. "A vs B" also offers their comparison."""

    def find(text: str) -> list[Hit]:
        named = [
            *_teams(view, text, lambda row: view.href("team", team=row.team_id), FEW),
            *_players(view, text, lambda row: view.href("player", player=row.player_id)),
            *(
                Hit(
                    row.event,
                    f"Event · {words.day(row.end)}",
                    view.href("event", event=row.event),
                    row.closeness,
                )
                for row in find_events(view.ratings, text).head(FEW).itertuples()
            ),
        ]
        if any(hit.closeness <= Closeness.WORD_START for hit in named):
            named = [hit for hit in named if hit.closeness < Closeness.NEAR_MISS]
        return [*_versus(view, text), *sorted(named, key=lambda hit: hit.closeness), *_series(view, text)]

    _box("Search players, teams, events or “A vs B”", find, on_ink=True)


def pick_player(view: View, prompt: str, href: Callable[[Any], str]) -> None:
    _box(prompt, lambda text: _players(view, text, href))


def pick_team(view: View, prompt: str, href: Callable[[Any], str]) -> None:
    _box(prompt, lambda text: _teams(view, text, href))


def known_player(view: View, player_id: str) -> pd.Series:
    """The player's row of `people`. Without one, the page ends with the reason and a search box."""
    found = view.ratings.rows("people", player_id=player_id)
    if found.empty:
        show(markup.note(view.absence("player", player_id)))
        pick_player(view, "Find a player", lambda row: view.changed(player=row.player_id))
        st.stop()
    return found.iloc[0]


def known_team(view: View, team_id: str, parameter: str = "team") -> pd.Series:
    """The team's row of `teams`. Without one, the page ends with the reason and a search box."""
    found = view.ratings.rows("teams", team_id=team_id)
    if found.empty:
        show(markup.note(_yet_to_play(view, team_id) or view.absence("team", team_id)))
        pick_team(view, "Find a team", lambda row: view.changed(**{parameter: row.team_id}))
        st.stop()
    return found.iloc[0]


def _yet_to_play(view: View, team_id: str) -> str:
    """Fixtures and brackets also link to teams that have no result."""
    for table, side in product(("fixtures", "open_fixtures"), ("team", "opponent")):
        for name in view.career.rows(table, **{f"{side}_id": team_id})[side].head(1):
            return name and f"{name} has yet to play a series in this data, so it has no rating or odds."
    return ""


def _box(prompt: str, find: Callable[[str], list[Hit]], on_ink: bool = False) -> None:
    def answer(text: str) -> Markup:
        links = [
            markup.link(
                markup.element("b", hit.text) + " " + markup.small(hit.detail),
                hit.href,
                "top" if on_ink else "",
            )
            for hit in find(text[: url.MAX_TEXT])
        ]
        return markup.element("div", *links or [markup.note(f"Nothing matches “{text}”.")], kind="results")

    search_box(prompt, answer, on_ink)


def _players(view: View, text: str, href: Callable[[Any], str]) -> list[Hit]:
    return [
        Hit(
            view.flag(row.player_id) + row.player, f"Player · {view.team_name(row)}", href(row), row.closeness
        )
        for row in find_players(view.ratings, text).head(SHOWN).itertuples()
    ]


def _teams(view: View, text: str, href: Callable[[Any], str], limit: int = SHOWN) -> list[Hit]:
    return [
        Hit(row.team, f"Team · {words.counted(row.series, 'series')}", href(row), row.closeness)
        for row in find_teams(view.ratings, text).head(limit).itertuples()
    ]


def _series(view: View, text: str) -> list[Hit]:
    return [
        Hit(
            f"{row.team} {words.score(row.team_maps, row.opponent_maps) or 'vs'} {row.opponent}",
            f"Series · {words.day(row.date)}",
            view.href("match", match=row.match_id),
        )
        for row in queries.find_series(view.ratings, text, FEW).itertuples()
    ]


def _versus(view: View, text: str) -> list[Hit]:
    """The reading that fits the names more closely comes first."""
    names = re.split(r"\s+vs\.?\s+", text, flags=re.IGNORECASE)[:5]
    if len(names) < 2:
        return []
    teams, players = (
        [row for name in names for row in find(view.ratings, name).head(1).itertuples()]
        for find in (find_teams, find_players)
    )
    hits = []
    if len(teams) == len(names) == 2:
        href = view.href("matchup", team=teams[0].team_id, opponent=teams[1].team_id)
        closeness = max(row.closeness for row in teams)
        hits.append(Hit(f"{teams[0].team} vs {teams[1].team}", "Head-to-head odds", href, closeness))
    if len(players) == len(names):
        href = view.href("compare", player=[row.player_id for row in players], model="career")
        closeness = max(row.closeness for row in players)
        hits.append(Hit(" vs ".join(row.player for row in players), "Compare players", href, closeness))
    return sorted(hits, key=lambda hit: hit.closeness)
