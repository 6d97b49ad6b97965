"""The stat finder's records, streaks and agent picks."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from sabr.api import records
from sabr.api.selection import Selection
from sabr.game import role_of
from sabr.ui import columns, filters, markup, url, words
from sabr.ui.charts.stat_picks import pick_curves
from sabr.ui.markup import Column
from sabr.ui.panel import show, stop
from sabr.ui.sections import stat_filters
from sabr.ui.sections.stat_tables import FIGURES, NOTHING, apart, figure_columns
from sabr.ui.view import View

SHOWN = 20
MEASURES = ("kills", "acs", "adr", "kd", "kpr", "fkpr", "assists", "performance")

Listing = tuple[str, pd.DataFrame, list[Column]]  # what the rows are, the rows, and their layout
Kinds = dict[str, Callable[[View, Selection], Listing]]


def record_table(view: View, selection: Selection, has_players: bool) -> None:
    of_players: Kinds = {
        "Maps": partial(_best, "map"),
        "Series": partial(_best, "series"),
        "Events": partial(_best, "event"),
        "Career peaks": _peaks,
    }
    kinds: Kinds = (of_players if has_players else {}) | {
        "Upsets": _upsets,
        "Series streaks": partial(_streaks, "series"),
        "Map streaks": partial(_streaks, "maps"),
    }
    with st.container(horizontal=True, vertical_alignment="bottom"):
        kind = url.choice(
            st.pills, "Record", list(kinds), "record", next(iter(kinds)), required=True, wrap=True
        )
        about, rows, layout = kinds[kind](view, selection)
    ranked = rows.assign(rank=range(1, len(rows) + 1))
    show(
        markup.small(about),
        apart(view, rows) if {"quality", "performance"} & set(rows) else "",
        markup.table(ranked, [columns.RANK, *layout], "No record matches these filters."),
    )


def agent_picks(view: View, selection: Selection) -> None:
    monthly = records.pick_rates(view.ratings, selection)
    if monthly.empty:
        stop(f"{NOTHING} Pick rates need rows that name the agent.")
    line_ups = monthly.groupby("month")["line_ups"].first()
    rates = monthly.pivot(index="month", columns="agent", values="pick_rate").fillna(0)
    picks = monthly.groupby("agent")["picks"].sum().sort_values(ascending=False)
    rows = pd.DataFrame({"picks": picks, "rate": picks / line_ups.sum(), "latest": rates.iloc[-1]})
    rows = rows.loc[picks.index].assign(role=picks.index.map(role_of)).reset_index()
    rows = filters.by_role(rows)
    about = f"The share of {words.counted(line_ups.sum(), 'line-up')} with known agents that had each one"
    show(markup.small(about, stat_filters.described(view, replace(selection, agent=None, side=None))))
    pick_curves(
        rates.reindex(columns=[selection.agent] if selection.agent else rows["agent"], fill_value=0), line_ups
    )
    layout = [
        Column("Agent", lambda row: markup.link(row.agent, view.changed(agent=row.agent), "name")),
        columns.ROLE,
        markup.figure_column("Picks", "picks", ",.0f"),
        markup.figure_column("Pick rate", "rate", ".0%"),
        markup.figure_column(f"In {rates.index[-1]:%b %Y}", "latest", ".0%"),
    ]
    show(markup.table(rows, layout, "No agent of this role was picked."))


def _best(span: str, view: View, selection: Selection) -> Listing:
    measure = url.choice(
        st.selectbox,
        "By",
        MEASURES,
        "measure",
        "kills",
        format_func=lambda name: FIGURES[name].title,
        width=170,
    )
    rows = records.best(view.ratings, selection, span, measure, SHOWN)

    def where(row: Any) -> Markup:
        if span == "event":
            return view.event(row.event) + markup.small(words.day(row.date))
        if span == "series":
            series = markup.link(f"vs {row.opponent}", view.href("match", match=row.match_id))
            return series + markup.small(row.event, words.day(row.date))
        return columns.map_played(view).cell(row)  # type: ignore[return-value]

    others = ["maps"] * (span != "map") + ["rounds", "kills", "deaths"]
    record, *rest = figure_columns(rows, list(dict.fromkeys([measure, *others]))) or [columns.MAPS]
    layout = [columns.player(view), Column(span.capitalize(), where), record]
    least = records.SPANS[span][1]
    about = f"One player's best {span}" + f", of {least} or more maps" * (least > 1)
    return about, rows, [*layout, *(column._replace(style="number extra") for column in rest)]


def _peaks(view: View, selection: Selection) -> Listing:
    month = Column("Peak", lambda row: f"{row.as_of:%b %Y}")
    about = "The top of each player's career curve, in a month with one of these maps"
    layout = [columns.player(view), columns.ROLE, month, columns.QUALITY]
    return about, records.peaks(view.ratings, selection, SHOWN), layout


def _upsets(view: View, selection: Selection) -> Listing:
    series = Column("Series", lambda row: columns.series_played(view, row, view.event(row.event)))
    chance = Column("Chance before", lambda row: words.chance(row.win_probability), "number")
    layout = [Column("Winner", view.team), series, chance]
    return "Series won against the longest odds", records.upsets(view.career, selection, SHOWN), layout


def _streaks(unit: str, view: View, selection: Selection) -> Listing:
    layout = [
        Column("Team", view.team),
        markup.figure_column("Wins in a row", "wins"),
        Column("From", lambda row: words.day(row.first_day), "extra"),
        Column("To", lambda row: words.day(row.last_day) + " " + markup.small("unbroken" * row.unbroken)),
    ]
    return (
        f"The longest runs of wins among these {unit}",
        records.streaks(view.ratings, selection, unit, SHOWN),
        layout,
    )
