"""The one way that names reach the page: as escaped HTML, never as Markdown.

A Streamlit table cannot link within the app or draw an interval, and most text elements would read a name
such as `H$POPPER$` as maths. This small component shows our own markup in the theme's colours.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

import streamlit as st
from markupsafe import Markup

from sabr.ui import markup

_STYLE = Path(__file__).with_name("panel.css").read_text(encoding="utf-8")
_SCRIPT = Path(__file__).with_name("panel.js").read_text(encoding="utf-8")


def show(*parts: str, key: str | None = None) -> None:
    """Parts that are not already Markup are escaped."""
    if key is None:
        # Numbered keys let the browser update a panel in place.
        number = st.session_state["panels"] = st.session_state.get("panels", 0) + 1
        key = f"panel-{number}"
    _component()(data={"html": str(Markup().join(parts))}, key=key)


def restart_numbering() -> None:
    st.session_state["panels"] = 0


def stop(sentence: str) -> NoReturn:
    """End the page with a plain sentence."""
    show(markup.note(sentence))
    st.stop()


@st.cache_resource(show_spinner=False)
def _component() -> Callable[..., object]:
    return st.components.v2.component("sabr_panel", html='<div class="panel"></div>', css=_STYLE, js=_SCRIPT)
