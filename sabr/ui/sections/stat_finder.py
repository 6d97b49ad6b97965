"""The stat finder's table, and the controls that group and sort it."""

import pandas as pd
import streamlit as st
from markupsafe import Markup

from sabr.api import totals
from sabr.api.selection import Selection
from sabr.ui import columns, filters, markup, url, words
from sabr.ui.markup import Column
from sabr.ui.panel import show
from sabr.ui.sections import stat_filters
from sabr.ui.sections.stat_tables import (
    BOX_SCORE,
    DETAILS,
    FIGURES,
    NOTHING,
    PLENTY_OF_MAPS,
    apart,
    figure_column,
    label_column,
    usual_minimum,
)
from sabr.ui.view import View

PAGE_SIZE = 25
USUAL_ORDERS = ("performance", "adr", "kills", "three_kills", "clutches_1v1", "headshot_share", "maps")


def finder(view: View, selection: Selection) -> None:
    by = [key for key in url.several("by", len(totals.KEYS)) if key in totals.KEYS] or ["player"]
    show(_grouping(view, by))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        rows, least = _with_enough_maps(view, by, selection)
        sorting = st.container(width=170)
        lowest_first = url.flag("Lowest first", "lowest")
        detailed = url.flag("Multi-kills and clutches", "details")
    if detailed:
        rows = totals.with_details(view.ratings, by, selection, rows)
    known = [name for name in (DETAILS if detailed else BOX_SCORE) if name in rows and rows[name].count()]
    known = known or ["maps"]
    with sorting:
        usual = next(name for name in USUAL_ORDERS if name in known)
        order = url.choice(
            st.selectbox, "Sort by", known, "sort", usual, format_func=lambda name: FIGURES[name].title
        )
    rows = _ranked(rows, by, order, lowest_first, least)

    def sortable(name: str) -> Column:
        on_phones = name == "maps" or (name in ("kd", "adr") and len(by) == 1)
        column = figure_column(name, "sorted" if name == order else "" if on_phones else "extra")
        title = column.title + (" ↑" if lowest_first else " ↓") * (name == order)
        href = view.changed(sort=name, lowest=name == order and not lowest_first, page=None)
        return column._replace(title=markup.link(title, href))

    layout = [columns.RANK, *(label_column(view, key, "team" not in by) for key in by), *map(sortable, known)]
    counted = f"{words.counted(len(rows), 'row')} with {least} or more maps"
    no_details = detailed and known == ["maps"] and len(rows)
    advice = "Few sources split stats by side." if selection.side else "Try fewer, or a lower minimum."
    page, pager = url.page_of(len(rows), PAGE_SIZE)
    show(
        markup.small(stat_filters.described(view, selection), counted),
        markup.note("The source has no multi-kills or clutches for these maps.") if no_details else "",
        apart(view, rows.iloc[page]) if "performance" in known else "",
        markup.table(rows.iloc[page], layout, f"{NOTHING} {advice}"),
    )
    filters.pager_and_download(view, pager, "stats", lambda: rows.drop(columns=list(totals.COVERAGE)))


def _grouping(view: View, by: list[str]) -> Markup:
    """The first row of links picks one key, and the second adds or removes others."""

    def choices(label: str, targets: dict[str, list[str]], chosen: list[str]) -> Markup:
        links = (
            markup.link(
                key.capitalize(), view.changed(by=keys, maps=None, page=None), "chosen" * (key in chosen)
            )
            for key, keys in targets.items()
        )
        return markup.element("div", markup.element("span", label, kind="eyebrow"), *links, kind="chips")

    others = [key for key in totals.KEYS if key != by[0]]
    toggled = {key: [kept for kept in by if kept != key] if key in by else [*by, key] for key in others}
    rows = choices("By", {key: [key] for key in totals.KEYS}, by[:1]), choices("And by", toggled, by[1:])
    return markup.element("div", *rows, kind="stat-grouping")


def _with_enough_maps(view: View, by: list[str], selection: Selection) -> tuple[pd.DataFrame, int]:
    """Draws the minimum of maps. Its default follows the busiest row, which a quick first query finds."""
    busiest = totals.box_scores(view.ratings, by, selection, PLENTY_OF_MAPS)
    usual = usual_minimum(busiest if len(busiest) else totals.box_scores(view.ratings, by, selection))
    least = url.number(st.number_input, "Minimum maps", "maps", usual, 0, 9999, width=130)
    return totals.box_scores(view.ratings, by, selection, least), least


def _ranked(rows: pd.DataFrame, by: list[str], order: str, lowest_first: bool, least: int) -> pd.DataFrame:
    """The minimum of maps also holds for the maps that have the sorted stat."""
    if coverage := FIGURES[order].coverage:
        rows = rows[(rows["maps"] * rows[coverage]).round() >= least]
    rows = rows.sort_values([totals.KEYS[key] for key in by])
    rows = rows.sort_values([order, "maps"], ascending=[lowest_first, False], kind="stable")
    return rows.assign(rank=range(1, len(rows) + 1))
