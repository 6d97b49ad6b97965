"""The season board: each player from the raw score to the final one."""

from typing import Any

import streamlit as st

from sabr.api.pages import meaning
from sabr.api.search import find_players
from sabr.ui import columns, filters, gauges, markup, url, words
from sabr.ui.frame import open_page
from sabr.ui.markup import Column
from sabr.ui.panel import show, stop

PAGE_SIZE = 25

view = open_page()
about = (
    "Who had the best year. A player's mean event score is pulled toward the region's mean, harder after few "
    "events, and then weighed by attendance. It honours a season; it does not forecast the next."
)
everyone = view.ratings.table("seasons")
if everyone.empty:
    stop(words.NO_PLAYER_STATS)
title, years = st.container(), sorted(everyone["season"].unique().tolist())
with st.container(horizontal=True, vertical_alignment="center"):
    season = url.choice(st.pills, "Season", years, "season", years[-1], required=True, **url.NO_LABEL)
    everyone = everyone[everyone["season"] == season]
    whole = filters.by_pool(everyone)
    board = filters.by_region(whole)
    # Tiers are among the rows being ranked, so that they follow the order shown.
    tier = "tier" if len(board) < len(whole) else "overall_tier"
    if name := url.text("Player", "name", placeholder="Any player", width=170, **url.NO_LABEL):
        board = board[board["player_id"].isin(find_players(view.ratings, name)["player_id"])]
with title:
    count = f"{words.counted(len(board), 'player')} in {season}."
    show(markup.heading("Seasons", markup.join([about, count, filters.about_pools(everyone)], " "), level=1))


def figure(title: str, field: str, spec: str, style: str = "") -> Column:
    return markup.figure_column(title, field, spec, style, meaning("seasons", field))


def journey(row: Any) -> str:
    ends = sorted((row.raw_score, row.final_score))
    return gauges.track(row.final_score, ends[0], ends[1], (10, 90), start=row.raw_score)


layout = [
    columns.RANK,
    columns.player(view),
    columns.REGION,
    figure("Events", "events", ".0f"),
    figure("Raw", "raw_score", ".1f", "extra"),
    Column("Raw ◇ to final ◆", journey, "wide extra"),
    figure("Region's mean", "regional_mean", ".1f", "minor"),
    figure("Weight", "weight", ".0%", "minor"),
    figure("Shrunk", "shrunk_score", ".1f", "minor"),
    figure("Attendance", "confidence", ".0%", "minor"),
    figure("Final", "final_score", ".1f", "sorted"),
    Column(
        "Tier",
        lambda row: markup.element("b", getattr(row, tier), kind="score"),
        "number",
        "S is the top 5%, then A, B, C, D and F: within the chosen region, or else among everyone.",
    ),
]
rows, pager = url.page_of(len(board), PAGE_SIZE)
show(markup.table(board.iloc[rows], layout, "No player matches these filters."))
filters.pager_and_download(view, pager, f"season-{season}", lambda: board)
