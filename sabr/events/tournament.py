"""Many runs of one event at once. The formats say who meets whom; this plays the series."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from sabr.arrays import Floats, Ints
from sabr.events.stages import Stage

# A place in the draw holds one team for certain, or else a team for each run.
Slot = int | Ints
BYE, UNDECIDED = -1, -2


class Series(NamedTuple):
    stage: Stage
    team: int
    opponent: int
    best_of: int
    winner: int = UNDECIDED  # also in a draw
    played: bool = False
    margin: int = 0  # `team`'s, in maps
    row: int = -1  # among the event's stored series, if it is one
    number: float = 0  # orders it within its round
    simulated: bool = False

    @property
    def pair(self) -> tuple[int, int]:
        return self.team, self.opponent

    @property
    def loser(self) -> int:
        return self.team + self.opponent - self.winner


class Unfit(Exception):
    """The stored series do not follow a format that can be played on."""


@dataclass
class Tournament:
    strength: Floats  # (teams, runs), drawn once for the whole event
    chance: Callable[..., Floats]  # of the gap in strength, and `best_of`
    random: np.random.Generator
    best_of: int = 3
    final_best_of: int = 5
    fixed: list[tuple[int, int]] = field(default_factory=list)  # (winner, loser), each used up by one series
    log: list[Series] = field(default_factory=list)
    before_playoffs: list[Series] = field(default_factory=list)
    _stored: dict[tuple[str, str], deque[list[Series]]] = field(default_factory=dict)

    @property
    def runs(self) -> int:
        return self.strength.shape[1]

    def add_unknown(self) -> int:
        """An entrant that is not yet known. In each run it is as strong as one of the others."""
        teams = len(self.strength)
        self.strength = np.vstack(
            [self.strength, self._strength(self.random.integers(teams, size=self.runs))]
        )
        return teams

    def follow(self, stored: Iterable[Series]) -> None:
        """Keep to these pairings and results. They come in the order of their rounds."""
        for series in stored:
            rounds = self._stored.setdefault(_track(series.stage), deque())
            if not rounds or rounds[-1][0].stage.order != series.stage.order:
                rounds.append([])
            rounds[-1].append(series)

    def check_all_followed(self) -> None:
        if any(series.played for rounds in self._stored.values() for left in rounds for series in left):
            raise Unfit

    def stored_round(self, stage: Stage, slots: Sequence[Slot]) -> list[Series]:
        """The lane's next stored round, less any fixture whose teams have not yet got there."""
        rounds = self._stored.get(_track(stage))
        free, kept = {slot for slot in slots if isinstance(slot, int)}, []
        for series in rounds.popleft() if rounds else []:
            if free >= set(series.pair):
                free -= set(series.pair)
                kept.append(series)
            elif series.played:
                raise Unfit
        return kept

    def round(
        self, stage: Stage, slots: Sequence[Slot], final: bool = False
    ) -> tuple[list[Slot], list[Slot]]:
        """The winners and the losers. Neighbours meet, unless a stored series pairs them otherwise."""
        stored = {team: series for series in self.stored_round(stage, slots) for team in series.pair}
        stage = next((series.stage for series in stored.values()), stage)
        waiting, results = list(slots), []

        def is_paired(slot: Slot) -> bool:
            return isinstance(slot, int) and slot in stored

        while waiting:
            first = waiting.pop(0)
            if isinstance(first, int) and (series := stored.get(first)):
                waiting = [slot for slot in waiting if not (is_paired(slot) and slot in series.pair)]
                results.append(self.play_stored(series))
            else:
                partner = next((at for at, slot in enumerate(waiting) if not is_paired(slot)), None)
                results.append(
                    self.play(stage, first, BYE if partner is None else waiting.pop(partner), final)
                )
        return [winner for winner, _ in results], [loser for _, loser in results]

    def play(self, stage: Stage, team: Slot, opponent: Slot, final: bool = False) -> tuple[Slot, Slot]:
        """The winner and the loser."""
        certain = [slot if isinstance(slot, int) else UNDECIDED for slot in (team, opponent)]
        series = Series(stage, certain[0], certain[1], self.final_best_of if final else self.best_of)
        if BYE in certain:
            self.log.append(series._replace(winner=max(certain) if UNDECIDED not in certain else UNDECIDED))
            return (opponent, team) if certain[0] == BYE else (team, opponent)
        return self._decide(series, team, opponent)

    def play_stored(self, series: Series) -> tuple[Slot, Slot]:
        return self._decide(series, *series.pair)

    def _decide(self, series: Series, team: Slot, opponent: Slot) -> tuple[Slot, Slot]:
        fixed = next((pair for pair in self.fixed if set(pair) == set(series.pair)), None)
        if fixed and not series.played:
            self.fixed.remove(fixed)
            series = series._replace(winner=fixed[0])
        self.log.append(series._replace(simulated=not series.played))
        if series.winner != UNDECIDED:
            return series.winner, series.loser
        chance = self.chance(self._strength(team) - self._strength(opponent), best_of=series.best_of)
        swap = (self.random.random(self.runs, np.float32) >= chance) * (opponent - team)
        return team + swap, opponent - swap

    def _strength(self, slot: Slot) -> Any:
        if isinstance(slot, int):
            return self.strength[slot]
        return self.strength.take(slot * self.runs + np.arange(self.runs))


def _track(stage: Stage) -> tuple[str, str]:
    """Rounds are matched in their lane's order, but those of a group of four by name: a bye skips one."""
    return stage.group, stage.round if stage.kind == "gsl" else stage.lane
