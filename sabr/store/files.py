"""The store's files. Each change writes a whole new one, and the highest number is the current one.

No pointer exists that could be lost, and no file is ever replaced, so readers need no lock.
"""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import duckdb
import filelock
import pandas as pd
import pyarrow as pa

from sabr.errors import SabrError
from sabr.home import data_folder

Tables = dict[str, pd.DataFrame]

FORMAT = 1
# MIGRATIONS[n] turns the tables of format n into those of n + 1. The file changes at the next write.
MIGRATIONS: dict[int, Callable[[Tables], Tables]] = {}
# Pages that began before the last two changes can still finish.
KEPT_FILES = 3
LOCK_WAIT_SECONDS = 600
_NAME = re.compile(r"facts-(\d+)-([a-z]+)-(\w+)\.duckdb")
_UNFINISHED = "unfinished-facts.duckdb"


class StoreFile(NamedTuple):
    number: int
    state: str  # real, simulated or empty
    version: str
    path: Path


def store_files() -> list[StoreFile]:
    """From oldest to current."""
    folder = data_folder()
    try:
        names = os.listdir(folder)  # noqa: PTH208 - this runs on every page, and Path objects are slow
    except FileNotFoundError:
        return []
    found = filter(None, map(_NAME.fullmatch, names))
    return sorted(StoreFile(int(name[1]), name[2], name[3], folder / name[0]) for name in found)


def read_store(path: Path, names: tuple[str, ...]) -> Tables:
    """The named tables, in today's format."""
    try:
        with duckdb.connect(path, read_only=True) as database:
            [(written_in,)] = database.sql("SELECT format FROM meta").fetchall()
            if written_in > FORMAT:
                raise SabrError(
                    f"The store {path} has format {written_in}, from a newer version of SABR. "
                    "Upgrade SABR to use it. Nothing was changed."
                )
            if written_in < FORMAT:
                names = tuple(name for (name,) in database.sql("SHOW TABLES").fetchall())
            tables = {name: database.table(name).to_arrow_table().to_pandas() for name in names}
    except duckdb.Error as error:
        if not path.exists():
            raise SabrError("The data changed while it was being read. Try again.") from None
        raise SabrError(
            f"The store {path} cannot be read: {error}. If it is damaged, move it out of its folder; "
            "SABR then opens the store as it was before the last change."
        ) from None
    for step in range(written_in, FORMAT):
        tables = MIGRATIONS[step](tables)
    return tables


@contextmanager
def write_lock() -> Iterator[None]:
    """Hold this from reading the current store until the next one is written."""
    folder = data_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(folder / "facts.lock", timeout=LOCK_WAIT_SECONDS):
            yield
    except filelock.Timeout:
        raise SabrError("Another import is still running. Try again when it has finished.") from None
    except (OSError, duckdb.OperationalError, duckdb.FatalException) as error:
        raise SabrError(f"Cannot write to {folder}: {error}. Your data is unchanged.") from None


def write_store(tables: Mapping[str, pd.DataFrame], state: str, version: str) -> None:
    earlier = store_files()
    unfinished = data_folder() / _UNFINISHED
    _remove_unfinished()
    try:
        _write_file(unfinished, tables)
        number = earlier[-1].number + 1 if earlier else 1
        unfinished.rename(unfinished.with_name(f"facts-{number:06}-{state}-{version}.duckdb"))
    finally:
        _remove_unfinished()
    for old in earlier[: 1 - KEPT_FILES]:
        with suppress(OSError):  # Open on Windows: a later write removes it.
            old.path.unlink()


def _write_file(path: Path, tables: Mapping[str, pd.DataFrame]) -> None:
    quoted = str(path).replace("'", "''")
    with duckdb.connect() as database:
        # A file that is not finished is thrown away, so a write-ahead log would only cost time.
        database.execute(f"ATTACH '{quoted}' AS store (BLOCK_SIZE 16384, RECOVERY_MODE no_wal_writes)")
        database.execute(f"USE store; BEGIN; CREATE TABLE meta AS SELECT {FORMAT} AS format")
        for name, frame in tables.items():
            database.from_arrow(pa.Table.from_pandas(frame, preserve_index=False, nthreads=1)).create(name)
        # Closing would checkpoint too, but would hide a full disk.
        database.execute("COMMIT; CHECKPOINT store")


def _remove_unfinished() -> None:
    for suffix in ("", ".wal"):
        (data_folder() / (_UNFINISHED + suffix)).unlink(missing_ok=True)
