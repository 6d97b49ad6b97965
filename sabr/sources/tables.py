"""CSV, TSV, xlsx and Parquet files as tables of uninterpreted cells."""

import csv
import io
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from sabr.arrays import Flags
from sabr.errors import SabrError
from sabr.sources import limits
from sabr.sources.layout import column_of

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".parquet")
_DELIMITERS = ",;\t|"
_TITLE_ROWS = 50
_HEAD_CHARACTERS = 100_000


@dataclass(frozen=True)
class Table:
    """Cells under their headers as written, indexed by the row number that a spreadsheet shows."""

    origin: str
    cells: pd.DataFrame

    def only(self, rows: pd.Series | Flags) -> "Table":
        return Table(self.origin, self.cells[rows])


class NoHeaderError(SabrError):
    """The file is readable, but is not a table of matches."""

    def __init__(self, origin: str) -> None:
        super().__init__(
            f"{origin} has no header row with match_id, date, team and opponent. "
            "`sabr template` shows the layout."
        )


def read_tables(path: Path, origin: str) -> list[Table]:
    """The table in a file, or one for each sheet of a workbook that has our header."""
    limits.check_file_size(origin, path.stat().st_size)
    match path.suffix.lower():
        case ".parquet":
            return [_read_parquet(path, origin)]
        case ".xlsx":
            return _read_workbook(path, origin)
        case _:
            return [_read_text_table(path, origin)]


def read_named_table(path: Path, origin: str) -> Table:
    """A CSV file that is known by its name to be part of another layout."""
    try:
        return _read_text_table(path, origin, telling_headers=2)
    except NoHeaderError:
        raise SabrError(f"{origin} is empty or has lost its header row.") from None


def _read_text_table(path: Path, origin: str, telling_headers: int = 3) -> Table:
    """A delimited file whose header is the first row to name `telling_headers` of our columns."""
    limits.check_file_size(origin, path.stat().st_size)
    with path.open("rb") as file:
        limits.check_rows(origin, sum(block.count(b"\n") for block in iter(lambda: file.read(1 << 20), b"")))
    try:
        with path.open(encoding="utf-8-sig") as text:
            head = text.read(_HEAD_CHARACTERS)
            delimiter, start, header = _find_delimited_header(head, origin, telling_headers)
            text.seek(0)
            # The spare column catches rows that an unquoted delimiter has shifted.
            names = range(len(header) + 1)
            cells = pd.read_csv(
                text,
                sep=delimiter,
                names=names,
                skiprows=start,
                dtype="category",
                na_filter=False,
                low_memory=False,
                skip_blank_lines=False,
                skipinitialspace=True,
            )
    except UnicodeDecodeError:
        raise SabrError(f"{origin} is not UTF-8 text. Save it as 'CSV UTF-8' or as xlsx.") from None
    except (ValueError, csv.Error) as error:
        raise SabrError(f"{origin} is not a well-formed table: {str(error).strip()}") from None
    cells.index = pd.RangeIndex(start + 1, start + 1 + len(cells))
    if (spilled := cells.pop(names[-1]) != "").any():
        raise SabrError(
            f"{origin}, row {spilled.idxmax()}: there are more cells than headers. "
            f"Put quotes around any cell that holds {delimiter!r}."
        )
    return Table(origin, cells.iloc[1:].set_axis(header, axis="columns"))


def _find_delimited_header(head: str, origin: str, telling_headers: int) -> tuple[str, int, list[str]]:
    for delimiter in _DELIMITERS:
        rows = list(csv.reader(io.StringIO(head), delimiter=delimiter, skipinitialspace=True))
        if (start := _header_row(rows, telling_headers)) is not None:
            return delimiter, start, rows[start]
    raise NoHeaderError(origin)


def _header_row(rows: Sequence[Sequence[object]], telling_headers: int = 3) -> int | None:
    for number, row in enumerate(rows[:_TITLE_ROWS]):
        if len({column_of(str(cell)) for cell in row} - {None}) >= telling_headers:
            return number
    return None


def _read_workbook(path: Path, origin: str) -> list[Table]:
    with decoding(origin, "an xlsx workbook"):
        with zipfile.ZipFile(path) as archive:
            check_archive(archive, origin)
        sheets = pd.read_excel(path, None, header=None, dtype=object, na_filter=False, engine="calamine")
    tables = []
    for name, sheet in sheets.items():
        limits.check_rows(origin, len(sheet))
        if (start := _header_row(sheet.head(_TITLE_ROWS).to_numpy().tolist())) is not None:
            cells = sheet.set_axis(sheet.index + 1).iloc[start + 1 :]
            where = f"{origin}, sheet {name}" if len(sheets) > 1 else origin
            tables.append(Table(where, cells.set_axis(list(map(str, sheet.iloc[start])), axis="columns")))
    if not tables:
        raise NoHeaderError(origin)
    return tables


def _read_parquet(path: Path, origin: str) -> Table:
    import pyarrow.parquet  # Slow to load, and most imports are CSV.

    with decoding(origin, "a Parquet file"), pyarrow.parquet.ParquetFile(path) as file:
        limits.check_rows(origin, file.metadata.num_rows)
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        limits.check_unpacked_size(origin, sum(group.total_byte_size for group in groups))
        ours = [field.name for field in file.schema_arrow if column_of(field.name)]
        cells = file.read(ours).to_pandas(ignore_metadata=True)
    if not ours:
        raise NoHeaderError(origin)
    return Table(origin, cells.set_axis(cells.index + 1))


def check_archive(archive: zipfile.ZipFile, origin: str) -> None:
    limits.check_unpacked_size(origin, sum(member.file_size for member in archive.infolist()))


@contextmanager
def decoding(origin: str, kind: str) -> Iterator[None]:
    """Readers of binary formats raise errors of many unrelated classes on a damaged file."""
    try:
        yield
    except SabrError:
        raise
    except Exception as error:
        raise SabrError(f"{origin} cannot be read as {kind}: {error}") from None
