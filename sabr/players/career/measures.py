"""What the career model measures on a map, on scales where one round's noise has a variance near 1.

    count:  2 sqrt((count + 3/8) / rounds)                        (Anscombe, 1948)
    ADR:    2 sqrt(ADR / 150), damage counted in kills' worth
    KAST:   2 arcsin sqrt(share)
    margin: the side's kills minus deaths, per player and round

The five rated stats come first, then deaths, first deaths and the margin.
"""

import numpy as np

from sabr.arrays import Floats, Ints
from sabr.game import STATS
from sabr.players.observations import Observations
from sabr.players.window.sido import ADR, KAST

RATED = len(STATS)
KILLS = STATS.index("kpr")
DEATHS, FIRST_DEATHS, MARGIN = RATED, RATED + 1, RATED + 2
MEASURES = MARGIN + 1

FULL_HEALTH = 150.0
COUNT_OFFSET = np.array([0, 0, 1, 1, 1, 1, 1]) * 3 / 8
TYPICAL_ROUNDS = 21.0
TYPICAL_RATES = np.array([130.0, 0.72, 0.68, 0.1, 0.28, 0.68, 0.1])


def stabilise(rates: Floats, rounds: Floats) -> Floats:
    """The five stats, deaths and first deaths, from per-round rates to the model's scales."""
    shifted = np.maximum(rates, 0) + COUNT_OFFSET / rounds[:, None]
    shifted[:, ADR] /= FULL_HEALTH
    root = np.sqrt(shifted)
    root[:, KAST] = np.arcsin(np.minimum(root[:, KAST], 1))
    return 2 * root


# Measures are counted from a typical map, so that a stat nobody recorded rests on a sensible level.
ORIGIN = stabilise(TYPICAL_RATES[None], np.array([TYPICAL_ROUNDS]))[0]


def measure(rows: Observations) -> Floats:
    """Every row's measures, shaped (rows, MEASURES), with NaN for a missing one."""
    rates = np.hstack([rows.stats, rows.extras[:, :2]])
    margin = _side_mean(rows, rates[:, KILLS] - rates[:, DEATHS])
    return np.column_stack([stabilise(rates, rows.rounds) - ORIGIN, margin])


def to_stats(measures: Floats) -> Floats:
    """The five rated measures back as per-round stats, on a map of typical length."""
    root = np.maximum(measures + ORIGIN[:RATED], 0) / 2
    root[..., KAST] = np.sin(np.minimum(root[..., KAST], np.pi / 2))
    stats = np.maximum(root**2 - COUNT_OFFSET[:RATED] / TYPICAL_ROUNDS, 0)
    stats[..., ADR] *= FULL_HEALTH
    return stats


def link_slope(level: Floats) -> Floats:
    """d log(rate) / dz = 2 / z for each rated measure z at `level`, and d logit(KAST) / dz = 2 / sin z."""
    z = level[:RATED] + ORIGIN[:RATED]
    z[KAST] = np.sin(z[KAST])
    # The floor matters only in a league where a stat is always zero, or KAST always perfect.
    return 2 / np.maximum(z, 0.1)


def sides(rows: Observations) -> Ints:
    """A code that the rows of one team on one map share."""
    starts_side = np.ones(len(rows), dtype=bool)
    starts_side[1:] = (np.diff(rows.game) != 0) | (np.diff(rows.team) != 0)
    return np.cumsum(starts_side) - 1


def _side_mean(rows: Observations, values: Floats) -> Floats:
    """The mean of the known values among each row's team on that map."""
    side = sides(rows)
    known = ~np.isnan(values)
    count = np.bincount(side, known)
    return (np.bincount(side, np.where(known, values, 0)) / np.where(count, count, np.nan))[side]
