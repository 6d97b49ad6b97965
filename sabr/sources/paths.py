"""Finding out what a path holds, and reading all of it."""

import os
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from sabr.errors import SabrError
from sabr.sources import limits
from sabr.sources.batch import Batch, make_batch
from sabr.sources.event_folder import event_rows, is_event_folder
from sabr.sources.own_layout import layout_rows
from sabr.sources.reading import BadValuesError, Options, Reading, refusal
from sabr.sources.reference import is_reference_folder, reference_batch
from sabr.sources.tables import NoHeaderError, Table, check_archive, decoding, read_parquet, read_text_table
from sabr.sources.workbooks import read_workbook

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".parquet", ".duckdb", ".zip")
# What macOS and an open Excel leave beside a user's files.
_CLUTTER = (".", "~$", "__MACOSX")


@dataclass
class Reader:
    """Reads paths with one import's options, and notes the files in folders that it passed over."""

    day_first: bool | None = None
    id_prefix: str = ""
    strict: bool = False
    scrims: bool = False
    passed_over: list[str] = field(default_factory=list)
    _refusals: list[BadValuesError] = field(default_factory=list)

    def read_all(self, paths: Iterable[tuple[Path, str]]) -> list[Batch]:
        """Read each path under its name for the user. One refusal lists the bad values of them all."""
        batches = [batch for path, origin in paths for batch in self._read(path, origin)]
        if refusals := self._refusals:
            problems = pd.concat([error.problems for error in refusals], ignore_index=True)
            raise BadValuesError("\n".join(map(str, refusals)), problems)
        return batches

    def read(self, path: Path, origin: str) -> list[Batch]:
        return self.read_all([(path, origin)])

    def _read(self, path: Path, origin: str) -> list[Batch]:
        refused = len(self._refusals)
        try:
            batches = list(self._batches(path, origin))
        except OSError as error:
            raise SabrError(f"Cannot read {origin}: {error.strerror or error}.") from None
        if len(self._refusals) > refused or any(len(batch.series) + len(batch.fixtures) for batch in batches):
            return batches
        if problems := [batch.set_aside for batch in batches if len(batch.set_aside)]:
            self._refusals.append(
                refusal([f"No match in {origin} could be read."], pd.concat(problems, ignore_index=True))
            )
        elif not any(batch.skipped for batch in batches):
            raise SabrError(f"{origin} holds no matches.")
        return batches

    def _batches(self, path: Path, origin: str) -> Iterator[Batch]:
        if not path.exists():
            raise SabrError(f"There is no file or folder {path}.")
        if path.is_dir():
            yield from self._folder_batches(path, origin)
        elif path.suffix.lower() == ".zip":
            with TemporaryDirectory(prefix="sabr-") as folder:
                _unpack(path, origin, folder)
                yield from self._folder_batches(Path(folder), origin)
        elif path.suffix.lower() in SUFFIXES:
            yield from self._source_batches(path, origin)
        else:
            raise SabrError(f"{origin} is not a folder or one of {', '.join(SUFFIXES)}.")

    def _folder_batches(self, top: Path, origin: str) -> Iterator[Batch]:
        for parent, folders, files in os.walk(top):
            folders[:] = sorted(name for name in folders if not name.startswith(_CLUTTER))
            folder = Path(parent)
            where = "/".join([origin, *folder.relative_to(top).parts])
            if is_event_folder(folder) or is_reference_folder(folder):
                yield from self._source_batches(folder, where)
            else:
                for name in sorted(name for name in files if not name.startswith(_CLUTTER)):
                    yield from self._loose_file_batches(folder / name, f"{where}/{name}")

    def _loose_file_batches(self, path: Path, origin: str) -> Iterator[Batch]:
        if path.suffix.lower() not in SUFFIXES or path.suffix.lower() == ".zip":
            self.passed_over.append(origin)
            return
        try:
            yield from self._source_batches(path, origin)
        except NoHeaderError:
            self.passed_over.append(origin)

    def _source_batches(self, path: Path, origin: str) -> Iterator[Batch]:
        """One batch, or one for each sheet of a workbook."""
        options = Options(self.day_first, self.id_prefix, self.strict, self.scrims)
        reading, suffix = Reading(origin, options), path.suffix.lower()
        if path.is_dir() and is_event_folder(path):
            sources = [lambda: make_batch(reading, event_rows(path, reading))]
        elif path.is_dir() or suffix == ".duckdb":
            sources = [lambda: reference_batch(path, reading)]
        elif suffix.startswith(".xls"):
            tables = read_workbook(path, origin, reading.notes)
            readings = [Reading(table.origin, options, notes=list(reading.notes)) for table in tables]
            sources = [partial(_table_batch, *sheet) for sheet in zip(tables, readings, strict=True)]
        elif suffix == ".parquet":
            sources = [lambda: _table_batch(read_parquet(path, origin), reading)]
        else:
            sources = [lambda: _table_batch(read_text_table(path, origin, reading), reading)]
        for read in sources:
            try:
                yield read()
            except BadValuesError as error:
                self._refusals.append(error)


def _table_batch(table: Table, reading: Reading) -> Batch:
    return make_batch(reading, layout_rows(table, reading))


def _unpack(path: Path, origin: str, folder: str) -> None:
    limits.check_file_size(origin, path.stat().st_size)
    with decoding(origin, "a zip file"), zipfile.ZipFile(path) as archive:
        check_archive(archive, origin)
        archive.extractall(folder)
