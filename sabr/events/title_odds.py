"""From many runs of an event to each team's chance of each place."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from sabr.arrays import Floats
from sabr.events.formats import Tiers
from sabr.events.outlook import play_on
from sabr.events.phases import Phase
from sabr.events.placings import place_names
from sabr.events.tournament import BYE, Series, Tournament, Unfit

RUNS = 100_000
# For the many days of a chart, and the many events of a backtest.
QUICK_RUNS = 4_000
SEED = 0


@dataclass(frozen=True)
class TitleOdds:
    places: pd.DataFrame  # a row a team code, and a column a place, from `first` and `second` down
    runs: int = 0
    log: list[Series] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)


def runs_for(teams: int) -> int:
    """Fewer for a field of more than sixteen, so that none takes much over a second."""
    return int(np.clip(RUNS * (16 / teams) ** 2, QUICK_RUNS, RUNS))


def new_tournament(draw: Callable[..., Floats], chance: Callable[..., Floats], runs: int) -> Tournament:
    """`draw(runs, random)` gives (runs, teams) possible strengths. The seed is fixed, so results repeat."""
    random = np.random.default_rng(SEED)
    return Tournament(np.ascontiguousarray(draw(runs, random).T, dtype=np.float32), chance, random)


def play_stored(event: Tournament, name: str, phases: Sequence[Phase]) -> TitleOdds | None:
    """None if the rest of the event cannot be told from its stages."""
    try:
        tiers, assumed = play_on(event, name, phases)
    except Unfit:
        return None
    return TitleOdds(place_chances(tiers, len(event.strength)), event.runs, event.log, assumed)


def place_chances(tiers: Tiers, teams: int) -> pd.DataFrame:
    """Teams in no tier went out earlier, and share the last places."""
    shares = np.zeros((len(tiers) + 1, teams))
    for share, tier in zip(shares, tiers, strict=False):
        for slot in tier:
            if np.ndim(slot) or slot != BYE:
                share += np.bincount(np.atleast_1d(slot), minlength=teams) / np.size(slot)
    shares[-1] = (1 - shares.sum(axis=0)).round()
    sizes = shares.sum(axis=1).round().astype(int)
    names = ["first", "second", *place_names(sizes[sizes > 0].tolist())[2:]]
    return pd.DataFrame(shares[sizes > 0].T.round(9), columns=names)
