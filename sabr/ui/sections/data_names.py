"""The Data page's say over who is who: renaming a team, and merging teams or players."""

from functools import partial
from typing import Any

import streamlit as st
from markupsafe import Markup

from sabr.api import data
from sabr.ui import markup, url
from sabr.ui.panel import show
from sabr.ui.sections.data_changes import change_button, edit_note, fresh_key, outcome
from sabr.ui.view import View

SUGGESTIONS_A_PAGE = 5
MERGES = {"team": data.merge_teams, "player": data.merge_players}


def names(view: View) -> None:
    if view.ratings.dataset.is_demo:
        show(markup.note("Once you have added data, you can rename its teams and merge duplicates here."))
        return
    left, right = st.columns(2, gap="large")
    with left:
        _rename(view)
        _merge()
    with right:
        _suggestions(view)


def _rename(view: View) -> None:
    about = "Teams from Riot's files are named after a player until you name them."
    show(markup.heading("Rename a team", about), outcome("rename"))
    teams = _labels("team")
    team = st.selectbox(
        "Team", teams, None, teams.__getitem__, fresh_key("renamed"), placeholder="Type a name"
    )
    if team is None:
        return
    people = view.ratings.rows("people", team_id=team).sort_values("last_played", ascending=False)
    show(markup.small(*map(view.player, people.head(7).itertuples())))
    name = st.text_input("New name", key=fresh_key("new name"), live=True)

    def rename() -> Markup:
        return edit_note(f"{teams[team]} is now called {name}.", data.rename_team(team, name))

    change_button("Rename", "rename", rename, disabled=not name.strip())


def _merge() -> None:
    show(markup.heading("Merge", "For one team or player who appears under two names."), outcome("merge"))
    kind = st.segmented_control("Merge two", list(MERGES), format_func="{}s".format, **url.NO_LABEL)
    if kind is None:
        return
    labels = _labels(kind)
    old, new = (
        st.selectbox(
            label, labels, None, labels.__getitem__, fresh_key(label + kind), placeholder="Type a name"
        )
        for label in (f"Merge this {kind}", "into this one")
    )
    if old and new:
        change_button("Merge", "merge", partial(_merged, kind, old, labels[old], new, labels[new]))


def _suggestions(view: View) -> None:
    suggested = data.suggestions()
    about = "These share a name, but nothing else shows that they are the same, so they are kept apart."
    show(
        markup.heading("Possible merges", about if suggested else ""),
        outcome("suggestion"),
        "" if suggested else markup.note("Nobody seems to appear twice."),
    )
    rows, pager = url.page_of(len(suggested), SUGGESTIONS_A_PAGE)
    for one in suggested[rows]:
        with st.container(horizontal=True, vertical_alignment="center"):
            old = _described(view, one.kind, one.id, one.name)
            new = _described(view, one.kind, one.into_id, one.into_name)
            show(markup.element("p", f"The {one.kind} ", old, " may be ", new, "."))
            merge = partial(_merged, one.kind, one.id, one.name, one.into_id, one.into_name)
            change_button("Merge them", "suggestion", merge, key=repr(one))
    pager()


def _described(view: View, kind: str, id: str, name: str) -> Markup:
    """A link, and for a player the latest team too, since the two names are alike."""
    link = markup.link(name, view.href(kind, **{kind: id}), "name")
    teams = view.ratings.rows("people", player_id=id)["team"] if kind == "player" else []
    return link + "".join(f" ({team})" for team in teams)


def _merged(kind: str, old_id: str, old: str, new_id: str, new: str) -> Markup:
    return edit_note(f"{old} and {new} are now one {kind}.", MERGES[kind](old_id, new_id))


def _labels(kind: Any) -> dict[str, str]:
    """By id. Namesakes show their ids too."""
    listed = data.names(kind).sort_values("name", key=lambda name: name.str.casefold())
    shown = listed["name"].mask(
        listed["name"].duplicated(keep=False), listed["name"] + " (" + listed["id"] + ")"
    )
    return dict(zip(listed["id"], shown, strict=True))
