"""What layer 1 tells layer 2: how good the players and their opponents are, in rounds of margin a map."""

from dataclasses import dataclass

import numpy as np

from sabr.arrays import Floats, Ints


@dataclass(frozen=True)
class Levels:
    """One row for each month and recent starter, as known at the month's end, in order of month."""

    month: Ints  # since January 1970
    player: Ints
    worth: Floats
    level: Floats  # the mean worth of the player's recent opponents
    variance: Floats  # of the error in the mean worth of the player's squad, with that of its league

    def in_month(self, month: int) -> "Levels":
        """The rows of that month, or else of the latest before it."""
        stop = self.month.searchsorted(month, "right")
        start = self.month.searchsorted(self.month[stop - 1]) if stop else 0
        return Levels(*(column[start:stop] for column in vars(self).values()))

    def of(self, player: Ints) -> list[Floats]:
        """From one month's rows: these players' worth, level and variance, or NaN."""
        row = np.full(max(player.max(), self.player.max(initial=0)) + 1, -1)
        row[self.player] = np.arange(len(self.player))
        return [np.append(column, np.nan)[row[player]] for column in (self.worth, self.level, self.variance)]


def no_levels() -> Levels:
    """From a team model that does not rate players."""
    return Levels(*np.zeros((2, 0), dtype=np.int64), *np.zeros((3, 0)))
