"""Widgets whose value lives in the URL.

Streamlit's own `bind` drops a value that equals the default and clears values when a link changes page,
so a link could not carry a whole view. Here the URL is the only state, and nonsense in it is the default.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from typing import Any
from urllib.parse import urlencode

import streamlit as st

MAX_TEXT = 100
NO_LABEL: dict[str, Any] = {"label_visibility": "collapsed"}


def address(page: str, parameters: dict[str, Any]) -> str:
    return f"{'./' if page == 'home' else page}?{urlencode(parameters, doseq=True)}"


def one(key: str) -> str:
    return st.query_params.get(key, "")[: 2 * MAX_TEXT]


def several(key: str, limit: int) -> list[str]:
    return list(dict.fromkeys(st.query_params.get_all(key)))[:limit]


def day(key: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(one(key))
    return None


def synced(key: str, value: Any, default: Any = None) -> dict[str, Any]:
    """The keywords that make a widget show `value` and write its changes to the URL."""
    state_key = f"url:{key}"
    # Set on every run, even if unchanged: on a new page the browser has not been told it yet.
    st.session_state[state_key] = value

    def write() -> None:
        chosen, others = st.session_state[state_key], st.query_params
        parameters = {name: others.get_all(name) for name in others if name not in (key, "page")}
        if chosen not in (default, None, "", []):
            parameters[key] = [str(part) for part in (chosen if isinstance(chosen, list) else [chosen])]
        st.query_params.from_dict(parameters)

    return {"key": state_key, "on_change": write}


def choice(
    widget: Callable, label: str, options: Sequence, key: str, default: Any = None, **more: Any
) -> Any:
    value = next((option for option in options if str(option).lower() == one(key).lower()), default)
    return widget(label, options, **synced(key, value, default), **more)


def number(widget: Callable, label: str, key: str, default: Any, low: Any, high: Any, **more: Any) -> Any:
    return widget(label, low, high, **synced(key, _within(key, default, low, high), default), **more)


def flag(label: str, key: str, default: bool = False, **more: Any) -> bool:
    value = {"true": True, "false": False}.get(one(key).lower(), default)
    return st.toggle(label, **synced(key, value, default), **more)


def text(label: str, key: str, **more: Any) -> str:
    return st.text_input(label, type="search", live=True, **synced(key, one(key)[:MAX_TEXT]), **more)


def tab(labels: Sequence[str]) -> str:
    """A row of tabs. Only the chosen one's content is computed, by the caller, below it."""
    return choice(
        st.segmented_control, "Section", labels, "tab", labels[0], required=True, wrap=False, **NO_LABEL
    )


def page_of(rows: int, size: int) -> tuple[slice, Callable[[], None]]:
    """The rows of the URL's page, and a function that draws the pager."""
    pages = max(1, -(-rows // size))
    current = _within("page", 1, 1, pages)

    def draw() -> None:
        if pages > 1:
            st.pagination(pages, max_visible_pages=5, **synced("page", current, 1))

    return slice((current - 1) * size, current * size), draw


def _within(key: str, default: Any, low: Any, high: Any) -> Any:
    with suppress(ValueError):
        if low <= (value := type(default)(one(key))) <= high:
            return value
    return default
