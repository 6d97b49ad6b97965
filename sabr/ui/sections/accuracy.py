"""The Accuracy page's parts. Each sets SABR's forecasts beside simple baselines."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from sabr.api.accuracy import Backtest
from sabr.arrays import Z90
from sabr.rated_stats import STATS
from sabr.ui import markup, url, words
from sabr.ui.charts.studies import calibration
from sabr.ui.markup import Column
from sabr.ui.panel import show

MODEL = markup.text_column("Model", "model")
SCORES = [
    markup.figure_column("Right", "accuracy", ".0%"),
    markup.figure_column("Brier", "brier", ".3f"),
    markup.figure_column("Log loss", "log_loss", ".3f", "extra"),
]
PLAYER_SCOPES = {
    "In context": "Each player's rating is set against those of the opponents and team-mates to come. "
    "This is the fair test of one scale, as a star of a weak league keeps posting big numbers.",
    "All players": "Each rating alone, whoever the opponents turn out to be.",
    "Changed team": "Each rating alone, for those who went on to play for another team.",
}
FEW_EVENTS = 100


def series(result: Backtest) -> None:
    scope = _scope(["All series", "Within regions", "Across regions"], "series")
    scores = result.teams[result.teams["scope"] == scope]
    left, right = st.columns(2, gap="large")
    with left:
        show(
            markup.heading("Who wins a series?", _verdict(scores, "series", "series")),
            markup.table(scores, [MODEL, *SCORES, _lead()], "No such series was decided in that period."),
        )
    with right:
        _calibration(
            result.calibration[result.calibration["scope"] == scope], "series", "The favourite's chance"
        )


def players(result: Backtest) -> None:
    scope = _scope(list(PLAYER_SCOPES), "players")
    layout = [MODEL, markup.figure_column("R²", "r2", ".3f"), _lead()]
    tables = [
        markup.heading(target, _verdict(rows, "player_dates", "rating"), level=3) + markup.table(rows, layout)
        for target, rows in result.players[result.players["scope"] == scope].groupby("target", sort=False)
    ]
    thin = (
        "This needs 40 players, or 10 who changed team, with 10 maps on both sides of a month's end. "
        "A map counts only if it has the agent and all five stats."
    )
    about = f"{PLAYER_SCOPES[scope]} Output is the five stats against others on the same agent."
    show(
        markup.heading("Who plays well over the next three months?", about),
        markup.grid(*tables) if tables else markup.note(thin),
    )
    show(markup.grid(_bias(result.bias), _coverage(result.coverage)))


def vetoes(result: Backtest) -> None:
    about = "Right is how often the likeliest map was the one taken."
    _choices(result, "Vetoes", result.vetoes, "What is banned and picked?", about, "No vetoes are stored")


def titles(result: Backtest) -> None:
    about = "Once an event's last bracket is drawn. Right is how often the favourite won."
    if (events := result.titles["cases"].max()) < FEW_EVENTS:
        about += f" With {words.counted(events, 'event')}, luck can easily reverse the order."
    _choices(result, "Titles", result.titles, "Who wins an event?", about, "No known bracket was finished")


PARTS: dict[str, Callable[[Backtest], None]] = {
    "Series": series,
    "Players": players,
    "Vetoes": vetoes,
    "Titles": titles,
}


def _scope(options: list[str], key: str) -> str:
    return url.choice(
        st.pills, "Scope", options, key, options[0], required=True, label_visibility="collapsed"
    )


def _verdict(scores: pd.DataFrame, count: str, noun: str) -> str:
    """The first row is the career model's, and `gap` its lead over each other row."""
    if len(scores) < 2:
        return ""
    rival = scores.iloc[1:].nsmallest(1, "gap").iloc[0]
    side = "leads" if rival.gap > 0 else "trails"
    proof = "within luck" if rival.gap_low <= 0 <= rival.gap_high else "beyond luck"
    cases = words.counted(rival[count], noun)
    return f"Over {cases}, Career {side} its best rival, {rival.model}. The gap is {proof}."


def _lead() -> Column:
    def cell(row: Any) -> str:
        interval = markup.small(words.span(row.gap_low, row.gap_high, "+.3f"))
        return words.MISSING if row.model == "Career" else words.number(row.gap, "+.3f") + interval

    return Column(
        "Career's lead", cell, "number", "With a 90% bootstrap range. One that spans zero is no proof."
    )


def _bias(rows: pd.DataFrame) -> Markup:
    def cell(row: Any) -> str:
        margin = Z90 * row.bias_se
        return words.number(row.bias, "+.1f") + markup.small(
            words.span(row.bias - margin, row.bias + margin, "+.0f")
        )

    about = "Points of Quality by which a league's players beat their ratings abroad. Zero is right."
    layout = [
        MODEL,
        Column("League", lambda row: markup.tag(row.league)),
        markup.figure_column("Series", "series", ",.0f"),
        Column("Bias", cell, "number"),
    ]
    return markup.heading("Are the leagues on one scale?", about) + markup.table(
        rows, layout, "Too few leagues met."
    )


def _coverage(rows: pd.DataFrame) -> Markup:
    covered = rows.pivot(index="model", columns="stat", values="coverage").reset_index()
    layout = [
        MODEL,
        *(markup.figure_column(stat.label, name, ".0%", help="") for name, stat in STATS.items()),
    ]
    about = "The share of next maps that fell inside their 90% range. Honest ranges score near 90%."
    return markup.heading("Are the ranges honest?", about) + markup.table(
        covered, layout, "There is too little data."
    )


def _choices(result: Backtest, scope: str, scores: pd.DataFrame, title: str, about: str, lack: str) -> None:
    layout = [
        markup.text_column("When", "scope"),
        MODEL,
        markup.figure_column("Cases", "cases", ",.0f", "extra"),
        *SCORES,
    ]
    left, right = st.columns(2, gap="large")
    with left:
        show(markup.heading(title, about), markup.table(scores, layout, f"{lack} in that period."))
    with right:
        rows = result.event_calibration[result.event_calibration["scope"] == scope]
        _calibration(rows.assign(model="SABR"), "cases", "The forecast chance")


def _calibration(rows: pd.DataFrame, count: str, forecast: str) -> None:
    if len(rows):
        show(markup.heading("Do the odds come true?", "Honest odds lie on the dotted line."))
        calibration(rows, count, forecast)
