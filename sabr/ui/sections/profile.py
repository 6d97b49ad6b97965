"""The head of a player's page, and the career."""

import numpy as np
import pandas as pd
import streamlit as st
from markupsafe import Markup

from sabr.api.pages import with_intervals, without_drift
from sabr.ui import markup, search, url, words
from sabr.ui.charts import careers
from sabr.ui.panel import show
from sabr.ui.sections import leaderboards, quadrants, reasons
from sabr.ui.sections.stat_tables import ordinary_stats
from sabr.ui.takeaway import card_button, report_button
from sabr.ui.takeaway.curve import curve_svg
from sabr.ui.takeaway.player_card import player_card
from sabr.ui.view import View

MAX_OVERLAYS = 4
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
        return title, words.number(rating[field], spec), words.range_90(low, high, spec)

    board = view.ratings.table("leaderboard")
    peers = (~board["provisional"] & (board["pool"] == rating.pool)).sum()
    if rating.provisional:
        rank = "Provisional", f"Needs {view.ratings.settings.min_maps} rated maps"
    else:
        pool = " in this pool" if peers < view.window.ranked else ""
        rank = (
            f"#{rating['rank']}",
            f"of {peers:,}{pool}, likely {words.span(rating.rank_low, rating.rank_high)}",
        )
    figures = [ranged("Quality", "quality"), ("Rank", *rank)]
    if pd.notna(rating.impact):
        figures += [
            ranged("Impact", "impact", "+.2f"),
            (
                "Form",
                words.number(rating.form),
                "Past three months" if pd.notna(rating.form) else "Too few recent maps",
            ),
        ]
    figures += [
        ("Utility", words.number(rating.utility), f"Style: {_style(rating.utility)}"),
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
        markup.heading("Level and style", "Month by month, from the maps played by then.")
        + quadrants.path(path)
        if len(path)
        else ""
    )
    show(markup.grid(reasons.stats(view, rating.iloc[0]) if len(rating) else "", style))


def take_away(view: View, rating: pd.Series) -> None:
    def curve() -> Markup:
        points = view.ratings.rows("trajectories", player_id=rating.player_id)
        return markup.heading("Quality over time") + curve_svg(points, [rating.player_id])

    def head() -> Markup:
        about = [view.team_of(rating), markup.tag(rating.role), markup.tag(rating.region)]
        return markup.element("p", markup.join(about, " · ")) + headline(view, rating)

    report_button(
        view,
        rating.player,
        head,
        curve,
        lambda: markup.grid(reasons.steps(rating), reasons.stats(view, rating)),
        lambda: ordinary_stats(view, player=rating.player_id),
    )
    card_button(view, rating.player, player_card, rating)


def _style(utility: float) -> str:
    if abs(utility - 50) <= 10:
        return "balanced"
    return "assists and survives" if utility > 50 else "takes first duels"
