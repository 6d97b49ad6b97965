"""The pages and the menu."""

from pathlib import Path

import streamlit as st

from sabr.errors import SabrError
from sabr.home import dashboard_folder
from sabr.ui import markup
from sabr.ui.panel import restart_numbering, show

# Our own icon, because Streamlit fetches a Material page icon from Google.
LOGO, ICON = (
    Path(__file__).with_name(f"{name}.svg").read_text(encoding="utf-8") for name in ("logo", "icon")
)


def page_file(name: str) -> Path:
    return dashboard_folder() / "pages" / f"{name}.py"


_PLANNED = {
    "": {"home": "Home"},
    "Matches": {
        "match": "Results",
        "events": "Events",
        "event": "Event",
        "matchup": "Match preview",
        "bracket": "Bracket builder",
    },
    "Players": {
        "players": "Player leaderboard",
        "player": "Player profile",
        "compare": "Compare",
        "quadrants": "Quadrants",
        "seasons": "Seasons",
    },
    "Teams": {"teams": "Team leaderboard", "team": "Team profile", "roster": "Roster builder"},
    "Stats": {"stats": "Stat finder"},
    "More": {"data": "Data", "accuracy": "Accuracy", "method": "Method", "lab": "Lab"},
}
MENU = {
    section: {name: title for name, title in pages.items() if page_file(name).exists()}
    for section, pages in _PLANNED.items()
}


def show_current_page() -> None:
    page = _mount_menu()
    st.set_page_config(page_icon=ICON, layout="wide")
    st.logo(LOGO)
    restart_numbering()
    try:
        page.run()
    except SabrError as error:
        show(markup.note(str(error), "problem"))


def ensure_menu() -> None:
    """After a start, Streamlit runs a deep-linked page without `app.py`. Mounting the menu ends that."""
    if "menu_mounted" not in st.session_state:
        _mount_menu()
        st.rerun()


def _mount_menu() -> st.Page:
    st.session_state["menu_mounted"] = True
    sections = {
        section: [
            st.Page(page_file(name), title=title, default=name == "home") for name, title in pages.items()
        ]
        for section, pages in MENU.items()
        if pages
    }
    return st.navigation(sections, position="top")
