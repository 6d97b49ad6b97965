"""The result tables, and questions about them. They can always be rebuilt, so damage only costs time.

A stored table is an Arrow file. Writing one is a copy, reading one maps it into memory, and DuckDB runs the
same SQL over it as over a table that was computed on demand.
"""

import shutil
import threading
from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from uuid import uuid4

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from cachetools import LRUCache
from xxhash import xxh3_64_hexdigest

from sabr.errors import SabrError
from sabr.home import data_folder
from sabr.schema import to_frame

KEPT_FOLDERS = 4
REMEMBERED_CELLS = 2_000_000

_database = cache(duckdb.connect)


def results_folder(key: str) -> Path:
    return data_folder() / "results" / key


class Results:
    """Each table comes from its file if it has one, and is else made by `compute` when first read."""

    def __init__(
        self, folder: Path | None, names: Collection[str], compute: Callable[[str], pa.Table]
    ) -> None:
        self._folder, self._names, self._compute = folder, names, compute
        self._tables: dict[str, pa.Table] = {}
        self._computing, self._answering = threading.RLock(), threading.Lock()
        # A page repeats most of its questions on every click.
        self._answers: LRUCache = LRUCache(
            REMEMBERED_CELLS, getsizeof=lambda answer: max(answer.size, 10_000)
        )

    @property
    def stored(self) -> bool:
        return {file.name.partition(".")[0] for file in self._files("*")} >= set(self._names)

    def rows(self, table: str, /, **where: Any) -> pd.DataFrame:
        """The rows, in stored order, whose columns equal the given values or are in the given lists."""
        return self._answer((table, repr(where)), lambda: to_frame(_selected(self._table(table), where)))

    def columns(self, table: str, names: Sequence[str]) -> pd.DataFrame:
        """Whole columns, as a copy of the caller's own."""
        return to_frame(self._table(table).select(names))

    def query(self, tables: Iterable[str], sql: str, parameters: Sequence[Any] = ()) -> pd.DataFrame:
        """Run SQL that reads `tables`, in which `rowid` is the stored order."""

        def ask() -> pd.DataFrame:
            with _database().cursor() as cursor:  # Threads that shared a cursor would mix their rows.
                for name in tables:
                    table = self._table(name)
                    cursor.register(name, table.append_column("rowid", pa.array(np.arange(len(table)))))
                return cursor.execute(sql, parameters).df().drop(columns="rowid", errors="ignore")

        return self._answer((sql, repr(parameters)), ask)

    def store(self) -> None:
        """Give every table its file, two at a time: NumPy and Arrow do most of it outside Python's lock."""
        if not (folder := self._folder):
            return
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with self._computing, ThreadPoolExecutor(2) as threads:
                missing = [name for name in self._names if self._read(name) is None]
                list(threads.map(lambda name: _write(folder, name, self._compute(name)), missing))
        except OSError as error:
            raise SabrError(f"Cannot store the ratings in {folder.parent}: {error}") from None
        _prune(folder)

    def release(self) -> None:
        """Let go of the tables in memory. Earlier answers stay."""
        self._tables = {}

    def _answer(self, question: tuple[str, str], ask: Callable[[], pd.DataFrame]) -> pd.DataFrame:
        with self._answering:
            answer = self._answers.get(question)
        if answer is None:
            answer = ask()
            with self._answering, suppress(ValueError):  # Raised for an answer over the whole limit.
                self._answers[question] = answer
        return answer.copy(deep=False)

    def _table(self, name: str) -> pa.Table:
        if (table := self._tables.get(name)) is None:
            with self._computing:
                if (table := self._tables.get(name)) is None:
                    table = self._read(name)
                    table = self._tables[name] = self._compute(name) if table is None else table
        return table

    def _read(self, name: str) -> pa.Table | None:
        for file in self._files(name):
            with suppress(OSError):
                # Mapped afresh after the check, so that only the pages that are read take memory.
                if file.name == _file_name(name, _mapped(file)):
                    return pa.ipc.open_file(_mapped(file)).read_all()
                file.unlink()
        return None

    def _files(self, name: str) -> list[Path]:
        return list(self._folder.glob(f"{name}.*.arrow")) if self._folder else []


def _selected(table: pa.Table, where: dict[str, Any]) -> pa.Table:
    for name, wanted in where.items():
        column = table[name].combine_chunks() if table[name].num_chunks != 1 else table[name].chunk(0)
        coded = pa.types.is_dictionary(column.type)
        values = column.dictionary if coded else column
        listed = pa.array(wanted if isinstance(wanted, list) else [wanted], values.type, from_pandas=True)
        found = pc.is_in(values, listed)
        table = table.take(pc.indices_nonzero(found.take(column.indices) if coded else found))
    return table


def _write(folder: Path, name: str, table: pa.Table) -> None:
    unfinished = folder / f"{uuid4().hex}.unfinished"
    try:
        with pa.OSFile(str(unfinished), "wb") as file, pa.ipc.new_file(file, table.schema) as writer:
            writer.write_table(table)
        if not (finished := folder / _file_name(name, _mapped(unfinished))).exists():
            unfinished.replace(finished)
    finally:
        unfinished.unlink(missing_ok=True)


def _mapped(file: Path) -> pa.Buffer:
    with pa.memory_map(str(file)) as mapped:
        return mapped.read_buffer()


def _file_name(name: str, content: pa.Buffer) -> str:
    """It holds a checksum, since Arrow files have none."""
    return f"{name}.{xxh3_64_hexdigest(content)}.arrow"


def _prune(newest: Path) -> None:
    with suppress(OSError):  # Another process may be pruning too.
        others = sorted(set(newest.parent.iterdir()) - {newest}, key=lambda path: -path.stat().st_mtime)
        for old in others[KEPT_FOLDERS - 1 :]:
            # What is open on Windows stays until a later build.
            shutil.rmtree(old, ignore_errors=True) if old.is_dir() else old.unlink()
