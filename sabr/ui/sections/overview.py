"""The short tables of the first page."""

import pandas as pd
from markupsafe import Markup

from sabr.api import queries
from sabr.api.matchups import region_table
from sabr.arrays import ONE_DAY, utc_now
from sabr.game import REGIONS
from sabr.ui import columns, filters, gauges, markup, words
from sabr.ui.markup import Column
from sabr.ui.sections import leaderboards
from sabr.ui.sections.series import series_list
from sabr.ui.view import View

TOP, FEW, PAST_LEADERS = 8, 6, 12
RISE_MONTHS, RISERS_AMONG, STALE_DAYS = 3, 200, 7


def introduction(view: View) -> Markup:
    reading = "A player's {Quality} runs from 0 to 100, where 50 is average"
    if view.model == "career":
        reading += ", and {Impact} is the rounds a map that they add over an average starter in the same role"
    purpose = "SABR rates Valorant players and teams, allowing for who they played with and against."
    sentences = Markup(f"{purpose} {reading}.").format(
        Quality=markup.term("Quality"), Impact=markup.term("Impact")
    )
    title = markup.element("h1", "Who is ", markup.element("em", "really"), " the best?")
    return markup.element("header", title, markup.element("p", sentences), kind="welcome")


def staleness(view: View) -> str:
    """A sentence if real data that is shown as today's has had no match for a while."""
    days = (utc_now() - view.day).days
    if view.ratings.dataset.simulated or view.ratings.as_of is not None or days < STALE_DAYS:
        return ""
    return f"The latest match in this data was played on {words.day(view.day)}, {days:,} days ago."


def best_players(view: View) -> Markup:
    players = view.ratings.table("leaderboard")
    if players.empty:
        return markup.heading("Best players") + markup.note(words.NO_PLAYER_STATS)
    best = _top(players)
    regions = [region for region in REGIONS if (players["region"] == region).any()]
    shortcuts = [
        ("All players", view.href("players")),
        *((markup.tag(region), view.href("players", region=region)) for region in regions),
    ]
    layout = [
        columns.RANK,
        columns.player_today(view),
        columns.ROLE,
        columns.QUALITY._replace(style="third"),
        columns.IMPACT,
    ]
    least = view.ratings.settings.min_maps if view.window.ranked else 0
    about = [
        f"Players {leaderboards.about_period(view, view.window, least)}",
        leaderboards.caveats(view, players, view.window),
    ]
    return (
        markup.heading("Best players", markup.join(about, " "))
        + markup.table(best, layout)
        + markup.chips(shortcuts)
    )


def best_teams(view: View) -> Markup:
    active = view.ratings.table("teams").query("active")
    best = _top(active)
    layout = [columns.RANK, columns.team(view), columns.team_rating(best)._replace(style="half")]
    shortcuts = [("All teams", view.href("teams")), ("Match preview", view.href("matchup"))]
    about = [f"Ratings on {words.day(view.day)}, from all matches until then.", team_caveats(active)]
    return (
        markup.heading("Best teams", markup.join(about, " "))
        + markup.table(best, layout)
        + markup.chips(shortcuts)
    )


def team_caveats(teams: pd.DataFrame) -> Markup:
    alike = len(teams) > 1 and teams["rating"].nunique() == 1
    level = "No result tells these teams apart, so their order means nothing." if alike else ""
    return markup.join([filters.about_pools(teams), level], " ")


def latest_results(view: View) -> Markup:
    series = queries.find_series(view.ratings, "", FEW)
    return (
        markup.heading("Latest results")
        # On a past date, the MVPs alone would need every map to be rated.
        + series_list(view, series, with_mvps=view.ratings.as_of is None)
        + markup.chips([("All results", view.href("match"))])
    )


def rising(view: View) -> Markup:
    windows = view.ratings.table("windows")
    latest = view.window.as_of + ONE_DAY - pd.DateOffset(months=RISE_MONTHS)
    earlier = windows["as_of"][windows["is_full"] & (windows["as_of"] <= latest)]
    if earlier.empty:
        return markup.heading("Rising") + markup.note(
            "This needs a full leaderboard from three months earlier."
        )
    players = queries.risers(view.ratings.results, earlier.iloc[-1], view.window.as_of, RISERS_AMONG, FEW)
    layout = [
        columns.player(view),
        markup.figure_column("Then", "quality_before"),
        markup.figure_column("Now", "quality"),
        Column("Change", lambda row: markup.change(round(row.quality) - round(row.quality_before)), "number"),
    ]
    about = f"The top {RISERS_AMONG} players' largest gains in Quality since {words.day(earlier.iloc[-1])}."
    return markup.heading("Rising", about) + markup.table(
        players, layout, "Nobody ranked on both dates has risen."
    )


def regions(view: View) -> Markup:
    table = region_table(view.career)
    if len(table) < 2:
        return Markup()
    scale = columns.rating_scale(table["rating_low"], table["rating_high"])
    layout = [
        Column("Region", lambda row: markup.tag(row.region)),
        Column(
            "Rating", lambda row: gauges.interval(row.rating, row.rating_low, row.rating_high, scale), "half"
        ),
    ]
    about = "The average active team in this data, by the career model."
    return markup.heading("Strongest region", about) + markup.table(table, layout)


def recent_events(view: View) -> Markup:
    events = view.ratings.table("events").query("series > 0").nlargest(FEW, "end")
    layout = [
        Column("Event", lambda row: view.event(row.event)),
        Column("Last match", lambda row: words.day(row.end), "number"),
    ]
    return markup.heading("Recent events") + markup.table(events, layout, "The data names no events.")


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


def _top(board: pd.DataFrame) -> pd.DataFrame:
    """The head of the largest pool. Provisional rows show only while nobody is ranked."""
    rows = board if board["provisional"].all() else board[~board["provisional"]]
    return rows[rows["pool"] == rows["pool"].min()].head(TOP)
