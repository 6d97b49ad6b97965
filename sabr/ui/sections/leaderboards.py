"""The player leaderboard's rows, and the sentences that explain them."""

import pandas as pd
from markupsafe import Markup

from sabr.api import queries
from sabr.ui import columns, filters, gauges, markup, url, words
from sabr.ui.markup import Column
from sabr.ui.panel import stop
from sabr.ui.view import View

TREND_MONTHS = 12
NOBODY = "No player matches these filters. Try fewer, or a lower minimum of maps."
ORDERS = {
    "Quality": "quality_raw",
    "Impact": "impact",
    "Form": "form",
    "Utility": "utility_raw",
    "Maps": "maps",
    "VLR rating": "vlr_rating",
}


def current_players(view: View) -> pd.DataFrame:
    """The leaderboard, provisional players included. Ends the page if there is none."""
    players = view.ratings.table("leaderboard")
    if players.empty:
        stop(words.NO_PLAYER_STATS)
    return players


def chosen_window(view: View) -> tuple[pd.DataFrame, pd.Series]:
    """The latest full window or, if the visitor asks, the thin one that ends on the chosen day."""
    windows, players = view.ratings.table("windows"), current_players(view)
    if view.window.as_of < view.day and url.flag(
        f"Show the thin window ending {words.day(view.day)}", "thin"
    ):
        return view.ratings.table("leaderboard_on_day"), windows.iloc[-1]
    return players, windows[windows["is_current"]].iloc[0]


def about_period(view: View, window: pd.Series, least: int) -> str:
    """Who is listed, and which maps their ratings rest on. It follows the word "players"."""
    who = f"with {least} or more maps" if least > 1 else "who played"
    basis = ", rated on their whole careers" if view.model == "career" else ""
    return f"{who} from {words.period(window.start, window.as_of)}{basis}."


def caveats(view: View, players: pd.DataFrame, window: pd.Series) -> Markup:
    """What a reader must know before trusting a board of these players."""
    least, sentences = view.ratings.settings.min_maps, [filters.about_pools(players), built_in_scale(view)]
    if not window.ranked:
        sentences.append(f"Nobody has {least} maps yet, so these ratings are provisional.")
    elif window.as_of < view.day:
        sentences.append("Too few have played since, so this is the latest full window.")
    regulars, ranked = players["maps_played"] >= least, ~players["provisional"]
    if missing := set(players["region"][regulars].unique()) - set(players["region"][ranked].unique()) - {""}:
        sentences.append(f"Missing because its matches lack some stats: {', '.join(sorted(missing))}.")
    return markup.join(sentences, " ")


def built_in_scale(view: View) -> str:
    if not view.ratings.table("loadings")["built_in_scales"].any():
        return ""
    return (
        "There are too few players to measure their spread, so the scale is a built-in one, from "
        "professionals. 50 is the average of these players, not of the world."
    )


def orders(players: pd.DataFrame) -> dict[str, str]:
    """The orders that these players have figures for."""
    return {
        title: field for title, field in ORDERS.items() if title == "Quality" or players[field].notna().any()
    }


def full_table(view: View, players: pd.DataFrame, order: str) -> Markup:
    """A phone has room for Quality and one more figure: the sorted one, or else Impact."""
    trends = _trends(view, players["player_id"].tolist())

    def sortable(column: Column, title: str, hidden: str = "extra") -> Column:
        link = markup.link(column.title, view.changed(sort=title, page=""))
        style = f"{column.style} {'sorted' if title == order else hidden}"
        return Column(link, column.cell, style, words.HELP.get(column.title, ""))

    layout = [
        columns.RANK,
        columns.player_today(view),
        columns.ROLE,
        columns.REGION._replace(style="minor"),
        sortable(columns.QUALITY, "Quality", hidden=""),
        sortable(columns.IMPACT, "Impact", hidden="" if order == "Quality" else "extra"),
        sortable(columns.FORM, "Form"),
        Column("Trend", lambda row: gauges.sparkline(trends.get(row.player_id, [])), "minor"),
        Column("Likely rank", _likely_rank, "number extra"),
        sortable(columns.UTILITY, "Utility", hidden="minor"),
        sortable(columns.MAPS, "Maps"),
        sortable(markup.figure_column("VLR", "vlr_rating", ".2f"), "VLR rating", hidden="minor"),
    ]
    return markup.table(players, layout, NOBODY)


def _likely_rank(row: pd.Series) -> str:
    return (
        markup.badge("Provisional", "quiet") if row.provisional else words.span(row.rank_low, row.rank_high)
    )


def _trends(view: View, player_ids: list[str]) -> dict[str, list[float]]:
    since = view.day - pd.DateOffset(months=TREND_MONTHS)
    trends: dict[str, list[float]] = {}
    points = queries.recent_quality(view.ratings.results, player_ids, since)
    for player_id, quality in zip(points["player_id"], points["quality"], strict=True):
        trends.setdefault(player_id, []).append(quality)
    return trends
