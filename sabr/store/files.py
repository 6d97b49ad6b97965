"""The store's files. Each change writes a new one, and the highest number is the current one.

No pointer exists that could be lost, and no file is ever replaced, so readers need no lock.
"""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import duckdb
import pyarrow as pa

from sabr.errors import SabrError
from sabr.home import data_folder
from sabr.store.database import is_locked, writing

FORMAT = 2
# Pages that began before the last two changes can still finish.
KEPT_FILES = 3
LOCK_WAIT_SECONDS = 600
# Format 1 reads "f2_" as part of the version, so it finds a newer file and refuses it.
_NAME = re.compile(r"facts-(\d+)-([a-z]+)-(?:f(\d+)_)?(\w+)\.duckdb")
_UNFINISHED = "unfinished-facts.duckdb"


class Snapshot(NamedTuple):
    """One state of the data. `version` is a hash of its content, and the file never changes."""

    number: int
    state: str  # real, simulated or empty
    format: int
    version: str
    path: Path

    @property
    def simulated(self) -> bool:
        return self.state == "simulated"


def snapshots() -> list[Snapshot]:
    """From oldest to current."""
    folder = data_folder()
    try:
        names = os.listdir(folder)  # noqa: PTH208 - this runs on every page, and Path objects are slow
    except FileNotFoundError:
        return []
    found = filter(None, map(_NAME.fullmatch, names))
    return sorted(Snapshot(int(it[1]), it[2], int(it[3] or 1), it[4], folder / it[0]) for it in found)


@contextmanager
def reading(path: Path) -> Iterator[Callable[[str], pa.Table]]:
    """A function that answers SQL from the file."""

    def ask(sql: str) -> pa.Table:
        with _reporting_read_errors(path):
            return database.sql(sql).to_arrow_table()

    with _reporting_read_errors(path):
        database = duckdb.connect(path, read_only=True)
    with database:
        if (written_in := ask("SELECT format FROM meta")["format"][0].as_py()) > FORMAT:
            raise SabrError(
                f"The store {path} has format {written_in}, from a newer version of SABR. "
                "Upgrade SABR to use it. Nothing was changed."
            )
        yield ask


@contextmanager
def _reporting_read_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        if not path.exists():
            raise SabrError("The data changed while it was being read. Try again.") from None
        if is_locked(error):
            raise SabrError(f"Another program has {path} open. Close it there, and try again.") from None
        raise SabrError(
            f"The store {path} cannot be read: {error}. If it is damaged, move it out of its folder; "
            "SABR then opens the store as it was before the last change."
        ) from None


@contextmanager
def write_lock() -> Iterator[None]:
    """Hold this from reading the current store until the next one is written."""
    import filelock  # Loads asyncio, which pages that only read can do without.

    with _reporting_write_errors():
        data_folder().mkdir(parents=True, exist_ok=True)
        try:
            with filelock.FileLock(data_folder() / "facts.lock", timeout=LOCK_WAIT_SECONDS):
                yield
        except filelock.Timeout:
            raise SabrError("Another import is still running. Try again when it has finished.") from None


@dataclass
class Draft:
    database: duckdb.DuckDBPyConnection
    finished: tuple[str, str] | None = None  # its state and version


@contextmanager
def next_file(copy_of: Snapshot | None) -> Iterator[Draft]:
    """A file to fill. It becomes the current one if it is marked as finished, and is else thrown away."""
    earlier, unfinished = snapshots(), data_folder() / _UNFINISHED
    with _reporting_write_errors():
        unfinished.unlink(missing_ok=True)
        try:
            with writing(unfinished, copy_of.path if copy_of else None) as database:
                database.execute(f"CREATE TABLE IF NOT EXISTS meta AS SELECT {FORMAT} AS format")
                yield (draft := Draft(database))
            if not draft.finished:
                return
            number, (state, version) = earlier[-1].number + 1 if earlier else 1, draft.finished
            unfinished.rename(unfinished.with_name(f"facts-{number:06}-{state}-f{FORMAT}_{version}.duckdb"))
        finally:
            unfinished.unlink(missing_ok=True)
    # Files of an older format stay, for whoever goes back to the version of SABR that wrote them.
    for old in [snapshot for snapshot in earlier if snapshot.format == FORMAT][: 1 - KEPT_FILES]:
        with suppress(OSError):  # Open on Windows: a later write removes it.
            old.path.unlink()


@contextmanager
def _reporting_write_errors() -> Iterator[None]:
    try:
        yield
    except (OSError, duckdb.Error) as error:
        raise SabrError(f"Cannot write to {data_folder()}: {error}. Your data is unchanged.") from None
