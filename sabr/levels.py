"""What layer 1 tells layer 2 about each player at the end of each month. The last month ends today."""

from dataclasses import dataclass

import numpy as np

from sabr.arrays import Floats, Ints


@dataclass(frozen=True)
class Levels:
    """In rounds of margin a map. Each table is (months, players), by player code."""

    month: Ints  # since January 1970: those with a series
    worth: Floats
    level: Floats  # the part of that worth which comes from the company that the player keeps
    level_variance: Floats


def no_levels() -> Levels:
    """From a team model that does not rate players."""
    return Levels(np.zeros(0, dtype=np.int64), *np.zeros((3, 0, 0)))
