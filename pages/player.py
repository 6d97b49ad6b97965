"""One player: the career, the reasons for the rating, the splits and the maps."""

import streamlit as st

from sabr.ui import markup, search, url, words
from sabr.ui.frame import open_page
from sabr.ui.panel import show
from sabr.ui.sections import leaderboards, player_maps, profile, reasons
from sabr.ui.sections.stat_tables import ordinary_stats

view = open_page()
best = leaderboards.current_players(view)["player_id"].iloc[0]
person = search.known_player(view, url.one("player") or best)
rating = view.ratings.rows("leaderboard", player_id=person.player_id)

role = rating["role"].iloc[0] if len(rating) else person.role
about = [
    view.team_of(person),
    markup.tag(role),
    markup.tag(person.region),
    f"Last played {words.day(person.last_played)}",
]
links = [
    ("Compare", view.href("compare", player=person.player_id)),
    ("Find a replacement", view.href("roster", player=person.player_id, model="career")),
]
show(
    markup.hero(view.flag(person.player_id) + person.player, about, links, "Player"),
    profile.headline(view, rating.iloc[0]) if len(rating) else profile.not_rated(view, person),
)

with st.container(horizontal=True, vertical_alignment="center"):
    tab = url.tab(["Over time", "Why this rating", "Agents and maps", "Match log"])
    st.space("stretch")
    if len(rating):
        profile.take_away(view, rating.iloc[0])

maps = view.ratings.rows("player_maps", player_id=person.player_id)
match tab:
    case "Over time":
        profile.career(view, person.player_id, rating, maps)
    case "Why this rating":
        show(
            reasons.steps(rating.iloc[0]) if len(rating) else markup.note("There is no rating on this date.")
        )
    case "Agents and maps":
        show(
            markup.grid(ordinary_stats(view, player=person.player_id)),
            player_maps.splits(view, person.player_id, maps),
        )
    case "Match log":
        player_maps.match_log(view, maps)
