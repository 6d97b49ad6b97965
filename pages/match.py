"""Find a series, or open one map by map."""

import streamlit as st

from sabr.api import queries
from sabr.ui import markup, url, words
from sabr.ui.frame import open_page
from sabr.ui.navigation import page_file
from sabr.ui.panel import show, stop
from sabr.ui.sections import cards, scoreboard
from sabr.ui.sections.series import series_list, with_career_odds
from sabr.ui.takeaway import card_button
from sabr.ui.takeaway.match_card import match_card

PAGE_SIZE = 15
MAX_FOUND = 300

view = open_page()
if url.one("event") and not url.one("match"):  # An event's address in version 1.0.
    st.switch_page(page_file("event"), query_params=view.parameters(event=url.one("event")))

found = view.ratings.rows("series", match_id=url.one("match"))
if found.empty:
    title = st.container()
    hint = "Teams, an event, or a date such as June 2025"
    listed = queries.find_series(
        view.ratings, url.text("Find a series", "q", placeholder=hint, **url.NO_LABEL), MAX_FOUND
    )
    with title:
        count = words.counted(len(listed), "series")
        about = f"{'The latest ' if len(listed) == MAX_FOUND else ''}{count} up to {words.day(view.day)}."
        missing = markup.note(view.absence("match", url.one("match"))) if url.one("match") else ""
        show(missing, markup.heading("Matches", about, level=1))
    rows, pager = url.page_of(len(listed), PAGE_SIZE)
    show(series_list(view, listed.iloc[rows], "No series matches. Try fewer words."))
    pager()
    st.stop()

series = with_career_odds(view, found).iloc[0]
players, sides = (
    view.ratings.rows(name, match_id=series.match_id) for name in ("player_series", "team_maps")
)
show(
    scoreboard.banner(view, series), scoreboard.veto(view, series), scoreboard.verdicts(view, series, players)
)
if sides.empty:
    stop("The data holds only the result of this series, not its maps.")

numbers = sides["map_number"].unique().tolist()
number = next((number for number in numbers if str(number) == url.one("map")), numbers[0])
on_map = sides[sides["map_number"] == number]
rows = view.ratings.rows("player_maps", match_id=series.match_id, map_number=number)
show(
    scoreboard.map_links(view, sides, number),
    scoreboard.round_strip(view, on_map),
    scoreboard.box_scores(view, on_map, rows),
    cards.of_map(view, on_map, rows),
    cards.of_series(view, players),
)
card_button(view, f"{series.team} vs {series.opponent}", match_card, series)
