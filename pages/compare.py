"""Up to five players side by side."""

import streamlit as st

from sabr.ui import markup, search, url
from sabr.ui.charts import careers, players
from sabr.ui.colours import SERIES_COLOURS
from sabr.ui.frame import open_page
from sabr.ui.panel import show, stop
from sabr.ui.sections import comparison, leaderboards, profile
from sabr.ui.takeaway import report_button

view = open_page()
board = leaderboards.current_players(view)
wanted = url.several("player", comparison.MAX_PLAYERS)
people = comparison.in_order(view.ratings.rows("people", player_id=wanted), wanted)
rated = comparison.in_order(board[board["player_id"].isin(wanted)], wanted)
# Those with a rating today come first, so that a colour means one player in every chart.
chosen = list(dict.fromkeys([*rated["player_id"], *people["player_id"]]))
people = comparison.in_order(people, chosen)

removal = (
    (markup.dot(f"{name} ✕", colour), view.changed(player=[one for one in chosen if one != player_id]))
    for player_id, name, colour in zip(chosen, people["player"], SERIES_COLOURS, strict=False)
)
unknown = (markup.note(view.absence("player", one)) for one in wanted if one not in chosen)
show(markup.heading("Compare players", "Up to five, side by side.", level=1), markup.chips(removal), *unknown)
with st.container(horizontal=True, vertical_alignment="center"):
    if len(chosen) < comparison.MAX_PLAYERS:
        with st.container():
            search.pick_player(
                view, "Add a player", lambda row: view.changed(player=[*chosen, row.player_id])
            )
    if chosen:
        tables = [comparison.who_is_better(view, people, rated), comparison.box_scores(view, people)]
        report_button(view, " vs ".join(people["player"]), *tables, lambda: comparison.careers(view, chosen))
if not chosen:
    stop("Add two or more players to see who is better.")

replacements = (
    (f"Who could replace {row.player}?", view.href("roster", player=row.player_id))
    for row in people.itertuples()
)
show(*tables, markup.chips(replacements))
left, right = st.columns([3, 2], gap="large")
with left:
    chart = st.container()
    points = profile.trajectories_of(view, chosen)
    with chart:
        show(markup.heading("Careers", careers.about(points)))
        careers.career_curves(points, chosen)
if len(rated):
    with right:
        show(markup.heading("Profiles", f"Each stat, adjusted. {comparison.period(view)}"))
        players.stat_profiles(rated, view.ratings.table("loadings")["pool_sd"])
