"""How the ordinary stats are written, and the short table of them on other pages."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from markupsafe import Markup

from sabr.api import totals
from sabr.api.selection import Selection
from sabr.ui import markup, words
from sabr.ui.markup import Column
from sabr.ui.sections import stat_filters
from sabr.ui.view import View

EVENT_PLAYERS = 10
PLENTY_OF_MAPS = 20
NOTHING = "No map with player stats matches these filters."


class Figure(NamedTuple):
    title: str
    spec: str = ",.0f"
    unit: str = ""
    meaning: str | None = None  # where the glossary lacks it
    coverage: str = ""  # its column of totals.COVERAGE

    def written(self, value: float) -> str:
        return words.number(value, self.spec) + self.unit * bool(pd.notna(value))


BOX_SCORE = {
    "maps": Figure("Maps"),
    "rounds": Figure("Rounds", meaning="Estimated from kills on maps that have no score."),
    "win_rate": Figure(
        "Won", ".0%", meaning="The share of these maps that were won.", coverage="with_team_rounds"
    ),
    "round_win_rate": Figure("Rounds won", ".0%", coverage="with_team_rounds"),
    "performance": Figure("Performance", ".0f"),
    "acs": Figure("ACS", ".0f"),
    "kd": Figure("K/D", ".2f"),
    "adr": Figure("ADR", ".0f", coverage="with_adr"),
    "kast": Figure("KAST", ".0f", "%", coverage="with_kast"),
    "kpr": Figure("KPR", ".2f"),
    "apr": Figure("APR", ".2f"),
    "fkpr": Figure("FKPR", ".2f", coverage="with_first_kills"),
    "fdpr": Figure("FDPR", ".2f", coverage="with_first_kills"),
    **{count: Figure(count.capitalize()) for count in ("kills", "deaths", "assists")},
}
DETAILS = {
    "maps": Figure("Maps"),
    "multi_kill_maps": Figure("With multi-kills", meaning="The maps on which the source counted them."),
    **{name: Figure(f"{kills}K") for kills, name in enumerate(totals.MULTI_KILLS, start=2)},
    "clutch_maps": Figure("With clutches", meaning="The maps on which the source counted them."),
    **{name: Figure(name.removeprefix("clutches_")) for name in totals.CLUTCHES},
    "headshot_maps": Figure("With HS", meaning="The maps on which the source counted headshots."),
    "headshot_share": Figure("HS", ".0f", "%"),
}
FIGURES = BOX_SCORE | DETAILS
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
        rows = rows[rows["maps"] >= usual_minimum(rows)].head(EVENT_PLAYERS)
    since = selection.since and selection.since.date()
    finder = view.href(
        "stats", by="agent" if player else by, player=player, team=team, event=event, since=since
    )
    about = [stat_filters.described(view, selection), markup.link("More in the stat finder", finder)]
    layout = [label_column(view, by, with_team=not team), *figure_columns(rows, SHORT)]
    title = "Best players" if event else "Stats"
    return markup.heading(title, markup.join(about, " · ")) + markup.table(rows, layout)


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
    """A rate says how many maps it rests on, if that is under half of the row's."""
    figure = FIGURES[name]

    def cell(row: Any) -> object:
        value, share = getattr(row, name), getattr(row, figure.coverage, 1)
        if name == "performance":
            return markup.grade(value)
        few = (
            markup.small(words.counted(round(share * row.maps), "map"))
            if pd.notna(value) and share < 0.5
            else ""
        )
        return figure.written(value) + few

    return Column(figure.title, cell, f"number {style}", figure.meaning or words.HELP.get(figure.title))


def usual_minimum(rows: pd.DataFrame) -> int:
    """Enough to keep a lucky map or two off the top, whether the selection is one event or every season."""
    return int(np.clip(rows["maps"].to_numpy().max(initial=0) // 4, 1, PLENTY_OF_MAPS))


def apart(view: View, rows: pd.DataFrame) -> Markup:
    """The warning that ratings from different pools are side by side, if these rows' teams are."""
    teams = rows["team_id"].unique().tolist() if "team_id" in rows else []
    return markup.apart(view.ratings.rows("teams", team_id=teams))
