"""The table of rated stats. The models, the result tables and the pages all follow it.

A stat's `kind` says how its column becomes a rate, and which likelihood the window model gives it:

    count     a total for the map, divided by its rounds    log((count + 1) / rounds) is Normal
    average   already per round                             its log is Normal
    share     a percentage of rounds, divided by 100        Beta
"""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["count", "average", "share"]


@dataclass(frozen=True)
class Stat:
    column: str  # of the league's player_maps
    kind: Kind
    label: str
    unit: str
    format: str
    typical: float  # an average professional's rate
    scale: float = 1.0  # how much of it comes at once: a kill's worth of damage, or one of a count
    output_weight: float = 0.0  # in the backtest's target, which is the report's first component


STATS = {
    "adr": Stat("adr", "average", "Damage", "damage a round", ".0f", 130, scale=150, output_weight=0.57),
    "kast": Stat("kast", "share", "KAST", "share of rounds", ".0%", 0.72, output_weight=0.42),
    "kpr": Stat("kills", "count", "Kills", "kills a round", ".2f", 0.68, output_weight=0.57),
    "fkpr": Stat(
        "first_kills", "count", "First kills", "first kills a round", ".2f", 0.1, output_weight=0.41
    ),
    "apr": Stat("assists", "count", "Assists", "assists a round", ".2f", 0.28, output_weight=0.09),
}


def position(name: str) -> int:
    """Where a stat lies on the stat axis of an array."""
    return list(STATS).index(name)
