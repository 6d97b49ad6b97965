"""The blocks of a team's page."""

import pandas as pd
from markupsafe import Markup

from sabr.api import queries
from sabr.api.pages import meaning
from sabr.arrays import Z90
from sabr.ui import columns, gauges, markup, words
from sabr.ui.markup import Column
from sabr.ui.sections.series import series_list
from sabr.ui.view import View

LATEST, FEW = 8, 5


def headline(view: View, team: pd.Series, history: pd.DataFrame) -> Markup:
    ranked = view.ratings.table("teams").dropna(subset="rank")
    peers, margin = (ranked["pool"] == team.pool).sum(), Z90 * team.rating_sd
    if not team.active:
        rank = "Inactive", "Not ranked"
    elif team.provisional:
        rank = "Provisional", "Too few series, or no line-up left"
    else:
        rank = (
            f"#{team['rank']}",
            f"of {words.counted(peers, 'ranked team')}{' in this pool' if peers < len(ranked) else ''}",
        )
    lead = history["team_maps"] - history["opponent_maps"]
    record = words.score((lead > 0).sum(), (lead < 0).sum())
    return markup.tiles(
        ("Rank", *rank),
        ("Rating", words.number(team.rating), words.range_90(team.rating - margin, team.rating + margin)),
        ("Score", words.number(team.score), "50 is the average team"),
        (
            "Series won–lost" if record else "Series",
            record or team.series,
            words.period(history["date"].iloc[0], team.last_played),
        ),
    )


def roster(view: View, team: pd.Series) -> Markup:
    """Those who have no rating today are listed without one."""
    played = queries.latest_lineup(view.ratings.results, team.team_id)
    if played.empty:
        return markup.heading("Line-up") + markup.note("The data names no players for this team.")
    ids = played["player_id"].tolist()
    people = view.ratings.rows("people", player_id=ids)[["player_id", "player", "team_id", "team", "role"]]
    ratings = (
        view.ratings.rows("leaderboard", player_id=ids)
        .set_index("player_id")
        .filter(regex="^(quality|impact)")
    )
    rows = people.join(ratings, on="player_id").sort_values("quality_raw", ascending=False)

    def player(row: pd.Series) -> Markup:
        moved = "Now with " + view.team(row) if row.team_id != team.team_id else ""
        return view.player(row) + markup.small(markup.tag(row.role), moved)

    layout = [
        Column("Player", player),
        columns.QUALITY._replace(style="half"),
        columns.IMPACT,
    ]
    about = f"Who played on {words.day(played['date'].iloc[0])}, as rated on {words.day(view.window.as_of)}."
    return markup.heading("Line-up", about) + markup.table(rows, layout)


def latest_results(view: View, history: pd.DataFrame) -> Markup:
    series = view.ratings.rows("series", match_id=history["match_id"].tail(LATEST).tolist())
    return markup.heading("Latest results") + series_list(view, series[::-1])


def maps(view: View, team: pd.Series) -> Markup:
    played = view.ratings.rows("team_maps", team_id=team.team_id)
    played = played[played["date"] > team.last_played - pd.DateOffset(years=1)]
    notable = markup.join(_notable(view, played, label) for label in words.NOTABLE_MAPS)
    return markup.grid(_records(view, team), notable)


def _records(view: View, team: pd.Series) -> Markup:
    def chance(row: pd.Series) -> Markup:
        return gauges.interval(row.win_chance, row.win_chance_low, row.win_chance_high, (0, 1), ".0%")

    layout = [
        markup.text_column("Map", "map"),
        Column("Won–lost", lambda row: f"{row.won}–{row.maps - row.won}", "number"),
        Column("Likely win rate", chance, "half", meaning("map_records", "win_chance")),
    ]
    records = view.ratings.rows("map_records", team_id=team.team_id).sort_values(
        "win_chance", ascending=False
    )
    about = (
        f"The 12 months to {words.day(team.last_played)}. A handful of maps says little, so each likely "
        "win rate is pulled toward the team's rate on all maps."
    )
    return markup.heading("Map pool", about) + markup.table(
        records, layout, "The data names no maps for this team."
    )


def _notable(view: View, played: pd.DataFrame, label: str) -> Markup:
    chosen = played[played["quadrant"] == label][::-1].head(FEW)
    if chosen.empty:
        return Markup()
    layout = [
        columns.map_played(view),
        markup.grade_column("Result", "result_rating"),
        markup.grade_column("Mean PMR", "performance_rating"),
    ]
    return markup.heading(words.NOTABLE_MAPS[label], words.HELP[label]) + markup.table(chosen, layout)
