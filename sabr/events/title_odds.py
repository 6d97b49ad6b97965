"""From many runs of an event to each team's chance of each place."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from sabr.arrays import Floats
from sabr.events.formats import Tiers, play_format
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
    phases: list[Phase] = field(default_factory=list)  # with the series to come
    assumed: list[str] = field(default_factory=list)

    @property
    def fixed(self) -> list[Series]:
        """Those whose result was taken as given."""
        listed = (series for phase in self.phases for series in phase.series)
        return [series for series in listed if series.simulated and series.winner >= 0]


def runs_for(teams: int) -> int:
    """Fewer for a field of more than sixteen, so that none takes much over a second."""
    return int(np.clip(RUNS * (16 / teams) ** 2, QUICK_RUNS, RUNS))


def new_tournament(draw: Callable[..., Floats], chance: Callable[..., Floats], runs: int) -> Tournament:
    """`draw(runs, random)` gives (runs, teams) possible strengths. The seed is fixed, so results repeat."""
    random = np.random.default_rng(SEED)
    return Tournament(np.ascontiguousarray(draw(runs, random).T, dtype=np.float32), chance, random)


def play_new(event: Tournament, format: str) -> TitleOdds:
    """An event from its start, with the teams seeded in the order of their codes."""
    teams = len(event.strength)
    places = place_chances(play_format(event, format, list(range(teams))), teams)
    if not event.before_playoffs:
        return TitleOdds(places, event.runs, [Phase("", format, event.log)])
    return TitleOdds(
        places,
        event.runs,
        [Phase("Groups", format, event.before_playoffs), Phase("Playoffs", "double", event.log)],
    )


def play_stored(event: Tournament, name: str, phases: Sequence[Phase]) -> TitleOdds | None:
    """None if the rest of the event cannot be told from its stages."""
    try:
        tiers, assumed = play_on(event, name, phases)
    except Unfit:
        return None
    log = event.before_playoffs or event.log
    shown = [_with_series_to_come(phase, log) for phase in phases]
    return TitleOdds(place_chances(tiers, len(event.strength)), event.runs, shown, assumed)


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


def _with_series_to_come(phase: Phase, log: list[Series]) -> Phase:
    """Only the phase that was played on changes. A league's unscheduled series are not listed."""
    logged = {series.row for series in log}
    if not any(series.row in logged for series in phase.series):
        return phase
    kept = [series for series in log if series.row >= 0 or phase.format != "round-robin"]
    return replace(phase, series=kept + [s for s in phase.series if s.played and s.row not in logged])
