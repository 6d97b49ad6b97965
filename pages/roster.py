"""Change any of a team's seats, or fill five empty ones, and see what the line-up would be worth."""

from dataclasses import replace

import streamlit as st

from sabr.api import rosters
from sabr.ui import markup, search, url, words
from sabr.ui.frame import open_page
from sabr.ui.panel import show, stop
from sabr.ui.sections import roster_address
from sabr.ui.sections.roster_candidates import candidates, shortlist
from sabr.ui.sections.roster_outlook import compared, keep_or_undo, summary
from sabr.ui.sections.roster_seats import seats
from sabr.ui.takeaway import report_button

view = open_page()
if not view.summary.player_maps:
    stop(words.NO_PLAYER_STATS)

if view.model != "career":
    show(markup.note("Only the career model rates a team by its players, so this page uses it.", "slim"))
    view = replace(view, ratings=view.career, model="career")

desk = roster_address.read(view)
about = "Choose a seat, then sign someone for it. The address keeps your work."
links = [
    ("Team page", view.href("team", team=desk.roster.team_id)),
    ("Five empty seats", view.href("roster")),
]
show(
    markup.hero(
        desk.team or "A new roster",
        [about],
        links if desk.team and not desk.own else [],
        above="Roster builder",
    )
)

with st.container(horizontal=True, vertical_alignment="center"):
    with st.container():
        search.pick_team(view, "Start from a team", lambda row: view.href("roster", team=row.team_id))
    regions = sorted(set(rosters.ranked_teams(view.ratings, None)["region"].unique()) - {""})
    if regions and not desk.team:
        free = {"index": None, "placeholder": "Any league", "width": 170}
        url.choice(st.selectbox, "League", regions, "league", **free, **url.NO_LABEL)
    report_button(
        view,
        f"{desk.team}: roster" if desk.team else "A new roster",
        lambda: seats(view, desk, actions=False) + summary(view, desk),
        lambda: compared(view, desk, actions=False) + shortlist(view, desk, actions=False),
    )

show(seats(view, desk), summary(view, desk), keep_or_undo(view, desk))
candidates(view, desk)
show(shortlist(view, desk), compared(view, desk))
