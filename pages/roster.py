"""Change any of a team's seats, or fill five empty ones, and see what the line-up would be worth."""

import streamlit as st

from sabr.api import rosters
from sabr.ui import search, url, words
from sabr.ui.frame import open_page
from sabr.ui.panel import show, stop
from sabr.ui.sections import roster_address, roster_candidates, roster_lineup
from sabr.ui.takeaway import report_button

view = open_page()
if not view.ratings.table("summary")["player_maps"].iloc[0]:
    stop(words.NO_PLAYER_STATS)

desk = roster_address.read(view)
title = f"{desk.team}: roster" if desk.team else "A new roster"
show(roster_lineup.heading(view, desk))
with st.container(horizontal=True, vertical_alignment="center"):
    with st.container():
        search.pick_team(view, "Start from a team", lambda row: view.href("roster", team=row.team_id))
    region = None
    if not desk.team and (regions := roster_lineup.regions(view)):
        region = url.choice(
            st.selectbox, "League", regions, "league", index=None, placeholder="Any league",
            label_visibility="collapsed", width=170,
        )  # fmt: skip
    league = rosters.league_of(view.career, desk.roster.team_id, region)
    report_button(
        view,
        title,
        lambda: roster_lineup.summary(view, desk, league, actions=False),
        lambda: roster_lineup.compared(view, desk, league, actions=False),
        lambda: roster_candidates.shortlist(view, desk, actions=False),
    )
show(roster_lineup.summary(view, desk, league))
roster_candidates.candidates(view, desk)
show(roster_candidates.shortlist(view, desk), roster_lineup.compared(view, desk, league))
