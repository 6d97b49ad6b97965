"""Playing out series between teams of known strength: the veto, then each map round by round."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from sabr.arrays import Floats, Ints
from sabr.game import MAP_POOL_SIZE, ROUNDS_TO_WIN

# The active pool is a window on this list, which moves on by one map each quarter.
MAPS = ("Ascent", "Bind", "Haven", "Icebox", "Lotus", "Pearl", "Split", "Sunset", "Abyss", "Fracture")
VETO_ORDER = {3: ("ban", "ban", "pick", "pick", "ban", "ban"), 5: ("ban", "ban", *["pick"] * 4)}
# How firmly a team acts on its own liking for a map, and against its opponent's.
HABIT, COUNTER = 1.7, 0.4
# In a round's log-odds: one sd of liking for the map, and the sd of form on the day.
LIKING_EDGE = 0.04
FORM_SD = 0.38


class Series(NamedTuple):
    date: np.datetime64
    event: str
    stage: str
    event_region: str
    tier: int
    best_of: int
    teams: list[int]
    lineups: Ints  # (2, 5) by seat
    veto: list[tuple[int, str, int]]  # side, action, map
    maps: list[tuple[int, int, list[bool]]]  # map, the side that picked it, and the side that won each round

    @property
    def covered(self) -> bool:
        """As in the real scene, only the top tiers have their vetoes, rounds and details on record."""
        return self.tier <= 2


@dataclass
class Arena:
    """Plays series and keeps them. `strength`, `roster` and `liking` are by team, as they stand now."""

    random: np.random.Generator
    strength: Floats
    roster: Ints
    liking: Floats  # (teams, maps)
    played: list[Series] = field(default_factory=list)

    def veto(self, teams: list[int], pool: list[int], best_of: int) -> list[tuple[int, str, int]]:
        """The sides take turns. With Gumbel noise, each choice is a logit over the maps that are left."""
        liking = self.liking[teams]
        appeal = HABIT * liking - COUNTER * liking[::-1]
        noise = self.random.gumbel(size=(MAP_POOL_SIZE, len(MAPS)))
        left, side, steps = list(pool), int(self.random.integers(2)), []
        for action, whim in zip(VETO_ORDER[best_of], noise, strict=False):
            urge = whim + appeal[side] if action == "pick" else whim - appeal[side]
            chosen = max(left, key=urge.tolist().__getitem__)
            left.remove(chosen)
            steps.append((side, action, chosen))
            side = 1 - side
        return [*steps, (-1, "remains", left[0])]

    def rounds(self, teams: list[int], chosen: int) -> list[bool]:
        """The side that wins each round of a map: first to 13, by two."""
        first, second = teams
        liking = self.liking[first, chosen] - self.liking[second, chosen]
        edge = self.strength[first] - self.strength[second] + LIKING_EDGE * liking
        chance = 1 / (1 + math.exp(-self.random.normal(edge, FORM_SD)))
        score, winners = [0, 0], []
        while True:
            for side in (self.random.random(24) > chance).tolist():
                score[side] += 1
                winners.append(side)
                if score[side] >= ROUNDS_TO_WIN and score[side] - score[not side] >= 2:
                    return winners


@dataclass
class Event:
    """One event's calendar. `day` is when its next round starts."""

    arena: Arena
    name: str
    region: str
    tier: int
    day: pd.Timestamp

    def play(
        self, stage: str, pairs: list[tuple[int, int]], best_of: int = 3, days: int = 1
    ) -> tuple[list[int], list[int]]:
        """Play a round, spread over some days. Returns its winners and its losers, pair by pair."""
        quarter = 4 * self.day.year + self.day.quarter
        pool = [(quarter + place) % len(MAPS) for place in range(MAP_POOL_SIZE)]
        per_day, start = math.ceil(len(pairs) / max(days, 1)), self.day.to_datetime64()
        results = []
        for number, pair in enumerate(pairs):
            day, slot = divmod(number, per_day)
            date = start + np.timedelta64(24 * day + 12 + 12 * slot // max(per_day, 4), "h")
            results.append(self._series(date, stage, sorted(pair), pool, best_of))
        self.rest(days)
        return [winner for winner, _ in results], [loser for _, loser in results]

    def rest(self, days: int) -> None:
        self.day += pd.Timedelta(days=days)

    def _series(
        self, date: np.datetime64, stage: str, teams: list[int], pool: list[int], best_of: int
    ) -> tuple[int, int]:
        arena = self.arena
        veto, maps, won = arena.veto(teams, pool, best_of), [], [0, 0]
        for picker, action, chosen in veto:
            if action != "ban" and 2 * max(won) < best_of:
                winners = arena.rounds(teams, chosen)
                maps.append((chosen, picker, winners))
                won[winners[-1]] += 1
        heading = (date, self.name, stage, self.region, self.tier, best_of)
        arena.played.append(Series(*heading, teams, arena.roster[teams], veto, maps))
        return teams[won[0] < won[1]], teams[won[0] > won[1]]
