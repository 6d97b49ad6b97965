"""The pages and the menu. Its links carry the model and the date, and each is one step in the history."""

from pathlib import Path

import streamlit as st
from markupsafe import Markup

from sabr.errors import SabrError
from sabr.home import dashboard_folder
from sabr.ui import markup, url
from sabr.ui.markup import element
from sabr.ui.panel import show, start_page

# Our own icon, because Streamlit fetches a Material page icon from Google.
ICON = Path(__file__).with_name("icon.svg").read_text(encoding="utf-8")
CARRIED = ("model", "as_of", "scrims")
# These are about one thing, and are reached from its name.
UNLISTED = ("home", "event", "player", "team")
MENU = {
    "": {"home": "Home"},
    "Matches": {"match": "Results", "matchup": "Match preview"},
    "Events": {"events": "All events", "event": "Event", "bracket": "Bracket builder"},
    "Players": {
        "players": "Best players",
        "player": "Player",
        "quadrants": "Quadrants",
        "seasons": "Seasons",
        "compare": "Compare",
    },
    "Teams": {"teams": "Best teams", "team": "Team", "roster": "Roster builder"},
    "Stats": {"stats": "Stat finder"},
    "Data": {"data": "Data"},
    "Method": {"method": "How it works", "accuracy": "Accuracy", "lab": "Lab"},
}


def page_file(name: str) -> Path:
    return dashboard_folder() / "pages" / f"{name}.py"


def show_current_page() -> None:
    page = _mount_pages()
    st.set_page_config(page_icon=ICON, layout="wide")
    start_page()
    try:
        page.run()
    except SabrError as error:
        show(markup.note(str(error), "problem"))


def ensure_menu() -> None:
    """After a start, Streamlit runs a deep-linked page without `app.py`. Mounting the pages ends that."""
    if "page" not in st.session_state:
        _mount_pages()
        st.rerun()


def sections() -> Markup:
    """The logo, and a link to the first page of each section."""
    home = element("a", Markup(ICON), element("span", "SABR"), kind="logo top", href=_href("home"))
    links = (
        _link(section, next(iter(pages)), chosen=st.session_state["page"] in pages)
        for section, pages in MENU.items()
        if section
    )
    return element("nav", home, *links, kind="sections")


def pages_of_section() -> Markup:
    current = st.session_state["page"]
    pages = next(pages for pages in MENU.values() if current in pages)
    links = [_link(title, name, name == current) for name, title in pages.items() if name not in UNLISTED]
    return element("nav", *links, kind="pages") if len(links) > 1 else Markup()


def _link(title: str, page: str, chosen: bool) -> Markup:
    return markup.link(title, _href(page), "top chosen" if chosen else "top")


def _href(page: str) -> str:
    return url.address(page, {name: url.one(name) for name in CARRIED if url.one(name)})


def _mount_pages() -> st.Page:
    pages = [
        st.Page(page_file(name), title=f"{title} · SABR", default=name == "home")
        for titles in MENU.values()
        for name, title in titles.items()
    ]
    page = st.navigation(pages, position="hidden")
    st.session_state["page"] = page.url_path or "home"
    return page
