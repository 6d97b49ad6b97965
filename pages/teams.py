"""The team leaderboard and rating histories."""

from typing import Any

import streamlit as st

from sabr.api.exports import EXPORTS
from sabr.ui import columns, filters, markup, url
from sabr.ui.charts.teams import rating_histories
from sabr.ui.colours import SERIES_COLOURS
from sabr.ui.frame import open_page
from sabr.ui.markup import Column
from sabr.ui.panel import show, stop
from sabr.ui.sections import overview

PAGE_SIZE = 15
PLOTTED_BY_DEFAULT = 3

view = open_page()
show(
    markup.heading(
        "Teams", "Teams that played in the last 90 days, or in the past year between seasons.", level=1
    )
)

everyone = view.ratings.table("teams")
with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="bottom"):
    teams = filters.by_region(everyone[everyone["active"]])
    filters.download(view, "teams", lambda: teams[EXPORTS["teams"][1].split()])
if teams.empty:
    stop("No active team is in this region.")

rows, pager = url.page_of(len(teams), PAGE_SIZE)
shown = teams.iloc[rows]
plotted = url.several("plot", len(SERIES_COLOURS)) or shown["team_id"].head(PLOTTED_BY_DEFAULT).tolist()


def plot_link(row: Any) -> str:
    if row.team_id not in plotted:
        return markup.link("Plot", view.changed(plot=[*plotted[1 - len(SERIES_COLOURS) :], row.team_id]))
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
    pager()
with right:
    rating_histories(view.ratings.rows("team_history", team_id=plotted), plotted)
    show(overview.regions(view))
