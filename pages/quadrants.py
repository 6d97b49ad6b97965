"""Every player by quality and utility."""

import streamlit as st

from sabr.ui import filters, markup
from sabr.ui.charts.players import quadrant_map
from sabr.ui.frame import open_page
from sabr.ui.navigation import page_file
from sabr.ui.panel import show, stop
from sabr.ui.sections import leaderboards

MAX_POINTS = 500

view = open_page()
about = (
    "Right is better. Up is more assists and survival, down is more first kills. Click a player to open him."
)
show(markup.heading("Quality and Utility", about, level=1))

players = filters.players(view, leaderboards.current_players(view))
if players.empty:
    stop("No player matches these filters. Try fewer, or a lower minimum of maps.")

clicked = quadrant_map(players.nlargest(MAX_POINTS, "maps")).selection.points
if clicked and "customdata" in clicked[0]:
    st.switch_page(page_file("player"), query_params=view.parameters(player=clicked[0]["customdata"]))

crowded = (
    f" Showing the {MAX_POINTS} of {len(players):,} with most maps." if len(players) > MAX_POINTS else ""
)
show(markup.small(leaderboards.about_window(view, view.ratings.table("leaderboard"), view.window) + crowded))
