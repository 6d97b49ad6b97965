"""Agents' pick rates over time."""

import pandas as pd

from sabr.ui import words
from sabr.ui.charts.base import draw, hover, line
from sabr.ui.colours import SERIES_COLOURS


def pick_curves(rates: pd.DataFrame, line_ups: pd.Series) -> None:
    """The first few columns of `rates`, which has one row a month."""
    traces = []
    for agent, colour in zip(rates, SERIES_COLOURS, strict=False):
        texts = (
            f"{agent}, {month:%b %Y}: {rate:.0%} of {words.counted(count, 'line-up')}"
            for (month, rate), count in zip(rates[agent].items(), line_ups, strict=True)
        )
        traces.append(line(rates.index, rates[agent], agent, colour, **hover(texts)))
    scale = {"title": "Pick rate", "tickformat": ".0%", "rangemode": "tozero"}
    draw(traces, "Agents' pick rates by month", {"type": "date"}, scale, showlegend=True)
