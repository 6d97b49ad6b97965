"""Changing the store from a page: once however often a button is clicked, with the outcome beside it."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import streamlit as st
from markupsafe import Markup

from sabr.errors import SabrError
from sabr.ui import markup, url, words

if TYPE_CHECKING:
    from sabr.api.data import ImportReport

SHOWN_NOTES = 8


@dataclass
class _Changes:
    """One visitor's changes.

    A second click starts a second run of the page, and stops the first at its next call to Streamlit. So the
    outcome is kept here, where writing it is no such call.
    """

    lock: threading.Lock = field(default_factory=threading.Lock)
    made: int = 0
    place: tuple[str, ...] = ()
    outcome: Markup = field(default_factory=Markup)


def fresh_key(name: str) -> str:
    """A widget with this key starts afresh after each change, and ignores clicks from before it."""
    return f"{name} {_changes().made}"


def change_button(label: str, place: str, change: Callable[[], Markup], key: str = "", **look: Any) -> None:
    """`change` gives the note for `outcome(place)`. Once the store has changed, it cannot call Streamlit."""
    changes, here = _changes(), (*_address(), place)
    made = changes.made
    if not st.button(label, key=f"{key or label} {made}", **look):
        return
    with st.spinner("Working"), changes.lock:
        if changes.made == made:
            try:
                changes.outcome = change()
            except SabrError as error:
                changes.outcome = markup.note(str(error), "problem")
            changes.place, changes.made = here, made + 1
    st.rerun()


def outcome(place: str) -> Markup:
    """How the last change went, if it was made at this place and the visitor has not moved on since."""
    changes = _changes()
    made = changes.made
    with changes.lock:  # Waits for a change that an earlier run is still making.
        if changes.made != made:
            st.rerun()
    if changes.place[:-1] != _address():
        changes.place = ()
    return changes.outcome if changes.place[-1:] == (place,) else Markup()


def update_button(label: str, place: str = "top") -> None:
    def update() -> Markup:
        from sabr.api import data  # Slow to load, and every page of the demo has this button.

        bar = st.progress(0, "Contacting VCT Reference")

        def progress(got: int, size: int | None) -> None:
            bar.progress(min(got / size, 1) if size else 0, "Downloading")

        report = data.update(data.DEFAULT_URL, progress)
        lead = "Updated from VCT Reference." if report.changed else "Already up to date."
        return report_note(lead, report, "done", markup.small(f"{data.CREDIT} {data.TERMS}"))

    change_button(label, place, update, type="primary", icon=":material/download:")


def report_note(lead: str, report: "ImportReport", kind: str = "", *closing: object) -> Markup:
    counts = {"new": report.added, "corrected": report.replaced, "dropped": report.dropped}
    series = [
        f"{count:,} {what}" for what, count in (counts | {"unchanged": report.unchanged}).items() if count
    ]
    held = {"map": report.maps, "player row": report.player_rows, "fixture": report.fixtures}
    sizes = ", ".join(words.counted(count, noun) for noun, count in held.items() if count)
    skipped = ", ".join(f"{reason} ({count:,})" for reason, count in sorted(report.skipped.items()))
    notes = report.conflicts + report.notes
    lines = [
        markup.element("b", lead) + f" Series: {', '.join(series) or 'none'}." + f" {sizes}." * bool(sizes),
        skipped and f"Skipped: {skipped}.",
        *notes[:SHOWN_NOTES],
    ]
    if rest := notes[SHOWN_NOTES:]:
        more = markup.element("summary", words.counted(len(rest), "more note"))
        lines.append(markup.element("details", more, "\n".join(rest)))
    if report.import_id and len(report.set_aside):
        lines.append(import_link(f"See what was set aside ({len(report.set_aside):,}).", report.import_id))
    return markup.element("div", markup.join([*lines, *closing], "\n"), kind=f"note {kind}", role="status")


def edit_note(sentence: str, import_id: int) -> Markup:
    return markup.note(markup.join([sentence, import_link("Take it back.", import_id)], " "), "done")


def import_link(text: str, import_id: int) -> Markup:
    return markup.link(text, url.address("data", {"tab": "Imports", "import": import_id}), "top")


def _changes() -> _Changes:
    return st.session_state.setdefault("changes", _Changes())


def _address() -> tuple[str, ...]:
    return st.session_state["page"], url.one("tab"), url.one("import")
