"""The data to rate: one unchanging state of the store, or the demo league while the store is empty."""

import threading
from dataclasses import dataclass
from functools import lru_cache

from sabr.errors import SabrError
from sabr.league import League
from sabr.pipeline.timeline import Timeline
from sabr.store.facts import Snapshot, current_snapshot, read_league, share_of_scrims

DEMO_SEED = 0
_reading = threading.Lock()


@dataclass(frozen=True)
class Dataset:
    snapshot: Snapshot | None

    @property
    def is_demo(self) -> bool:
        return self.snapshot is None

    @property
    def simulated(self) -> bool:
        return self.snapshot is None or self.snapshot.simulated

    @property
    def version(self) -> str:
        return self.snapshot.version if self.snapshot else "demo"

    @property
    def share_of_scrims(self) -> float:
        return share_of_scrims(self.snapshot) if self.snapshot else 0

    def league(self, scrims: bool = False) -> League:
        return self.timeline(scrims).league

    def timeline(self, scrims: bool = False) -> Timeline:
        with _reading:
            timeline = _read(self.snapshot, scrims)
        if timeline.league.series.empty:
            raise SabrError("The store holds only scrims. Rate them with the setting `scrims = true`.")
        return timeline


def current_dataset() -> Dataset:
    return Dataset(current_snapshot())


@lru_cache(maxsize=2)
def _read(snapshot: Snapshot | None, scrims: bool) -> Timeline:
    if snapshot:
        return Timeline(read_league(snapshot, scrims))
    from sabr.sources.simulated import simulate

    return Timeline(simulate(DEMO_SEED).league)
