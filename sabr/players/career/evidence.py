"""One month of maps, reduced to what the rest of the model needs to know about each player."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sabr.arrays import Flags, Floats, Ints
from sabr.players.career.measures import MEASURES

BITS = 1 << np.arange(MEASURES)
# Working on this many players at a time keeps their matrices in the processor's cache.
BATCH = 256


@dataclass(frozen=True)
class Evidence:
    """Sufficient statistics of a month's context-adjusted measures.

    A group is one player's maps that have the same measures. Groups are sorted by player.
    """

    month: int  # since January 1970
    present: Flags  # (patterns, MEASURES): the sets of measures that occur
    scatter: Floats  # (patterns, MEASURES, MEASURES): sum of rounds * d d', d a map minus its group's mean
    squares: Floats  # (MEASURES,): sum of d^2, with every map weighing the same
    # (groups,)
    player: Ints
    pattern: Ints
    maps: Ints
    rounds: Floats
    total: Floats  # (groups, MEASURES): sum of rounds * measures, zero where missing

    def patterns_with(self, measures: Flags) -> Flags:
        return np.asarray(self.present[:, measures].all(axis=1))


def gather(month: int, player: Ints, adjusted: Floats, rounds: Floats) -> Evidence:
    known = ~np.isnan(adjusted)
    codes, pattern = np.unique(known @ BITS, return_inverse=True)
    group = player * len(codes) + pattern
    order = np.argsort(group, kind="stable")
    player, pattern, rounds = player[order], pattern[order], rounds[order]
    values = np.where(known, adjusted, 0)[order]

    starts = run_starts(group[order])
    maps = np.diff(starts, append=len(order))
    group_rounds = np.add.reduceat(rounds, starts)
    total = np.add.reduceat(values * rounds[:, None], starts)
    mean = total / np.maximum(group_rounds, 1)[:, None]
    deviation = values - np.repeat(mean, maps, axis=0)
    weighted = deviation * np.sqrt(rounds)[:, None]
    by_pattern = (weighted[pattern == index] for index in range(len(codes)))
    return Evidence(
        month=month,
        present=(codes[:, None] & BITS) > 0,
        scatter=np.array([rows.T @ rows for rows in by_pattern]),
        squares=(deviation**2).sum(axis=0),
        player=player[starts],
        pattern=pattern[starts],
        maps=maps,
        rounds=group_rounds,
        total=total,
    )


def batches(count: int) -> Iterator[slice]:
    return (slice(start, start + BATCH) for start in range(0, count, BATCH))


def run_starts(values: Ints) -> Ints:
    """Where each run of equal values begins."""
    starts = np.ones(len(values), dtype=bool)
    starts[1:] = values[1:] != values[:-1]
    return np.flatnonzero(starts)
