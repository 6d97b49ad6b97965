"""The look that all charts share. Traces are plain dictionaries."""

import html
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import streamlit as st

from sabr.ui.colours import NEUTRAL

Trace = dict[str, Any]

GUIDE = {"color": NEUTRAL, "width": 1, "dash": "dot"}


def draw(traces: Sequence[Trace], alt: str, x: dict, y: dict, height: int = 340, **layout: Any) -> None:
    """`alt` describes the chart to screen readers, and is its key."""
    style = {
        "height": height,
        "margin": {"l": 10, "r": 10, "t": 10, "b": 10},
        "xaxis": {"fixedrange": True, "zeroline": False, **x},
        "yaxis": {"fixedrange": True, "zeroline": False, **y},
        "legend": {"orientation": "h", "y": 1.01, "yanchor": "bottom", "x": 0, "traceorder": "normal"},
        "hovermode": "closest",
        "dragmode": False,  # Or a finger on the chart could not scroll the page.
    }
    figure = {"data": list(traces) or [{"type": "scatter"}], "layout": style | layout}
    st.plotly_chart(figure, config={"displayModeBar": False}, key=alt, alt=alt)


def plain(text: str) -> str:
    """Plotly reads tags in its labels."""
    return html.escape(text, quote=False)


def hover(texts: Iterable[str]) -> Trace:
    return {"hovertext": [plain(text).replace("\n", "<br>") for text in texts], "hoverinfo": "text"}


def line(x: Any, y: Any, name: str, colour: str, **more: Any) -> Trace:
    """Without a name it stays out of the legend."""
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "x": np.asarray(x),
        "y": np.asarray(y),
        "name": plain(name),
        "showlegend": bool(name),
        "line": {"color": colour, "width": 2},
        "marker": {"color": colour, "size": 6},
        "hovertemplate": "%{x}: %{y:.3~f}<extra></extra>" if "hovertext" not in more else None,
    } | more


def dots(x: Any, y: Any, name: str, colour: str, size: int = 8, symbol: str = "circle", **more: Any) -> Trace:
    return line(
        x, y, name, colour, mode="markers", marker={"color": colour, "size": size, "symbol": symbol}, **more
    )


def bars(x: Any, y: Any, name: str, colour: Any, **more: Any) -> Trace:
    trace = {
        "type": "bar",
        "x": np.asarray(x),
        "y": np.asarray(y),
        "name": plain(name),
        "showlegend": bool(name),
    }
    shown = {"hovertemplate": "%{x}: %{y:.3~f}<extra></extra>"} if "hovertext" not in more else {}
    return trace | {"marker": {"color": colour}} | shown | more


def band(stretches: Iterable[tuple[Any, Any, Any]], colour: str, opacity: float = 0.16) -> Trace:
    """One closed shape for each stretch of (x, low, high), so that gaps stay empty."""
    x: list = []
    y: list = []
    for at, low, high in stretches:
        x += [*at, *at[::-1], None]
        y += [*low, *high[::-1], None]
    shape = {"fill": "toself", "fillcolor": colour, "opacity": opacity, "mode": "none", "hoverinfo": "skip"}
    return {"type": "scatter", "x": x, "y": y, "showlegend": False} | shape


def error_bars(value: Any, low: Any, high: Any, colour: str) -> dict:
    spread = {"array": np.asarray(high - value), "arrayminus": np.asarray(value - low)}
    return spread | {"color": colour, "width": 0, "thickness": 2}


def level(at: Any) -> dict:
    return {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": at, "y1": at, "line": GUIDE}


def upright(at: Any) -> dict:
    return {"type": "line", "yref": "paper", "y0": 0, "y1": 1, "x0": at, "x1": at, "line": GUIDE}


def corners(*labels: str) -> list[dict]:
    """Top left, top right, bottom left, bottom right."""
    paper = {"xref": "paper", "yref": "paper", "showarrow": False, "font": {"color": NEUTRAL, "size": 12}}
    return [
        paper | {"text": label, "x": corner % 2, "y": 1 - corner // 2} for corner, label in enumerate(labels)
    ]
