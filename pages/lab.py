"""The four layers with other settings. Nothing here changes what anyone else sees."""

import streamlit as st

from sabr.api.pages import open_ratings
from sabr.ui import markup
from sabr.ui.frame import open_page, progress_bar
from sabr.ui.panel import show
from sabr.ui.sections import lab
from sabr.ui.sections.lab_nuts import nuts_check

view = open_page()
about = "Rerun the four layers with other settings. Only this page changes, and only for you."
show(markup.hero("Lab", [about], [("Reset", view.href("lab"))]))

usual, settings = view.ratings.settings, lab.chosen_settings(view)
trial = open_ratings(view.ratings.dataset, settings, view.ratings.as_of)
with st.spinner("Rating with these settings"):
    movers = lab.movers(view, trial)
show(movers)

if (settings.pmr_version, settings.signal_by_role) != (usual.pmr_version, usual.signal_by_role):
    with progress_bar() as progress:
        trial.fit_all(progress)
    show(lab.match_ratings(view.ratings, trial))

st.download_button(
    "Download these settings",
    settings.to_toml(),
    "sabr-settings.toml",
    help="Give the file to a command with `--settings`.",
    icon=":material/download:",
    on_click="ignore",
)
if len(view.ratings.table("leaderboard")):
    nuts_check(trial, view.window.as_of)
lab.warm_up(view)
