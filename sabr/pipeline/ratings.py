"""One set of ratings: a dataset, settings and a date, shared by everyone in the process who asks for it."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from sabr.allocator import return_freed_memory
from sabr.cache import content_key, model_version, one_blas_thread, shared_cache
from sabr.errors import SabrError
from sabr.home import home
from sabr.pipeline.catalog import TABLES
from sabr.pipeline.dataset import Dataset
from sabr.pipeline.once import Once
from sabr.pipeline.player_tables import form_by_code
from sabr.pipeline.room import Room
from sabr.pipeline.run import Progress, Run
from sabr.settings import Settings
from sabr.store.results import Results, results_folder

MAX_OPEN = 8
# The runs in memory hold this many player-map rows together, at some 700 bytes each.
ROWS_IN_MEMORY = 800_000
RUNS_IN_MEMORY = 8

_room, _opening = Room(), threading.Lock()


class Ratings:
    """Nothing is computed until it is read. Only ratings without an as-of date are ever stored."""

    def __init__(self, dataset: Dataset, settings: Settings, as_of: pd.Timestamp | None) -> None:
        self.dataset, self.settings, self.as_of = dataset, settings, as_of
        key = content_key(dataset.version, model_version(), settings)[:20]
        folder = results_folder(key) if as_of is None else None
        self.results = Results(folder, TABLES, self._compute)
        self.once = Once()  # for anything that is worked out from these ratings

    @property
    def run(self) -> Run:
        timeline = self.dataset.timeline(self.settings.scrims)
        share = len(timeline.league.player_maps) / ROWS_IN_MEMORY
        _room.enter(self, min(max(share, 1 / RUNS_IN_MEMORY), 1), self._release)
        return self.once("run", lambda: Run.on(timeline, self.as_of, self.settings, shared_cache()))

    def table(self, name: str) -> pd.DataFrame:
        """A whole table. For a few rows of a large one, use `rows`."""
        return self.results.rows(name)

    def rows(self, name: str, /, **where: Any) -> pd.DataFrame:
        return self.results.rows(name, **where)

    def fit_all(self, progress: Progress | None = None) -> None:
        """Run layers 1 to 3 on every window, which is the slow part."""
        with one_blas_thread():
            self.once("fitted", lambda: self.results.stored or sum(1 for _ in self.run.all_scores(progress)))

    def store(self, progress: Progress | None = None) -> None:
        # The limit is set here too, or threads that overlap would restore each other's.
        with one_blas_thread(), ThreadPoolExecutor(1) as beside:
            if not self.results.stored:  # Form needs nothing from the career model, which leaves a core idle.
                beside.submit(lambda run: run.once(form_by_code, run.calendar.current), self.run)
            self.fit_all(progress)
            if progress:
                progress(1, "Rating each map")
            self.results.store()
        self._release()  # The files now answer for the run's large arrays.

    def prepare(self, progress: Progress | None = None) -> None:
        """Store the latest ratings for the pages. Where that fails, as on a full disk, they do without."""

        def store_if_possible() -> None:
            if self.as_of is None and not self.results.stored:
                self.fit_all(progress)
                with suppress(SabrError):
                    self.store(progress)

        self.once("prepared", store_if_possible)

    def _compute(self, name: str) -> pa.Table:
        with one_blas_thread():
            return TABLES[name].build(self.run)

    def _release(self) -> None:
        self.once = Once()
        self.results.release()
        return_freed_memory()


def open_ratings(dataset: Dataset, settings: Settings, as_of: pd.Timestamp | None = None) -> Ratings:
    with _opening:
        return _open(home(), dataset, settings, as_of)


@lru_cache(MAX_OPEN)
def _open(home: Path, dataset: Dataset, settings: Settings, as_of: pd.Timestamp | None) -> Ratings:
    return Ratings(dataset, settings, as_of)
