"""The tabs of a player's page."""

import numpy as np
import pandas as pd
import streamlit as st
from markupsafe import Markup

from sabr.api.pages import waterfall, with_intervals, without_drift
from sabr.arrays import Z90
from sabr.rated_stats import STATS
from sabr.ui import columns, filters, markup, search, url, words
from sabr.ui.charts import careers, players
from sabr.ui.markup import Column
from sabr.ui.panel import show, stop
from sabr.ui.sections import leaderboards, quadrants
from sabr.ui.view import View

MAX_OVERLAYS = 4
STAT_BAR_SDS = 4.5
LOG_PAGE, EXTREMES = 25, 5
STEPS = {
    "Raw stats": "The box scores as they stand. They can lie outside the 0-100 scale.",
    "Opponents": "Adds points for opponents who were tougher than average, and takes some for softer ones.",
    "Own team": "Good team-mates make anyone's numbers easier, and weak ones harder.",
    "Agents": "Some agents collect more kills and damage whoever plays them. This takes that head start "
    "away, and makes it up to those who play supporting agents.",
    "Maps": "Some maps give higher numbers than others.",
    "Shrinkage": "The part of the record that is put down to luck, or that lies too far in the past.",
    "End of scale": "Quality stops at 0 and at 100.",
}
CALLING = (
    "SABR sees box scores and results. Calling the game and making space for others do not show in a box "
    "score, so an in-game leader can be worth more than this says."
)


def not_rated(view: View, person: pd.Series) -> Markup:
    then = markup.link(
        "See the rating as it stood then.", view.changed(as_of=f"{person.last_played:%Y-%m-%d}", tab="")
    )
    period = words.period(view.window.start, view.window.as_of)
    return markup.note(
        f"No rated maps from {period}. The last map was on {words.day(person.last_played)}. " + then
    )


def headline(view: View, rating: pd.Series) -> Markup:
    def ranged(title: str, field: str, spec: str = ".0f") -> tuple[str, str, str]:
        low, high = rating[f"{field}_low"], rating[f"{field}_high"]
        return title, words.number(rating[field], spec), f"90% range {words.span(low, high, spec)}"

    board = view.ratings.table("leaderboard")
    peers = (~board["provisional"] & (board["pool"] == rating.pool)).sum()
    if rating.provisional:
        rank = "Provisional", f"Needs {view.ratings.settings.min_maps} rated maps"
    else:
        pool = " in this pool" * int(peers < view.window.ranked)
        rank = (
            f"#{rating['rank']}",
            f"of {peers:,}{pool}, likely {words.span(rating.rank_low, rating.rank_high)}",
        )
    figures = [ranged("Quality", "quality"), ("Rank", *rank)]
    if pd.notna(rating.impact):
        figures += [
            ranged("Impact", "impact", "+.2f"),
            ("Form", words.number(rating.form), "Past three months"),
        ]
    style = (
        "Takes first duels"
        if rating.utility < 40
        else "Assists and survives"
        if rating.utility > 60
        else "Balanced"
    )
    figures += [
        ("Utility", words.number(rating.utility), f"Style: {style.lower()}"),
        ("Maps", rating.maps, f"{view.window.start:%b %Y} to {view.window.as_of:%b %Y}"),
    ]
    basis = (
        "every map until then" if view.model == "career" else f"the maps since {words.day(view.window.start)}"
    )
    about = [
        f"As rated on {words.day(view.window.as_of)}, from {basis}.",
        leaderboards.built_in_scale(view),
        CALLING,
    ]
    return markup.tiles(*figures) + markup.element("p", markup.small(markup.join(about, " ")))


def trajectories_of(view: View, player_ids: list[str]) -> pd.DataFrame:
    """Draws the drift switch, and applies it. Curves in hindsight are on one scale without it."""
    points = view.ratings.rows("trajectories", player_id=player_ids)
    drift = (not careers.smoothed(points) or url.one("drift")) and url.flag(
        "Correct for drift",
        "drift",
        help="Allows for the whole field getting stronger or weaker. Over long spans that estimate is mostly "
        "noise, so the bands widen.",
    )
    return with_intervals(without_drift(points)).assign(hindsight=np.nan) if drift else points


def career(view: View, player_id: str, rating: pd.DataFrame, maps: pd.DataFrame) -> None:
    wanted = [other for other in url.several("with", MAX_OVERLAYS) if other != player_id]
    people = view.ratings.rows("people", player_id=[player_id, *wanted])
    others = people[people["player_id"] != player_id]
    shown = others["player_id"].tolist()
    title, chart, controls = st.container(), st.container(), st.columns(2)
    with controls[0]:
        search.pick_player(
            view,
            "Overlay another player",
            lambda row: view.changed(**{"with": [*shown[1 - MAX_OVERLAYS :], row.player_id]}),
        )
    with controls[1]:
        points = trajectories_of(view, [player_id, *shown])
    with title:
        removal = markup.chips(
            (
                f"{row.player} ✕",
                view.changed(**{"with": [other for other in shown if other != row.player_id]}),
            )
            for row in others.itertuples()
        )
        show(
            markup.heading("Quality over time", careers.about(points) + " Diamonds are events."),
            removal,
            markup.apart(people),
        )
    with chart:
        careers.career_curves(points, [player_id, *shown], maps)

    path = points[(points["player_id"] == player_id) & points["solid"]]
    style = (
        markup.heading("Level and style", "Month by month, as rated at the time.") + quadrants.path(path)
        if len(path)
        else ""
    )
    show(markup.grid(_stats(view, rating.iloc[0]) if len(rating) else "", style))


def explanation(rating: pd.DataFrame) -> None:
    if rating.empty:
        stop("There is no rating to explain on this date.")
    steps = waterfall(rating.iloc[0])
    about = f"The raw stats alone are worth {words.number(steps.iloc[0], '.1f')}. Each step adjusts that."
    show(markup.heading("The player, or the opponents?", about))
    left, right = st.columns([3, 2], gap="large")
    with left:
        players.waterfall(steps)
    with right:
        show(
            *(
                markup.element("p", markup.element("b", f"{step}. "), STEPS[step])
                for step in steps.index
                if step in STEPS
            )
        )


def splits(view: View, maps: pd.DataFrame) -> None:
    rated = maps.dropna(subset="performance").sort_values("performance", ascending=False)
    layout = [
        columns.map_played(view),
        markup.text_column("Agent", "agent", "extra"),
        columns.KDA,
        columns.PERFORMANCE,
    ]
    none = "No map has enough stats to be rated."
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


def _stats(view: View, player: pd.Series) -> Markup:
    def effect(row: pd.Series) -> Markup:
        mean, margin = player[f"{row.stat}_effect"], Z90 * player[f"{row.stat}_effect_sd"]
        low, high = (words.effect(row.stat, end) for end in (mean - margin, mean + margin))
        return words.effect(row.stat, mean) + markup.small(f"{low} to {high}")

    def bar(row: pd.Series) -> Markup:
        mean, margin = player[f"{row.stat}_effect"] / row.sd, Z90 * player[f"{row.stat}_effect_sd"] / row.sd
        return markup.track(mean, mean - margin, mean + margin, (-STAT_BAR_SDS, STAT_BAR_SDS))

    def next_map(row: pd.Series) -> Markup:
        low, mid, high = (player[f"{row.stat}_next_{point}"] for point in ("low", "mid", "high"))
        spec = STATS[row.stat].format
        return words.number(mid, spec) + markup.small(words.span(low, high, spec))

    layout = [
        Column("Per round", lambda row: STATS[row.stat].label),
        Column("Against average", effect, "number"),
        Column("", bar, "wide"),
        Column("Next map", next_map, "number"),
    ]
    about = "Against an average player in the same games, and what to expect on the next map."
    stats = view.ratings.rows("loadings", recorded=True).rename(columns={"pool_sd": "sd"})
    return markup.heading("Stat by stat", about) + markup.table(stats, layout)


def _split(maps: pd.DataFrame, by: str) -> Markup:
    if (maps[by] == "").all():
        return Markup()
    groups = maps.groupby(by).agg(
        maps=("date", "size"), performance=("performance", "mean"), adr=("adr", "mean")
    )
    layout = [
        markup.text_column(by.capitalize(), by),
        columns.MAPS,
        markup.figure_column("ADR", "adr"),
        columns.PERFORMANCE,
    ]
    rows = groups.sort_values("maps", ascending=False).reset_index()
    return markup.heading(
        f"By {by}", f"{words.period(*maps['date'].iloc[[0, -1]])}. A few maps say little."
    ) + markup.table(rows, layout)
