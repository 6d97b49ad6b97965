"""One set of ratings: a dataset, settings and a date, shared by everyone in the process who asks for it."""

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd
from cachetools import LRUCache

from sabr.cache import content_key, model_version, shared_cache
from sabr.errors import SabrError
from sabr.home import home
from sabr.pipeline.catalog import TABLES
from sabr.pipeline.dataset import Dataset
from sabr.pipeline.run import Progress, Run
from sabr.settings import Settings
from sabr.store.results import Results, results_folder

# How many sets of ratings stay in memory. Those of a large store count four times.
MAX_OPEN = 16
LARGE_STORE_BYTES = 20 * 2**20

Value = TypeVar("Value")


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
            if key not in self._remembered:
                self._remembered[key] = compute()
            return self._remembered[key]

    @property
    def run(self) -> Run:
        return self.once("run", self._start_run)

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
        """Get ready for a page. Where storing fails, as on a full disk, tables are computed when read."""

        def store_if_possible() -> None:
            if not self.results.stored:
                with suppress(SabrError):
                    self.store(progress)

        self.fit_all(progress)
        if self.as_of is None:
            self.once("prepared", store_if_possible)

    def _start_run(self) -> Run:
        return Run.on(self.dataset.timeline(self.settings.scrims), self.as_of, self.settings, shared_cache())


_open: LRUCache[tuple[Path, Dataset, Settings, pd.Timestamp | None], tuple[Ratings, int]]
_open = LRUCache(MAX_OPEN, getsizeof=lambda entry: entry[1])
_opening = threading.Lock()


def open_ratings(dataset: Dataset, settings: Settings, as_of: pd.Timestamp | None = None) -> Ratings:
    key = (home(), dataset, settings, as_of)
    with _opening:
        if key not in _open:
            _open[key] = Ratings(dataset, settings, as_of), _weight(dataset)
        return _open[key][0]


def _weight(dataset: Dataset) -> int:
    file = dataset.snapshot and dataset.snapshot.path
    return 4 if file and file.exists() and file.stat().st_size > LARGE_STORE_BYTES else 1
