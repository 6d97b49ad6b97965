"""Finding out what a path holds, and reading all of it."""

import os
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from sabr.errors import SabrError
from sabr.sources import limits
from sabr.sources.batch import Batch, make_batch
from sabr.sources.event_folder import event_batch, is_event_folder
from sabr.sources.formats.text import read_text_table
from sabr.sources.formats.workbook import read_workbook
from sabr.sources.reading import BadValuesError, Options, Reading, refusal
from sabr.sources.reference import is_reference_folder, reference_batch
from sabr.sources.riot import NotRiotError, riot_batch
from sabr.sources.sheets.own_layout import layout_rows
from sabr.sources.tables import NotMatchesError, check_archive, decoding

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".parquet", ".duckdb", ".json")
# What macOS and an open Excel leave beside a user's files.
_CLUTTER = (".", "~$", "__MACOSX")

Named = tuple[Path, str]  # a path, and what the user calls it


@dataclass
class Reader:
    """Reads paths with one import's options, and notes the files in folders that it passed over."""

    day_first: bool | None = None
    id_prefix: str = ""
    strict: bool = False
    scrims: bool = False
    passed_over: list[str] = field(default_factory=list)
    _refusals: list[BadValuesError] = field(default_factory=list)

    def read(self, path: Path, origin: str) -> list[Batch]:
        return self.read_all([(path, origin)])

    def read_all(self, paths: Iterable[Named]) -> list[Batch]:
        """Riot's files make one batch together. One refusal lists the bad values of every file."""
        chosen = list(paths)
        batches: list[Batch] = []
        with ExitStack() as temporary:
            sources = [source for named in chosen for source in _sources(*named, temporary)]
            riot_files = [source for source in sources if source[0].suffix.lower() == ".json"]
            for source in sources:
                if source[0].suffix.lower() != ".json":
                    with self._attempt([source], chosen):
                        batches += self._batches(*source)
            if riot_files:
                origins = list(dict.fromkeys(origin.split("/")[0] for _, origin in riot_files))
                origin = origins[0] if len(origins) == 1 else f"{len(riot_files):,} Riot files"
                # If there is nothing else, the user meant these.
                with self._attempt(riot_files, chosen if batches or self._refusals else riot_files):
                    batches.append(riot_batch(riot_files, replace(self._reading(origin), exact=True)))
        if refusals := self._refusals:
            raise BadValuesError(
                "\n".join(map(str, refusals)),
                "\n".join(error.causes for error in refusals),
                pd.concat([error.problems for error in refusals], ignore_index=True),
            )
        for _, origin in chosen if not riot_files else ():
            _check_not_empty(origin, [batch for batch in batches if batch.origin.startswith(origin)])
        return batches

    @contextmanager
    def _attempt(self, sources: list[Named], chosen: list[Named]) -> Iterator[None]:
        """A folder may hold other things than matches, but a file that the user chose may not."""
        try:
            yield
        except BadValuesError as error:
            self._refusals.append(error)
        except (NotMatchesError, NotRiotError):
            if set(sources) & set(chosen):
                raise
            self.passed_over += [origin for _, origin in sources]
        except OSError as error:
            raise SabrError(f"Cannot read {sources[0][1]}: {error.strerror or error}.") from None

    def _reading(self, origin: str) -> Reading:
        return Reading(origin, Options(self.day_first, self.id_prefix, self.strict, self.scrims))

    def _batches(self, path: Path, origin: str) -> Iterator[Batch]:
        """One batch, or one for each sheet of a workbook."""
        reading = self._reading(origin)
        match "folder" if path.is_dir() else path.suffix.lower():
            case "folder" if is_event_folder(path):
                yield event_batch(path, reading)
            case "folder" | ".duckdb":
                yield reference_batch(path, reading)
            case ".parquet":
                from sabr.sources.formats.parquet import read_parquet  # Slow to load, and seldom needed.

                yield make_batch(reading, layout_rows(read_parquet(path, origin), reading))
            case ".csv" | ".tsv" | ".txt":
                yield make_batch(reading, layout_rows(read_text_table(path, origin, reading), reading))
            case ".xlsx" | ".xlsm":
                tables = read_workbook(path, origin, reading.notes)
                sheets = [(path, table.origin) for table in tables]
                for sheet, table in zip(sheets, tables, strict=True):
                    # A summary sheet is passed over, unless the workbook has nothing else.
                    with self._attempt([sheet], sheets if len(sheets) == 1 else []):
                        own = replace(self._reading(table.origin), notes=[*reading.notes])
                        yield make_batch(own, layout_rows(table, own))
            case _:
                raise NotMatchesError(f"{origin} is not a folder or one of {', '.join(SUFFIXES)}, .zip.")


def _sources(path: Path, origin: str, temporary: ExitStack) -> Iterator[Named]:
    """The files in a path, and the folders that are one source each."""
    if not path.exists():
        raise SabrError(f"There is no file or folder {path}.")
    if path.is_file() and path.suffix.lower() == ".zip":
        limits.check_file_size(origin, path.stat().st_size)
        with decoding(origin, "a zip file"), zipfile.ZipFile(path) as archive:
            check_archive(archive, origin)
            path = Path(temporary.enter_context(TemporaryDirectory(prefix="sabr-")))
            archive.extractall(path)
    if not path.is_dir():
        yield path, origin
    for parent, folders, files in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith(_CLUTTER))
        folder = Path(parent)
        where = "/".join([origin, *folder.relative_to(path).parts])
        if is_event_folder(folder) or is_reference_folder(folder):
            yield folder, where
        else:
            yield from (
                (folder / name, f"{where}/{name}") for name in sorted(files) if not name.startswith(_CLUTTER)
            )


def _check_not_empty(origin: str, batches: list[Batch]) -> None:
    if any(len(batch.series) + len(batch.fixtures) for batch in batches):
        return
    if problems := [batch.set_aside for batch in batches if len(batch.set_aside)]:
        raise refusal([f"No match in {origin} could be read."], pd.concat(problems, ignore_index=True))
    if not any(batch.skipped for batch in batches):
        raise SabrError(f"{origin} holds no matches.")
