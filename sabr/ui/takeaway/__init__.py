"""Buttons that hand over what a page shows, as a file. Each file is made only when it is asked for."""

import re
from collections.abc import Callable

import pandas as pd
import streamlit as st

from sabr.ui.takeaway.byline import SIMULATED, byline
from sabr.ui.takeaway.canvas import Canvas
from sabr.ui.takeaway.report import report_html
from sabr.ui.view import View


def report_button(view: View, title: str, *parts: str | Callable[[], str]) -> None:
    """A one-page report of `parts`: markup, or functions that give it. Leave out the page's own heading."""

    def content() -> str:
        return report_html(view, title, [part() if callable(part) else part for part in parts])

    _button(view, "Report", title, "html", content, "One page to print or send. It needs no network.")


def card_button(view: View, title: str, draw: Callable[[View, pd.Series], Canvas], row: pd.Series) -> None:
    """`draw` is `player_card` or `match_card`."""

    def content() -> bytes:
        return draw(view, row).finish(byline(view), SIMULATED * view.ratings.dataset.simulated)

    _button(view, "Card", title, "png", content, "A 1200 × 675 picture to post.")


def _button(
    view: View, label: str, title: str, suffix: str, content: Callable[[], str | bytes], about: str
) -> None:
    mark = ["simulated"] if view.ratings.dataset.simulated else []
    name = "-".join(["sabr", *mark, *re.findall(r"\w+", title.lower())])[:80]
    st.download_button(
        label,
        content,
        f"{name}-{view.day:%Y-%m-%d}.{suffix}",
        help=about,
        icon=":material/download:",
        on_click="ignore",
    )
