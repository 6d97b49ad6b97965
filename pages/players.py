"""The player leaderboard."""

import streamlit as st

from sabr.api import queries
from sabr.api.exports import EXPORTS
from sabr.api.search import closest, find_teams
from sabr.ui import filters, markup, url
from sabr.ui.frame import open_page
from sabr.ui.panel import show
from sabr.ui.sections import leaderboards

PAGE_SIZE = 25
MAX_EVENTS = 60
ORDERS = {
    "Quality": "quality_raw",
    "Utility": "utility_raw",
    "Role utility": "role_utility",
    "VLR rating": "vlr_rating",
    "Maps": "maps",
}

view = open_page()
title = st.container()
everyone, window = leaderboards.chosen_window(view)
with title:
    show(markup.heading("Players", leaderboards.about_window(view, everyone, window), level=1))

players = filters.players(view, everyone)
results, dates = view.ratings.results, (window.start, window.as_of)
with st.container(horizontal=True, vertical_alignment="bottom"):
    hidden = {"label_visibility": "collapsed", "width": 170}
    if team := url.text("Team", "team", placeholder="Any team", **hidden):
        players = players[players["team_id"].isin(closest(find_teams(view.ratings, team))["team_id"])]
    played = {
        "agent": view.ratings.table("agents")["agent"].tolist(),
        "event": queries.events_between(results, *dates, MAX_EVENTS),
    }
    for column, options in played.items():
        size = hidden | {"width": 350} if column == "event" else hidden
        if value := url.choice(
            st.selectbox,
            column.capitalize(),
            options,
            column,
            index=None,
            placeholder=f"Any {column}",
            **size,
        ):
            players = players[
                players["player_id"].isin(queries.players_who_played(results, column, value, *dates))
            ]
    order = url.choice(
        st.selectbox, "Sort by", list(ORDERS), "sort", "Quality", format_func="By {}".format, **hidden
    )
    players = players.sort_values(ORDERS[order], ascending=False)
    filters.download(view, "players", lambda: players[[*EXPORTS["players"][1].split(), "provisional"]])

rows, pager = url.page_of(len(players), PAGE_SIZE)
show(leaderboards.full_table(view, players.iloc[rows]))
pager()
