"""One team's whole record, split by map, side and agent."""

from dataclasses import replace
from typing import Any

import pandas as pd
from markupsafe import Markup

from sabr.api import totals
from sabr.api.selection import Selection
from sabr.game import MAP_POOL_SIZE, SIDES
from sabr.ui import markup, words
from sabr.ui.markup import Column
from sabr.ui.sections.stat_tables import FIGURES, figure_columns, label_column
from sabr.ui.view import View

AGENT_TITLES = ("Most played", "Second", "Third", "Fourth")


def splits(view: View, team: Selection, period: str) -> Markup:
    players = _with_sides(view, "player", team)
    return markup.grid(_maps(view, team, period), _sides(view, players, period)) + markup.grid(
        _players_by_map(view, team, players), _agents(view, team, players)
    )


def _maps(view: View, team: Selection, period: str) -> Markup:
    rows = _with_sides(view, "map", team)
    sides = (
        markup.figure_column(side.capitalize(), field, ".0%", help=f"The share of rounds won on {side}.")
        for side in SIDES
        if rows[field := f"round_win_rate_{side}"].notna().any()
    )
    layout = [
        label_column(view, "map"),
        *figure_columns(rows, ["maps", "win_rate", "round_win_rate"]),
        *sides,
    ]
    about = f"{period}. A rate from under ten maps is mostly luck."
    return markup.heading("Maps", about) + markup.table(rows, layout)


def _sides(view: View, players: pd.DataFrame, period: str) -> Markup:
    figures = (
        markup.figure_column(
            f"{side.capitalize()} {FIGURES[stat].title}", f"{stat}_{side}", FIGURES[stat].spec
        )
        for stat in ("adr", "kd")
        for side in SIDES
    )
    layout = [
        Column("Player", view.player),
        markup.figure_column("Maps", "maps_attack", style="extra"),
        *figures,
    ]
    empty = "No stats are split by side. Add a “side” column to the sheet, or import Riot's match files."
    return markup.heading("Sides", f"{period}.") + markup.table(
        players.dropna(subset="maps_attack"), layout, empty
    )


def _players_by_map(view: View, team: Selection, players: pd.DataFrame) -> Markup:
    rows = totals.box_scores(view.ratings, ["player", "map"], team).query("map != ''")
    most_played = rows.groupby("map")["maps"].sum().nlargest(MAP_POOL_SIZE).index
    cells = {(row.player_id, row.map): _graded(row) for row in rows.itertuples()}
    layout = [_looked_up(name, name, cells) for name in most_played]
    about = "Performance, with the maps that it rests on."
    table = markup.table(players, [Column("Player", view.player), *layout])
    return markup.heading("Players by map", about) + table if layout else Markup()


def _agents(view: View, team: Selection, players: pd.DataFrame) -> Markup:
    rows = totals.box_scores(view.ratings, ["player", "agent"], team).query("agent != ''")
    rows = rows.sort_values(["maps", "agent"], ascending=[False, True])
    rows["place"] = rows.groupby("player_id").cumcount()
    cells = {(row.player_id, row.place): f"{row.agent} " + _graded(row) for row in rows.itertuples()}
    layout = [_looked_up(title, place, cells) for place, title in enumerate(AGENT_TITLES)]
    everything = markup.link(
        "All agents", view.href("stats", team=team.team_id, by=["player", "agent"], maps=1)
    )
    table = markup.table(players, [Column("Player", view.player), *layout])
    return markup.heading("Agents", "Performance on each. " + everything) + table if cells else Markup()


def _graded(row: Any) -> Markup:
    return markup.grade(row.performance) + markup.small(words.counted(row.maps, "map"))


def _looked_up(title: str, key: object, cells: dict[tuple[str, Any], Markup]) -> Column:
    return Column(title, lambda row: cells.get((row.player_id, key), words.MISSING), "number", "")


def _with_sides(view: View, key: str, team: Selection) -> pd.DataFrame:
    """Most maps first."""
    rows = totals.box_scores(view.ratings, [key], team)
    for side in SIDES:
        half = totals.box_scores(view.ratings, [key], replace(team, side=side))
        rows = rows.merge(half, "left", totals.KEYS[key], suffixes=("", f"_{side}"))
    return rows.sort_values(["maps", key], ascending=[False, True])
