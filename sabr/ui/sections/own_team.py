"""The first page of a store that holds one team's matches. Its only baseline is that team's own record."""

from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from sabr.api import own_team, totals
from sabr.api.selection import Selection
from sabr.game import SIDES
from sabr.ui import gauges, markup, words
from sabr.ui.charts.own_team import trend_curves
from sabr.ui.markup import Column
from sabr.ui.panel import show
from sabr.ui.sections.own_team_splits import splits
from sabr.ui.sections.stat_tables import FIGURES
from sabr.ui.takeaway import report_button
from sabr.ui.view import View

HEADLINES = 4


def show_if_own(view: View) -> bool:
    """Draws the page, unless the store is an ordinary one or has no stats of the team's players."""
    team = own_team.own_team(view.ratings)
    everything = Selection(team_id=None if team is None else team.team_id)
    if team is None or totals.box_scores(view.ratings, [], everything).empty:
        return False
    latest, before = own_team.months(team.team_id, view.day)
    changes, trends = (
        own_team.changes(view.ratings, latest, before),
        own_team.trends(view.ratings, team.team_id),
    )
    span = words.period(view.summary.first_day, view.day)
    baseline = markup.note(
        f"This data follows {team.team} alone, so nothing here is a world rank. Changes are "
        "against the team's own previous 30 days. A Performance of 50 is the average map in this data.",
        "slim",
    )
    top = [_tiles(view, latest, before), _changed(view, changes, trends, latest, before)]
    record = splits(view, everything, span)

    links = [("Stat finder", view.href("stats", team=team.team_id)), ("Matches", view.href("match"))]
    show(markup.hero(team.team, [words.counted(team.series, "series"), span], links, above="Your team"))
    with st.container(horizontal=True, vertical_alignment="center"):
        show(baseline)
        report_button(view, f"{team.team}: review", baseline, *top, record)
    show(*top)
    if len(trends):
        show(
            markup.heading("Trends", f"Each player's Performance over their last {own_team.TREND_MAPS} maps.")
        )
        trend_curves(trends)
    show(record)
    return True


def _tiles(view: View, latest: Selection, before: Selection) -> Markup:
    def tile(label: str, figure: str, side: str | None = None) -> tuple[str, str, str] | None:
        now, then = (
            totals.box_scores(view.ratings, [], replace(month, side=side)).reindex([0]).iloc[0]
            for month in (latest, before)
        )
        if pd.isna(now[figure]):
            return None
        written, earlier = FIGURES[figure].written, "no earlier figure"
        if pd.notna(then[figure]):
            earlier = f"{written(then[figure])} in the {words.counted(then['maps'], 'map')} before"
        return label, written(now[figure]), f"{words.counted(now['maps'], 'map')} · {earlier}"

    tiles = [
        tile("Maps won", "win_rate"),
        tile("Rounds won", "round_win_rate"),
        *(tile(f"Won on {side}", "round_win_rate", side) for side in SIDES),
        tile("K/D", "kd"),
    ]
    return markup.heading("The past 30 days", _days(latest)) + markup.tiles(*filter(None, tiles))


def _changed(
    view: View, changes: pd.DataFrame, trends: pd.DataFrame, latest: Selection, before: Selection
) -> Markup:
    by_stat = changes.set_index(["player_id", "stat"])

    def column(stat: str, style: str) -> Column:
        def cell(row: Any) -> object:
            if (row.player_id, stat) not in by_stat.index:
                return words.MISSING
            found, figure = by_stat.loc[row.player_id, stat], FIGURES[stat]
            step = (markup.change if found.clear else words.number)(found.change, f"+{figure.spec}")
            return figure.written(found.value) + (markup.small(step) if pd.notna(found.change) else "")

        return Column(FIGURES[stat].title, cell, style)

    def trend(row: Any) -> Markup:
        return gauges.sparkline(trends.loc[trends["player_id"] == row.player_id, "performance"].tolist())

    stats = [stat for stat in own_team.WATCHED if stat in set(changes["stat"])]
    layout = [
        Column("Player", view.player),
        markup.figure_column("Maps", "maps"),
        *(column(stat, "number" + " extra" * (place > 2)) for place, stat in enumerate(stats)),
        Column(
            "Trend",
            trend,
            "rank extra",
            f"Performance over {own_team.TREND_MAPS} maps at a time, from first to last.",
        ),
    ]
    players = changes.groupby(["player_id", "player"], as_index=False)["maps"].max()
    about = f"Against {_days(before)}. A change is coloured if it is more than luck would usually give."
    table = markup.table(
        players.sort_values(["maps", "player"], ascending=[False, True]),
        layout,
        "No map in these days has player stats.",
    )
    return markup.heading("What changed since last month", about) + markup.note(_headline(changes)) + table


def _headline(changes: pd.DataFrame) -> str:
    if not changes["enough"].any():
        return (
            f"Nobody has {own_team.MIN_MAPS_TO_JUDGE} maps in both periods, so no change can be judged yet."
        )
    clear = changes[changes["clear"]].sort_values("stat", key=lambda stats: stats.map(own_team.WATCHED.index))
    clear = clear.drop_duplicates("player_id").sort_values("z", key=abs, ascending=False)
    sentences = [
        f"{row.player}'s {FIGURES[row.stat].title} {'rose' if row.change > 0 else 'fell'} from "
        f"{FIGURES[row.stat].written(row.value_before)} to {FIGURES[row.stat].written(row.value)}."
        for row in clear.head(HEADLINES).itertuples()
    ]
    return " ".join(sentences) or "Nobody's figures moved by more than luck would usually give."


def _days(month: Selection) -> str:
    return words.period(month.since, month.until)
