"""The Data page's upload: the files, each choice about them, a preview, and the import."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from sabr.api import data
from sabr.errors import SabrError
from sabr.ui import markup, url, words
from sabr.ui.markup import Column
from sabr.ui.panel import show
from sabr.ui.sections.data_changes import change_button, fresh_key, outcome, report_note
from sabr.ui.sections.data_imports import ABOUT_SCRIMS, set_aside, short_source
from sabr.ui.view import View

PREVIEW_ROWS, PREVIEW_COLUMNS = 5, 24
SHOWN_GONE = 5
DATE_ORDERS = {"3 April": True, "March 4": False}


@dataclass
class _Upload:
    """Some uploaded files, and what reading them gave under each set of choices."""

    files: Sequence[Any]
    previews: dict[str, data.ImportReport | SabrError] = field(default_factory=dict)

    def preview(self, options: dict[str, Any]) -> data.ImportReport | SabrError:
        if (key := repr(options)) not in self.previews:
            with st.spinner("Reading the files"):
                try:
                    self.previews[key] = self.run(data.preview, options)
                except SabrError as error:
                    self.previews[key] = error
        return self.previews[key]

    def run(self, job: Callable[..., data.ImportReport], options: dict[str, Any]) -> data.ImportReport:
        with TemporaryDirectory(prefix="sabr-") as scratch:
            paths = [
                Path(scratch, str(number), Path(file.name).name) for number, file in enumerate(self.files)
            ]
            for path, file in zip(paths, self.files, strict=True):
                path.parent.mkdir()
                path.write_bytes(file.getvalue())
            return job(paths, **options)


def upload(view: View) -> None:
    kinds = (
        "Your own sheets (CSV, Excel, Parquet), JSON from Riot's match API, vct.duckdb, or a zip of any of "
        "these or of event folders. In a zip, a folder of Riot's files names their event."
    )
    show(markup.heading("Add your own files", kinds), outcome("upload"))
    files = st.file_uploader("Files", accept_multiple_files=True, key=fresh_key("upload"), **url.NO_LABEL)
    if not files:
        st.session_state.pop("upload", None)
        _templates()
        return
    request = ([file.file_id for file in files], view.ratings.dataset.version)
    if st.session_state.get("upload", [None])[0] != request:
        st.session_state["upload"] = (request, _Upload(files))
    uploaded: _Upload = st.session_state["upload"][1]

    options = _choices(uploaded, key=files[-1].file_id)
    report = uploaded.preview(options)
    if isinstance(report, data.BadValuesError):
        show(markup.note(report.causes, "problem"))
        set_aside(report.problems, "Bad values")
        return
    if isinstance(report, SabrError):
        show(markup.note(str(report), "" if isinstance(report, data.DateOrderError) else "problem"))
        return

    show(report_note("Preview: nothing is stored yet.", report))
    change_button(
        "Import", "upload", lambda: _imported(uploaded.run(data.import_files, options)), type="primary"
    )
    set_aside(report.set_aside, "Will be set aside")
    show(markup.heading("The first rows, as read", level=3), _first_rows(report.first_rows))


def _imported(report: data.ImportReport) -> Markup:
    source, log = short_source(report), data.imports()
    has_scrims = (log["scrims"] & (log["id"] == report.import_id)).any()
    merges = words.counted(len(report.suggestions), "possible merge")
    review = markup.link(f"Review {merges}.", url.address("data", {"tab": "Names"}))
    lead = f"Imported {source}." if report.import_id else f"Nothing in {source} is new."
    return report_note(
        lead, report, "done", ABOUT_SCRIMS if has_scrims else "", review if report.suggestions else ""
    )


def _choices(uploaded: _Upload, key: str) -> dict[str, Any]:
    """The import's options. Those after the first two are offered only when the files raise the question."""
    with st.container(horizontal=True, gap="medium"):
        options: dict[str, Any] = {
            "scrims": st.toggle("These are scrims", key=f"scrims {key}"),
            "strict": st.toggle("Refuse if any value is bad", key=f"strict {key}"),
        }
    if isinstance(uploaded.preview(options), data.DateOrderError):
        order = st.segmented_control("In these files, 03/04 means", list(DATE_ORDERS), key=f"order {key}")
        options |= {"day_first": DATE_ORDERS[order]} if order else {}
    ids_clash = isinstance(uploaded.preview(options), data.ForeignIdsError)
    if ids_clash and st.toggle("These files have ids of their own", key=f"ids {key}"):
        options["separate_ids"] = True
    report = uploaded.preview(options)
    if isinstance(report, data.ImportReport) and report.gone:
        more = f" and {len(report.gone) - SHOWN_GONE:,} more" * (len(report.gone) > SHOWN_GONE)
        show(
            markup.note(f"An earlier version also had: {'; '.join(report.gone[:SHOWN_GONE])}{more}.", "slim")
        )
        if st.toggle("Replace the earlier version, and drop those matches", key=f"replace {key}"):
            options["replace"] = True
    return options


def _templates() -> None:
    st.caption("Sheets to fill in, with a row for each:")
    with st.container(horizontal=True):
        for grain in data.GRAINS:
            label, name = grain.replace("-", " and "), f"sabr-{grain}.csv"
            st.download_button(
                label,
                data.template(grain),
                name,
                "text/csv",
                type="tertiary",
                icon=":material/download:",
                on_click="ignore",
            )


def _first_rows(rows: pd.DataFrame) -> Markup:
    def written(value: object) -> str:
        return f"{value:g}" if isinstance(value, float) else str(value)

    shown = rows.head(PREVIEW_ROWS).map(written, na_action="ignore").astype("str").fillna("")
    filled = [(at, name) for at, name in enumerate(shown) if (shown[name] != "").any()][:PREVIEW_COLUMNS]
    layout = [Column(name.replace("_", " "), itemgetter(at), "rank", "") for at, name in filled]
    return markup.table(shown, layout, "No row would be imported.")
