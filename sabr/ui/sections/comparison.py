"""Players side by side. Every figure says which period it is from."""

from typing import Any

import numpy as np
import pandas as pd
from markupsafe import Markup

from sabr.api import totals
from sabr.api.pages import chances_better
from sabr.api.selection import Selection
from sabr.ui import columns, markup, words
from sabr.ui.colours import SERIES_COLOURS
from sabr.ui.markup import Column
from sabr.ui.sections.stat_tables import SHORT, figure_columns
from sabr.ui.takeaway.curve import curve_svg
from sabr.ui.view import View

MAX_PLAYERS = len(SERIES_COLOURS)


def in_order(players: pd.DataFrame, ids: list[str]) -> pd.DataFrame:
    return players.take(np.argsort([ids.index(one) for one in players["player_id"]])).reset_index(drop=True)


def period(view: View) -> str:
    if view.model == "window":
        return f"From the maps of {words.period(view.window.start, view.window.as_of)}."
    return f"From whole careers, as they stood on {words.day(view.window.as_of)}."


def who_is_better(view: View, people: pd.DataFrame, rated: pd.DataFrame) -> Markup:
    """`rated` holds those of `people` who are on today's leaderboard."""
    absent = [
        markup.note(
            f"{row.player} has no rating for this period, and last played on {words.day(row.last_played)}."
        )
        for row in people[~people["player_id"].isin(rated["player_id"])].itertuples()
    ]
    if rated.empty:
        return markup.join(absent)
    chances, pools = chances_better(rated), people.set_index("player_id")["pool"]

    def against(other: Any) -> Column:
        def cell(row: Any) -> str:
            comparable = row.player_id != other.player_id and pools[row.player_id] == pools[other.player_id]
            return words.chance(chances.loc[row.player_id, other.player_id]) if comparable else words.MISSING

        return Column(
            f"Better than {other.player}", cell, "number extra", "The chance that true Quality is higher."
        )

    def maps(row: Any) -> Markup:
        return f"{row.maps}" + markup.small(f"{view.window.start:%b %Y} to {row.last_played:%b %Y}")

    layout = [
        columns.player_today(view),
        columns.ROLE,
        Column("Maps", maps, "number extra"),
        columns.QUALITY,
        *[columns.IMPACT] * (view.model == "career"),
        columns.UTILITY._replace(style="number minor"),
        *map(against, rated.itertuples() if len(rated) > 2 else []),
    ]
    return markup.join([_verdict(view, rated, chances, pools), markup.table(rated, layout), *absent])


def box_scores(view: View, people: pd.DataFrame) -> Markup:
    """Over the leaderboard's window, or as long a time before the last map of a player who missed it."""
    start, end, found = view.window.start, view.window.as_of, []
    for person in people.itertuples():
        last = person.last_played.normalize()
        since, until = (start, end) if start <= last else (last - (end - start), last)
        rows = totals.box_scores(
            view.ratings, ["player"], Selection(since, until, player_id=person.player_id)
        )
        found.append(rows.assign(period=words.period(since, min(until, last))))
    rows = pd.concat(found)
    layout = [
        Column("Player", lambda row: view.player(row) + markup.small(row.period)),
        *figure_columns(rows, SHORT),
    ]
    about = "Raw figures favour duelists and weak opponents. Performance allows for both."
    return markup.heading("Stats", about) + markup.table(rows, layout)


def careers(view: View, player_ids: list[str]) -> Markup:
    """For the report, which has no charts."""
    points = view.ratings.rows("trajectories", player_id=player_ids)
    return markup.heading("Careers", "Quality over time, with 90% bands.") + curve_svg(points, player_ids)


def _verdict(view: View, rated: pd.DataFrame, chances: pd.DataFrame, pools: pd.Series) -> Markup:
    if len(rated) < 2:
        return markup.heading("Rating", period(view))
    if pools[rated["player_id"]].nunique() > 1:
        apart = (
            "No chain of matches connects all of these players, so each is rated against their own pool only."
        )
        return markup.heading("These ratings cannot be compared", f"{apart} {period(view)}")
    best, second = rated.nlargest(2, "quality_raw").itertuples()
    chance = words.chance(chances.loc[best.player_id, second.player_id])
    names = (
        markup.element("span", best.player, kind="name"),
        markup.element("span", second.player, kind="name"),
    )
    title = Markup("{} is better than {} with probability {}").format(*names, chance)
    impact = " Impact, which sets each against their own role, decides an upgrade." * (view.model == "career")
    return markup.heading(title, f"In Quality. {period(view)}{impact}")
