"""The top of every page: the menu, search, the model switch, the date, and what the data is."""

from collections.abc import Iterator
from contextlib import contextmanager

import pandas as pd
import streamlit as st
from markupsafe import Markup

from sabr import hosting
from sabr.api.pages import Dataset, Progress, current_dataset, open_ratings
from sabr.presets import DEFAULT_MODEL, MODEL_TITLES
from sabr.settings import choose_settings
from sabr.ui import markup, navigation, search, url, words
from sabr.ui.markup import element
from sabr.ui.panel import show, stop
from sabr.ui.sections.data_changes import outcome, update_button
from sabr.ui.view import View

WATCH_SECONDS = 5


def open_page() -> View:
    """Every page starts here."""
    navigation.ensure_menu()
    dataset = current_dataset()
    st.session_state["simulated"] = dataset.simulated
    _follow_new_data(dataset)
    top = st.container(gap="xsmall")
    masthead = top.container(key="masthead", horizontal=True, vertical_alignment="center")
    with masthead:
        show(navigation.sections())
    with top:
        _watch(dataset)
    if dataset.share_of_scrims == 1 and read_only():
        stop("This dashboard has no matches to show yet.")

    model = url.one("model").lower() if url.one("model").lower() in MODEL_TITLES else DEFAULT_MODEL
    ratings = open_ratings(dataset, choose_settings(model, scrims=_rates_scrims(dataset)))
    with progress_bar() as progress:
        with st.spinner("Rating the matches"):
            ratings.prepare(progress)
        first, last = ratings.table("summary").iloc[0][["first_day", "last_day"]]
        day, objection = _chosen_day(first, last)
        if day < last:
            ratings = open_ratings(dataset, ratings.settings, day)
            ratings.prepare(progress)
    view = View(ratings, model, day)
    st.session_state["latest"] = (last.date(), dataset.version)
    if any(url.one(name) != value for name, value in view.parameters().items()):
        st.query_params.update(view.parameters())

    with masthead:
        search.everything(view)
    with top:
        show(_controls(view, first, last), _departures(view, last, objection), outcome("top"))
        if dataset.simulated:
            _simulated_banner(dataset)
    return view


def read_only() -> bool:
    return hosting.read_only(st.get_option)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar that appears only if there is progress to report."""
    place = st.empty()

    def report(done: float, text: str) -> None:
        place.progress(done, text)

    yield report
    place.empty()


def _rates_scrims(dataset: Dataset) -> bool:
    """On request, or when there is nothing else. Scrims are private, so never on a read-only dashboard."""
    if not dataset.share_of_scrims or read_only():
        return False
    return url.one("scrims").lower() == "true" or dataset.share_of_scrims == 1


def _follow_new_data(dataset: Dataset) -> None:
    """Whoever was on the latest day when matches arrived stays on the latest day."""
    latest, version = st.session_state.get("latest", (None, dataset.version))
    if version != dataset.version and url.day("as_of") == latest:
        st.query_params.pop("as_of", None)


def _chosen_day(first: pd.Timestamp, last: pd.Timestamp) -> tuple[pd.Timestamp, str]:
    """The URL's date, or else the nearest that has data, and why."""
    wanted = url.day("as_of")
    if wanted is None:
        return last, f"“{url.one('as_of')}” is not a date like 2026-04-30." if url.one("as_of") else ""
    day = pd.Timestamp(min(max(wanted, first.date()), last.date()))
    if day.date() == wanted:
        return day, ""
    return day, f"The data runs from {words.period(first, last)}, so {wanted} cannot be shown."


def _controls(view: View, first: pd.Timestamp, last: pd.Timestamp) -> Markup:
    def option(title: str, chosen: bool, meaning: str, **change: str) -> Markup:
        return element(
            "a", title, kind="chosen" if chosen else "", href=view.changed(**change), title=meaning
        )

    switches = [
        [
            option(title, model == view.model, words.MODEL_QUESTIONS[model], model=model, page="")
            for model, title in MODEL_TITLES.items()
        ]
    ]
    if 0 < view.ratings.dataset.share_of_scrims < 1 and not read_only():
        rated = view.ratings.settings.scrims
        switches.append([option("Scrims", rated, "Rate scrims too", scrims="" if rated else "true")])
    limits = {name: f"{day:%Y-%m-%d}" for name, day in {"value": view.day, "min": first, "max": last}.items()}
    date = Markup('<input type="date" name="as_of" required value="{value}" min="{min}" max="{max}">')
    return element(
        "div",
        navigation.pages_of_section(),
        *(element("div", *options, kind="switch") for options in switches),
        element("form", element("label", element("span", "Data to"), date.format(**limits))),
        kind="controls",
    )


def _departures(view: View, last: pd.Timestamp, objection: str) -> Markup:
    """Says how this view differs from today's career ratings, so that nobody takes it for them."""
    sentences: list[str] = [objection]
    if view.day < last or objection:
        sentences.append(f"This is SABR as it stood on {words.day(view.day)}.")
    if view.day < last:
        sentences.append(markup.link(f"Go to {words.day(last)}.", view.changed(as_of=f"{last:%Y-%m-%d}")))
    if view.model != DEFAULT_MODEL:
        sentences.append(words.MODEL_QUESTIONS[view.model])
    if view.ratings.settings.scrims and view.ratings.dataset.share_of_scrims < 1:
        sentences.append("Scrims are rated too.")
    return markup.note(markup.join(sentences, " "), "slim") if any(sentences) else Markup()


def _simulated_banner(dataset: Dataset) -> None:
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", key="simulated-note"):
        sentence = element("b", "Simulated league. ") + "Everything here is made up."
        show(markup.note(sentence, "simulated slim"))
        if dataset.is_demo and not read_only():
            update_button("Get real VCT data")


@st.fragment(run_every=WATCH_SECONDS)
def _watch(dataset: Dataset) -> None:
    if current_dataset().version != dataset.version:
        st.rerun()
