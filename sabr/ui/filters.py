"""Filters for a leaderboard, and the download of what they leave."""

import re
from collections.abc import Callable

import pandas as pd
import streamlit as st
from markupsafe import Markup

from sabr.api.ratings import marked
from sabr.api.writing import csv_download
from sabr.game import AGENTS_BY_ROLE, REGIONS, UNKNOWN_ROLE
from sabr.ui import markup, url
from sabr.ui.view import View

MAX_REGIONS, MAX_POOLS = 12, 30


def by_region(rows: pd.DataFrame) -> pd.DataFrame:
    present = set(rows["region"].unique()) - {""}
    if len(present) < 2 and not url.one("region"):
        return rows
    options = [*REGIONS, *sorted(present - set(REGIONS))][:MAX_REGIONS]
    region = url.choice(st.pills, "Region", options, "region", format_func=_without_markdown, **url.NO_LABEL)
    return rows[rows["region"] == region] if region else rows


def by_role(rows: pd.DataFrame) -> pd.DataFrame:
    if len(rows) and (rows["role"] == UNKNOWN_ROLE).all():
        return rows
    role = url.choice(
        st.pills, "Role", list(AGENTS_BY_ROLE), "role", format_func=str.capitalize, **url.NO_LABEL
    )
    return rows[rows["role"] == role] if role else rows


def by_region_and_role(rows: pd.DataFrame) -> pd.DataFrame:
    """Each offers its choices whatever the other leaves."""
    return rows.loc[by_region(rows).index.intersection(by_role(rows).index, sort=False)]


def least_maps(view: View, rows: pd.DataFrame) -> int:
    """Where nobody is ranked yet, everyone shows."""
    default = view.ratings.settings.min_maps if (~rows["provisional"]).any() else 0
    return url.number(st.number_input, "Minimum maps", "maps", default, 0, 999)


def by_pool(rows: pd.DataFrame) -> pd.DataFrame:
    """One pool's rows, since ratings from two cannot be compared. Where there is a choice, it says so."""
    teams = _ranked_if_any(rows).groupby("pool")["team"].first().head(MAX_POOLS)
    pool = teams.index[0] if len(teams) else None
    if len(teams) > 1:
        names = {number: f"Pool {number}: {team} and its opponents" for number, team in teams.items()}
        pool = url.choice(
            st.selectbox, "Pool", list(names), "pool", pool, format_func=names.get, width=300, **url.NO_LABEL
        )
    return rows[rows["pool"] == pool]


def about_pools(rows: pd.DataFrame) -> Markup:
    """For a board that shows one pool of these rows."""
    pools = _ranked_if_any(rows)["pool"].nunique()
    if pools < 2:
        return Markup()
    return (
        f"The data has {pools} " + markup.term("Pool", "pools") + " that never met, and each is ranked apart."
    )


def pager_and_download(
    view: View, pager: Callable[[], None], name: str, rows: Callable[[], pd.DataFrame]
) -> None:
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        pager()
        download(view, name, rows)


def download(view: View, name: str, rows: Callable[[], pd.DataFrame]) -> None:
    """For a table of several pages, unrounded. The file is made on the click, not on every run."""
    st.download_button(
        "Download all rows",
        lambda: csv_download(marked(rows(), view.ratings)),
        f"sabr-{name}-{view.model}-{view.day:%Y-%m-%d}.csv",
        "text/csv",
        icon=":material/download:",
        on_click="ignore",
        type="tertiary",
    )


def _ranked_if_any(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows["rank"].notna()] if rows["rank"].notna().any() else rows


def _without_markdown(label: str) -> str:
    """Pills read Markdown, and a region's name is the user's text. A code span shows it as typed."""
    if re.fullmatch(r"[^\W_]+( [^\W_]+)*", label):
        return label
    fence = "`" * (label.count("`") + 1)
    return f"{fence} {label} {fence}"
