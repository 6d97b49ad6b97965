"""The figures of the Method and Accuracy pages. Each draws one study's table."""

from itertools import cycle

import pandas as pd

from sabr.game import ROLES
from sabr.rated_stats import STATS
from sabr.settings import Settings
from sabr.ui.charts.base import (
    GUIDE,
    Trace,
    bars,
    dots,
    draw,
    error_bars,
    hover,
    level,
    line,
    upright,
)
from sabr.ui.colours import ACCENT, ROLE_SYMBOLS, SERIES_COLOURS, colour_of

MAX_DOTS = 600
STAT_LABELS = {name: stat.label for name, stat in STATS.items()}
SHARE = {"title": "Share", "tickformat": ".0%"}


def _by(rows: pd.DataFrame, column: str) -> list[tuple[str, pd.DataFrame, str]]:
    groups = rows.groupby(column, sort=False)
    return [(name, group, colour) for (name, group), colour in zip(groups, SERIES_COLOURS, strict=False)]


def _lines(rows: pd.DataFrame, by: str, x: str, y: str) -> list[Trace]:
    return [line(group[x], group[y], name, colour, mode="lines") for name, group, colour in _by(rows, by)]


def beta_grid(rows: pd.DataFrame) -> None:
    x = {"title": "Beta (1 is no shrinkage)"}
    draw(
        _lines(rows, "split", "beta", "brier"),
        "Brier score by beta",
        x,
        {"title": "Brier score"},
        280,
        shapes=[upright(Settings.model_fields["beta"].default)],
    )


def team_distributions(rows: pd.DataFrame) -> None:
    ratings = rows[rows["scale"] != "Score"]
    named = ratings.assign(name=ratings["scale"] + ", " + ratings["pool"].str.lower())
    draw(
        _lines(named, "name", "value", "share"),
        "Distribution of team ratings",
        {"title": "Rating"},
        SHARE,
        280,
    )


def team_scores(rows: pd.DataFrame) -> None:
    scores = rows[rows["scale"] == "Score"]
    draw(
        [bars(scores["value"], scores["share"], "", ACCENT)],
        "Distribution of team scores",
        {"title": "Score"},
        SHARE,
        280,
    )


def loadings(rows: pd.DataFrame) -> None:
    rows, traces = rows[rows["recorded"]], []
    for axis, colour in zip(("quality", "utility"), SERIES_COLOURS, strict=False):
        share = rows[f"{axis}_explained"].max()
        name = axis.capitalize() + (f", {share:.0%} of variance" if share > 0 else "")
        traces.append(bars(rows["stat"].map(STAT_LABELS), rows[axis], name, colour))
    draw(traces, "Loadings of the stats", {}, {"title": "Weight"}, 300)


def stability(rows: pd.DataFrame) -> None:
    traces = [
        bars(group["stat"].map(STAT_LABELS), group["spearman"], name, colour)
        for name, group, colour in _by(rows, "pairing")
    ]
    draw(traces, "Stability between windows", {}, {"title": "Rank correlation"}, 300)


def vlr_agreement(rows: pd.DataFrame) -> None:
    rows, traces = rows.iloc[:: 1 + len(rows) // MAX_DOTS], []
    for role in ROLES:
        group, style = rows[rows["role"] == role], (colour_of(role), 7, ROLE_SYMBOLS.get(role, "x"))
        traces.append(
            dots(group["vlr_rating"], group["quality"], role.capitalize(), *style, **hover(group["player"]))
        )
    draw(traces, "Quality against VLR rating", {"title": "Mean VLR rating"}, {"title": "Quality"}, 300)


def pmr_calibration(rows: pd.DataFrame) -> None:
    named = rows.assign(
        name=[f"{row.version}: {row.clipped:.0%} clipped, spread {row.sd:.1f}" for row in rows.itertuples()]
    )
    draw(_lines(named, "name", "value", "share"), "PMR by version", {"title": "PMR as shown"}, SHARE, 300)


def shrinkage(rows: pd.DataFrame) -> None:
    common = rows[rows["rounds"].between(13, 30)].assign(axis=rows["axis"].str.capitalize())
    y = {"title": "Share of the residual kept", "range": [0, 1], "tickformat": ".0%"}
    draw(
        _lines(common, "axis", "rounds", "shrinkage"), "Lambda by rounds", {"title": "Rounds played"}, y, 300
    )


def variance_split(rows: pd.DataFrame) -> None:
    axes = rows.drop_duplicates("axis")
    parts = {"Sampling noise": "sampling_variance", "The rest": "signal_variance"}
    traces = [
        bars(axes["axis"].str.capitalize(), axes[column], name, colour)
        for (name, column), colour in zip(parts.items(), SERIES_COLOURS[::-4], strict=True)
    ]
    draw(traces, "Variance of a map's residual", {}, {"title": "Variance"}, 300, barmode="stack")


def serial_correlation(rows: pd.DataFrame) -> None:
    traces = [
        dots(
            group["gap"],
            group["rho"],
            name.capitalize(),
            colour,
            10,
            offsetgroup=name,
            error_y=error_bars(group["rho"], group["low"], group["high"], colour),
        )
        for name, group, colour in _by(rows, "axis")
    ]
    y = {"title": "Correlation with the next map"}
    draw(
        traces,
        "Serial correlation by gap",
        {},
        y,
        300,
        shapes=[level(0)],
        scattermode="group",
        scattergap=0.7,
    )


def result_performance(rows: pd.DataFrame) -> None:
    traces = []
    for (label, group), colour in zip(rows.groupby("quadrant", sort=False), cycle(SERIES_COLOURS)):
        name = f"{label or 'No label'} {group['quadrant_share'].iloc[0]:.0%}"
        at = group["result_rating"].round(1), group["performance_rating"].round(1)
        traces.append(dots(*at, name, colour, 5, opacity=0.6))
    guides: dict = {"shapes": [level(50), upright(50)]}
    draw(traces, "Result against performance", {"title": "Result"}, {"title": "Mean PMR"}, 380, **guides)


def calibration(rows: pd.DataFrame, count: str, forecast: str) -> None:
    """`count` is the column of cases behind each point, and `forecast` names the x axis."""
    traces = []
    for name, group, colour in _by(rows[rows["model"] != "Coin flip"], "model"):
        points = zip(group["forecast"], group["observed"], group[count], strict=True)
        texts = (f"{name}\nSaid {said:.0%}, came true in {seen:.0%} of {size}" for said, seen, size in points)
        traces.append(line(group["forecast"], group["observed"], name, colour, **hover(texts)))
    low, high = rows["forecast"].min(), rows["forecast"].max()
    diagonal = {"type": "line", "x0": low, "y0": low, "x1": high, "y1": high, "line": GUIDE}
    x, y = ({"title": title, "tickformat": ".0%"} for title in (forecast, "How often it came true"))
    draw(traces, "Calibration of the forecasts", x, y, shapes=[diagonal])
