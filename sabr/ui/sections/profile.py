"""The tabs of a player's page."""

import pandas as pd
import streamlit as st
from markupsafe import Markup

from sabr.api.pages import waterfall, with_intervals, without_drift
from sabr.arrays import Z90
from sabr.game import STATS
from sabr.ui import columns, filters, markup, search, url, words
from sabr.ui.charts import careers, players
from sabr.ui.markup import Column
from sabr.ui.panel import show, stop
from sabr.ui.view import View

MAX_OVERLAYS = 4
STAT_BAR_SDS = 4.5
LOG_PAGE, EXTREMES = 25, 5
NOT_RATED_NOW = "He has no maps in the current window, so he has no rating today. Pick an earlier date above."


def headline(view: View, rating: pd.Series) -> Markup:
    if rating.provisional:
        rank = "Provisional", f"Needs {view.ratings.settings.min_maps} maps with full stats"
    else:
        rank = (
            f"#{rating['rank']}",
            f"of {view.window.ranked:,}, likely {words.span(rating.rank_low, rating.rank_high)}",
        )
    return markup.tiles(
        (
            "Quality",
            words.number(rating.quality),
            f"90% range {words.span(rating.quality_low, rating.quality_high)}",
        ),
        ("Rank", *rank),
        (
            "Utility",
            words.number(rating.utility),
            f"90% range {words.span(rating.utility_low, rating.utility_high)}",
        ),
        ("Role utility", words.number(rating.role_utility), "50 is usual for his role"),
        ("Maps", rating.maps, f"{view.window.start:%b %Y} to {view.window.as_of:%b %Y}"),
        ("VLR", words.number(rating.vlr_rating, ".2f"), "for reference"),
    )


def trajectories_of(view: View, player_ids: list[str]) -> pd.DataFrame:
    """Draws the drift switch, and applies it."""
    points = view.ratings.rows("trajectories", player_id=player_ids)
    drift = url.flag(
        "Correct for drift",
        "drift",
        help="Allows for the whole field getting stronger or weaker. Over long spans that estimate is mostly "
        "noise, so the bands widen.",
    )
    return with_intervals(without_drift(points)) if drift else points


def career(view: View, player_id: str, rating: pd.DataFrame, maps: pd.DataFrame) -> None:
    others = view.ratings.rows(
        "people", player_id=[other for other in url.several("with", MAX_OVERLAYS) if other != player_id]
    )
    shown = others["player_id"].tolist()
    about = "The band is the 90% range. Hollow points rest on few maps, and diamonds are events."
    removal = markup.chips(
        (f"{row.player} ✕", view.changed(**{"with": [other for other in shown if other != row.player_id]}))
        for row in others.itertuples()
    )
    show(markup.heading("Quality over time", about), removal if shown else "")
    chart, controls = st.container(), st.columns(2)
    with controls[0]:
        search.pick_player(
            view,
            "Overlay another player",
            lambda row: view.changed(**{"with": [*shown[1 - MAX_OVERLAYS :], row.player_id]}),
        )
    with controls[1]:
        points = trajectories_of(view, [player_id, *shown])
    with chart:
        careers.career_curves(points, [player_id, *shown], maps)

    left, right = st.columns(2, gap="large")
    with left:
        about = "Against an average player, after adjusting, and what to expect on his next map."
        stats = (
            _stats(rating.iloc[0], view.ratings.table("loadings")["pool_sd"])
            if len(rating)
            else markup.note(NOT_RATED_NOW)
        )
        show(markup.heading("The five stats", about), stats)
    with right:
        path = points[(points["player_id"] == player_id) & points["solid"]]
        show(
            markup.heading("Level and style", "His path, growing toward the present."),
            markup.note("He has not been ranked yet.") if path.empty else "",
        )
        if len(path):
            players.quadrant_path(path)


def explanation(rating: pd.DataFrame) -> None:
    if rating.empty:
        stop(NOT_RATED_NOW)
    player = rating.iloc[0]
    steps = waterfall(player)
    schedule = "tougher" if steps["Opponents"] >= 0 else "softer"
    about = (
        f"His raw stats alone are worth {words.number(steps.iloc[0], '.1f')} (raw figures can leave the "
        "0-100 scale). His opponents were "
        f"{schedule} than average, which is worth {words.number(steps['Opponents'], '+.1f')}. "
        "Shrinkage is the part of his record that the model puts down to luck or to the past."
    )
    with st.container(width=900):
        show(markup.heading("Is it him, or his opponents?", about))
        players.waterfall(steps)


def splits(view: View, maps: pd.DataFrame) -> None:
    rated = maps.dropna(subset="performance").sort_values("performance", ascending=False)
    layout = [
        columns.map_played(view),
        markup.text_column("Agent", "agent"),
        columns.KDA,
        markup.figure_column("Performance", "performance"),
    ]
    none = "No map of his has all five stats."
    show(
        markup.grid(
            _split(maps, "agent"),
            _split(maps, "map"),
            markup.heading("Best maps") + markup.table(rated.head(EXTREMES), layout, none),
            markup.heading("Worst maps") + markup.table(rated[::-1].head(EXTREMES), layout, none),
            least="32rem",
        )
    )


def match_log(view: View, maps: pd.DataFrame) -> None:
    rows, pager = url.page_of(len(maps), LOG_PAGE)
    layout = [
        columns.map_played(view),
        Column("Event", lambda row: markup.small(view.event(row.event)), "extra"),
        markup.text_column("Agent", "agent", "extra"),
        columns.KDA,
        markup.figure_column("ADR", "adr", style="extra"),
        markup.figure_column("Performance", "performance", style="extra"),
        columns.PMR,
        Column("Against baseline", lambda row: markup.change(row.pmr_raw - row.overall), "number"),
    ]
    show(markup.table(maps[::-1].iloc[rows], layout))
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        pager()
        filters.download(view, "match-log", lambda: maps)


def _stats(player: pd.Series, stat_sd: pd.Series) -> Markup:
    def effect(row: pd.Series) -> Markup:
        mean, margin = player[f"{row.stat}_effect"], Z90 * player[f"{row.stat}_effect_sd"]
        low, high = (words.effect(row.stat, end) for end in (mean - margin, mean + margin))
        return words.effect(row.stat, mean) + markup.small(f"{low} to {high}")

    def bar(row: pd.Series) -> Markup:
        mean, margin = player[f"{row.stat}_effect"] / row.sd, Z90 * player[f"{row.stat}_effect_sd"] / row.sd
        return markup.track(mean, mean - margin, mean + margin, (-STAT_BAR_SDS, STAT_BAR_SDS))

    def next_map(row: pd.Series) -> Markup:
        low, mid, high = (player[f"{row.stat}_next_{point}"] for point in ("low", "mid", "high"))
        spec = words.STAT_FORMATS[row.stat]
        return words.number(mid, spec) + markup.small(words.span(low, high, spec))

    layout = [
        Column("Per round", lambda row: words.STAT_NAMES[row.stat]),
        Column("His effect", effect, "number"),
        Column("", bar, "wide"),
        Column("Next map", next_map, "number"),
    ]
    return markup.table(pd.DataFrame({"stat": STATS, "sd": stat_sd}), layout)


def _split(maps: pd.DataFrame, by: str) -> Markup:
    groups = maps.groupby(by).agg(
        maps=("date", "size"), performance=("performance", "mean"), adr=("adr", "mean")
    )
    layout = [
        markup.text_column(by.capitalize(), by),
        columns.MAPS,
        markup.figure_column("ADR", "adr"),
        markup.figure_column("Performance", "performance"),
    ]
    rows = groups.sort_values("maps", ascending=False).reset_index()
    return markup.heading(f"By {by}", "Whole career. A few maps say little.") + markup.table(rows, layout)
