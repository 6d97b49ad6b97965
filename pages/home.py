"""What SABR is, what is coming, who is best now, and what just happened."""

import streamlit as st

from sabr.ui import markup
from sabr.ui.frame import open_page, read_only
from sabr.ui.panel import show
from sabr.ui.sections import overview, own_team
from sabr.ui.sections.data_changes import update_button
from sabr.ui.sections.fixtures import coming_matches

view = open_page()
if own_team.show_if_own(view):
    st.stop()

show(overview.introduction(view))
if old := overview.staleness(view):
    with st.container(horizontal=True, vertical_alignment="center"):
        show(markup.note(old))
        if not read_only():
            update_button("Update from VCT Reference")

show(
    markup.grid(coming_matches(view)),
    markup.grid(overview.best_players(view), overview.best_teams(view)),
    markup.grid(overview.latest_results(view), overview.rising(view)),
    markup.grid(overview.regions(view) + overview.recent_events(view), overview.past_leaders(view)),
)
