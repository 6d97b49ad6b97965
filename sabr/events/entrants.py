"""Who enters a stored bracket at which round, including the teams that have yet to play in it."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from sabr.events.formats import Tiers
from sabr.events.phases import grouped, paths, position, teams_in
from sabr.events.stages import LOWER, UPPER
from sabr.events.tournament import Series, Unfit


@dataclass
class Entrants:
    listed: list[Series]  # the bracket's stored series, in the order of their rounds

    def __post_init__(self) -> None:
        self.rounds = list(grouped((s for s in self.listed if s.stage.lane == UPPER), position).values())
        if not self.rounds:
            raise Unfit
        first = {team: path[0] for team, path in paths(self.listed).items()}
        self.seen = set(first)
        # Those who enter each upper round, and those who start a life down.
        self.upper = [[team for team in teams_in(held) if first[team] in held] for held in self.rounds]
        self.lower = [team for team in first if first[team].stage.lane == LOWER]
        self.dropped = set(teams_in(s for s in self.listed if s.stage.lane != UPPER and s.stage.second_life))
        self.dropped -= set(self.lower)

    @property
    def waves(self) -> Tiers:
        return [list(wave) for wave in self.upper]

    @property
    def assumed(self) -> int:
        return sum(map(len, self.upper)) + len(self.lower) - len(self.seen)

    @property
    def sudden_death(self) -> int:
        """How many opening rounds give no second life: by name, or since none of their losers got one."""
        for number, held in enumerate(self.rounds):
            losers = {series.loser for series in held if series.played}
            passed_over = self.dropped and len(losers) == len(held) and not losers & self.dropped
            if not (held[0].stage.is_knockout or passed_over):
                return number
        return len(self.rounds)

    def complete(self, place: dict[int, int], two_lives: bool, unknown: Callable[[], int]) -> None:
        """Early in a bracket, add those still to play: the best have byes, and the worst start a life down.

        `place` holds the teams expected from the phase before, best first. `unknown` fills what they cannot.
        """
        if len(self.rounds) > 2 or any(series.stage.teams == 2 for series in self.listed):
            return
        waiting, opening = [team for team in place if team not in self.seen], self.upper[0]

        def fill(wave: list[int], size: int) -> None:
            while len(wave) < size:
                wave.append(waiting.pop(0) if waiting else unknown())

        if len(self.rounds) == 1:
            places = [place.get(team, 0) for team in opening] or [0]
            self.upper.append([])
            fill(self.upper[1], sum(place[team] < min(places) for team in waiting))
            named = 0 if self.upper[1] else self.rounds[0][0].stage.teams
            level = len(opening) + sum(place[team] <= max(places) for team in waiting)
            fill(opening, named or level + level % 2)
        if byes := self.upper[1]:
            through = len(opening) // 2
            fill(byes, 2 ** math.ceil(math.log2(through + len(byes))) - through)
            if two_lives and (self.lower or not self.dropped) and len(self.lower) + len(waiting) >= through:
                fill(self.lower, through)
