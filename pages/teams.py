"""The team leaderboard and rating histories."""

from typing import Any

import streamlit as st

from sabr.api.pages import EXPORTS
from sabr.ui import columns, filters, markup, url, words
from sabr.ui.charts.teams import rating_histories
from sabr.ui.colours import SERIES_COLOURS
from sabr.ui.frame import open_page
from sabr.ui.markup import Column
from sabr.ui.panel import show, stop
from sabr.ui.sections import overview

PAGE_SIZE = 15
PLOTTED_BY_DEFAULT = 3

view = open_page()
title = st.container()
active = view.ratings.table("teams").query("active")
with st.container(horizontal=True, vertical_alignment="center"):
    teams = filters.by_region(filters.by_pool(active))
    thin = teams["provisional"]
    if thin.any() and not thin.all() and not url.flag(f"Show {thin.sum():,} provisional", "provisional"):
        teams = teams[~thin]
with title:
    about = (
        f"{words.counted(len(teams), 'team')} that played in the 90 days to {words.day(view.day)}, "
        "or in the past year between seasons. Ratings rest on all their matches. "
    )
    show(markup.heading("Teams", about + overview.team_caveats(active), level=1))
if teams.empty:
    stop("No active team is in this region.")

rows, pager = url.page_of(len(teams), PAGE_SIZE)
shown = teams.iloc[rows]
plotted = url.several("plot", len(SERIES_COLOURS)) or shown["team_id"].head(PLOTTED_BY_DEFAULT).tolist()


def plot_link(row: Any) -> str:
    if row.team_id not in plotted:
        return markup.link(
            "Plot", view.changed(plot=[*plotted[1 - len(SERIES_COLOURS) :], row.team_id]), "muted"
        )
    hide = markup.link("Hide", view.changed(plot=[other for other in plotted if other != row.team_id]))
    return markup.dot(hide, SERIES_COLOURS[plotted.index(row.team_id)])


left, right = st.columns(2, gap="large")
with left:
    score = markup.figure_column("Score", "score", style="extra")
    rating = columns.team_rating(teams)._replace(style="half")
    show(
        markup.table(
            shown, [columns.RANK, columns.team(view), rating, score, Column("", plot_link, "number")]
        )
    )
    filters.pager_and_download(view, pager, "teams", lambda: teams[EXPORTS["teams"].exported])
with right:
    rating_histories(view.ratings.rows("team_history", team_id=plotted), plotted)
    show(markup.apart(view.ratings.rows("teams", team_id=plotted)), overview.regions(view))
