"""The ratings in DuckDB. They can always be rebuilt, so a damaged file only costs time."""

import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd
import pyarrow as pa
from cachetools import LRUCache

from sabr.errors import SabrError
from sabr.home import data_folder

KEPT_FILES = 6
REMEMBERED_CELLS = 200_000
MEMORY_LIMIT = "1GB"


def results_file(key: str) -> Path:
    return data_folder() / "results" / f"{key}.duckdb"


class Results:
    """Result tables, from their file if there is one, and else made by `compute` when first read."""

    def __init__(self, file: Path | None, compute: Callable[[str], pd.DataFrame]) -> None:
        self._file, self._compute = file, compute
        self._lock = threading.RLock()
        self._database: duckdb.DuckDBPyConnection | None = None
        self._in_memory: set[str] = set()
        self.stored = False
        # A page repeats most of its questions on every click.
        self._answers: LRUCache = LRUCache(REMEMBERED_CELLS, getsizeof=lambda answer: max(answer.size, 1000))
        self._answers_lock = threading.Lock()

    def query(self, tables: Iterable[str], sql: str, parameters: Sequence[Any] = ()) -> pd.DataFrame:
        """Run SQL that reads `tables`. Every call has its own cursor, so threads cannot mix rows."""
        key = sql, repr(parameters)
        with self._answers_lock:
            answer = self._answers.get(key)
        if answer is None:
            answer = self._ask(tables, sql, parameters)
            if answer.size < REMEMBERED_CELLS:
                with self._answers_lock:
                    self._answers[key] = answer
        return answer.copy(deep=False)

    def rows(self, table: str, /, **where: Any) -> pd.DataFrame:
        """The rows, in stored order, whose columns equal the given values or are in the given lists."""
        tests, parameters = ["true"], []
        for column, wanted in where.items():
            values = wanted if isinstance(wanted, list) else [wanted]
            tests.append(f'"{column}" IN ({", ".join("?" * len(values))})' if values else "false")
            parameters += values
        sql = f'SELECT * FROM "{table}" WHERE {" AND ".join(tests)} ORDER BY rowid'
        return self.query([table], sql, parameters)

    def _ask(self, tables: Iterable[str], sql: str, parameters: Sequence[Any]) -> pd.DataFrame:
        try:
            with self._holding(tables).cursor() as cursor:
                return cursor.execute(sql, parameters).df()
        except (duckdb.IOException, duckdb.CatalogException, duckdb.FatalException):
            if not self.stored:
                raise
            self._discard_file()
            return self._ask(tables, sql, parameters)

    def open_file(self) -> bool:
        """Switch to the file, if it exists and is readable."""
        if not self.stored and self._file and self._file.exists():
            with self._lock:
                try:
                    self._database, self.stored = duckdb.connect(self._file, read_only=True), True
                except duckdb.Error:
                    self._discard_file()
        return self.stored

    def write_file(self, tables: Iterable[str], prepare: Callable[[], None]) -> bool:
        """Compute and store every table, if they are missing. Others who want the same file wait for it."""
        if self.open_file() or not (file := self._file):
            return False
        import filelock  # Loads asyncio, which pages that only read can do without.

        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            with filelock.FileLock(file.with_suffix(".lock")):
                if not self.open_file():
                    prepare()
                    self._write(file, tables)
                    self.open_file()
                    _prune(file.parent)
        except (OSError, duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
            raise SabrError(f"Cannot store the ratings in {file.parent}: {error}") from None
        return True

    def _write(self, file: Path, tables: Iterable[str]) -> None:
        unfinished = file.with_suffix(".unfinished")
        _remove(file.parent.glob(f"{unfinished.name}*"))
        try:
            with duckdb.connect(unfinished, config={"memory_limit": MEMORY_LIMIT}) as database:
                database.begin()
                for name in tables:
                    _create(database, name, self._compute(name))
                database.commit()
                database.execute("CHECKPOINT")
            unfinished.replace(file)
        finally:
            _remove(file.parent.glob(f"{unfinished.name}*"))

    def _holding(self, tables: Iterable[str]) -> duckdb.DuckDBPyConnection:
        if self.open_file() and self._database:
            return self._database
        with self._lock:
            self._database = self._database or duckdb.connect()
            for name in set() if self.stored else set(tables) - self._in_memory:
                _create(self._database, name, self._compute(name))
                self._in_memory.add(name)
            return self._database

    def _discard_file(self) -> None:
        with self._lock:
            self._database, self._in_memory, self.stored = None, set(), False
            _remove([self._file] if self._file else [])
            if self._file and self._file.exists():  # It cannot be removed, so it cannot be rebuilt.
                self._file = None


def _create(database: duckdb.DuckDBPyConnection, name: str, table: pd.DataFrame) -> None:
    database.from_arrow(pa.Table.from_pandas(table, preserve_index=False, nthreads=1)).create(name)


def _prune(folder: Path) -> None:
    with suppress(OSError):  # Another process may be pruning too.
        # By key rather than by finished file, so that what a killed build left behind goes too.
        newest_first = sorted(folder.iterdir(), key=lambda file: -file.stat().st_mtime)
        for key in list(dict.fromkeys(file.name.partition(".")[0] for file in newest_first))[KEPT_FILES:]:
            _remove(folder.glob(f"{key}.*"))


def _remove(files: Iterable[Path]) -> None:
    for file in list(files):
        with suppress(OSError):  # Open on Windows: a later write removes it.
            file.unlink()
