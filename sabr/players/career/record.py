"""Each player's plain averages: what he produced, and in which settings."""

from dataclasses import dataclass

import numpy as np

from sabr.arrays import Floats, Ints
from sabr.players.career.evidence import run_starts
from sabr.players.career.measures import RATED
from sabr.players.fit import CONTEXTS

# A player's next agent is guessed from his recent ones: a map's say halves with this many later maps.
HABIT_MAPS = 10.0


@dataclass(frozen=True)
class Record:
    """Sums by player code. The last axis is the five rated measures."""

    career: Floats  # (players, 6, 5): rounds, then rounds * (measure - league level, each of CONTEXTS)
    habit: Floats  # (players, 3, 5): fading sums of 1, c and c^2, with c all that a map's setting added

    def averages(self, player: Ints) -> tuple[Floats, Floats]:
        """Career means of the unadjusted measures, (players, 5), and of the contexts, (players, 4, 5)."""
        sums = self.career[player]
        means = sums[:, 1:] / np.maximum(sums[:, :1], 1)
        return means[:, 0], means[:, 1:]

    def next_setting(self, player: Ints) -> tuple[Floats, Floats]:
        """The mean and variance of what the next map's setting will add."""
        weight, total, squares = self.habit[player].swapaxes(0, 1)
        mean = total / weight
        return mean, np.maximum(squares / weight - mean**2, 0)


def blank_record() -> Record:
    return Record(np.zeros((0, 2 + len(CONTEXTS), RATED)), np.zeros((0, 3, RATED)))


def add_month(record: Record, player: Ints, raw: Floats, parts: Floats, rounds: Floats) -> Record:
    """Add maps with measures `raw`, counted from the league's level, to which contexts added `parts`."""
    order = np.argsort(player, kind="stable")
    player, raw, parts = player[order], raw[order], parts[order]
    starts = run_starts(player)
    played, maps = player[starts], np.diff(starts, append=len(player))

    missing = np.isnan(raw)
    ones, setting = np.ones(raw.shape), np.einsum("rcs->rs", parts)
    per_round = np.concatenate([ones[:, None], np.where(missing, 0, raw)[:, None], parts], axis=1)
    per_round *= np.where(missing, 0, rounds[order, None])[:, None]

    career, habit = with_room(record.career, played[-1] + 1), with_room(record.habit, played[-1] + 1)
    career[played] += np.add.reduceat(per_round, starts)
    habit[played] *= 0.5 ** (maps / HABIT_MAPS)[:, None, None]
    habit[played] += np.add.reduceat(np.stack([ones, setting, setting**2], axis=1), starts)
    return Record(career, habit)


def with_room(sums: Floats, players: int) -> Floats:
    """A copy, with rows of zeros added up to this many players."""
    return np.concatenate([sums, np.zeros((max(players - len(sums), 0), *sums.shape[1:]))])
