"""The coming matches, and every event with its champion."""

from typing import Any

import streamlit as st

from sabr.api.search import closest, find_events
from sabr.ui import markup, url, words
from sabr.ui.frame import open_page
from sabr.ui.markup import Column
from sabr.ui.panel import show, stop
from sabr.ui.sections.event import is_running, progress
from sabr.ui.sections.fixtures import coming_matches

EVENTS_A_PAGE = 30

view = open_page()
show(markup.hero("Events", links=[("Set up your own bracket", view.href("bracket"))]))
show(coming_matches(view))
events = view.career.table("events")
if events.empty:
    stop("No match in this data names its event. Add an `event` column, and a `stage` column for brackets.")

show(markup.heading("All events"))
with st.container(horizontal=True):
    if text := url.text("Find an event", "q", placeholder="Find an event", **url.NO_LABEL):
        events = closest(find_events(view.career, text))
    regions = sorted(set(view.career.table("events")["region"]) - {""})
    if len(regions) > 1 and (
        region := url.choice(
            st.selectbox, "Region", regions, "region", index=None, placeholder="Any region", **url.NO_LABEL
        )
    ):
        events = events[events["region"] == region]


def champion(row: Any) -> str:
    if not row.champion_id:
        return markup.badge(progress(row)) if row.running else words.MISSING
    name = markup.link(row.champion, view.href("team", team=row.champion_id), "name")
    return name + markup.small(f"2nd: {row.runner_up}")


layout = [
    Column("Event", lambda row: view.event(row.event) + markup.small(words.period(row.start, row.end))),
    Column("Region", lambda row: markup.tag(row.region), "extra"),
    markup.figure_column("Teams", "teams", style="extra"),
    markup.figure_column("Series", "series", style="extra"),
    Column("Champion", champion, "third"),
]
events = events.assign(running=is_running(view, events)).sort_values(["running", "end"], ascending=False)
rows, pager = url.page_of(len(events), EVENTS_A_PAGE)
show(markup.table(events[rows], layout, "No event matches."))
pager()
