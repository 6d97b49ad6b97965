"""The Data page's account of what the store holds."""

import pandas as pd
from markupsafe import Markup

from sabr.arrays import utc_now
from sabr.ui import markup, words
from sabr.ui.markup import Column
from sabr.ui.view import View

COVERED = {
    "kills": "Kills",
    "assists": "Assists",
    "adr": "Damage",
    "kast": "KAST",
    "first_kills": "First kills",
}


def size(view: View) -> Markup:
    held = view.summary
    age = (utc_now() - held.last_day).days
    dated = age > 0 and not view.ratings.dataset.simulated
    return markup.tiles(
        ("Last match", words.day(held.last_day), f"{words.counted(age, 'day')} ago" if dated else ""),
        ("Series", f"{held.series:,}", f"since {words.day(held.first_day)}"),
        ("Maps", f"{held.maps:,}", words.counted(held.player_maps, "player row")),
        ("Teams", f"{held.teams:,}", words.counted(held.players, "player")),
    )


def coverage(rows: pd.DataFrame) -> Markup:
    def share(column: str) -> Column:
        def cell(row: pd.Series) -> Markup:
            value = getattr(row, column)
            return markup.element("span", words.number(value, ".0%"), kind="down" if value < 0.9 else "")

        return Column(
            COVERED[column], cell, "number extra" if column in ("kills", "assists") else "number", ""
        )

    layout = [
        Column("Region", lambda row: markup.tag(row.region or "No region")),
        markup.figure_column("Season", "season"),
        markup.figure_column("Series", "series", ",.0f"),
        markup.figure_column("Player rows", "player_maps", ",.0f", "extra"),
        *map(share, COVERED),
    ]
    ordered = rows.sort_values(["season", "region"], ascending=[False, True])
    return markup.heading("Coverage", "The share of player rows that has each stat.") + markup.table(
        ordered, layout
    )
