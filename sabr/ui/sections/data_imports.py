"""The Data page's history: every import, what it set aside, and taking it back."""

from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from sabr.api import data
from sabr.api.writing import csv_download
from sabr.ui import markup, url, words
from sabr.ui.markup import Column
from sabr.ui.panel import show
from sabr.ui.sections.data_changes import change_button, edit_note, fresh_key, outcome
from sabr.ui.view import View

IMPORTS_A_PAGE = 15
CELLS_A_PAGE = 10
SCRIMS_LINK = markup.link("Show the scrims.", url.address("match", {"scrims": "true"}))
ABOUT_SCRIMS = "Beside official matches, scrims are rated only while the Scrims switch is on. " + SCRIMS_LINK


def imports(view: View) -> None:
    """The import in the address, or the latest, above the list of all."""
    log = data.imports()
    if log.empty:
        show(markup.note("Nothing has been imported yet."))
        return
    entries = {str(entry.id): entry for entry in log.itertuples()}
    wanted = url.one("import") or str(log["id"].iloc[-1])
    if wanted in entries:
        _one_import(entries[wanted])
    else:
        show(markup.note(f"There is no import “{wanted}”."))
    rows, pager = url.page_of(len(log), IMPORTS_A_PAGE)

    def opened(entry: Any) -> Markup:
        return markup.link(short_source(entry), view.changed(**{"import": entry.id}), "name")

    layout = [
        markup.figure_column("#", "id", style="rank"),
        Column("Source", lambda entry: opened(entry) + _state(entry), "data-long"),
    ]
    layout += [*_counts(), markup.figure_column("Set aside", "set_aside", ",.0f")]
    show(markup.heading("All imports and changes"), markup.table(log[::-1][rows], layout))
    pager()


def public_sources() -> Markup:
    """For visitors to a read-only dashboard, who must learn nothing of scrims."""
    log = data.imports(scrims=False).query("not undone and added + replaced > 0")
    layout = [Column("Source", lambda entry: short_source(entry) + _state(entry), "data-long"), *_counts()]
    return markup.heading("Sources") + markup.table(
        log[::-1].head(IMPORTS_A_PAGE), layout, "Nothing has been imported yet."
    )


def set_aside(cells: pd.DataFrame, title: str) -> None:
    if cells.empty:
        return
    reasons = (cells["column"] + ": " + cells["reason"]).str.removeprefix(": ").value_counts()
    summary = "; ".join(f"{reason} ({count:,})" for reason, count in reasons.head(5).items())
    pages = -(-len(cells) // CELLS_A_PAGE)
    place = st.container()
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        page = st.pagination(pages, max_visible_pages=5, key=f"{title} {pages}") if pages > 1 else 1
        if pages > 1:
            st.download_button(
                f"Download all {len(cells):,}",
                lambda: csv_download(cells),
                "sabr-set-aside.csv",
                "text/csv",
                type="tertiary",
                on_click="ignore",
            )
    layout = [
        Column("File", lambda cell: cell.file + markup.small(f"row {cell.row}"), "data-long half"),
        Column("Reason", lambda cell: markup.small(cell.column, cell.value) + cell.reason, "data-long half"),
    ]
    with place:
        show(
            markup.heading(f"{title}: {len(cells):,}", summary + "; and more" * (len(reasons) > 5), level=3),
            markup.table(cells[(page - 1) * CELLS_A_PAGE : page * CELLS_A_PAGE], layout),
        )


def short_source(imported: Any) -> str:
    """The source of a report or of a line of the log, which may list hundreds of files."""
    return imported.source if len(imported.source) <= 100 else f"{imported.source[:100]}…"


def _one_import(entry: Any) -> None:
    def undo() -> Markup:
        data.undo(entry.id)
        return markup.note(f"Import {entry.id} is undone. Restore brings it back.", "done")

    def restore() -> Markup:
        data.redo(entry.id)
        return markup.note(f"Import {entry.id} is restored.", "done")

    def mark() -> Markup:
        return edit_note(
            f"Import {entry.id} now counts as scrims. " + ABOUT_SCRIMS, data.mark_scrims(entry.id)
        )

    skipped = entry.skipped_by_reason and markup.small(f"Skipped: {entry.skipped_by_reason}.")
    show(
        markup.heading(f"Import {entry.id}", short_source(entry)),
        markup.element("p", markup.join([_state(entry), skipped], " · ")),
        outcome("import"),
    )
    with st.container(horizontal=True):
        if not entry.undone:
            with st.popover("Undo", key=fresh_key(f"confirm {entry.id}")):
                st.write(
                    "The data will be as if this had never happened. Later imports stay. You can restore it."
                )
                change_button(f"Yes, undo import {entry.id}", "import", undo, type="primary")
            if _holds_matches(entry) and not entry.scrims:
                change_button("Mark as scrims", "import", mark)
        elif entry.can_redo:
            change_button("Restore", "import", restore, type="primary")
    set_aside(data.imports(entry.id), "Set aside")


def _holds_matches(entry: Any) -> bool:
    return entry.added + entry.replaced + entry.unchanged > 0


def _state(entry: Any) -> Markup:
    marks = {"Undone": entry.undone, "Scrims": entry.scrims and _holds_matches(entry)}
    badges = [markup.badge(text, "quiet") for text, applies in marks.items() if applies]
    return markup.small(f"{words.day(entry.time)} {entry.time:%H:%M} UTC", *badges)


def _counts() -> list[Column]:
    return [
        markup.figure_column("Series added", "added", ",.0f"),
        markup.figure_column("Corrected", "replaced", ",.0f", "extra"),
    ]
