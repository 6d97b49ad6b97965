"""Find a series, see who was best at an event, or open one series map by map."""

import streamlit as st

from sabr.api import queries
from sabr.ui import markup, url, words
from sabr.ui.frame import open_page
from sabr.ui.panel import show, stop
from sabr.ui.sections import cards
from sabr.ui.sections import series as blocks

PAGE_SIZE = 15
MAX_FOUND = 300

view = open_page()
found = view.ratings.rows("series", match_id=url.one("match"))

if found.empty:
    in_event = (
        queries.series_of_event(view.ratings.results, event, MAX_FOUND)
        if (event := url.one("event"))
        else found
    )
    show(markup.heading(event if len(in_event) else "Matches", "Odds are from the career model.", level=1))
    if in_event.empty:
        if url.one("match") or event:
            show(markup.note(f"That match or event had not been played by {words.day(view.day)}."))
        text = url.text(
            "Find a series", "q", placeholder="Teams, an event, or a date such as 2025-06 or June 2025"
        )
    listed = in_event if len(in_event) else queries.find_series(view.ratings, text, MAX_FOUND)
    rows, pager = url.page_of(len(listed), PAGE_SIZE)
    table = blocks.series_list(view, listed.iloc[rows], "No series matches. Try fewer words.")
    show(
        markup.grid(blocks.best_at_event(view, event), markup.heading("Series", "Newest first.") + table)
        if len(in_event)
        else table
    )
    with st.container(horizontal_alignment="right"):
        pager()
    st.stop()

series = blocks.with_career_odds(view, found).iloc[0]
players = view.ratings.rows("player_series", match_id=series.match_id)
about = [view.event(series.event), series.stage, f"Best of {series.best_of}", words.day(series.date)]
show(markup.element("p", markup.join(about, " · "), kind="muted"), blocks.scoreboard(view, series, players))

sides = view.ratings.rows("team_maps", match_id=series.match_id)
if sides.empty:
    stop("The data holds only the result of this series, not its maps.")
number = cards.choose_map(view, sides)
rows = view.ratings.rows("player_maps", match_id=series.match_id, map_number=number)
show(
    *(
        cards.team_on_map(view, side, rows[rows["team_id"] == side.team_id])
        for side in sides[sides["map_number"] == number].itertuples()
    ),
    cards.legend(rows),
    blocks.series_ratings(view, players) if len(players) else "",
)
