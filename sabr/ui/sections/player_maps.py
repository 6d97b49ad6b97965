"""A player's maps: by agent and map, the best and worst, and all of them."""

import pandas as pd
from markupsafe import Markup

from sabr.api import totals
from sabr.api.selection import Selection
from sabr.ui import columns, filters, markup, url, words
from sabr.ui.markup import Column
from sabr.ui.panel import show
from sabr.ui.sections.stat_tables import figure_columns, label_column
from sabr.ui.view import View

LOG_PAGE, EXTREMES = 25, 5


def splits(view: View, player_id: str, maps: pd.DataFrame) -> Markup:
    rated = maps.dropna(subset="performance").sort_values("performance", ascending=False)
    layout = [
        columns.map_played(view),
        markup.text_column("Agent", "agent", "extra"),
        columns.KDA,
        columns.PERFORMANCE,
    ]
    none = "No map has enough stats to be rated."
    return markup.grid(
        *(_split(view, Selection(player_id=player_id), by) for by in ("agent", "map")),
        markup.heading("Best maps") + markup.table(rated.head(EXTREMES), layout, none),
        markup.heading("Worst maps") + markup.table(rated[::-1].head(EXTREMES), layout, none),
        least="32rem",
    )


def match_log(view: View, maps: pd.DataFrame) -> None:
    rows, pager = url.page_of(len(maps), LOG_PAGE)
    layout = [
        columns.map_played(view),
        Column("Event", lambda row: markup.small(view.event(row.event)), "minor"),
        markup.text_column("Agent", "agent", "extra"),
        columns.KDA,
        markup.figure_column("ADR", "adr", style="minor"),
        columns.PERFORMANCE,
        columns.BASELINE,
        columns.PMR_CHANGE,
        columns.PMR._replace(style="wide extra"),
    ]
    show(markup.table(maps[::-1].iloc[rows], layout))
    filters.pager_and_download(view, pager, "match-log", lambda: maps)


def _split(view: View, player: Selection, by: str) -> Markup:
    rows = totals.box_scores(view.ratings, [by], player).sort_values(["maps", by], ascending=[False, True])
    if (rows[by] == "").all():
        return Markup()
    layout = [label_column(view, by), *figure_columns(rows, ["maps", "adr", "performance"])]
    about = f"{words.period(*totals.period(view.ratings, player))}. A few maps say little."
    return markup.heading(f"By {by}", about) + markup.table(rows, layout)
