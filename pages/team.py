"""One team, and why it is ranked where it is."""

import pandas as pd
import streamlit as st

from sabr.ui import filters, markup, search, url, words
from sabr.ui.charts.teams import rating_curve
from sabr.ui.frame import open_page
from sabr.ui.panel import show, stop
from sabr.ui.sections import team as blocks

LEDGER_PAGE = 12

view = open_page()
teams = view.ratings.table("teams")
team_id = url.one("team") or teams["team_id"].iloc[0]
found = teams[teams["team_id"] == team_id]
if found.empty or not url.one("team"):
    search.pick_team(view, "Find a team", lambda row: view.href("team", team=row.team_id))
if found.empty:
    stop(f"No team with that id had played by {words.day(view.day)}. Search for it by name.")

team, history = found.iloc[0], view.ratings.rows("team_history", team_id=team_id)
about = [
    markup.tag(team.region),
    markup.link("Odds against another team", view.href("matchup", team=team_id)),
]
show(
    markup.heading(team.team, markup.join(about, " · "), level=1),
    blocks.headline(team, history, teams["active"].sum()),
)

left, right = st.columns([3, 2], gap="large")
with left:
    rating_curve(history, view.ratings.rows("signings", team_id=team_id))
with right:
    show(blocks.roster(view, team_id))

maps = view.ratings.rows("team_maps", team_id=team_id)
maps = maps[maps["date"] > team.last_played - pd.DateOffset(years=1)]
rows, pager = url.page_of(len(history), LEDGER_PAGE)
left, right = st.columns([3, 2], gap="large")
with left:
    show(blocks.ledger(view, team, history, rows))
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        pager()
        filters.download(view, "ledger", lambda: history)
with right:
    show(blocks.ledger_totals(team, history), blocks.map_strengths(maps))

wins = blocks.notable_maps(
    view,
    maps,
    "Strategic win",
    "Strategic wins",
    "Won by more than expected, with below-average player ratings.",
)
losses = blocks.notable_maps(
    view,
    maps,
    "Heroic loss",
    "Heroic losses",
    "Lost by more than expected, with above-average player ratings.",
)
show(markup.grid(wins, losses))
