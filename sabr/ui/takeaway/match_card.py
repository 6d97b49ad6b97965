"""A series' picture: the score, the maps, and how well each player did."""

import pandas as pd

from sabr.ui import columns, words
from sabr.ui.colours import ACCENT, GAIN, LOSS
from sabr.ui.takeaway.canvas import DISPLAY, FILL, MARGIN, MUTED, STRONG, TEXT, WIDTH, Canvas
from sabr.ui.view import View

MIDDLE, GAP = WIDTH / 2, 14
TABLE_TOP, TABLE_HEIGHT, MOST_PLAYERS = 300, 300, 7


def match_card(view: View, series: pd.Series) -> Canvas:
    """`series` is a row of the table `series`, with the odds that the page shows."""
    canvas, chance = Canvas(), series.win_probability
    about = " · ".join(filter(None, [series.event, series.stage, words.day(series.date)]))
    canvas.text((MIDDLE, 76), about, 22, STRONG, MUTED, "centre")
    result = words.score(series.team_maps, series.opponent_maps).replace("–", " : ")
    canvas.text((MIDDLE, 176), result or "vs", 100, DISPLAY, align="centre")
    lead = series.team_maps - series.opponent_maps
    canvas.text((MIDDLE - 115, 166), series.team, 64, DISPLAY, MUTED if lead < 0 else TEXT, "right", 425)
    canvas.text((MIDDLE + 115, 166), series.opponent, 64, DISPLAY, MUTED if lead > 0 else TEXT, room=425)
    canvas.text((MIDDLE - 115, 198), f"{words.chance(chance)} beforehand", 19, colour=MUTED, align="right")
    canvas.text((MIDDLE + 115, 198), f"{words.chance(1 - chance)} beforehand", 19, colour=MUTED)

    maps = view.ratings.rows("team_maps", match_id=series.match_id, team_id=series.team_id)
    scores = (f"{row.map} {words.span(row.team_rounds, row.opponent_rounds)}" for row in maps.itertuples())
    canvas.text((MIDDLE, 244), " · ".join(score.strip(" –") for score in scores), 24, STRONG, align="centre")

    players = _players(view, series.match_id)
    for team_id, left in (series.team_id, MARGIN), (series.opponent_id, MIDDLE + GAP):
        _side(canvas, players[players["team_id"] == team_id].head(MOST_PLAYERS), left)
    if players.empty:
        canvas.text(
            (MIDDLE, 430), "The data holds no player stats for this series.", 22, colour=MUTED, align="centre"
        )
    return canvas


def _players(view: View, match_id: str) -> pd.DataFrame:
    maps = view.ratings.rows("player_maps", match_id=match_id)
    totals = maps.groupby("player_id")[["kills", "deaths", "assists"]].sum(min_count=1)
    players = view.ratings.rows("player_series", match_id=match_id).join(totals, on="player_id")
    return players.sort_values("performance", ascending=False)


def _side(canvas: Canvas, players: pd.DataFrame, left: float) -> None:
    if players.empty:
        return
    right, height = left + MIDDLE - MARGIN - GAP, TABLE_HEIGHT / max(len(players), 5)
    heading = f"PLAYER, OVER {words.counted(players['maps'].max(), 'map').upper()}"
    canvas.text((left + 16, TABLE_TOP - 10), heading, 14, STRONG, MUTED)
    canvas.text((right - 130, TABLE_TOP - 10), "K / D / A", 14, STRONG, MUTED, "right")
    canvas.text((right - 12, TABLE_TOP - 10), "PERFORMANCE", 14, STRONG, MUTED, "right")
    for place, row in enumerate(players.itertuples()):
        top = TABLE_TOP + place * height
        baseline = top + height / 2 + 7
        canvas.box(left, top, right, top + height - 5, FILL)
        width = canvas.text((left + 16, baseline), row.player, 26, STRONG, room=190)
        if row.mvp:
            canvas.text((left + 26 + width, baseline), "MVP", 20, DISPLAY, ACCENT)
        canvas.text((right - 130, baseline), columns.kills_deaths_assists(row), 22, align="right")
        colour = GAIN if row.performance >= 55 else LOSS if row.performance <= 45 else TEXT
        canvas.text((right - 16, baseline + 3), words.number(row.performance), 36, DISPLAY, colour, "right")
