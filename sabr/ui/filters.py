"""Filters for a leaderboard, and the download of what they leave."""

import re
from collections.abc import Callable

import pandas as pd
import streamlit as st

from sabr.api.pages import defuse
from sabr.api.ratings import marked
from sabr.game import AGENTS_BY_ROLE, REGIONS
from sabr.ui import url
from sabr.ui.view import View

MAX_REGIONS = 12


def by_region(rows: pd.DataFrame) -> pd.DataFrame:
    present = set(rows["region"].unique()) - {""}
    options = [*REGIONS, *sorted(present - set(REGIONS))][:MAX_REGIONS]
    region = url.choice(st.pills, "Region", options, "region", format_func=_without_markdown)
    return rows[rows["region"] == region] if region else rows


def by_role(rows: pd.DataFrame) -> pd.DataFrame:
    role = url.choice(st.pills, "Role", list(AGENTS_BY_ROLE), "role", format_func=str.capitalize)
    return rows[rows["role"] == role] if role else rows


def by_maps(view: View, rows: pd.DataFrame) -> pd.DataFrame:
    """Where nobody is ranked yet, everyone shows."""
    default = view.ratings.settings.min_maps if (~rows["provisional"]).any() else 0
    return rows[
        rows["maps"] >= url.number(st.number_input, "Minimum maps", "maps", default, 0, 999, width=130)
    ]


def players(view: View, rows: pd.DataFrame) -> pd.DataFrame:
    with st.container(horizontal=True, gap="medium"):
        kept = by_role(by_region(rows)).index
        enough = by_maps(view, rows)
    return enough[enough.index.isin(kept)]


def download(view: View, name: str, rows: Callable[[], pd.DataFrame]) -> None:
    """The file is made on the click, not on every run."""
    st.download_button(
        "Download CSV",
        lambda: defuse(marked(rows(), view.ratings)).to_csv(index=False).encode("utf-8-sig"),
        f"sabr-{name}-{view.model}-{view.day:%Y-%m-%d}.csv",
        "text/csv",
        icon=":material/download:",
        on_click="ignore",
    )


def _without_markdown(label: str) -> str:
    """Pills read Markdown, and a region's name is the user's text. A code span shows it as typed."""
    if re.fullmatch(r"[^\W_]+( [^\W_]+)*", label):
        return label
    fence = "`" * (label.count("`") + 1)
    return f"{fence} {label} {fence}"
