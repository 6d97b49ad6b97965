"""Playing out maps, series and whole events between teams of known strength."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from sabr.arrays import Floats, Ints

MAP_POOL = ("Ascent", "Bind", "Haven", "Icebox", "Lotus", "Pearl", "Split")
ROUNDS_TO_WIN = 13
# Spreads in a round's log-odds: lasting taste for a map, form on the map, and the edge of picking it.
MAP_TASTE_SD = 0.12
FORM_SD = 0.38
PICK_EDGE = 0.05


class Event(NamedTuple):
    name: str
    region: str
    start: pd.Timestamp
    days_per_round: int


@dataclass
class Arena:
    """Plays events and keeps their results. `strength` and `roster` are by team, as they stand now."""

    random: np.random.Generator
    strength: Floats
    roster: Ints
    map_taste: Floats
    series: list[tuple] = field(default_factory=list)
    maps: list[tuple] = field(default_factory=list)
    lineups: list[Ints] = field(default_factory=list)

    def swiss(self, event: Event, teams: Ints, rounds: int) -> Ints:
        """Teams with like records meet each round. Returns them in finishing order."""
        wins = dict.fromkeys(teams.tolist(), 0)
        for number in range(1, rounds + 1):
            order = sorted(self.random.permutation(teams).tolist(), key=lambda team: -wins[team])
            for table, pair in enumerate(zip(order[::2], order[1::2], strict=True)):
                final = number == rounds and table == 0
                day = (number - 1) * event.days_per_round + (2 if final else table % 2)
                stage = "Final" if final else f"Round {number}"
                wins[self._series(event, stage, day, table, pair, 5 if final else 3)] += 1
        return np.array(sorted(wins, key=lambda team: -wins[team]))

    def knockout(self, event: Event, teams: Ints) -> None:
        alive, day = teams.tolist(), 0
        while len(alive) > 1:
            stage, pairs = f"Round of {len(alive)}", zip(alive[::2], alive[1::2], strict=True)
            alive = [self._series(event, stage, day, table, pair, 3) for table, pair in enumerate(pairs)]
            day += event.days_per_round

    def _series(
        self, event: Event, stage: str, day: int, table: int, pair: tuple[int, int], best_of: int
    ) -> int:
        first, second = sorted(pair)
        won = [0, 0]
        for number, arena in enumerate(self.random.permutation(len(MAP_POOL)).tolist(), start=1):
            pick = 0 if number == best_of else (-1) ** (number + table)
            taste = self.map_taste[first, arena] - self.map_taste[second, arena]
            score = self._map(self.strength[first] - self.strength[second] + taste + PICK_EDGE * pick)
            self.maps.append((len(self.series), number, arena, *score, pick))
            won[score[0] < score[1]] += 1
            if 2 * max(won) > best_of:
                break
        hours = 24 * day + 10 + table % 12
        self.series.append(
            (event.start, hours, event.name, stage, event.region, first, second, best_of, *won)
        )
        self.lineups.append(self.roster[[first, second]])
        return first if won[0] > won[1] else second

    def _map(self, edge: float) -> tuple[int, int]:
        """First to 13 rounds, by two."""
        chance = 1 / (1 + np.exp(-edge - self.random.normal(0, FORM_SD)))
        score = [0, 0]
        while True:
            for lost in (self.random.random(24) > chance).tolist():
                score[lost] += 1
                if score[lost] >= ROUNDS_TO_WIN and score[lost] - score[not lost] >= 2:
                    return score[0], score[1]
