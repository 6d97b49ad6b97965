"""Lists of series, and the summary of one."""

import pandas as pd
from markupsafe import Markup

from sabr.api import queries
from sabr.arrays import Z90
from sabr.ui import columns, markup, words
from sabr.ui.markup import Column
from sabr.ui.view import View

# A winner who was given less than this made an upset.
UPSET_CHANCE = 0.4
BEST_AT_EVENT = 10


def with_career_odds(view: View, series: pd.DataFrame) -> pd.DataFrame:
    forecasts = view.career.rows("series", match_id=series["match_id"].tolist()).set_index("match_id")
    chance = series["match_id"].map(forecasts["win_probability"])
    lead = series["team_maps"] - series["opponent_maps"]
    return series.assign(
        win_probability=chance, winner_chance=chance.where(lead > 0, 1 - chance).mask(lead == 0)
    )


def series_list(view: View, series: pd.DataFrame, empty: str = "No series matches.") -> Markup:
    mvps = view.ratings.rows("player_series", match_id=series["match_id"].tolist(), mvp=True)
    mvp_of = {
        row.match_id: view.player(row) for row in mvps[["match_id", "player_id", "player"]].itertuples()
    }

    def result(row: pd.Series) -> Markup:
        sides = [(row.team_maps, row.team), (row.opponent_maps, row.opponent)]
        (won, winner), (lost, loser) = sorted(sides, key=lambda side: -side[0])
        return view.series(f"{winner} {won}–{lost} {loser}", row) + markup.small(
            words.day(row.date), view.event(row.event)
        )

    def odds(row: pd.Series) -> str:
        upset = markup.badge("Upset") + " " if row.winner_chance < UPSET_CHANCE else ""
        return upset + words.number(row.winner_chance, ".0%")

    layout = [
        Column("Series", result),
        Column(
            "MVP",
            lambda row: mvp_of.get(row.match_id, words.MISSING),
            "extra",
            "The best performance of the series.",
        ),
        Column(
            "Winner's odds", odds, "number", "The winner's chance before the series, from the career model."
        ),
    ]
    return markup.table(with_career_odds(view, series), layout, empty)


def best_at_event(view: View, event: str) -> Markup:
    players = queries.best_at_event(view.ratings.results, event).head(BEST_AT_EVENT)

    def performance(row: pd.Series) -> Markup:
        margin = Z90 * row.performance_se if row.maps > 1 else 0
        return markup.interval(
            row.performance, max(row.performance - margin, 0), min(row.performance + margin, 100)
        )

    layout = [
        columns.player(view),
        columns.MAPS,
        Column("Performance", performance, "half"),
        markup.figure_column("VLR", "vlr_rating", ".2f", "extra"),
    ]
    about = "Mean performance, among those with a third as many maps as the busiest player."
    return markup.heading("Best players", about) + markup.table(
        players, layout, "This event has no complete player stats."
    )


def scoreboard(view: View, series: pd.Series, players: pd.DataFrame) -> Markup:
    """`series` carries the career model's odds."""
    chance = series.win_probability
    sides = (
        markup.element("div", view.team(series), markup.small(markup.tag(series.team_region))),
        markup.element("span", f"{series.team_maps} – {series.opponent_maps}", kind="figure"),
        markup.element("div", view.opponent(series), markup.small(markup.tag(series.opponent_region))),
    )
    favourite = series.team if chance >= 0.5 else series.opponent
    figures: list[tuple[str, object, object]] = [
        (
            "Favourite before the series",
            words.chance(max(chance, 1 - chance)),
            f"{favourite}, by the career model",
        ),
        ("Verdict", *_verdict(series.winner_chance)),
    ]
    figures += [
        ("Series MVP", view.player(mvp), f"{mvp.team} · performance {mvp.performance:.0f}")
        for mvp in players[players["mvp"]].itertuples()
    ]
    return markup.element("div", *sides, kind="scoreboard") + markup.tiles(*figures)


def series_ratings(view: View, players: pd.DataFrame) -> Markup:
    layout = [
        columns.player(view),
        columns.MAPS._replace(style="number extra"),
        markup.figure_column("Performance", "performance"),
        columns.PMR,
        Column("Against baseline", lambda row: markup.change(row.pmr_raw - row.overall), "number extra"),
    ]
    about = "One rating a player. Its range allows for his maps in a series going alike."
    return markup.heading("The whole series", about) + markup.table(
        players.sort_values("performance", ascending=False), layout
    )


def _verdict(winner_chance: float) -> tuple[str, str]:
    if pd.isna(winner_chance):
        return "No winner", "The series was drawn, or its result is unknown"
    verdict = (
        "Upset"
        if winner_chance < UPSET_CHANCE
        else "No upset"
        if winner_chance < 1 - UPSET_CHANCE
        else "As expected"
    )
    return verdict, f"The winner was given {words.chance(winner_chance)}"
