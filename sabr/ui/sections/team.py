"""The blocks of a team's page."""

import pandas as pd
from markupsafe import Markup

from sabr.api import queries
from sabr.api.pages import START_RATING
from sabr.arrays import Z90
from sabr.ui import columns, markup, words
from sabr.ui.markup import Column
from sabr.ui.view import View

NOTABLE_MAPS = 5
LEDGER_PARTS = {
    "result": "Own results",
    "transfer": "Transfers",
    "decay": "Decay",
    "others": "Others' results",
}


def headline(team: pd.Series, history: pd.DataFrame, active_teams: int) -> Markup:
    margin = Z90 * team.rating_sd
    rank = (
        (f"#{team['rank']}", f"of {words.counted(active_teams, 'active team')}")
        if team.active
        else ("Inactive", "Not ranked")
    )
    lead = history["team_maps"] - history["opponent_maps"]
    return markup.tiles(
        ("Rank", *rank),
        (
            "Rating",
            words.number(team.rating),
            f"90% range {words.span(team.rating - margin, team.rating + margin)}",
        ),
        ("Score", words.number(team.score), "50 is the average active team"),
        (
            "Series won and lost",
            f"{(lead > 0).sum()}–{(lead < 0).sum()}",
            f"Last played {words.day(team.last_played)}",
        ),
    )


def lineup(view: View, players: pd.DataFrame, leaderboard: pd.DataFrame) -> Markup:
    """`players` has ids and names. Those who have no rating today are listed without one."""
    shown = ["player_id", "role", "quality", "quality_low", "quality_high", "quality_raw"]
    ratings = leaderboard.loc[leaderboard["player_id"].isin(players["player_id"]), shown]
    rated = players[["player_id", "player"]].merge(ratings, how="left").fillna({"role": ""})
    layout = [
        Column("Player", view.player),
        columns.ROLE._replace(style=""),
        columns.QUALITY._replace(style="half"),
    ]
    return markup.table(
        rated.sort_values("quality_raw", ascending=False), layout, "The data names no players for this team."
    )


def roster(view: View, team_id: str) -> Markup:
    players = queries.latest_lineup(view.ratings.results, team_id)
    return markup.heading("Roster", "Who played the latest map.") + lineup(
        view, players, view.ratings.table("leaderboard")
    )


def ledger_totals(team: pd.Series, history: pd.DataFrame) -> Markup:
    sums = history[list(LEDGER_PARTS)].sum()
    sums[["decay", "others"]] += [team.decay_since, team.others_since]
    steps = pd.Series(
        {
            "Every team starts at": START_RATING,
            **sums.rename(LEDGER_PARTS),
            "Pull toward the region's mean": team.regional_pull,
        }
    )
    steps = steps[(steps.abs() > 1e-6) | (steps.index == LEDGER_PARTS["result"])]
    shown = words.rounded_to_sum(steps)
    cells = [f"{shown[0]:.1f}", *(markup.change(step, "+.1f") for step in shown[1:]), f"{team.rating:.1f}"]
    rows = pd.DataFrame({"step": [*steps.index, "Rating"], "points": pd.Series(cells, dtype=object)})
    layout = [markup.text_column("Source", "step"), markup.text_column("Points", "points", "number")]
    return markup.heading("Why this rating", "Where every point came from.") + markup.table(
        rows, layout, kind="total"
    )


def ledger(view: View, team: pd.Series, history: pd.DataFrame, rows: slice) -> Markup:
    """Newest first. The running total is before any pull toward the region's mean."""
    parts = [part for part in LEDGER_PARTS if part == "result" or history[part].abs().max() > 1e-6]
    shown = words.rounded_to_sum(history[parts].to_numpy().ravel()).reshape(len(history), -1)
    entries = history.assign(
        **dict(zip(parts, shown.T, strict=True)), total=START_RATING + shown.sum(axis=1).cumsum()
    )

    def result(row: pd.Series) -> Markup:
        return view.series(f"{row.team_maps}–{row.opponent_maps} vs {row.opponent}", row) + markup.small(
            words.day(row.date), view.event(row.event)
        )

    layout = [
        Column("Series", result),
        *(
            markup.change_column(LEDGER_PARTS[part], part, "+.1f", "" if part == "result" else "extra")
            for part in parts
        ),
        markup.figure_column(
            "Running total", "total", ".1f", help="From 1500, before any pull toward the region's mean."
        ),
    ]
    rest = words.number(round(team.rating, 1) - entries["total"].iloc[-1], "+.1f")
    cause = "The pull toward its region's mean" if team.regional_pull else "The time since its last series"
    about = f"What each series, and the time before it, added. {cause} adds {rest}, making {team.rating:.1f}."
    return markup.heading("Match ledger", about) + markup.table(entries[::-1].iloc[rows], layout)


def map_strengths(maps: pd.DataFrame) -> Markup:
    maps = maps[maps["map"] != ""]
    margin = maps["team_rounds"] - maps["opponent_rounds"]
    by_map = (
        maps.assign(won=margin > 0, surprise=margin - maps["expected_margin"])
        .dropna(subset="surprise")
        .groupby("map")
    )
    rows = by_map.agg(
        maps=("won", "size"), won=("won", "mean"), surprise=("surprise", "mean"), error=("surprise", "sem")
    )

    def surprise(row: pd.Series) -> Markup:
        error = markup.small(f" ± {Z90 * row.error:.1f}" if row.maps > 2 else "")
        return markup.element("span", markup.change(row.surprise, "+.1f"), error)

    layout = [
        markup.text_column("Map", "map"),
        markup.figure_column("Played", "maps"),
        markup.figure_column("Won", "won", ".0%"),
        Column(
            "Rounds above expected",
            surprise,
            "number",
            "The mean round margin less what the ratings expected, with its 90% margin of error.",
        ),
    ]
    table = markup.table(
        rows.sort_values("surprise", ascending=False).reset_index(),
        layout,
        "The data names no maps for this team.",
    )
    return markup.heading("Map strengths", "Its last 12 months.") + table


def notable_maps(view: View, maps: pd.DataFrame, quadrant: str, title: str, about: str) -> Markup:
    layout = [
        columns.map_played(view),
        markup.figure_column("Result", "result_rating"),
        markup.figure_column("Players", "performance_rating"),
    ]
    chosen = maps[maps["quadrant"] == quadrant]
    # The clearest cases: a win with the weakest players, or a loss with the strongest.
    clearest = chosen.loc[(chosen["performance_rating"] - 50).abs().nlargest(NOTABLE_MAPS).index]
    return markup.heading(title, about) + markup.table(clearest, layout, "No such map in its last 12 months.")
