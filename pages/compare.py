"""Up to five players side by side, and stand-ins for the first."""

import streamlit as st

from sabr.ui import markup, search, url
from sabr.ui.charts import careers, players
from sabr.ui.colours import SERIES_COLOURS
from sabr.ui.frame import open_page
from sabr.ui.panel import show, stop
from sabr.ui.sections import comparison, leaderboards, profile

view = open_page(opens_on="career")
everyone = leaderboards.current_players(view)
wanted = url.several("player", comparison.MAX_PLAYERS)
people = view.ratings.rows("people", player_id=wanted).set_index("player_id")["player"]
rated = everyone[everyone["player_id"].isin(wanted)].sort_values(
    "player_id", key=lambda ids: ids.map(wanted.index)
)
# Those with a rating today come first, so that a colour means one player in every chart.
chosen = list(dict.fromkeys([*rated["player_id"], *people.index]))

removal = (
    (
        markup.dot(f"{people[player_id]} ✕", colour),
        view.changed(player=[other for other in chosen if other != player_id]),
    )
    for player_id, colour in zip(chosen, SERIES_COLOURS, strict=False)
)
show(markup.heading("Compare and replace", "Up to five players.", level=1), markup.chips(removal))
if len(chosen) < comparison.MAX_PLAYERS:
    search.pick_player(
        view,
        "Add a player",
        lambda row: view.changed(
            player=[*chosen, row.player_id], role=url.one("role") if chosen else row.role
        ),
    )
if not chosen:
    stop("Add one player to see who could replace him, and a second to see who is better.")
if absent := [people[player_id] for player_id in chosen[len(rated) :]]:
    show(markup.note(f"No maps in the current window, so only the curve is shown: {', '.join(absent)}."))
if len(rated):
    show(comparison.who_is_better(view, rated))

if len(chosen) > 1 or rated.empty:
    left, right = st.columns([3, 2], gap="large")
    with left:
        chart = st.container()
        points = profile.trajectories_of(view, chosen)
        with chart:
            careers.career_curves(points, chosen)
    with right:
        players.stat_profiles(rated, view.ratings.table("loadings")["pool_sd"])
if len(rated):
    comparison.replacements(view, rated.iloc[0], everyone, chosen)
