"""How a team's players have been doing."""

import pandas as pd

from sabr.ui import words
from sabr.ui.charts.base import draw, hover, level, line
from sabr.ui.colours import NEUTRAL, SERIES_COLOURS


def trend_curves(trends: pd.DataFrame) -> None:
    """The five with most days of play have colours of their own."""
    colours, traces = iter(SERIES_COLOURS), []
    for player_id in trends["player_id"].value_counts().index:
        points = trends[trends["player_id"] == player_id]
        texts = (f"{row.player}, {words.day(row.day)}: {row.performance:.0f}" for row in points.itertuples())
        name, colour = points["player"].iloc[0], next(colours, NEUTRAL)
        traces.append(line(points["day"], points["performance"], name, colour, **hover(texts)))
    draw(
        traces,
        "Each player's Performance over time",
        {"type": "date"},
        {"title": "Performance"},
        shapes=[level(50)],
    )
