"""The Lab's check of the fast engine against NUTS."""

import pandas as pd
import streamlit as st

from sabr.api.nuts_job import NutsJob
from sabr.api.pages import Ratings
from sabr.rated_stats import STATS
from sabr.settings import Sampler
from sabr.ui import markup, words
from sabr.ui.frame import read_only
from sabr.ui.markup import Column
from sabr.ui.panel import show

SAMPLERS = {"Quick": Sampler(chains=2, tune=500, draws=1000, target_accept=0.9), "As published": Sampler()}


def nuts_check(trial: Ratings, end: pd.Timestamp) -> None:
    about = f"PyMC samples the window ending {words.day(end)}, to check the fast engine. It takes minutes."
    show(markup.heading("Check with NUTS", about))
    if read_only():
        show(markup.note("This dashboard is read-only, so it does not start NUTS."))
        return
    job: NutsJob | None = st.session_state.get("nuts_job")
    if job and job.running:
        _watch(job)
        return
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        stats = st.pills(
            "Stats",
            list(STATS),
            selection_mode="multi",
            default=list(STATS),
            format_func=lambda name: STATS[name].label,
        )
        sampler = st.segmented_control("Sampler", list(SAMPLERS), default="Quick", required=True)
        if st.button("Check with NUTS", disabled=not stats):
            st.session_state["nuts_job"] = NutsJob(
                trial.settings.model_copy(update={"sampler": SAMPLERS[sampler]}), end, stats
            )
            st.rerun()
    if job:
        layout = [
            Column(
                "Stat",
                lambda row: STATS[row.stat].label + markup.small(f"window to {words.day(row.as_of)}"),
            ),
            markup.figure_column(
                "R-hat", "r_hat", ".3f", help="ArviZ's worst. Under 1.05 means that the chains agree."
            ),
            markup.figure_column("Effective draws", "ess", help="ArviZ's smallest effective sample size."),
            markup.figure_column(
                "Gap in means",
                "mean_gap",
                ".3f",
                help="Root mean square, in posterior standard deviations. Sampling noise is part of it.",
            ),
            markup.figure_column(
                "Gap in spread", "sd_gap", ".1%", help="The median relative gap of the standard deviations."
            ),
        ]
        show(markup.table(job.result(), layout))


@st.fragment(run_every=1)
def _watch(job: NutsJob) -> None:
    st.progress(*job.progress())
    if st.button("Cancel"):
        st.session_state.pop("nuts_job").cancel()
    if not job.running:
        st.rerun()
