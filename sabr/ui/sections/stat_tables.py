"""Tables of the ordinary stats: the finder's own, and the short ones on other pages."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from sabr.api import totals
from sabr.api.selection import Selection
from sabr.ui import columns, filters, markup, url, words
from sabr.ui.markup import Column
from sabr.ui.panel import show
from sabr.ui.sections import stat_filters
from sabr.ui.view import View

PAGE_SIZE = 25
EVENT_PLAYERS = 10
NOTHING = "No map with player stats matches these filters."
# By column: its title, its format, and its meaning where the glossary lacks it.
FIGURES: dict[str, tuple[str, str, str | None]] = {
    "maps": ("Maps", ",.0f", None),
    "rounds": ("Rounds", ",.0f", "Estimated from kills on maps that have no score."),
    "win_rate": ("Won", ".0%", "The share of these maps that were won."),
    "round_win_rate": ("Rounds won", ".0%", "The share of these rounds that were won."),
    "performance": ("Performance", ".0f", None),
    "acs": ("ACS", ".0f", "Average combat score per round."),
    "kd": ("K/D", ".2f", "Kills for each death."),
    "adr": ("ADR", ".0f", None),
    "kast": ("KAST", ".0f", None),
    "kpr": ("KPR", ".2f", "Kills per player and round."),
    "apr": ("APR", ".2f", "Assists per player and round."),
    "fkpr": ("FKPR", ".2f", "First kills per player and round."),
    "fdpr": ("FDPR", ".2f", "First deaths per player and round."),
    "kills": ("Kills", ",.0f", None),
    "deaths": ("Deaths", ",.0f", None),
    "assists": ("Assists", ",.0f", None),
}
DETAIL_FIGURES: dict[str, tuple[str, str, str | None]] = {
    "maps": FIGURES["maps"],
    "multi_kill_maps": ("Maps with multi-kills", ",.0f", "The maps on which the source counted multi-kills."),
    **{
        name: (f"{kills}K", ",.0f", f"Rounds with {kills} kills.")
        for kills, name in enumerate(totals.MULTI_KILLS, start=2)
    },
    "clutch_maps": ("Maps with clutches", ",.0f", "The maps on which the source counted clutches."),
    **{name: (name[-3:], ",.0f", "Rounds won as the last player alive.") for name in totals.CLUTCHES},
    "headshot_maps": ("Maps with HS%", ",.0f", "The maps on which the source counted headshots."),
    "headshot_share": ("HS%", ".0f", "The share of hits that were to the head."),
}
SHORT = ("maps", "performance", "acs", "kd", "adr", "kast", "kpr", "apr", "fkpr")


def ordinary_stats(view: View, *, player: str = "", team: str = "", event: str = "") -> Markup:
    """For the page of one player, team or event: its main figures, and a link to the rest."""
    if player:
        selection, by = Selection(player_id=player), "season"
    elif team:
        latest = view.ratings.rows("teams", team_id=team)["last_played"].iloc[0]
        selection, by = Selection(team_id=team, since=pd.Timestamp(latest.year, 1, 1)), "player"
    else:
        selection, by = Selection(event=event), "player"
    rows = totals.box_scores(view.ratings, [by], selection)
    if rows.empty:
        return Markup()
    rows = rows.sort_values("season" if player else "performance", ascending=False)
    if event:
        rows = rows[rows["maps"] >= _usual_minimum(rows)].head(EVENT_PLAYERS)
    since = selection.since and selection.since.date()
    finder = view.href(
        "stats", by="agent" if player else by, player=player, team=team, event=event, since=since
    )
    about = [stat_filters.described(view, selection), markup.link("More in the stat finder", finder)]
    layout = [label_column(view, by, with_team=not team), *figure_columns(rows, SHORT)]
    title = "Best players" if event else "Stats"
    return markup.heading(title, markup.join(about, " · ")) + markup.table(rows, layout)


def finder(view: View, selection: Selection) -> None:
    by = [key for key in url.several("by", len(totals.KEYS)) if key in totals.KEYS] or ["player"]
    rows, controls = (
        totals.box_scores(view.ratings, by, selection),
        st.container(horizontal=True, vertical_alignment="bottom"),
    )
    with controls:
        st.pills(
            "By",
            list(totals.KEYS),
            selection_mode="multi",
            format_func=str.capitalize,
            **url.synced("by", by),
        )
        least = url.number(st.number_input, "Minimum maps", "maps", _usual_minimum(rows), 0, 9999, width=130)
        rows, figures, leading = rows[rows["maps"] >= least], FIGURES, ("performance", "adr", "kills")
        if url.flag("Multi-kills and clutches", "details"):
            rows = totals.with_details(view.ratings, by, selection, rows)
            figures, leading = DETAIL_FIGURES, ("three_kills", "clutches_1v1", "headshot_share")
        known = [name for name in figures if name in rows and rows[name].notna().any()] or ["maps"]
        usual = next((name for name in leading if name in known), "maps")
        order = url.choice(
            st.selectbox,
            "Sort by",
            known,
            "sort",
            usual,
            format_func=lambda name: figures[name][0],
            width=170,
        )
        lowest_first = url.flag("Lowest first", "lowest")
    rows = rows.sort_values(
        [order, "maps", *(totals.KEYS[key] for key in by)], ascending=[lowest_first, False, *[True] * len(by)]
    )
    rows = rows.assign(rank=range(1, len(rows) + 1))

    on_phones = ("maps", "kd", "adr") if len(by) == 1 else ("maps",)

    def sortable(name: str, column: Column) -> Column:
        title = column.title + (" ↑" if lowest_first else " ↓") * (name == order)
        href = view.changed(sort=name, lowest=name == order and not lowest_first, page=None)
        style = "number sorted" if name == order else "number" + " extra" * (name not in on_phones)
        return column._replace(title=markup.link(title, href), style=style)

    labels = [label_column(view, key, with_team="team" not in by) for key in by]
    layout = [columns.RANK, *labels, *map(sortable, known, figure_columns(rows, known))]
    counted = f"{words.counted(len(rows), 'row')} with {least} or more maps"
    missing = figures is DETAIL_FIGURES and known == ["maps"] and len(rows)
    shown, pager = url.page_of(len(rows), PAGE_SIZE)
    show(
        markup.small(stat_filters.described(view, selection), counted),
        markup.note("The source has no multi-kills or clutches for these maps.") if missing else "",
        markup.table(rows.iloc[shown], layout, _why_empty(selection)),
    )
    filters.pager_and_download(view, pager, "stats", lambda: rows)


def label_column(view: View, key: str, with_team: bool = True) -> Column:
    def cell(row: Any) -> object:
        match key:
            case "player":
                return view.player(row) + (markup.small(view.team(row)) if with_team else "")
            case "team":
                return view.team(row)
            case "event" if row.event:
                return view.event(row.event)
        return getattr(row, key) or "Unknown"

    return Column(key.capitalize(), cell)


def figure_columns(rows: pd.DataFrame, names: Sequence[str]) -> list[Column]:
    """Those of `names` that some row has. Phones show the first four."""
    known = [name for name in names if name in rows and rows[name].notna().any()]
    return [figure_column(name, "extra" * (place >= 4)) for place, name in enumerate(known)]


def figure_column(name: str, style: str = "") -> Column:
    title, spec, meaning = (FIGURES | DETAIL_FIGURES)[name]
    column = markup.figure_column(title, name, spec, style, meaning or words.HELP.get(title))
    return column._replace(cell=columns.PERFORMANCE.cell) if name == "performance" else column


def _usual_minimum(rows: pd.DataFrame) -> int:
    """Enough to keep a lucky map or two off the top, whether the selection is one event or every season."""
    return int(min(rows["maps"].max() // 4, 20)) or 1 if len(rows) else 1


def _why_empty(selection: Selection) -> str:
    return NOTHING + (
        " Few sources split stats by side." if selection.side else " Try fewer, or a lower minimum."
    )
