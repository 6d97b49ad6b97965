"""Why a player has a rating: the way from the raw stats to it, and each stat on its own."""

import numpy as np
import pandas as pd
from markupsafe import Markup

from sabr.api.pages import waterfall
from sabr.arrays import Z90
from sabr.rated_stats import STATS
from sabr.ui import gauges, markup, words
from sabr.ui.colours import GAIN, LOSS, NEUTRAL
from sabr.ui.markup import Column
from sabr.ui.view import View

STAT_BAR_SDS = 4.5
STEPS = {
    "Raw stats": "The box scores as they stand. They can lie outside the 0-100 scale.",
    "Opponents": "Adds points for opponents who were tougher than average, and takes some for softer ones.",
    "Own team": "Good team-mates make anyone's numbers easier, and weak ones harder.",
    "Agents": "Some agents collect more kills and damage whoever plays them. This takes that head start "
    "away, and makes it up to those who play supporting agents.",
    "Maps": "Some maps give higher numbers than others.",
    "Shrinkage": "Luck is taken out, and old maps count for less. It adds points if recent maps were better.",
    "End of scale": "Quality stops at 0 and at 100.",
}


def steps(player: pd.Series) -> Markup:
    """A waterfall, from a row of the leaderboard."""
    exact = waterfall(player)
    points = words.rounded_to_sum(exact)
    levels = np.cumsum(points)
    rows = pd.DataFrame(
        {"step": [*exact.index, "Quality"], "start": [0, *levels[:-1], 0], "end": [*levels, levels[-1]]}
    )
    low, high, ends = min(levels.min(), 0), max(levels.max(), 100), (exact.index[0], "Quality")

    def bar(row: pd.Series) -> Markup:
        left, right = (100 * (level - low) / (high - low) for level in sorted((row.start, row.end)))
        colour = NEUTRAL if row.step in ends else GAIN if row.end >= row.start else LOSS
        style = f"margin-left:{left:.1f}%;width:{right - left:.1f}%;background:{colour}"
        return markup.element("div", kind="bar", style=style)

    def figure(row: pd.Series) -> str:
        return (
            words.number(row.end, ".1f") if row.step in ends else markup.change(row.end - row.start, "+.1f")
        )

    layout = [
        Column("Step", lambda row: markup.element("b", row.step) + markup.small(STEPS.get(row.step, ""))),
        Column("", bar, "half"),
        Column("Points", figure, "number"),
    ]
    about = "From the raw stats to Quality, allowing for one thing at a time."
    return markup.heading("The player, or the opponents?", about) + markup.table(rows, layout, kind="total")


def stats(view: View, player: pd.Series) -> Markup:
    def effect(row: pd.Series) -> Markup:
        mean, margin = player[f"{row.stat}_effect"], Z90 * player[f"{row.stat}_effect_sd"]
        low, high = (words.effect(row.stat, end) for end in (mean - margin, mean + margin))
        return words.effect(row.stat, mean) + markup.small(f"{low} to {high}")

    def bar(row: pd.Series) -> Markup:
        mean, margin = player[f"{row.stat}_effect"] / row.sd, Z90 * player[f"{row.stat}_effect_sd"] / row.sd
        return gauges.track(mean, mean - margin, mean + margin, (-STAT_BAR_SDS, STAT_BAR_SDS))

    def next_map(row: pd.Series) -> Markup:
        low, mid, high = (player[f"{row.stat}_next_{point}"] for point in ("low", "mid", "high"))
        spec = STATS[row.stat].format
        return words.number(mid, spec) + markup.small(words.span(low, high, spec))

    layout = [
        Column("Per round", lambda row: STATS[row.stat].label),
        Column("Against average", effect, "number"),
        Column("", bar, "wide"),
        Column("Next map", next_map, "number"),
    ]
    about = "Against an average player in the same games, and what to expect on the next map."
    stats = view.ratings.rows("loadings", recorded=True).rename(columns={"pool_sd": "sd"})
    return markup.heading("Stat by stat", about) + markup.table(stats, layout)
