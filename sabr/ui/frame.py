"""The top of every page: search, the model switch, the date, and what the data is."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import pandas as pd
import streamlit as st

from sabr import hosting
from sabr.api.pages import Dataset, Progress, Ratings, current_dataset, open_ratings
from sabr.errors import SabrError
from sabr.settings import DEFAULT_MODEL, MODEL_TITLES, choose_settings
from sabr.ui import markup, search, url, words
from sabr.ui.navigation import ensure_menu
from sabr.ui.panel import show
from sabr.ui.view import View

WATCH_SECONDS = 5


def open_page(opens_on: str | None = None) -> View:
    """Every page starts here. `opens_on` is its model when the URL names none."""
    ensure_menu()
    dataset, top = current_dataset(), st.container(gap="xsmall")
    model = url.one("model").lower()
    model = model if model in MODEL_TITLES else opens_on or st.session_state.get("model", DEFAULT_MODEL)
    ratings = open_ratings(dataset, choose_settings(model, scrims=_rates_scrims(dataset)))
    with progress_bar() as progress:
        if not ratings.results.open_file():
            with st.spinner("Rating the matches"):
                ratings.once("tried to store", lambda: _store_if_possible(ratings, progress))
        summary = ratings.table("summary").iloc[0]
        day = _chosen_day(dataset, summary["first_day"], summary["last_day"])
        if day < summary["last_day"]:
            ratings = open_ratings(dataset, ratings.settings, day)
            ratings.fit_all(progress)
        view = View(ratings, model, day)
        _remember(view, opens_on, following=ratings.as_of is None)
    with top:
        if dataset.simulated:
            _simulated_banner(dataset)
        _controls(view, summary["first_day"], summary["last_day"])
        _watch(dataset)
    return view


def read_only() -> bool:
    return hosting.is_read_only(st.get_option("server.address"), st.get_option("server.allowedHosts"))


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar that appears only if there is progress to report."""
    place = st.empty()

    def report(done: float, text: str) -> None:
        place.progress(done, text)

    yield report
    place.empty()


def update_button(label: str) -> None:
    if read_only() or not st.button(label, type="primary", icon=":material/download:"):
        return
    from sabr.api import data

    with progress_bar() as progress:
        progress(0, "Contacting VCT Reference")
        try:
            report = data.update(
                progress=lambda got, size: progress(min(got / size, 1) if size else 0, "Downloading")
            )
        except SabrError as error:
            st.session_state["outcome"] = (str(error), "problem")
        else:
            st.session_state["outcome"] = (f"{report.summary()}\n{data.CREDIT} {data.TERMS}", "done")
    st.rerun()


def _store_if_possible(ratings: Ratings, progress: Progress) -> None:
    """Otherwise, as on a full disk, each table is computed in memory when it is read."""
    with suppress(SabrError):
        ratings.store(progress)


def _rates_scrims(dataset: Dataset) -> bool:
    """On request, or when there is nothing else. Scrims are private, so never on a read-only dashboard."""
    if not dataset.share_of_scrims or read_only():
        return False
    asked = url.one("scrims").lower() or st.session_state.get("scrims", "false")
    return asked == "true" or dataset.share_of_scrims == 1


def _chosen_day(dataset: Dataset, first: pd.Timestamp, last: pd.Timestamp) -> pd.Timestamp:
    """The URL's date, else the visit's. A visitor who was on the latest day stays on the latest day."""
    shown, following, version = st.session_state.get("day", (None, True, dataset.version))
    wanted = url.day("as_of") or shown
    if wanted is None or (following and wanted == shown and version != dataset.version):
        return last
    return pd.Timestamp(min(max(wanted, first.date()), last.date()))


def _remember(view: View, opens_on: str | None, following: bool) -> None:
    """The menu's links carry no parameters, so the visit keeps them and puts them back."""
    st.session_state["day"] = (view.day.date(), following, view.ratings.dataset.version)
    st.session_state["scrims"] = str(view.ratings.settings.scrims).lower()
    if not opens_on:
        st.session_state["model"] = view.model
    if any(url.one(name) != value for name, value in view.parameters().items()):
        st.query_params.update(view.parameters())


def _controls(view: View, first: pd.Timestamp, last: pd.Timestamp) -> None:
    finder, switches = st.columns([1, 1])
    with finder:
        search.everything(view)
    with switches, st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
        hidden: dict[str, Any] = {"label_visibility": "collapsed"}
        if 0 < view.ratings.dataset.share_of_scrims < 1 and not read_only():
            st.toggle("Scrims", **url.synced("scrims", view.ratings.settings.scrims))
        model, day = url.synced("model", view.model), url.synced("as_of", view.day.date())
        st.segmented_control(
            "Model",
            list(MODEL_TITLES),
            required=True,
            format_func=MODEL_TITLES.__getitem__,
            **hidden,
            **model,
        )
        st.date_input(
            "As of", min_value=first, max_value=last, format="YYYY-MM-DD", width=125, **hidden, **day
        )
    newer = (
        markup.link(f"Go to {words.day(last)}", view.changed(as_of=f"{last:%Y-%m-%d}"))
        if view.day < last
        else ""
    )
    scrims = "Scrims are rated too" if view.ratings.settings.scrims else ""
    about = markup.element("b", f"{MODEL_TITLES[view.model]}: ") + words.MODEL_QUESTIONS[view.model]
    outcome = markup.note(*st.session_state.pop("outcome")) if "outcome" in st.session_state else ""
    show(markup.small(about, f"Data to {words.day(view.day)}", newer, scrims), outcome)


def _simulated_banner(dataset: Dataset) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        sentence = (
            markup.element("b", "Simulated league. ") + "Every player, team and result here is made up."
        )
        show(markup.note(sentence, "simulated"))
        if dataset.is_demo:
            update_button("Get real VCT data")


@st.fragment(run_every=WATCH_SECONDS)
def _watch(dataset: Dataset) -> None:
    if current_dataset().version != dataset.version:
        st.rerun()
