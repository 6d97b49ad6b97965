"""From round scores to the result of a series."""

import numpy as np
import pandas as pd

from sabr.arrays import Flags, Floats
from sabr.game import ROUNDS_TO_WIN

# A higher series score is a best-of-one written in rounds.
MOST_MAPS_WON = 4
_LONGEST_SCRIM = 30


def is_finished(maps: pd.DataFrame, scrim: Flags | bool = False) -> Flags:
    """Won by two clear rounds, or left as a draw in overtime. A scrim need not be won by two."""
    ours, theirs = maps["team_rounds"].to_numpy(float), maps["opponent_rounds"].to_numpy(float)
    most, lead = np.maximum(ours, theirs), np.abs(ours - theirs)
    return (most >= ROUNDS_TO_WIN) & ((lead >= 2) | scrim) | (most >= ROUNDS_TO_WIN - 1) & (lead == 0)


def is_impossible(ours: Floats, theirs: Floats, scrim: Flags) -> Flags:
    """Past the end of the map. Only a scrim plays out both halves, and perhaps an overtime after them."""
    most, lead = np.maximum(ours, theirs), np.abs(ours - theirs)
    return (most > ROUNDS_TO_WIN) & (lead > 2) & ~(scrim & (ours + theirs <= _LONGEST_SCRIM))


def with_results(series: pd.DataFrame, maps: pd.DataFrame) -> pd.DataFrame:
    """Set team_maps and opponent_maps: the stated result if it covers more maps than have a score.

    `maps["series"]` holds positions in `series`. The result is 0-0 where maps without a score leave it open.
    """
    margin = (maps["team_rounds"] - maps["opponent_rounds"]).to_numpy(float)
    won, lost, drawn, unscored = (
        np.bincount(maps["series"].to_numpy()[flags], minlength=len(series))
        for flags in (margin > 0, margin < 0, margin == 0, np.isnan(margin))
    )
    tally = np.column_stack([won, lost])
    # 0-0 means "unknown", so a series of drawn maps alone is 1-1.
    tally[(won + lost == 0) & (drawn > 0)] = 1
    tally[(unscored > 0) & (np.abs(won - lost) <= unscored)] = 0
    stated = series[["team_maps", "opponent_maps"]].to_numpy(float)
    result = np.where((stated.sum(axis=1) > won + lost)[:, None], stated, tally).astype(np.int64)
    return series.assign(team_maps=result[:, 0], opponent_maps=result[:, 1])


def best_of(series: pd.DataFrame) -> pd.Series:
    """The stated format if the result fits in it, else the shortest one that the result would end."""
    played = series["team_maps"] + series["opponent_maps"]
    implied = np.maximum(2 * series[["team_maps", "opponent_maps"]].max(axis=1) - 1, played).clip(lower=1)
    return series["best_of"].where(series["best_of"] >= played, implied).astype(np.int64)
