"""Figures drawn small enough for a table's cell: ranges, bars, tints and trends."""

from collections.abc import Sequence

import pandas as pd
from markupsafe import Markup, escape

from sabr.ui import words
from sabr.ui.colours import SERIES_COLOURS
from sabr.ui.markup import element, small


def track(
    value: float, low: float, high: float, scale: Sequence[float] = (0, 100), start: float | None = None
) -> Markup:
    """A dot on a line with a band from `low` to `high`, and a hollow dot at `start`."""
    at, left, right, origin = (
        min(max(100 * (point - scale[0]) / (scale[1] - scale[0]), 0), 100)
        for point in (value, low, high, start or 0)
    )
    hollow = "" if start is None else f'<u class="from" style="left:{origin:.1f}%"></u>'
    band = f'<i style="left:{left:.1f}%;width:{right - left:.1f}%"></i>'
    return Markup(f'<div class="track">{band}{hollow}<u style="left:{at:.1f}%"></u></div>')


def interval(
    value: float, low: float, high: float, scale: Sequence[float] = (0, 100), spec: str = ".0f"
) -> Markup:
    if pd.isna(value):
        return escape(words.MISSING)
    parts = (
        element("b", words.number(value, spec)),
        track(value, low, high, scale),
        small(words.span(low, high, spec)),
    )
    return element("div", *parts, kind="range")


def sparkline(values: Sequence[float]) -> Markup:
    """Centred on its own mean, and equally steep in every row."""
    if len(values) < 2:
        return Markup()
    middle = sum(values) / len(values)
    points = (
        f"{84 * step / (len(values) - 1):.0f},{min(max(13 - 0.7 * (value - middle), 0), 26):.1f}"
        for step, value in enumerate(values)
    )
    return Markup(
        f'<svg class="spark" role="img" aria-label="Trend"><polyline points="{" ".join(points)}"/></svg>'
    )


def meter(figure: str, filled: float, colour: str = "var(--accent)") -> Markup:
    """A figure beside a bar, of which the share `filled` is coloured."""
    bar = element("i", style=f"width:{100 * filled:.1f}%;background:{colour}")
    return element("div", element("b", figure), element("div", bar, kind="fill"), kind="range")


def odds_bar(chance: float) -> Markup:
    shares = zip((chance, 1 - chance), SERIES_COLOURS, strict=False)
    bars = (element("i", style=f"flex:{share:.3f};background:{colour}") for share, colour in shares)
    return element("div", *bars, kind="odds")


def heat(chance: float, tinted: bool = True) -> Markup:
    return element("span", words.share(chance), kind="heat", style=f"--heat:{60 * chance**0.7 * tinted:.0f}%")
