"""Players on the quality-utility map, their stat profiles, and the way to a rating."""

from typing import Any

import numpy as np
import pandas as pd

from sabr.arrays import Z90
from sabr.game import ROLES, STATS
from sabr.ui import words
from sabr.ui.charts.base import (
    Trace,
    bars,
    corners,
    dots,
    draw,
    error_bars,
    hover,
    level,
    line,
    plain,
    upright,
)
from sabr.ui.colours import ACCENT, GAIN, LOSS, NEUTRAL, ROLE_SYMBOLS, SERIES_COLOURS, colour_of

QUADRANT_NAMES = ("Team player", "Complete package", "Struggling fragger", "Star fragger")
MAX_LABELS = 12
# The room that a label takes on a phone, in points of quality and utility.
LABEL_ROOM = np.array([19, 5])


def quadrant_map(players: pd.DataFrame) -> Any:
    """Returns Streamlit's selection, whose points carry player ids."""
    traces = []
    for role in ROLES:
        group = players.loc[players["role"] == role, ["player_id", "player", "team", "quality", "utility"]]
        texts = (
            f"{row.player}, {row.team}\nQuality {row.quality:.0f}, Utility {row.utility:.0f}"
            for row in group.itertuples()
        )
        style = colour_of(role), 10, ROLE_SYMBOLS.get(role, "x")
        extras = {"customdata": group["player_id"].tolist(), "opacity": 0.85, **hover(texts)}
        traces.append(dots(group["quality"], group["utility"], role.capitalize(), *style, **extras))
    standouts = players.iloc[
        np.argsort(-np.hypot(players["quality"] - 45, players["utility"] - 50).to_numpy())
    ]
    labels = _labels(standouts[_clear_above(standouts)].head(MAX_LABELS))
    return _on_quadrants([*traces, labels], "Players by quality and utility", 620, on_select="rerun")


def quadrant_path(points: pd.DataFrame) -> None:
    """One player's way across the map, growing toward the present."""
    texts = (
        f"{words.day(row.as_of)}\nQuality {row.quality:.0f}, Utility {row.utility:.0f}"
        for row in points.itertuples()
    )
    marker = {
        "color": ACCENT,
        "size": np.linspace(4, 12, len(points)),
        "opacity": np.linspace(0.35, 1, len(points)),
    }
    faint = {"color": "rgba(100,112,228,0.35)", "width": 1.5}
    path = line(points["quality"], points["utility"], "", ACCENT, marker=marker, line=faint, **hover(texts))
    ends = [
        dots(
            [row.quality],
            [row.utility],
            f"{row.as_of:%b %Y}",
            colour,
            13,
            symbol,
            hoverinfo="skip",
            hovertext="",
        )
        for row, colour, symbol in zip(
            points.iloc[[0, -1]].itertuples(), (NEUTRAL, SERIES_COLOURS[1]), ("square", "star"), strict=True
        )
    ]
    _on_quadrants([path, *ends], "His path by quality and utility", 360)


def stat_profiles(players: pd.DataFrame, stat_sd: pd.Series) -> None:
    """The five effects with their 90% ranges, in standard deviations between ranked players."""
    traces, unit = [], stat_sd.to_numpy()
    offsets = (np.arange(len(players)) - (len(players) - 1) / 2) * 0.15
    for (_, player), colour, offset in zip(players.iterrows(), SERIES_COLOURS, offsets, strict=False):
        effect = player[[f"{stat}_effect" for stat in STATS]].to_numpy(float)
        margin = Z90 * player[[f"{stat}_effect_sd" for stat in STATS]].to_numpy(float)
        texts = (f"{player['player']}: {words.effect(*pair)}" for pair in zip(STATS, effect, strict=True))
        spread = error_bars(effect / unit, (effect - margin) / unit, (effect + margin) / unit, colour)
        traces.append(
            dots(
                effect / unit,
                np.arange(len(STATS)) + offset,
                player["player"],
                colour,
                10,
                error_x=spread,
                **hover(texts),
            )
        )
    names = {
        "tickvals": list(range(len(STATS))),
        "ticktext": list(words.STAT_NAMES.values()),
        "range": [4.6, -0.6],
    }
    scale = {"title": "Standard deviations from average", "dtick": 1}
    draw(traces, "The five stat effects", scale, names | {"showgrid": False}, 360, shapes=[upright(0)])


def waterfall(steps: pd.Series) -> None:
    shown = words.rounded_to_sum(steps)
    levels = np.cumsum(shown)
    labels = [
        words.number(shown[0], ".1f"),
        *(words.number(step, "+.1f") for step in shown[1:]),
        f"{levels[-1]:.1f}",
    ]
    colours = [NEUTRAL, *(GAIN if step >= 0 else LOSS for step in shown[1:]), ACCENT]
    trace = bars(
        [*shown, levels[-1]],
        [*steps.index, "Quality"],
        "",
        colours,
        base=[0, *levels[:-1], 0],
        orientation="h",
        text=labels,
        textposition="outside",
        cliponaxis=False,
        **hover(labels),
    )
    low, high = min(levels.min(), 0), max(levels.max(), 50)
    scale = {"title": "Quality points", "range": [1.4 * low, high + 0.15 * (high - low)]}
    draw([trace], "From raw stats to Quality", scale, {"autorange": "reversed"}, shapes=[upright(50)])


def _on_quadrants(traces: list[Trace], alt: str, height: int, **more: Any) -> Any:
    scale = {"tickvals": [0, 25, 50, 75, 100], "showgrid": False}
    x, y = scale | {"title": "Quality", "range": [-6, 106]}, scale | {"title": "Utility", "range": [-9, 112]}
    guides = {"shapes": [level(50), upright(50)], "annotations": corners(*QUADRANT_NAMES)}
    return draw(traces, alt, x, y, height, **guides, **more)


def _clear_above(points: pd.DataFrame) -> np.ndarray:
    """Whether no other dot lies where a point's label would go."""
    across, up = (np.subtract.outer(*[points[axis].to_numpy()] * 2) for axis in ("quality", "utility"))
    return ~((np.abs(across) < LABEL_ROOM[0] / 4) & (up > 0) & (up < LABEL_ROOM[1] + 1)).any(axis=0)


def _labels(points: pd.DataFrame) -> Trace:
    """Label the points in order, leaving out any that would touch an earlier label."""
    places = points[["quality", "utility"]].to_numpy()
    kept: list[int] = []
    for position, place in enumerate(places):
        if not (np.abs(places[kept] - place) < LABEL_ROOM).all(axis=1).any():
            kept.append(position)
    shown = {
        "mode": "text",
        "text": [plain(text) for text in points["player"].iloc[kept]],
        "textposition": "top center",
    }
    return line(places[kept, 0], places[kept, 1] + 1.2, "", NEUTRAL, **shown) | {
        "hoverinfo": "skip",
        "hovertemplate": None,
    }
