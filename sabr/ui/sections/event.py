"""The parts of an event's page: its placings, its players, its upsets and its picks."""

from typing import Any

import pandas as pd
from markupsafe import Markup

from sabr.api import event_stats, events
from sabr.game import role_of
from sabr.ui import columns, gauges, markup, words
from sabr.ui.colours import colour_of
from sabr.ui.markup import Column
from sabr.ui.sections.series import UPSET_CHANCE, series_list, with_career_odds
from sabr.ui.view import View

FEW = 5
PLACINGS_SHOWN = 32
# An event with no champion is taken to be over after this long without a series, unless it has fixtures.
LONGEST_BREAK = pd.Timedelta(days=14)


def is_running(view: View, event: Any) -> Any:
    """For a row of `events`, or the whole table."""
    return (event.champion_id == "") & (
        (view.day - event.end <= LONGEST_BREAK) | (event.last_fixture >= view.day)
    )


def progress(event: Any) -> str:
    """For an event that `is_running`."""
    return "In progress" if event.series else "To come"


def placings(view: View, event: events.Event) -> Markup:
    teams, tiers = list(event.field[["team_id", "team"]].itertuples()), event.placings
    names = events.place_names([len(tier) for tier in tiers])
    rows = pd.DataFrame({"place": names, "teams": tiers})
    rows = rows[rows["teams"].map(len).cumsum().shift(fill_value=0) < PLACINGS_SHOWN]
    layout = [
        Column("Place", lambda row: row.place.replace("-", "–"), "rank"),
        Column("Team", lambda row: markup.join((view.team(teams[team]) for team in row.teams), ", ")),
    ]
    return markup.heading("Placings") + markup.table(rows, layout)


def against_rating(view: View, event: str) -> Markup:
    rows = event_stats.players(view.ratings, event)
    if rows.empty:
        return markup.note("This event has no player stats.")
    layout = [
        columns.player(view),
        columns.MAPS,
        columns.BASELINE,
        markup.change_column("Change", "change", "+.1f", help="Mean PMR less its baseline."),
    ]
    about = "Among those with a third as many maps as the busiest player."
    above, below = rows[rows["change"] > 0].head(FEW), rows[rows["change"] < 0][::-1].head(FEW)
    return markup.grid(
        markup.heading("Above their rating", about) + markup.table(above, layout),
        markup.heading("Below their rating", about) + markup.table(below, layout),
    )


def upsets(view: View, series: pd.DataFrame) -> Markup:
    found = (
        with_career_odds(view, series)
        .query(f"winner_chance < {UPSET_CHANCE}")
        .nsmallest(FEW, "winner_chance")
    )
    about = f"The winners who were given least, and under {UPSET_CHANCE:.0%}, before the series."
    return markup.heading("Upsets", about) + series_list(view, found, "There were none.")


def picks(view: View, event: str) -> Markup:
    def rate(row: Any) -> Markup:
        return gauges.meter(words.number(row.pick_rate, ".0%"), row.pick_rate, colour_of(role_of(row.agent)))

    agents = [
        Column("Agent", lambda row: markup.dot(row.agent, colour_of(role_of(row.agent)))),
        Column("Pick rate", rate, "half", "The share of line-ups that had the agent."),
        markup.figure_column("Picks", "picks"),
        markup.text_column("Most on", "map", "extra"),
    ]
    rows = event_stats.maps(view.ratings, event)
    has_vetoes = bool(rows["bans"].notna().any())
    maps = [markup.text_column("Map", "map"), markup.figure_column("Played", "played")]
    maps += [markup.figure_column("Picked", "picks")] * bool(rows["picks"].any())
    maps += [markup.figure_column("Banned", "bans")] * has_vetoes
    return markup.grid(
        markup.heading("Maps", "" if has_vetoes else "No vetoes are stored for this event.")
        + markup.table(rows.fillna({"bans": 0}), maps, "No maps are stored for this event."),
        markup.heading("Agents")
        + markup.table(
            event_stats.agents(view.ratings, event), agents, "No agents are stored for this event."
        ),
    )
