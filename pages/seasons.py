"""The season board: each player from his raw score to his final one."""

from typing import Any

import streamlit as st

from sabr.api.search import find_players
from sabr.ui import columns, filters, markup, url
from sabr.ui.frame import open_page
from sabr.ui.markup import Column
from sabr.ui.panel import show, stop

PAGE_SIZE = 25

view = open_page()
about = (
    "A player's mean event score is pulled toward his region's mean, harder when he played few events, "
    "then weighed by attendance. It honours a season; it does not forecast the next."
)
show(markup.heading("Seasons", about, level=1))

everyone = view.ratings.table("seasons")
if everyone.empty:
    stop("A season board needs maps with all five player stats, and this data has none.")
years = sorted(everyone["season"].unique().tolist())
with st.container(horizontal=True, gap="medium", vertical_alignment="bottom"):
    season = url.choice(st.pills, "Season", years, "season", years[-1], required=True)
    board = everyone[everyone["season"] == season]
    board = filters.by_region(board.assign(rank=range(1, len(board) + 1)))
    if name := url.text("Player", "name", placeholder="Any player", width=170):
        found = find_players(view.ratings, name)
        board = board[board["player_id"].isin(found["player_id"])]
    filters.download(view, f"season-{season}", lambda: board)


def journey(row: Any) -> str:
    ends = sorted((row.raw_score, row.final_score))
    return markup.track(row.final_score, ends[0], ends[1], (10, 90), start=row.raw_score)


layout = [
    columns.RANK,
    Column("Player", view.player),
    columns.REGION,
    markup.figure_column("Events", "events", style="extra"),
    markup.figure_column("Raw", "raw_score", ".1f", help="His mean event score, adjusted but not shrunk."),
    Column("Raw ○ to final ●", journey, "wide"),
    markup.figure_column("Region's mean", "regional_mean", ".1f", "extra"),
    markup.figure_column(
        "Weight", "weight", ".0%", "extra", "How much his own score counts against the region's mean."
    ),
    markup.figure_column("Shrunk", "shrunk_score", ".1f", "extra"),
    markup.figure_column("Attendance", "confidence", ".0%", "extra", "From 85% to 100%, by events played."),
    markup.figure_column("Final", "final_score", ".1f"),
    Column(
        "Tier",
        lambda row: markup.badge(row.tier),
        "number",
        "Within his region: S is the top 5%, then A, B, C, D and F.",
    ),
]
rows, pager = url.page_of(len(board), PAGE_SIZE)
show(markup.table(board.iloc[rows], layout, "No player matches these filters."))
pager()
