"""How well each model would have done, walking forward through this data."""

from typing import Any

import pandas as pd
import streamlit as st

from sabr.api.accuracy import backtest
from sabr.ui import markup, url, words
from sabr.ui.charts.studies import calibration
from sabr.ui.frame import open_page, progress_bar
from sabr.ui.markup import Column
from sabr.ui.panel import show

view = open_page()
with progress_bar() as progress:
    result = backtest(until=view.ratings.as_of, progress=progress, dataset=view.ratings.dataset)
since = words.day(pd.Timestamp(result.since))
about = f"Every forecast here used only what was known at the time. Scored from {since}."
show(markup.heading("Accuracy", about, level=1))

MODEL = markup.text_column("Model", "model")


def gap(spec: str) -> Column:
    def cell(row: Any) -> str:
        interval = markup.small(words.span(row.gap_low, row.gap_high, spec))
        return words.MISSING if row.model == "Career" else words.number(row.gap, spec) + interval

    return Column(
        "Career's lead",
        cell,
        "number",
        "With a 90% bootstrap range. A range that spans zero is no proof of a lead.",
    )


show(markup.heading("Who wins a series?"))
scope = url.tab(["All series", "Within regions", "Across regions"], "series")
scores = result.teams[result.teams["scope"] == scope]
layout = [
    MODEL,
    markup.figure_column("Series", "series", ",.0f", "extra"),
    markup.figure_column("Brier", "brier", ".3f"),
    markup.figure_column("Log loss", "log_loss", ".3f"),
    markup.figure_column("Right", "accuracy", ".0%"),
    gap("+.3f"),
]
left, right = st.columns(2, gap="large")
with left:
    show(markup.table(scores, layout, "No such series was decided in the scored period."))
if len(scores):
    with right:
        calibration(result.calibration[result.calibration["scope"] == scope])

show(
    markup.heading(
        "Who plays well over the next three months?",
        "Output is the five stats against others on the same agent.",
    )
)
scope = url.tab(["All players", "Changed team"], "players")
layout = [
    MODEL,
    markup.figure_column("Ratings", "player_dates", ",.0f", "extra"),
    markup.figure_column("R²", "r2", ".3f"),
    gap("+.3f"),
]
by_target = result.players[result.players["scope"] == scope].groupby("target", sort=False)
tables = [markup.element("b", target) + markup.table(rows, layout) for target, rows in by_target]
thin = "Too few players have 10 maps on both sides of a month's end: this needs 40, or 10 who changed team."
show(markup.grid(*tables) if tables else markup.note(thin))

covered = result.coverage.pivot(index="model", columns="stat", values="coverage").reset_index()
layout = [
    MODEL,
    *(markup.figure_column(name, stat, ".0%", help="") for stat, name in words.STAT_NAMES.items()),
]
about = "The share of next maps that fell inside their 90% range. Honest ranges score near 90%."
show(
    markup.heading("Are the ranges honest?", about),
    markup.table(covered, layout, "There is too little data to tell."),
)
