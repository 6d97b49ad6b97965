"""Teams' ratings over time."""

import pandas as pd

from sabr.arrays import Z90
from sabr.ui import words
from sabr.ui.charts.base import Trace, band, dots, draw, hover, line
from sabr.ui.colours import ACCENT, SERIES_COLOURS


def rating_histories(history: pd.DataFrame, team_ids: list[str]) -> None:
    curves = [history[history["team_id"] == team_id] for team_id in team_ids]
    traces = [
        _steps(curve, colour) for curve, colour in zip(curves, SERIES_COLOURS, strict=False) if len(curve)
    ]
    draw(traces, "Team ratings over time", {"type": "date"}, {"title": "Rating"}, 380)


def rating_curve(history: pd.DataFrame, signings: pd.DataFrame) -> None:
    """One team's rating with its 90% band, and a mark wherever new players started."""
    margin = Z90 * history["rating_sd"].to_numpy()
    dates = history["date"].dt.strftime("%Y-%m-%d %H:%M").to_numpy()
    low, high = history["rating"].to_numpy() - margin, history["rating"].to_numpy() + margin
    stepped = dates.repeat(2)[1:], low.repeat(2)[:-1].round(), high.repeat(2)[:-1].round()
    joined = signings.groupby("match_id")["player"].agg(", ".join)
    changes = history[history["match_id"].isin(joined.index)]
    texts = (f"{words.day(row.date)}\nIn: {joined[row.match_id]}" for row in changes.itertuples())
    marks = dots(
        changes["date"], changes["rating"], "Roster change", SERIES_COLOURS[1], 9, "diamond", **hover(texts)
    )
    traces = [band([stepped], ACCENT), _steps(history, ACCENT) | {"name": "Rating"}, marks]
    draw(traces, "The team's rating over time", {"type": "date"}, {"title": "Rating"})


def _steps(history: pd.DataFrame, colour: str) -> Trace:
    columns = ["team", "opponent", "team_maps", "opponent_maps", "date", "rating"]
    texts = (
        f"{row.team} {words.score(row.team_maps, row.opponent_maps) or 'vs'} {row.opponent}\n"
        f"{words.day(row.date)}: {row.rating:.0f}"
        for row in history[columns].itertuples()
    )
    style = {
        "mode": "lines" if len(history) > 1 else "markers",
        "line": {"color": colour, "width": 2, "shape": "hv"},
    }
    return line(history["date"], history["rating"], history["team"].iloc[0], colour, **style, **hover(texts))
