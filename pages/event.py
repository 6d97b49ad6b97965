"""One event: who won or will, its brackets, its players, its series and its picks."""

import streamlit as st

from sabr.api import events
from sabr.ui import markup, url, words
from sabr.ui.charts.events import title_history
from sabr.ui.frame import open_page
from sabr.ui.panel import show
from sabr.ui.sections import brackets
from sabr.ui.sections import event as sections
from sabr.ui.sections.series import series_list
from sabr.ui.sections.stat_tables import ordinary_stats
from sabr.ui.sections.title_odds import title_table

SERIES_A_PAGE = 25

view = open_page()
known = view.career.table("events")
latest = known.sort_values(["end", "series"])["event"].iloc[-1] if len(known) else ""
name = st.query_params.get("event") or latest
if not (known["event"] == name).any():
    reason = view.absence("event", url.one("event")) if name else "No match in this data names its event."
    show(markup.note(reason), markup.chips([("All events", view.href("events"))]))
    st.stop()

event = events.stored_event(view.career, name)
summary, series = event.summary, view.ratings.rows("series", event=name)[::-1]
about = [markup.tag(summary.region), words.period(summary.start, summary.end)]
about += [words.counted(summary.teams, "team"), words.counted(summary.series, "series")]
running = sections.is_running(view, summary)
state = sections.progress(summary) if running else "No final is stored"
show(markup.hero(name, about, above=f"Champion: {summary.champion}" if summary.champion_id else state))
tab = url.tab(["Bracket", "Players", "Series", "Picks"])

if tab == "Players":
    show(ordinary_stats(view, event=name), sections.against_rating(view, name))
elif tab == "Picks":
    show(sections.picks(view, name))
elif tab == "Series":
    rows, pager = url.page_of(len(series), SERIES_A_PAGE)
    show(
        sections.upsets(view, series),
        markup.heading("All series"),
        series_list(view, series[rows], "None has been played."),
    )
    pager()
elif not any(event.series["stage"]):
    show(markup.note("This event has no stage names, so it has no bracket, placings or title odds."))
    show(series_list(view, series.head(SERIES_A_PAGE)))
else:
    odds = event.odds(brackets.fixed_results()) if running else None
    standing, chart = st.columns(2, gap="large")
    with standing:
        if odds and (unfixed := event.odds(())):
            show(title_table(view, event.field, odds, unfixed))
        elif event.placings:
            show(sections.placings(view, event))
        elif running:
            show(markup.note("No title odds: the rest of this event cannot be told from its stages."))
    drawing = brackets.Drawing(view, event.field, odds.fixed if odds else [], event.series)
    show(drawing.event(odds.phases if odds else event.phases))
    if (odds or event.placings) and len(event.history) > 1:
        with chart:
            about_chart = "With each day's ratings, and the field as now known."
            show(markup.heading("How the title odds moved", about_chart))
            title_history(event)
