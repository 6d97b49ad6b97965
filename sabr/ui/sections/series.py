"""Lists of series."""

import pandas as pd
from markupsafe import Markup

from sabr.ui import markup, words
from sabr.ui.markup import Column
from sabr.ui.view import View

# A winner who was given less than this made an upset.
UPSET_CHANCE = 0.4


def with_career_odds(view: View, series: pd.DataFrame) -> pd.DataFrame:
    forecasts = view.career.rows("series", match_id=series["match_id"].tolist()).set_index("match_id")
    chance = series["match_id"].map(forecasts["win_probability"]).astype(float)
    lead = series["team_maps"] - series["opponent_maps"]
    return series.assign(
        win_probability=chance, winner_chance=chance.where(lead > 0, 1 - chance).mask(lead == 0)
    )


def series_list(
    view: View, series: pd.DataFrame, empty: str = "No series matches.", with_mvps: bool = True
) -> Markup:
    mvp_of = _mvps(view, series) if with_mvps else {}

    def result(row: pd.Series) -> Markup:
        sides = [(row.team_maps, row.team), (row.opponent_maps, row.opponent)]
        (won, winner), (lost, loser) = sorted(sides, key=lambda side: -side[0])
        score = markup.element("b", words.score(won, lost) or "vs", kind="score")
        beaten = markup.element("span", loser, kind="muted" if won > lost else "")
        line = view.series(markup.join([winner, score, beaten], " "), row)
        return line + markup.small(words.day(row.date), view.event(row.event))

    def odds(row: pd.Series) -> str:
        upset = markup.badge("Upset") + " " if row.winner_chance < UPSET_CHANCE else ""
        return upset + words.chance(row.winner_chance)

    layout = [
        Column("Series", result),
        Column("MVP", lambda row: mvp_of.get(row.match_id, words.MISSING), "extra"),
        Column(
            "Winner's odds", odds, "number", "The winner's chance before the series, from the career model."
        ),
    ]
    return markup.table(with_career_odds(view, series), layout, empty)


def _mvps(view: View, series: pd.DataFrame) -> dict[str, Markup]:
    mvps = view.ratings.rows("player_series", match_id=series["match_id"].tolist(), mvp=True)
    return {row.match_id: view.player(row) for row in mvps.itertuples()}
