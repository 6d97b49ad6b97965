"""Search boxes. The store does the searching, so the browser only ever gets the few best matches."""

import re
from collections.abc import Callable
from typing import Any

import streamlit as st
from markupsafe import Markup

from sabr.api import queries
from sabr.ui import markup, url, words
from sabr.ui.panel import show
from sabr.ui.view import View

SHOWN = 5

Hit = tuple[str, str, str]  # text, detail, link


def everything(view: View) -> None:
    """Players, teams, events and series. "A vs B" also offers their comparison."""

    def find(text: str) -> list[Hit]:
        results = view.ratings.results
        return [
            *_versus(view, text),
            *_players(view, text, lambda row: view.href("player", player=row.player_id)),
            *_teams(view, text, lambda row: view.href("team", team=row.team_id)),
            *(
                (row.event, f"Event · {words.day(row.last_day)}", view.href("match", event=row.event))
                for row in queries.find_events(results, text, 3).itertuples()
            ),
            *(
                (
                    f"{row.team} {row.team_maps}–{row.opponent_maps} {row.opponent}",
                    f"Series · {words.day(row.date)}",
                    view.href("match", match=row.match_id),
                )
                for row in queries.find_series(results, text, 3).itertuples()
            ),
        ]

    _box("Search players, teams, matches or “A vs B”", find)


def pick_player(view: View, prompt: str, href: Callable[[Any], str]) -> None:
    _box(prompt, lambda text: _players(view, text, href))


def pick_team(view: View, prompt: str, href: Callable[[Any], str]) -> None:
    _box(prompt, lambda text: _teams(view, text, href))


@st.fragment
def _box(prompt: str, find: Callable[[str], list[Hit]]) -> None:
    # A key that holds the address empties the box once a result has been followed.
    address = [st.context.url, *(st.query_params.get_all(name) for name in sorted(st.query_params))]
    text = st.text_input(
        prompt,
        type="search",
        live=True,
        placeholder=prompt,
        label_visibility="collapsed",
        key=f"{prompt}{address}",
    )
    if text := text.strip()[: url.MAX_TEXT]:
        show(_listed(find(text)) or markup.note(f"Nothing matches “{text}”."), key=f"results of {prompt}")


def _listed(hits: list[Hit]) -> Markup | None:
    links = [
        markup.link(markup.element("b", text) + " " + markup.small(detail), href)
        for text, detail, href in hits
    ]
    return markup.element("div", *links, kind="results") if hits else None


def _players(view: View, text: str, href: Callable[[Any], str]) -> list[Hit]:
    found = queries.find_players(view.ratings.results, text, SHOWN)
    return [(row.player, f"Player · {row.team}", href(row)) for row in found.itertuples()]


def _teams(view: View, text: str, href: Callable[[Any], str]) -> list[Hit]:
    found = queries.find_teams(view.ratings.results, text, SHOWN)
    return [
        (row.team, f"Team · {words.counted(row.series, 'series')}", href(row)) for row in found.itertuples()
    ]


def _versus(view: View, text: str) -> list[Hit]:
    names = re.split(r"\s+vs\.?\s+", text, flags=re.IGNORECASE)[:SHOWN]
    if len(names) < 2:
        return []
    players = [
        row for name in names for row in queries.find_players(view.ratings.results, name, 1).itertuples()
    ]
    teams = [row for name in names for row in queries.find_teams(view.ratings.results, name, 1).itertuples()]
    hits = []
    if len(teams) == len(names) == 2:
        href = view.href("matchup", team=teams[0].team_id, opponent=teams[1].team_id)
        hits.append((f"{teams[0].team} vs {teams[1].team}", "Head-to-head odds", href))
    if len(players) == len(names):
        href = view.href("compare", player=[row.player_id for row in players], model="career")
        hits.append((" vs ".join(row.player for row in players), "Compare players", href))
    return hits
