"""The player leaderboard's rows, and the sentences that explain them."""

import pandas as pd
from markupsafe import Markup

from sabr.api import queries
from sabr.ui import columns, markup, url, words
from sabr.ui.markup import Column
from sabr.ui.panel import stop
from sabr.ui.view import View

TREND_MONTHS = 12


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


def about_window(view: View, players: pd.DataFrame, window: pd.Series) -> str:
    least = view.ratings.settings.min_maps
    sentences = [
        f"Players with {least} or more maps from {words.day(window.start)} to {words.day(window.as_of)}."
    ]
    if not window.ranked:
        sentences = [f"Nobody has {least} maps yet, so these ratings are provisional."]
    elif window.as_of < view.day:
        sentences.append("Too few have played since, so this is the latest full window.")
    regulars, ranked = players["maps_played"] >= least, ~players["provisional"]
    if missing := sorted(
        set(players["region"][regulars].unique()) - set(players["region"][ranked].unique()) - {""}
    ):
        sentences.append(f"Missing because its matches lack some stats: {', '.join(missing)}.")
    return " ".join(sentences)


def full_table(view: View, players: pd.DataFrame) -> Markup:
    trends = _trends(view, players["player_id"].tolist())
    layout = [
        columns.RANK,
        columns.player(view),
        columns.ROLE,
        columns.REGION,
        columns.MAPS,
        columns.QUALITY,
        Column("Likely rank", _likely_rank, "number extra"),
        Column("In role", lambda row: words.number(row.role_percentile / 100, ".0%"), "number extra"),
        Column("Trend", lambda row: markup.sparkline(trends.get(row.player_id, [])), "extra"),
        columns.UTILITY,
        markup.figure_column("Role utility", "role_utility", style="extra"),
        markup.figure_column("VLR", "vlr_rating", ".2f", "extra"),
    ]
    return markup.table(
        players, layout, "No player matches these filters. Try fewer, or a lower minimum of maps."
    )


def _likely_rank(row: pd.Series) -> str:
    return markup.small("provisional") if row.provisional else words.span(row.rank_low, row.rank_high)


def _trends(view: View, player_ids: list[str]) -> dict[str, list[float]]:
    ends = view.ratings.table("windows")["as_of"].tail(TREND_MONTHS).tolist()
    trends: dict[str, list[float]] = {}
    points = queries.recent_quality(view.ratings.results, player_ids, ends[0])
    for player_id, end, quality in points.itertuples(index=False):
        trends.setdefault(player_id, [float("nan")] * len(ends))[ends.index(end)] = quality
    return trends
