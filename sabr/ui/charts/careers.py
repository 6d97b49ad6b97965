"""Players' quality over time."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from markupsafe import Markup

from sabr.ui import markup, words
from sabr.ui.charts.base import Trace, band, bars, dots, draw, hover, level, line, plain, upright
from sabr.ui.colours import NEUTRAL, SERIES_COLOURS

BAND_OVERHANG = pd.Timedelta(days=6)
TEAM_STRIP, EVENT_STRIP = 108, -4
STRIP_COLOUR = "#44525f"


def smoothed(trajectories: pd.DataFrame) -> bool:
    """The window model has no hindsight, and repeats its Quality there."""
    return bool(((trajectories["hindsight"] - trajectories["quality"]).abs() > 1e-6).any())


def about(trajectories: pd.DataFrame) -> Markup:
    if not smoothed(trajectories):
        return Markup("The band is the 90% range, and hollow points rest on few maps.")
    return (
        "The line is Quality in "
        + markup.term("Hindsight", "hindsight")
        + ", with its 90% range. Dots use only the maps played by then."
    )


def career_curves(
    trajectories: pd.DataFrame, player_ids: list[str], maps: pd.DataFrame | None = None
) -> None:
    """Each player's curve and band. With `maps`, the first player's teams and events are marked."""
    traces: list[Trace] = []
    shapes = [level(50)]
    for player_id, colour in zip(player_ids, SERIES_COLOURS, strict=False):
        points = trajectories[trajectories["player_id"] == player_id]
        curve = _in_hindsight if smoothed(points) else _as_rated
        traces += curve(points, colour, named=len(player_ids) > 1)
    if maps is not None:
        stints = _stints(maps)
        traces += [_team_strip(stints), _event_marks(maps)]
        shapes += [upright(start) for start in stints["start"][1:]]
    scale = {
        "title": "Quality",
        "range": [-8, 114] if maps is not None else [0, 102],
        "tickvals": [0, 25, 50, 75, 100],
    }
    uniform = {"minsize": 11, "mode": "hide"}
    draw(
        traces,
        "Quality over time, with 90% bands",
        {"type": "date"},
        scale,
        380,
        shapes=shapes,
        uniformtext=uniform,
    )


def _in_hindsight(points: pd.DataFrame, colour: str, named: bool) -> Iterator[Trace]:
    """One unbroken curve up to the last month played, over what was known at the time."""
    played = points[points["played"]]
    shown = points[points["as_of"] <= played["as_of"].max()].dropna(subset="hindsight")
    edges = (shown[name].to_numpy().round(1) for name in ("hindsight_low", "hindsight_high"))
    yield band([(shown["as_of"].dt.strftime("%Y-%m-%d").to_numpy(), *edges)], colour, 0.1 if named else 0.16)
    style = {
        "mode": "lines" if len(shown) > 1 else "markers",
        "line": {"color": colour, "width": 3, "shape": "spline"},
    }
    name = points["player"].iloc[-1] if named else ""
    texts = _describe(shown, "In hindsight", "hindsight")
    yield line(shown["as_of"], shown["hindsight"], name, colour, **style, **hover(texts))
    yield dots(
        played["as_of"],
        played["quality"],
        "",
        colour,
        5,
        opacity=0.55,
        **hover(_describe(played, "At the time")),
    )


def _as_rated(points: pd.DataFrame, colour: str, named: bool) -> Iterator[Trace]:
    if points.empty:
        return
    solid, thin = points["solid"].to_numpy(), points[points["played"] & points["provisional"]]
    month = (points["as_of"].dt.year * 12 + points["as_of"].dt.month).to_numpy()[solid]
    breaks = np.flatnonzero(np.diff(month) > 1) + 1
    shown = points[solid]
    dates, low, high = (shown[name].to_numpy() for name in ("as_of", "quality_low", "quality_high"))
    stretches = [
        (
            pd.DatetimeIndex([at[0] - BAND_OVERHANG, *at, at[-1] + BAND_OVERHANG]).strftime("%Y-%m-%d"),
            np.pad(bottom, 1, "edge").round(1),
            np.pad(top, 1, "edge").round(1),
        )
        for at, bottom, top in zip(*(np.split(values, breaks) for values in (dates, low, high)), strict=True)
        if len(at)
    ]
    yield band(stretches, colour, 0.1 if named else 0.18)
    x, y = np.insert(dates, breaks, dates[breaks]), np.insert(shown["quality"].to_numpy(), breaks, np.nan)
    texts = np.insert(np.array(_describe(shown), dtype=object), breaks, "")
    yield line(x, y, points["player"].iloc[-1] if named else "", colour, **hover(texts))
    yield dots(thin["as_of"], thin["quality"], "", colour, 7, "circle-open", **hover(_describe(thin)))


def _describe(points: pd.DataFrame, label: str = "Quality", score: str = "quality") -> list[str]:
    columns = ("player", "team", "as_of", score, f"{score}_low", f"{score}_high", "maps")
    return [
        f"{player}, {team}\n{words.day(day)}\n{label} {value:.0f} ({words.span(low, high)}), "
        + words.counted(maps, "map")
        for player, team, day, value, low, high, maps in zip(
            *(points[name].tolist() for name in columns), strict=True
        )
    ]


def _stints(maps: pd.DataFrame) -> pd.DataFrame:
    moves = maps[maps["team_id"] != maps["team_id"].shift()]
    last = maps["date"].iloc[-1] + pd.Timedelta(days=15)
    return pd.DataFrame(
        {"team": moves["team"], "start": moves["date"], "end": moves["date"].shift(-1, fill_value=last)}
    )


def _team_strip(stints: pd.DataFrame) -> Trace:
    milliseconds = (stints["end"] - stints["start"]).dt.total_seconds() * 1000
    return bars(
        milliseconds,
        [TEAM_STRIP] * len(stints),
        "",
        STRIP_COLOUR,
        base=stints["start"].dt.strftime("%Y-%m-%d").tolist(),
        orientation="h",
        width=9,
        text=[plain(team) for team in stints["team"]],
        textposition="inside",
        insidetextanchor="start",
        textangle=0,
        textfont={"color": "white"},
        **hover(f"{row.team}, from {words.day(row.start)}" for row in stints.itertuples()),
    )


def _event_marks(maps: pd.DataFrame) -> Trace:
    events = (
        maps[maps["event"] != ""]
        .groupby("event", sort=False)
        .agg(date=("date", "max"), maps=("date", "size"), level=("performance", "mean"))
    )
    texts = (
        f"{row.Index}\n{words.counted(row.maps, 'map')}, performance {words.number(row.level)}"
        for row in events.itertuples()
    )
    return dots(events["date"], [EVENT_STRIP] * len(events), "", NEUTRAL, 8, "diamond", **hover(texts))
