"""Career curves without Plotly: their points in a frame, and the SVG that a report shows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from markupsafe import Markup

from sabr.ui import markup
from sabr.ui.colours import SERIES_COLOURS

Point = tuple[float, float]
GRID_LEVELS = (25, 50, 75, 100)
MOST_DATE_LABELS = 5


class Plot(NamedTuple):
    """Places the rows of `trajectories` between `first` and `last` in a rectangle."""

    left: float
    top: float
    right: float
    bottom: float
    first: pd.Timestamp
    last: pd.Timestamp

    def x(self, day: pd.Timestamp) -> float:
        return float(np.interp(day.value, [self.first.value, self.last.value], [self.left, self.right]))

    def y(self, quality: float) -> float:
        return float(np.interp(quality, [0, 100], [self.bottom, self.top]))

    def curve(self, points: pd.DataFrame, column: str = "hindsight") -> list[Point]:
        return [(self.x(day), self.y(value)) for day, value in points.set_index("as_of")[column].items()]

    def band(self, points: pd.DataFrame) -> list[Point]:
        return self.curve(points, "hindsight_low") + self.curve(points, "hindsight_high")[::-1]

    def date_labels(self) -> list[tuple[float, str]]:
        years = pd.date_range(self.first, self.last, freq="YS")
        days, form = (
            (years, "%Y") if len(years) > 1 else (pd.date_range(self.first, self.last, freq="MS"), "%b %Y")
        )
        return [(self.x(day), f"{day:{form}}") for day in days[:: 1 + len(days) // (MOST_DATE_LABELS + 1)]]


def curve_svg(trajectories: pd.DataFrame, player_ids: Sequence[str]) -> Markup:
    """The smoothed careers with their bands, in the colours that the page's chart gives them."""
    if trajectories["as_of"].nunique() < 2:
        return markup.note("A curve needs maps from more than one month.")
    plot = Plot(30, 8, 990, 190, trajectories["as_of"].min(), trajectories["as_of"].max())
    parts, legend = [], []
    for level in GRID_LEVELS:
        parts.append(
            _shape(
                "polyline", [(plot.left, plot.y(level)), (plot.right, plot.y(level))], "stroke:var(--line)"
            )
        )
        parts.append(markup.element("text", level, x=1, y=f"{plot.y(level) + 4:.0f}"))
    parts += [markup.element("text", label, x=f"{x - 14:.0f}", y=208) for x, label in plot.date_labels()]
    for player_id, colour in zip(player_ids, SERIES_COLOURS, strict=False):
        points = trajectories[trajectories["player_id"] == player_id]
        parts.append(_shape("polygon", plot.band(points), f"fill:{colour};opacity:0.15"))
        parts.append(_shape("polyline", plot.curve(points), f"fill:none;stroke:{colour};stroke-width:2.5"))
        legend += [markup.dot(name, colour) for name in points["player"].tail(1)]
    svg = markup.element(
        "svg", *parts, viewBox="0 0 1000 212", role="img", style="fill:var(--muted);font-size:12px"
    )
    return markup.element("p", markup.join(legend if len(legend) > 1 else [], " · ")) + svg


def _shape(name: str, points: Sequence[Point], style: str) -> Markup:
    return markup.element(name, points=" ".join(f"{x:.0f},{y:.0f}" for x, y in points), style=style)
