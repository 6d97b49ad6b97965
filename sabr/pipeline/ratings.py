"""One set of ratings: a dataset, settings and a date, shared by everyone in the process who asks for it."""

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

from sabr.cache import content_key, model_version, shared_cache
from sabr.errors import SabrError
from sabr.home import home
from sabr.pipeline.catalog import TABLES
from sabr.pipeline.dataset import Dataset
from sabr.pipeline.room import Room
from sabr.pipeline.run import Progress, Run
from sabr.settings import Settings
from sabr.store.results import Results, results_folder

MAX_OPEN = 16
# The runs in memory hold this many player-map rows together, at some 600 bytes each. They number 2 to 8.
ROWS_IN_MEMORY = 1_200_000
RUNS_IN_MEMORY = (2, 8)

Value = TypeVar("Value")
_room, _opening = Room(), threading.Lock()


class Ratings:
    """Nothing is computed until it is read. Only ratings without an as-of date are ever stored."""

    def __init__(self, dataset: Dataset, settings: Settings, as_of: pd.Timestamp | None) -> None:
        self.dataset, self.settings, self.as_of = dataset, settings, as_of
        key = content_key(dataset.version, model_version(), settings)[:20]
        folder = results_folder(key) if as_of is None else None
        self.results = Results(folder, TABLES, lambda name: TABLES[name].build(self.run))
        self._remembered: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, Any] = {}

    def once(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """Compute something about these ratings the first time that any thread asks for it."""
        with self._locks.setdefault(key, threading.Lock()):
            if key not in (remembered := self._remembered):
                remembered[key] = compute()
            return remembered[key]

    @property
    def run(self) -> Run:
        timeline, (fewest, most) = self.dataset.timeline(self.settings.scrims), RUNS_IN_MEMORY
        share = len(timeline.league.player_maps) / ROWS_IN_MEMORY
        _room.enter(self, min(max(share, 1 / most), 1 / fewest), self._release)
        return self.once("run", lambda: Run.on(timeline, self.as_of, self.settings, shared_cache()))

    def table(self, name: str) -> pd.DataFrame:
        """A whole table. For a few rows of a large one, use `rows`."""
        return self.results.rows(name)

    def rows(self, name: str, /, **where: Any) -> pd.DataFrame:
        return self.results.rows(name, **where)

    def fit_all(self, progress: Progress | None = None) -> None:
        """Run layers 1 to 3 on every window, which is the slow part."""
        self.once("fitted", lambda: self.results.stored or sum(1 for _ in self.run.all_scores(progress)))

    def store(self, progress: Progress | None = None) -> None:
        self.fit_all(progress)
        self.results.store()
        self._remembered.pop("run", None)  # The files now answer for its large arrays.

    def prepare(self, progress: Progress | None = None) -> None:
        """Store the latest ratings for the pages. Where that fails, as on a full disk, they do without."""

        def store_if_possible() -> None:
            if self.as_of is None and not self.results.stored:
                self.fit_all(progress)
                with suppress(SabrError):
                    self.store()

        self.once("prepared", store_if_possible)

    def _release(self) -> None:
        self._remembered = {}
        self.results.release()


def open_ratings(dataset: Dataset, settings: Settings, as_of: pd.Timestamp | None = None) -> Ratings:
    with _opening:
        return _open(home(), dataset, settings, as_of)


@lru_cache(MAX_OPEN)
def _open(home: Path, dataset: Dataset, settings: Settings, as_of: pd.Timestamp | None) -> Ratings:
    return Ratings(dataset, settings, as_of)
