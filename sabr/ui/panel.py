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

FOLDER = Path(__file__).parent
FONTS = FOLDER / "fonts"


def _joined(*files: Path) -> str:
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


# A section keeps its styles beside its code, and they come last, so that they win.
STYLE = _joined(FOLDER / "panel.css", *sorted(FOLDER.glob("*/*.css")))


def start_page() -> None:
    st.session_state["panels"] = 0
    st.html(_page_style())


def show(*parts: str, key: str | None = None) -> None:
    """Parts that are not already Markup are escaped."""
    if key is None:
        # Numbered keys let the browser update a panel in place.
        number = st.session_state["panels"] = st.session_state.get("panels", 0) + 1
        key = f"panel-{number}"
    simulated = st.session_state.get("simulated", False)
    _component()(data={"html": str(Markup().join(parts)), "simulated": simulated}, key=key)


@st.fragment
def search_box(prompt: str, answer: Callable[[str], Markup], on_ink: bool = False) -> None:
    """Shows `answer` to what is typed, without running the page again. Enter follows its first link."""
    key = f"search-{prompt}"
    text = str(st.session_state.get(key, {}).get("typed") or "")
    data = {"prompt": prompt, "on_ink": on_ink, "text": text, "html": str(answer(text)) if text else ""}
    _component()(data=data, key=key, on_typed_change=lambda: None)


def stop(sentence: str) -> NoReturn:
    """End the page with a plain sentence."""
    show(markup.note(sentence))
    st.stop()


@st.cache_resource(show_spinner=False)
def _component() -> Callable[..., object]:
    script = _joined(*sorted(FOLDER.glob("scripts/*.js")))
    return st.components.v2.component("sabr_panel", html='<div class="panel"></div>', css=STYLE, js=script)


@st.cache_resource(show_spinner=False)
def _page_style() -> str:
    # Declaring a component is how Streamlit serves a folder from inside a package.
    fonts = st.components.v1.declare_component("fonts", path=FONTS)
    return f"<style>{_joined(FOLDER / 'page.css').replace('FONTS', f'component/{fonts.name}')}</style>"
