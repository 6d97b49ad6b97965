"""Players side by side, and who could stand in for one."""

import pandas as pd
import streamlit as st
from markupsafe import Markup

from sabr.rankings.comparison import chances_better, most_alike
from sabr.ui import columns, filters, markup, url, words
from sabr.ui.colours import SERIES_COLOURS
from sabr.ui.markup import Column
from sabr.ui.panel import show
from sabr.ui.view import View

MAX_PLAYERS = len(SERIES_COLOURS)
SHORTLIST = 12


def who_is_better(view: View, players: pd.DataFrame) -> Markup:
    chances = chances_better(players)

    def against(other: pd.Series) -> Column:
        def cell(row: pd.Series) -> str:
            same = row.player_id == other.player_id
            return words.MISSING if same else words.chance(chances.loc[row.player_id, other.player_id])

        return Column(
            f"Better than {other.player}", cell, "number" if len(players) < 3 else "number extra", ""
        )

    layout = [
        columns.player(view),
        columns.ROLE,
        columns.MAPS._replace(style="number extra"),
        columns.QUALITY,
        columns.UTILITY,
    ]
    if len(players) < 2:
        return markup.table(players, layout)
    best, second = players.nlargest(2, "quality_raw").itertuples()
    chance = words.chance(chances.loc[best.player_id, second.player_id])
    verdict = markup.heading(
        f"{best.player} is better than {second.player} with probability {chance}",
        "In true Quality, given how sure each rating is.",
    )
    return verdict + markup.table(players, [*layout, *map(against, players.itertuples())])


def replacements(view: View, player: pd.Series, everyone: pd.DataFrame, chosen: list[str]) -> None:
    show(
        markup.heading(
            f"Who could replace {player.player}?",
            "Players elsewhere with the closest five-stat profile, nearest first.",
        )
    )
    candidates = filters.players(view, everyone[everyone["team_id"] != player.team_id])
    if url.flag("Only players rated above him", "upgrades"):
        candidates = candidates[candidates["quality_raw"] > player.quality_raw]
    alike = most_alike(player, candidates, view.ratings.table("loadings")["pool_sd"]).head(SHORTLIST)
    better = chances_better(pd.concat([everyone.loc[[player.name]], alike]))[player.player_id]
    alike = alike.assign(better=alike["player_id"].map(better))

    def actions(row: pd.Series) -> Markup:
        swap = view.href("matchup", team=player.team_id, out=player.player_id, sub=row.player_id)
        return markup.join(
            [
                markup.link(
                    "Compare", view.changed(player=[*chosen[: MAX_PLAYERS - 1], row.player_id]), "top"
                ),
                markup.link("Swap in", swap),
            ],
            " · ",
        )

    layout = [
        columns.player(view),
        columns.ROLE,
        columns.REGION,
        Column(
            "Maps", lambda row: f"{row.maps}" + markup.small(f"to {row.last_played:%b %Y}"), "number extra"
        ),
        markup.figure_column(
            "Distance",
            "distance",
            ".2f",
            "extra",
            "The typical gap between their five stats, in standard deviations.",
        ),
        columns.QUALITY,
        columns.UTILITY,
        Column("Chance he is better", lambda row: words.chance(row.better), "number extra"),
        Column("", actions),
    ]
    show(markup.table(alike, layout, "Nobody matches these filters. Try fewer, or a lower minimum of maps."))
    with st.container(horizontal=True, horizontal_alignment="right"):
        kept = [
            "player_id",
            "player",
            "team",
            "region",
            "role",
            "maps",
            "distance",
            "quality",
            "quality_low",
            "quality_high",
            "utility",
            "better",
        ]
        filters.download(view, "shortlist", lambda: alike[kept])
