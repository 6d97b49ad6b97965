"""Laying a group or a bracket out in columns, so that each series stands beside the ones that feed it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from sabr.events.phases import grouped
from sabr.events.stages import FINAL, UPPER
from sabr.events.tournament import Series


class Round(NamedTuple):
    name: str
    cells: Sequence[Series | None]  # None keeps a place empty
    feeders: int = 0  # how many neighbouring cells lead to one of the next round; 0 if that is not known


def lanes(group: Sequence[Series], linked: bool) -> list[list[Round]]:
    """`group` is in the order of its rounds. Swiss rounds are not `linked`: each is drawn afresh."""
    drawn = []
    for lane in grouped(group, lambda s: UPPER if s.stage.lane == FINAL else s.stage.lane).values():
        by_name = grouped(lane, lambda series: series.stage.round.partition(" (")[0])
        rounds = [Round(name, held) for name, held in by_name.items()]
        for at in reversed(range(len(rounds) - 1)) if linked else ():
            rounds[at] = _leading_to(rounds[at], rounds[at + 1].cells)
        drawn.append(rounds)
    return drawn


def _leading_to(earlier: Round, following: Sequence[Series | None]) -> Round:
    """The round in the order of the series that its winners go on to. Undecided series keep their order."""
    held = [series for series in earlier.cells if series]
    by_winner = {series.winner: series for series in held if series.winner >= 0}
    undecided = [series for series in held if series.winner < 0]
    feeders = [
        [by_winner[team] for team in later.pair if team in by_winner] if later else [] for later in following
    ]
    width = max(math.ceil(len(held) / len(following)), *map(len, feeders))
    cells: list[Series | None] = []
    for later, found in zip(following, feeders, strict=True):
        gaps = [undecided.pop(0) if later and undecided else None for _ in range(width - len(found))]
        cells += [*gaps, *found] if later and found and found[0].winner == later.opponent else [*found, *gaps]
    return Round(earlier.name, cells, width) if width <= 2 and sum(map(bool, cells)) == len(held) else earlier
