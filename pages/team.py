"""One team: its line-up, its results, its maps, and why it is ranked where it is."""

import streamlit as st

from sabr.ui import filters, markup, search, url
from sabr.ui.charts.teams import rating_curve
from sabr.ui.frame import open_page
from sabr.ui.panel import show
from sabr.ui.sections import ledger
from sabr.ui.sections import team as sections
from sabr.ui.sections.stat_tables import ordinary_stats

LEDGER_PAGE = 12

view = open_page()
team = search.known_team(view, url.one("team") or view.ratings.table("teams")["team_id"].iloc[0])
history = view.ratings.rows("team_history", team_id=team.team_id)
links = [
    ("Odds against another team", view.href("matchup", team=team.team_id)),
    ("Change the roster", view.href("roster", team=team.team_id, model="career")),
]
show(
    markup.hero(markup.flag(team.country) + team.team, [team.tag, markup.tag(team.region)], links, "Team"),
    sections.headline(view, team, history),
)

match url.tab(["Overview", "Why this rating", "Maps"]):
    case "Overview":
        left, right = st.columns(2, gap="large")
        with left:
            show(markup.heading("Rating over time", "The band is the 90% range."))
            rating_curve(history, view.ratings.rows("signings", team_id=team.team_id))
        with right:
            show(sections.roster(view, team))
        show(
            markup.grid(sections.latest_results(view, history)),
            markup.grid(ordinary_stats(view, team=team.team_id)),
        )
    case "Why this rating":
        rows, pager = url.page_of(len(history), LEDGER_PAGE)
        left, right = st.columns([1, 2], gap="large")
        with left:
            show(ledger.totals(team, history))
        with right:
            show(ledger.entries(view, team, history, rows))
            filters.pager_and_download(view, pager, "ledger", lambda: history)
    case "Maps":
        show(sections.maps(view, team))
