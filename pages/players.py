"""The player leaderboard."""

import streamlit as st

from sabr.api import queries
from sabr.api.pages import EXPORTS
from sabr.api.search import closest, find_teams
from sabr.ui import filters, markup, url, words
from sabr.ui.frame import open_page
from sabr.ui.panel import show
from sabr.ui.sections import leaderboards

PAGE_SIZE = 25
MAX_EVENTS = 60

view = open_page()
title = st.container()
everyone, window = leaderboards.chosen_window(view)
results, dates, offered = view.ratings.results, (window.start, window.as_of), leaderboards.orders(everyone)

with st.container(horizontal=True, vertical_alignment="center"):
    players = filters.by_region_and_role(filters.by_pool(everyone))
    order = url.choice(
        st.selectbox,
        "Sort by",
        list(offered),
        "sort",
        "Quality",
        format_func="By {}".format,
        width=160,
        **url.NO_LABEL,
    )
    with st.popover("More filters"):
        least = filters.least_maps(view, everyone)
        team = url.text("Team", "team", placeholder="Any team")
        agents = view.ratings.table("agents")["agent"].tolist()
        agent = url.choice(st.selectbox, "Agent", agents, "agent", index=None, placeholder="Any agent")
        events = queries.events_between(results, *dates, MAX_EVENTS)
        event = url.choice(st.selectbox, "Event", events, "event", index=None, placeholder="Any event")

players = players[players["maps"] >= least]
if team:
    players = players[players["team_id"].isin(closest(find_teams(view.ratings, team))["team_id"])]
for column, value in {"agent": agent, "event": event}.items():
    if value:
        players = players[
            players["player_id"].isin(queries.players_who_played(results, column, value, *dates))
        ]
players = players.sort_values(offered[order], ascending=False)

with title:
    count = f"{words.counted(len(players), 'player')} {leaderboards.about_period(view, window, least)}"
    about = markup.join([count, leaderboards.caveats(view, everyone, window)], " ")
    chosen = {"team": team, "agent": agent, "event": event}
    removal = (
        (f"{name.capitalize()} “{value}” ✕", view.changed(**{name: ""}, page=""))
        for name, value in chosen.items()
        if value
    )
    show(markup.heading("Players", about, level=1), markup.chips(removal))

rows, pager = url.page_of(len(players), PAGE_SIZE)
show(leaderboards.full_table(view, players.iloc[rows], order))
filters.pager_and_download(view, pager, "players", lambda: players[EXPORTS["players"].exported])
