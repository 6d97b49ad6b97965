"""CSV, TSV and Parquet files as tables of uninterpreted cells."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow

from sabr.arrays import Flags, Ints
from sabr.errors import SabrError
from sabr.sources import limits
from sabr.sources.cells import as_text
from sabr.sources.headers import column_of
from sabr.sources.layout import bare
from sabr.sources.reading import Column, Reading

TITLE_ROWS = 50
_DELIMITERS = ",;\t|"
_HEAD_CHARACTERS = 100_000
# What Excel on Windows saves text as. With more candidates, Western names are often taken for others.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251", "cp1254", "cp932", "cp949", "gb18030")


@dataclass(frozen=True)
class Table:
    """Cells under their headers as written, indexed by the row number that a spreadsheet shows."""

    origin: str
    cells: pd.DataFrame
    _distinct: dict[str, tuple[Ints, list[str]]] = field(default_factory=dict, init=False)

    def only(self, rows: pd.Series | Flags) -> "Table":
        return self if rows.all() else Table(self.origin, self.cells[rows])

    def with_columns(self, columns: dict[str, pd.Series]) -> "Table":
        cells = self.cells.loc[:, ~self.cells.columns.duplicated()]
        return Table(self.origin, cells.assign(**columns))

    def split(self, header: str, pattern: str, names: Sequence[str]) -> tuple["Table", dict[str, str]]:
        """With a column for each group of a pattern, such as the halves of "13 - 9", and their headers."""
        parts = self.texts(header).str.extract(pattern)
        headers = {name: f"{header.strip()} ({name})" for name in names}
        return self.with_columns({new: parts[group] for group, new in enumerate(headers.values())}), headers

    def has(self, header: str) -> bool:
        return bare(header) in map(bare, self.cells.columns)

    def distinct(self, header: str) -> tuple[Ints, list[str]]:
        """A code for each cell, and each code's text. Rules for one cell are then cheap on a million rows."""
        if header not in self._distinct:
            cells = self._column(header)
            codes, values = pd.factorize(
                cells.map(str, na_action="ignore") if cells.dtype == object else cells
            )
            if isinstance(values, pd.CategoricalIndex):
                values = values.categories.take(values.codes)
            if isinstance(values, pd.DatetimeIndex):
                values = (values.tz_convert(None) if values.tz else values).astype("str")
            codes[codes < 0] = len(values)
            self._distinct[header] = (
                codes.astype(np.int32),
                [*map(str if values.dtype.kind == "i" else as_text, values.tolist()), ""],
            )
        return self._distinct[header]

    def texts(self, header: str) -> pd.Series:
        codes, texts = self.distinct(header)
        return pd.Series(pd.array(texts, dtype="str").take(codes), self.cells.index)

    def where(self, header: str, holds: Callable[[str], object]) -> Flags:
        codes, texts = self.distinct(header)
        return np.array([bool(holds(text)) for text in texts])[codes]

    def _column(self, header: str) -> pd.Series:
        """The cells under a header, whatever its case and punctuation."""
        for position, written in enumerate(self.cells.columns):
            if written == header or (header not in self.cells and bare(written) == bare(header)):
                return self.cells.iloc[:, position]
        raise SabrError(f"{self.origin} has no column {header}.")


class NoHeaderError(SabrError):
    """The file is readable, but is not a table of matches."""

    def __init__(self, origin: str) -> None:
        super().__init__(
            f"{origin} has no header row with match_id, date, team and opponent, as the templates do."
        )


def header_row(rows: Sequence[Sequence[object]], telling_headers: int = 3) -> int | None:
    """The first row that names enough of our columns. A row of group names above it names far fewer."""
    named = [len({column_of(str(cell)) for cell in row} - {None}) for row in rows[:TITLE_ROWS]]
    enough = max(telling_headers, 0.6 * max(named, default=0))
    return next((number for number, count in enumerate(named) if count >= enough), None)


def named_files(folder: Path, names: Iterable[str]) -> dict[str, Path]:
    """Those of the files that a folder has, whatever the case of their names."""
    files = {path.name.lower(): path for path in folder.iterdir() if path.is_file()}
    return {name: files[name] for name in names if name in files}


def read_named_table(path: Path, origin: str, reading: Reading) -> Table:
    """A CSV file that is known by its name to be part of another layout."""
    try:
        return read_text_table(path, origin, reading, telling_headers=2)
    except NoHeaderError:
        raise SabrError(f"{origin} is empty or has lost its header row.") from None


def read_text_table(path: Path, origin: str, reading: Reading, telling_headers: int = 3) -> Table:
    limits.check_file_size(origin, path.stat().st_size)
    content = _as_utf8(path.read_bytes(), origin, reading)
    limits.check_rows(origin, content.count(b"\n"))
    try:
        head = content[:_HEAD_CHARACTERS].decode(errors="ignore")
        delimiter, start, header = _find_delimited_header(head, origin, telling_headers)
        # Our own first line has a spare column, which catches rows that an unquoted delimiter has shifted.
        width = len(header) + 1
        cells = pd.read_csv(
            io.BytesIO(f"{delimiter.join(map(str, range(width)))}\n".encode() + content),
            sep=delimiter,
            usecols=range(width),
            index_col=False,
            dtype="category",
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except (ValueError, csv.Error) as error:
        raise SabrError(f"{origin} is not a well-formed table: {str(error).strip()}") from None
    cells = cells.set_axis(pd.RangeIndex(1, len(cells) + 1)).iloc[start + 1 :]
    spare = cells.pop(cells.columns[-1])
    shifted = (spare != "").to_numpy()
    if shifted.any():
        reason = f"is beyond the last header. Put quotes around any cell that holds {delimiter!r}"
        reading.columns[origin, "after the last"] = Column("after the last", len(cells), str)
        places = pd.DataFrame({"file": origin, "row": cells.index})
        reading.set_aside(places, shifted, "after the last", reason, spare[shifted])
    return Table(origin, cells.set_axis(header, axis="columns")).only(~shifted)


def _as_utf8(content: bytes, origin: str, reading: Reading) -> bytes:
    if content.isascii():
        return content
    import chardet

    # Only the cells that tell encodings apart, or the numbers and English headers would drown them.
    lines = (line for line in content.split(b"\n") if not line.isascii())
    cells = dict.fromkeys(cell for line in lines for cell in re.split(rb"[,;\t]", line) if not cell.isascii())
    sample = b" ".join(cells)
    encoding = (
        chardet.detect(sample, include_encodings=_ENCODINGS, max_bytes=len(sample))["encoding"] or "utf-8"
    )
    if not encoding.lower().startswith("utf-8"):
        reading.notes.append(
            f"{origin} is not UTF-8 and was read as {encoding}. Check that its names look right."
        )
    with decoding(origin, "text"):
        return content.decode(encoding).removeprefix("\ufeff").encode()


def _find_delimited_header(head: str, origin: str, telling_headers: int) -> tuple[str, int, list[str]]:
    for delimiter in _DELIMITERS:
        lines = csv.reader(io.StringIO(head, newline=None), delimiter=delimiter, skipinitialspace=True)
        rows = [row for _, row in zip(range(TITLE_ROWS), lines, strict=False)]
        if (start := header_row(rows, telling_headers)) is not None:
            return delimiter, start, rows[start]
    raise NoHeaderError(origin)


def read_parquet(path: Path, origin: str) -> Table:
    import pyarrow.parquet  # Slow to load, and most imports are CSV.

    limits.check_file_size(origin, path.stat().st_size)
    with decoding(origin, "a Parquet file"):
        metadata = pyarrow.parquet.read_metadata(path)
        limits.check_rows(origin, metadata.num_rows)
        groups = map(metadata.row_group, range(metadata.num_row_groups))
        limits.check_unpacked_size(origin, sum(group.total_byte_size for group in groups))
        schema = metadata.schema.to_arrow_schema()
        if not (ours := [column.name for column in schema if column_of(column.name)]):
            raise NoHeaderError(origin)
        with pyarrow.parquet.ParquetFile(path) as file:
            columns = [_compact(file.read([name])[name]).rename(name) for name in ours]
    cells = pd.concat(columns, axis="columns")
    return Table(origin, cells.set_axis(cells.index + 1))


def _compact(column: "pyarrow.ChunkedArray") -> pd.Series:
    """Categories take little memory, and keep long ids exact where a gap would make them floats."""
    exact = str(column.type).startswith(("int", "uint", "string", "large_string"))
    return (column.dictionary_encode() if exact else column).to_pandas()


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
