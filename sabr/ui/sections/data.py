"""The Data page's tables, and its controls for changing the store."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from sabr.api import data
from sabr.errors import SabrError
from sabr.sources.cells import as_text
from sabr.store.report import ImportReport
from sabr.ui import markup, words
from sabr.ui.markup import Column
from sabr.ui.panel import show

SHOWN_IMPORTS = 30
PREVIEW_ROWS = 5
DATE_ORDERS = {"As the file shows": None, "Day first": True, "Month first": False}
COVERED = {
    "kills": "Kills",
    "assists": "Assists",
    "adr": "Damage",
    "kast": "KAST",
    "first_kills": "First kills",
}


def coverage(rows: pd.DataFrame) -> Markup:
    def share(column: str) -> Column:
        def cell(row: pd.Series) -> Markup:
            value = getattr(row, column)
            return markup.element("span", words.number(value, ".0%"), kind="down" if value < 0.9 else "")

        return Column(
            COVERED[column], cell, "number extra" if column in ("kills", "assists") else "number", ""
        )

    layout = [
        Column("Region", lambda row: markup.tag(row.region or "No region")),
        markup.figure_column("Season", "season"),
        markup.figure_column("Series", "series", ",.0f"),
        markup.figure_column("Player rows", "player_maps", ",.0f", "extra"),
        *map(share, COVERED),
    ]
    ordered = rows.sort_values(["season", "region"], ascending=[False, True])
    return markup.heading("Coverage", "The share of player rows that has each stat.") + markup.table(
        ordered, layout
    )


def sources(log: pd.DataFrame) -> Markup:
    layout = [
        markup.figure_column("#", "id", style="rank"),
        Column(
            "Source",
            lambda row: (
                row.source
                + markup.small(f"{words.day(row.time)} {row.time:%H:%M} UTC", "undone" if row.undone else "")
            ),
        ),
        markup.figure_column("Series added", "added", ",.0f"),
        markup.figure_column("Replaced", "replaced", ",.0f", "extra"),
        Column("Skipped", lambda row: row.skipped_by_reason or words.MISSING),
    ]
    return markup.heading("Sources") + markup.table(
        log[::-1].head(SHOWN_IMPORTS), layout, "Nothing has been imported yet."
    )


def upload() -> None:
    turn = st.session_state.get("uploads", 0)
    files = st.file_uploader(
        "CSV, TSV, xlsx, Parquet, a zip of event folders, or vct.duckdb",
        accept_multiple_files=True,
        key=f"upload {turn}",
    )
    with st.container(horizontal=True):
        for grain in data.GRAINS:
            st.download_button(
                f"Template: {grain}",
                data.template(grain),
                f"sabr-{grain}.csv",
                "text/csv",
                type="tertiary",
                on_click="ignore",
            )
    if not files:
        return
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        order = st.selectbox("Dates like 03/04/2025", list(DATE_ORDERS), width=200)
        options = {
            "day_first": DATE_ORDERS[order],
            "separate_ids": st.toggle("These ids are ours, not vlr.gg's"),
        }
    request = ([file.file_id for file in files], options)
    try:
        if st.session_state.get("previewed", (None,))[0] != request:
            st.session_state["previewed"] = (request, _with_files(data.preview, files, options))
    except SabrError as error:
        show(markup.note(str(error), "problem"))
        return
    report: ImportReport = st.session_state["previewed"][1]
    show(
        markup.heading("Preview", "Nothing is stored until you import."),
        markup.note(report.summary()),
        _first_rows(report.first_rows),
    )
    if st.button("Import", type="primary"):
        st.session_state["uploads"] = turn + 1
        _report(lambda: _with_files(data.import_files, files, options).summary())


def undo(log: pd.DataFrame) -> None:
    live = {f"{row.id}: {row.source}": row.id for row in log[::-1].itertuples() if not row.undone}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.selectbox("Take back an import or a merge", list(live), index=None)
        if st.button("Undo", disabled=chosen is None) and chosen:

            def take_back() -> str:
                data.undo(live[chosen])
                return f"Import {live[chosen]} is undone."

            _report(take_back)


def merge() -> None:
    with st.form("merge", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        kind = st.selectbox("Merge two", ["teams", "players"], width=120)
        old, new = st.text_input("This name or id"), st.text_input("becomes part of")
        if st.form_submit_button("Merge"):
            join = data.merge_teams if kind == "teams" else data.merge_players
            _report(
                lambda: f"{old} is now part of {new}. This is import {join(old, new)}, and can be undone."
            )


def _report(change: Callable[[], str]) -> None:
    """Make a change, then start the page again on the new data with a word on how it went."""
    try:
        st.session_state["outcome"] = (change(), "done")
    except SabrError as error:
        st.session_state["outcome"] = (str(error), "problem")
    st.rerun()


def _with_files(job: Callable[..., ImportReport], files: Sequence[Any], options: dict) -> ImportReport:
    with TemporaryDirectory(prefix="sabr-") as scratch:
        paths = [Path(scratch, str(number), Path(file.name).name) for number, file in enumerate(files)]
        for path, file in zip(paths, files, strict=True):
            path.parent.mkdir()
            path.write_bytes(file.getvalue())
        return job(paths, **options)


def _first_rows(rows: pd.DataFrame) -> Markup:
    shown = rows.head(PREVIEW_ROWS).map(as_text, na_action="ignore").astype("str").fillna("")
    filled = [(at, name) for at, name in enumerate(shown) if (shown[name] != "").any()]
    layout = [Column(name.replace("_", " ").capitalize(), itemgetter(at), "rank", "") for at, name in filled]
    return markup.table(shown, layout, "No row would be imported.")
