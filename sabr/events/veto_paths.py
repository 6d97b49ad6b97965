"""A coming veto, worked through exactly: every order in which the pool can be used up."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from sabr.arrays import Floats
from sabr.events.vetoes import FIRST_BAN, LATER_BAN, PICK, softmax


@dataclass(frozen=True)
class VetoPaths:
    """Sides take turns, side 0 first. The last row of `chance` is the map that remains."""

    kinds: list[int]
    chance: Floats  # (steps + 1, pool) that each map goes at each step

    @property
    def in_series(self) -> Floats:
        """(best of, pool) that each map is the series' first, second and so on."""
        return self.chance[[*np.flatnonzero(np.equal(self.kinds, PICK)), -1]]


def steps_of(best_of: int, pool: int) -> list[int]:
    """The circuit's order: a ban each, the picks, then bans until one map remains."""
    picks = min(best_of, pool) - 1
    bans = pool - 1 - picks
    return [FIRST_BAN] * min(bans, 2) + [PICK] * picks + [LATER_BAN] * (bans - 2)


def veto_paths(appeal: Floats, best_of: int, fixed: Mapping[int, int]) -> VetoPaths:
    """`appeal` is (2 sides, kinds, pool). `fixed` gives the map of any steps, counted from 0.

    The chances are conditional on the fixed steps, so no step takes a map that a later one needs.
    """
    pool = appeal.shape[2]
    kinds = steps_of(best_of, pool)

    def choices(step: int, gone: frozenset[int]) -> list[tuple[int, float]]:
        left = np.array([index not in gone for index in range(pool)])
        chance = softmax(appeal[step % 2, kinds[step]], left) if step < len(kinds) else left
        return [
            (index, chance[index]) for index in range(pool) if left[index] and fixed.get(step, index) == index
        ]

    # For each set of maps that can be gone: its chance, and the part of that with each map at each step.
    states = {frozenset[int](): (1.0, np.zeros((pool, pool)))}
    for step in range(pool):
        following: dict = defaultdict(lambda: (0.0, np.zeros((pool, pool))))
        for gone, (weight, taken) in states.items():
            for index, chance in choices(step, gone):
                total, sums = following[gone | {index}]
                sums += taken * chance
                sums[step, index] += weight * chance
                following[gone | {index}] = total + weight * chance, sums
        states = following
    [(weight, taken)] = states.values()
    return VetoPaths(kinds, taken / weight)
