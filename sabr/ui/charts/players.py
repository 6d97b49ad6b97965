"""Players' stat profiles."""

import numpy as np
import pandas as pd

from sabr.arrays import Z90
from sabr.rated_stats import STATS
from sabr.ui import words
from sabr.ui.charts.base import (
    dots,
    draw,
    error_bars,
    hover,
    upright,
)
from sabr.ui.colours import SERIES_COLOURS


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
        "ticktext": [stat.label for stat in STATS.values()],
        "range": [len(STATS) - 0.4, -0.6],
    }
    scale = {"title": "Standard deviations from average", "dtick": 1}
    draw(traces, "The five stat effects", scale, names | {"showgrid": False}, 360, shapes=[upright(0)])
