"""A bracket of any teams, with results to fix. All of it lives in the address."""

from typing import Any

import streamlit as st

from sabr.api import events
from sabr.game import SERIES_LENGTHS
from sabr.ui import markup, search, url
from sabr.ui.frame import open_page
from sabr.ui.markup import Column
from sabr.ui.panel import show, stop
from sabr.ui.sections import brackets
from sabr.ui.sections.title_odds import title_table

START_WITH = 8

view = open_page()
show(
    markup.hero(
        "Bracket builder", ["Choose teams and a format. The page's address keeps all of it, to share."]
    )
)
board = view.career.table("teams").dropna(subset="rank")
board = board[board["pool"] == board["pool"].min()]
ids = [team_id for team_id in url.several("team", events.MAX_TEAMS) if team_id]
if "team" not in st.query_params and not url.one("empty"):
    ids = board["team_id"].head(START_WITH).tolist()
field = events.field_of(view.career, ids)
for missing in field["team_id"][field["team"].isna()]:
    show(markup.note(view.absence("team", missing)))
field = field.dropna(subset="team", ignore_index=True)
ids = field["team_id"].tolist()


def with_teams(chosen: list[str]) -> str:
    return view.changed(team=chosen, empty=None if chosen else "true", winner=None, loser=None)


with st.container(horizontal=True):
    format = url.choice(
        st.selectbox, "Format", list(events.FORMATS), "format", "double", format_func=events.FORMATS.get
    )
    lengths: dict[str, Any] = {"options": SERIES_LENGTHS, "format_func": "Bo{}".format, "required": True}
    best_of = url.choice(st.segmented_control, "Series", key="best_of", default=3, **lengths)
    final_best_of = url.choice(st.segmented_control, "Finals", key="final_best_of", default=5, **lengths)


def edits(row: Any) -> str:
    at, others = row.seed - 1, [team_id for team_id in ids if team_id != row.team_id]
    up = markup.link("↑ Seed", with_teams([*others[: at - 1], row.team_id, *others[at - 1 :]])) if at else ""
    return markup.join([up, markup.link("Remove", with_teams(others))], " · ")


seeds, chances = st.columns([2, 3], gap="large")
with seeds:
    starts = [
        (f"Top {size}", board["team_id"].head(size).tolist()) for size in (4, 8, 16) if size <= len(board)
    ]
    by_region = board[board["region"] != ""].groupby("region")["team_id"]
    starts += [
        (region, teams.head(START_WITH).tolist())
        for region, teams in by_region
        if 1 < by_region.ngroups <= START_WITH
    ]
    starts.append(("Empty", []))
    show(markup.heading("Seeds"), markup.chips((label, with_teams(chosen)) for label, chosen in starts))
    if len(ids) < events.MAX_TEAMS:
        search.pick_team(view, "Add a team", lambda row: with_teams([*ids, row.team_id]))
    layout = [
        Column("#", lambda row: row.seed, "rank number"),
        Column("Team", view.team),
        markup.figure_column("Rating", "rating"),
        Column("", edits, "number edits"),
    ]
    show(markup.table(field.assign(seed=field.index + 1), layout, "No team yet."))
if len(ids) < 2:
    stop("Add at least two teams.")

odds, unfixed = (
    events.simulate(view.career, tuple(ids), format, (best_of, final_best_of), fixed)
    for fixed in (brackets.fixed_results(), ())
)
with chances:
    show(title_table(view, field, odds, unfixed))
show(*map(brackets.Drawing(view, field, odds.fixed).phase, odds.phases))
