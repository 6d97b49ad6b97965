"""The Lab's controls, and its comparison with the defaults."""

from datetime import date
from typing import get_args

import pandas as pd
import streamlit as st
from markupsafe import Markup

from sabr.api.accuracy import team_layers
from sabr.api.pages import Ratings
from sabr.settings import PmrVersion, Settings
from sabr.ui import columns, markup, url
from sabr.ui.view import View

SHOWN = 10


def chosen_settings(view: View) -> Settings:
    usual, windows = view.ratings.settings, view.ratings.table("windows")
    anchors = ["Latest", *(end.date() for end in windows["as_of"][windows["is_full"]][::-1])]
    windowed = usual.player_layer == "window"
    teams, players, rankings, matches = st.columns(4, border=True)
    with teams:
        layer = url.choice(
            st.selectbox,
            "Team layer",
            list(team_layers()),
            "team_layer",
            usual.team_layer,
            format_func=team_layers().get,
        )
        fitted = url.flag("Fit beta on earlier years", "fit_beta", disabled=layer == "career")
        beta = url.number(
            st.slider,
            "Beta: how much of a gap to the region stays",
            "beta",
            usual.beta,
            0.0,
            1.0,
            step=0.02,
            disabled=fitted or layer == "career",
        )
    with players:
        months = url.number(
            st.slider, "Window length in months", "months", usual.window_months, 1, 12, disabled=not windowed
        )
        control = url.flag("Adjust for own team", "own_team", usual.own_team_control)
    with rankings:
        least = url.number(st.number_input, "Minimum maps for a rank", "min_maps", usual.min_maps, 1, 200)
        anchor = url.choice(st.selectbox, "Anchor window", anchors, "anchor", "Latest", format_func=str)
        on_anchor = url.flag(
            "Keep the anchor's scale",
            "anchor_scale",
            True,
            help="Off is version 3: each window is scaled on itself.",
        )
    with matches:
        version = url.choice(
            st.segmented_control,
            "Per-match rating",
            get_args(PmrVersion),
            "pmr",
            usual.pmr_version,
            required=True,
        )
        by_role = url.flag("Signal variance by role", "by_role")
    changes = {
        "team_layer": layer,
        "beta": "fitted" if fitted else round(beta, 2),
        "window_months": months,
        "own_team_control": control,
        "min_maps": least,
        "anchor": anchor if isinstance(anchor, date) else None,
        "ranking_version": "v3.2" if on_anchor else "v3",
        "pmr_version": version,
        "signal_by_role": by_role,
    }
    return Settings(**usual.model_dump() | changes)


def movers(view: View, trial: Ratings) -> Markup:
    players = _beside(trial, view.ratings, "leaderboard", "player_id", "quality_raw")
    teams = _beside(trial, view.ratings, "teams", "team_id", "rating")
    moved = players[players["change"].abs() >= 0.05]
    moved = moved.loc[moved["change"].abs().nlargest(SHOWN).index]
    moves = [markup.change_column("Change", "change", "+.1f"), markup.change_column("Places", "places")]
    layout = [columns.RANK, columns.player(view), markup.figure_column("Quality", "quality"), *moves]
    team_layout = [
        columns.RANK,
        columns.team(view),
        markup.figure_column("Rating", "rating", help=""),
        *moves,
    ]
    return markup.grid(
        markup.heading("Leaderboard", "With your settings.")
        + markup.table(players.head(SHOWN), layout, "Nobody is ranked with these settings."),
        markup.heading("Who moved most", "Against the defaults.")
        + markup.table(moved, layout, "Nobody's Quality moved. Change a setting above."),
        markup.heading("Teams", "With your settings.") + markup.table(teams.head(SHOWN), team_layout),
        least="22rem",
    )


def match_ratings(usual: Ratings, trial: Ratings) -> Markup:
    def summarise(ratings: Ratings) -> dict[str, float]:
        maps = ratings.results.query(
            ["player_maps"], "SELECT overall, pmr, pmr_raw, pmr_sd FROM player_maps"
        ).dropna()
        clipped = (maps["pmr"] != maps["pmr_raw"]).mean()
        return {
            "spread": (maps["pmr_raw"] - maps["overall"]).std(),
            "clipped": clipped,
            "sd": maps["pmr_sd"].mean(),
        }

    rows = pd.DataFrame(
        [
            {"name": name, **summarise(ratings)}
            for name, ratings in {"Defaults": usual, "Yours": trial}.items()
        ]
    )
    layout = [
        markup.text_column("Settings", "name"),
        markup.figure_column("Spread about the baseline", "spread", ".1f"),
        markup.figure_column("Off the scale", "clipped", ".1%"),
        markup.figure_column("Typical error", "sd", ".1f"),
    ]
    return markup.heading("Per-match ratings") + markup.table(rows, layout)


def warm_up(view: View) -> None:
    """Load what a refit needs once the page is drawn, so that the first change does not wait for it."""
    view.ratings.dataset.league(view.ratings.settings.scrims)


def _beside(trial: Ratings, usual: Ratings, table: str, key: str, value: str) -> pd.DataFrame:
    """The trial's ranked rows, with how far each moved."""
    rows = trial.table(table).dropna(subset="rank")
    before = (
        usual.table(table)
        .set_index(key)[[value, "rank"]]
        .reindex(rows[key])
        .to_numpy(float, na_value=float("nan"))
    )
    return rows.assign(change=rows[value] - before[:, 0], places=before[:, 1] - rows["rank"].astype(float))
