"""The short tables of the first page."""

import pandas as pd
from markupsafe import Markup

from sabr.api import queries
from sabr.api.matchups import region_table
from sabr.game import REGIONS
from sabr.ui import columns, markup, words
from sabr.ui.markup import Column
from sabr.ui.sections.leaderboards import about_window
from sabr.ui.view import View

TOP, FEW, PAST_LEADERS = 8, 6, 12
RISE_MONTHS = 3


def best_players(view: View) -> Markup:
    players = view.ratings.table("leaderboard")
    if players.empty:
        return markup.heading("Best players") + markup.note(words.NO_PLAYER_STATS)
    shortcuts = [
        ("All players", view.href("players")),
        *((markup.tag(region), view.href("players", region=region)) for region in REGIONS),
    ]
    layout = [columns.RANK, columns.player(view), columns.ROLE, columns.QUALITY._replace(style="half")]
    about = about_window(view, players, view.window)
    return (
        markup.heading("Best players", about)
        + markup.table(players.head(TOP), layout)
        + markup.chips(shortcuts)
    )


def best_teams(view: View) -> Markup:
    teams = view.ratings.table("teams").head(TOP)
    teams = teams[teams["active"]]
    layout = [columns.RANK, columns.team(view), columns.team_rating(teams)._replace(style="half")]
    shortcuts = [("All teams", view.href("teams")), ("Head to head", view.href("matchup"))]
    return (
        markup.heading("Best teams", "Bands show the 90% range.")
        + markup.table(teams, layout)
        + markup.chips(shortcuts)
    )


def rising(view: View) -> Markup:
    windows = view.ratings.table("windows")
    earlier = windows["as_of"][
        windows["is_full"]
        & (windows["as_of"] <= view.window.as_of + pd.Timedelta(days=1) - pd.DateOffset(months=RISE_MONTHS))
    ]
    if earlier.empty:
        return markup.heading("Rising") + markup.note(
            "This needs a full leaderboard from three months earlier."
        )
    players = queries.risers(view.ratings.results, earlier.iloc[-1], view.window.as_of, FEW)
    layout = [
        columns.player(view),
        markup.figure_column("Then", "quality_before"),
        markup.figure_column("Now", "quality"),
        markup.change_column("Change", "change"),
    ]
    about = f"The largest gains in Quality since {words.day(earlier.iloc[-1])}."
    return markup.heading("Rising", about) + markup.table(
        players, layout, "Nobody ranked on both dates has risen."
    )


def regions(view: View) -> Markup:
    table = region_table(view.career)
    scale = columns.rating_scale(table["rating_low"], table["rating_high"])
    layout = [
        Column("Region", lambda row: markup.tag(row.region)),
        Column(
            "Rating", lambda row: markup.interval(row.rating, row.rating_low, row.rating_high, scale), "half"
        ),
    ]
    about = "The average active team in this data, always from the career model."
    return markup.heading("Strongest region", about) + markup.table(
        table, layout, "The data names no regions."
    )


def recent_events(view: View) -> Markup:
    events = view.ratings.table("events").nlargest(FEW, "last_day")
    layout = [
        Column("Event", lambda row: view.event(row.event)),
        Column("Last match", lambda row: words.day(row.last_day), "number"),
    ]
    return markup.heading("Recent events", "Open one to see who was best there.") + markup.table(
        events, layout, "The data names no events."
    )


def past_leaders(view: View) -> Markup:
    leaders = view.ratings.table("leaders")[::-1].head(PAST_LEADERS)
    layout = [
        Column(
            "Month",
            lambda row: markup.link(
                f"{row.as_of:%B %Y}", view.href("players", as_of=f"{row.as_of:%Y-%m-%d}", thin="true")
            ),
        ),
        Column("Leader", view.player),
        Column("Team", view.team),
    ]
    about = "Open a month for the leaderboard as it stood then."
    return markup.heading("Who led when", about) + markup.table(
        leaders, layout, "No month has ranked enough players yet."
    )
