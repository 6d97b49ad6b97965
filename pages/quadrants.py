"""Every player by Quality and Utility."""

import streamlit as st

from sabr.ui import filters, markup, url, words
from sabr.ui.frame import open_page
from sabr.ui.panel import show, stop
from sabr.ui.sections import leaderboards, quadrants

MAX_POINTS = 500

view = open_page()
about = (
    "Right is better. Up and down is only style: assists and staying alive, or taking first duels. "
    "Open a player by their mark."
)
show(markup.heading("Quality and Utility", about, level=1))

everyone = leaderboards.current_players(view)
with st.container(horizontal=True, vertical_alignment="center"):
    players = filters.by_region_and_role(filters.by_pool(everyone))
    name = url.text("Find", "name", placeholder="Find a player or team", width=220, **url.NO_LABEL)
    with st.popover("More filters"):
        least = filters.least_maps(view, everyone)
players = players[players["maps"] >= least]
if players.empty:
    stop(leaderboards.NOBODY)

found = quadrants.matching(view, players, name) if name else players[:0]
shown = players.loc[players.nlargest(MAX_POINTS, "maps").index.union(found.index)]

count = words.counted(len(players), "player")
if len(shown) < len(players):
    count = f"The {len(shown)} busiest of {count}"
caption = [
    f"{count} {leaderboards.about_period(view, view.window, least)}",
    leaderboards.caveats(view, everyone, view.window),
]
show(
    markup.note(f"Nobody on this chart matches “{name}”.") if name and found.empty else "",
    quadrants.everyone(view, shown, found),
    markup.element("p", markup.small(markup.join(caption, " "))),
)
