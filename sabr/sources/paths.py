"""Finding out what a path holds, and reading all of it."""

import os
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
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
from sabr.sources.reading import Options, Reading
from sabr.sources.reference import is_reference_folder, reference_rows
from sabr.sources.tables import SUFFIXES, NoHeaderError, check_archive, decoding, read_tables

_FILE_SUFFIXES = (*SUFFIXES, ".duckdb")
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

    def read(self, path: Path, origin: str) -> list[Batch]:
        try:
            batches = list(self._batches(path, origin))
        except OSError as error:
            raise SabrError(f"Cannot read {origin}: {error.strerror or error}.") from None
        if not any(len(batch.series) or batch.skipped for batch in batches):
            raise SabrError(f"{origin} holds no matches.")
        return batches

    def _batch(self, origin: str, read_rows: Callable[[Counter[str]], pd.DataFrame]) -> Batch:
        reading = self._reading(origin)
        return make_batch(reading, read_rows(reading.skipped))

    def _reading(self, origin: str) -> Reading:
        return Reading(origin, Options(self.day_first, self.id_prefix, self.strict, self.scrims))

    def _batches(self, path: Path, origin: str) -> Iterator[Batch]:
        if not path.exists():
            raise SabrError(f"There is no file or folder {path}.")
        if path.is_dir():
            yield from self._folder_batches(path, origin)
        elif path.suffix.lower() == ".zip":
            with TemporaryDirectory(prefix="sabr-") as folder:
                _unpack(path, origin, folder)
                yield from self._folder_batches(Path(folder), origin)
        elif path.suffix.lower() == ".duckdb":
            yield make_batch(self._reading(origin), reference_rows(path, origin))
        elif path.suffix.lower() in SUFFIXES:
            for table in read_tables(path, origin):
                yield self._batch(table.origin, partial(layout_rows, table, self.day_first))
        else:
            raise SabrError(f"{origin} is not a folder or one of {', '.join(_FILE_SUFFIXES)}, .zip.")

    def _folder_batches(self, top: Path, origin: str) -> Iterator[Batch]:
        for parent, folders, files in os.walk(top):
            folders[:] = sorted(name for name in folders if not name.startswith(_CLUTTER))
            folder = Path(parent)
            where = "/".join([origin, *folder.relative_to(top).parts])
            if is_event_folder(folder):
                yield self._batch(where, partial(event_rows, folder, where, self.day_first))
            elif is_reference_folder(folder):
                yield make_batch(self._reading(where), reference_rows(folder, where))
            else:
                for name in sorted(name for name in files if not name.startswith(_CLUTTER)):
                    yield from self._loose_file_batches(folder / name, f"{where}/{name}")

    def _loose_file_batches(self, path: Path, origin: str) -> Iterator[Batch]:
        if path.suffix.lower() not in _FILE_SUFFIXES:
            self.passed_over.append(origin)
            return
        try:
            yield from self._batches(path, origin)
        except NoHeaderError:
            self.passed_over.append(origin)


def _unpack(path: Path, origin: str, folder: str) -> None:
    limits.check_file_size(origin, path.stat().st_size)
    with decoding(origin, "a zip file"), zipfile.ZipFile(path) as archive:
        check_archive(archive, origin)
        archive.extractall(folder)
