"""Scores as they are written: forfeits, and those that no match can have."""

import numpy as np
import pandas as pd

from sabr.arrays import Flags
from sabr.sources.cells import FORFEITED, WIN_OR_LOSS
from sabr.sources.layout import RESULT, ROUNDS
from sabr.sources.reading import Reading
from sabr.sources.scores import is_impossible


def with_checked_scores(lines: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """A forfeited series becomes 0-0, and a forfeited map 1-0 on a map called Forfeit.

    `lost_result` and `lost_rounds` flag the lines that had a score, but lost it.
    """
    series = lines["series"].to_numpy()
    scrim = np.bincount(series, (lines["kind"] == "scrim").to_numpy())[series] > 0
    scrim |= reading.options.scrims
    for pair, flag in ((RESULT, "lost_result"), (ROUNDS, "lost_rounds")):
        scores = lines[list(pair)].to_numpy(float, copy=True)
        # A walkover may also be written as W beside an empty cell.
        absent = (scores == FORFEITED) | np.isnan(scores) & (scores[:, ::-1] == WIN_OR_LOSS)
        forfeit = absent.any(axis=1)
        scores[forfeit] = 0 if pair == RESULT else ~absent[forfeit]
        if pair == ROUNDS and forfeit.any():
            lines = lines.assign(map=lines["map"].mask(forfeit, "Forfeit"))

        impossible = is_impossible(scores[:, 0], scores[:, 1], scrim) & (not reading.exact)
        for position, name in enumerate(pair):
            letter = scores[:, position] == WIN_OR_LOSS
            reading.set_aside(lines, letter, name, "says who won but is no score", ["W or L"] * letter.sum())
            wrong = impossible & (scores.argmax(axis=1) == position)
            reasons = [_beyond_the_rules(*score) for score in scores[wrong]]
            reading.set_aside(lines, wrong, name, reasons)
        scores[impossible[:, None] | (scores == WIN_OR_LOSS)] = np.nan
        lost = reading.has_set_aside(lines, pair)
        lines = lines.assign(**dict(zip(pair, scores.T, strict=True)), **{flag: lost})
    return lines


def without_half_scores(
    table: pd.DataFrame, pair: tuple[str, str], lost: Flags, reading: Reading
) -> pd.DataFrame:
    """`unread` flags the series or maps that had a score, and are left without one."""
    scores = table[list(pair)]
    whole = scores.notna().all(axis=1)
    half = ~whole & (scores > 0).any(axis=1)
    for name in pair:
        reading.set_aside(table, half & ~lost & table[name].isna(), name, "leaves only half of a score")
    return table.assign(**scores.where(whole, axis=0), unread=~whole & (half | lost))


def _beyond_the_rules(ours: float, theirs: float) -> str:
    hint = ". If all 24 rounds were played, mark the match as a scrim" if ours + theirs == 24 else ""
    return f"makes a score of {ours:g}-{theirs:g}, which the rules do not allow{hint}"
