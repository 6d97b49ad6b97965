"""Each team's chance of each place."""

from typing import Any

import pandas as pd
from markupsafe import Markup

from sabr.api import events
from sabr.api.events import TitleOdds
from sabr.ui import gauges, markup, words
from sabr.ui.markup import Column, element
from sabr.ui.view import View

MAX_OUT = 24


def title_table(view: View, field: pd.DataFrame, odds: TitleOdds, unfixed: TitleOdds) -> Markup:
    """`unfixed` is the same event without the address's results, to show what they change."""
    table, before = (events.chances_table(field, found) for found in (odds, unfixed))
    table["moved"] = 100 * (table["first"] - table["team_id"].map(before.set_index("team_id")["first"]))
    is_out = (table["first"] == 0) & (table[odds.places.columns] == 1).any(axis=1)
    out, table = table["team"][is_out].tolist(), table[~is_out]
    places = [name for name in odds.places.columns[1:] if table[name].any()]
    table["later"] = table[places].to_numpy().tolist()
    top = table["first"].max()

    def title(row: Any) -> Markup:
        return gauges.meter(words.share(row.first), row.first / top)

    def place(at: int, name: str) -> Column:
        return Column(name, lambda row: gauges.heat(row.later[at]), "number" + " extra" * (at > 0))

    layout = [
        Column("Team", lambda row: view.team(row) if row.team_id else row.team),
        Column("Title odds", title, "wide"),
        *([markup.change_column("Change", "moved", "+.1f", help="In points.")] if odds.fixed else []),
        *(place(at, name.replace("second", "2nd").replace("-", "–")) for at, name in enumerate(places)),
    ]
    about = f"From {odds.runs:,} simulations, which allow for the doubt in each team's rating."
    return markup.join(
        [
            markup.heading("Title odds", about),
            markup.apart(field),
            markup.chips(
                [("Clear the fixed results", view.changed(winner=None, loser=None))] * bool(odds.fixed)
            ),
            markup.table(table, layout),
            element("p", markup.small(f"Out: {', '.join(out)}.")) if 0 < len(out) <= MAX_OUT else "",
            element("p", markup.small("Assumed: " + " ".join(odds.assumed))) if odds.assumed else "",
        ]
    )
