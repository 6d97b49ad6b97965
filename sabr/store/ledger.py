"""The tables of a facts file, and the changes to them that are yet to be saved."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from functools import cache
from typing import Any

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa

from sabr.arrays import Ints
from sabr.schema import ARROW_TYPES, conform
from sabr.store.files import Snapshot, next_file, reading
from sabr.store.tables import CONCLUSIONS, IMPORTS, SAID, TABLES

Tables = dict[str, pd.DataFrame]
_TEXT = ARROW_TYPES["text"]


class Ledger:
    """Reads only the columns that are asked for, and writes only the rows that are new."""

    def __init__(self, snapshot: Snapshot | None, ask: Callable[[str], pa.Table] | None) -> None:
        self.snapshot, self._ask = snapshot, ask
        self._stored: dict[str, dict[str, pa.ChunkedArray]] = defaultdict(dict)
        self._added: dict[str, list[pa.Table]] = defaultdict(list)
        self._cleared = set() if ask else set(TABLES)

    def read(self, name: str, *columns: str) -> pd.DataFrame:
        return self._table(name, columns).to_pandas(use_threads=False, split_blocks=True)

    def said(self, name: str, digests: pd.Series, *columns: str) -> pd.DataFrame:
        """The rows of each digest in turn. `row` is their number, and `claim` a position in `digests`."""
        held = self._table(name, ("digest",))["digest"].to_numpy()
        starts = np.flatnonzero(np.diff(held, prepend=~held[:1]))
        run = pd.Index(held[starts]).get_indexer(digests)
        # A digest without rows is found at -1, where an empty run is added.
        lengths = np.append(np.diff(starts, append=len(held)), 0)[run]
        claim, rows = expand_runs(np.append(starts, 0)[run], lengths)
        return pd.DataFrame(self.take(name, rows, *columns) | {"claim": claim, "row": rows}, copy=False)

    def take(self, name: str, rows: Ints, *columns: str) -> dict[str, Any]:
        """Arrays by name, for the rows of those numbers."""
        table = self._table(name, columns) if len(rows) else _empty(name).select(columns or [*TABLES[name]])
        return {
            column: (pd.array(values, dtype="str") if values.type == _TEXT else values.to_numpy()).take(rows)
            for column, values in zip(table.column_names, table.columns, strict=True)
        }

    def add(self, name: str, rows: Any) -> None:
        """Append the declared columns of a DataFrame, or of lists by name."""
        self._added[name].append(conform({column: rows[column] for column in TABLES[name]}, TABLES[name]))

    def replace(self, name: str, rows: pd.DataFrame) -> None:
        self._cleared.add(name)
        self._added[name].clear()
        self.add(name, rows)

    @contextmanager
    def saving(self) -> Iterator[Callable[[Tables, str, str], None]]:
        """Start the next file. It counts once the yielded function gets its conclusions, state and version.

        What the files said is the bulk of it, and is written on another core in the meantime.
        """
        with next_file(self.snapshot) as draft, ThreadPoolExecutor(1) as writer:
            bulk = writer.submit(self._write, draft.database, SAID)

            def publish(conclusions: Tables, state: str, version: str) -> None:
                for name, table in conclusions.items():
                    self.replace(name, table)
                bulk.result()
                self._write(draft.database, IMPORTS | CONCLUSIONS)
                draft.finished = state, version

            yield publish

    @property
    def next_id(self) -> int:
        return len(self._table("log", ("id",))) + 1

    def in_force(self, name: str) -> pd.DataFrame:
        """The rows of `files` or `edits` that are not undone."""
        rows, log = self.read(name), self.read("log", "id", "undone")
        return rows[~rows["import_id"].isin(log["id"][log["undone"]])]

    def _write(self, database: duckdb.DuckDBPyConnection, names: Iterable[str]) -> None:
        for name in names:
            rows = pa.concat_tables([_empty(name), *self._added[name]])
            if name in self._cleared:
                database.execute(f"DROP TABLE IF EXISTS {name}").from_arrow(rows).create(name)
            elif len(rows):
                database.from_arrow(rows).insert_into(name)

    def _table(self, name: str, columns: tuple[str, ...]) -> pa.Table:
        columns = columns or tuple(TABLES[name])
        parts = [table.select(columns) for table in (_empty(name), *self._added[name])]
        if self._ask and name not in self._cleared:
            stored = self._stored[name]
            if missing := [column for column in columns if column not in stored]:
                quoted = ", ".join(f'"{column}"' for column in missing)
                table = self._ask(f"SELECT {quoted} FROM {name}")
                stored.update(zip(missing, table.columns, strict=True))
            parts[0] = pa.table({column: stored[column] for column in columns}).cast(parts[0].schema)
        return pa.concat_tables(parts)


@contextmanager
def open_ledger(snapshot: Snapshot | None) -> Iterator[Ledger]:
    with reading(snapshot.path) if snapshot else nullcontext() as ask:
        yield Ledger(snapshot, ask)


def expand_runs(starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """Every position that the runs cover: the run that it is in, and the position itself."""
    run = np.repeat(np.arange(len(starts)), lengths)
    return run, np.arange(len(run)) + (starts - np.cumsum(lengths) + lengths)[run]


@cache
def _empty(name: str) -> pa.Table:
    return conform({column: [] for column in TABLES[name]}, TABLES[name])
