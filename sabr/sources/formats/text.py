"""A CSV or TSV file as a table."""

import csv
import io
import re
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import pandas as pd

from sabr.errors import SabrError
from sabr.sources import limits
from sabr.sources.headers import column_of
from sabr.sources.reading import OVERFLOW, Column, Reading
from sabr.sources.tables import TITLE_ROWS, NoHeaderError, Table, header_row

_DELIMITERS = ",;\t|"
_SAMPLE_LINES = 5000
_HEAD_CHARACTERS = 100_000
# What Excel on Windows saves text as. With more candidates, Western names are often taken for others.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251", "cp1254", "cp932", "cp949", "gb18030")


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
    if b'"' in content:
        _check_quotes(cells, origin, delimiter)
    spare = cells.pop(cells.columns[-1])
    table = Table(origin, cells.set_axis(header, axis="columns"))
    shifted = (spare != "").to_numpy()
    if shifted.any():
        reason = f"is beyond the last header. Put quotes around any cell that holds {delimiter!r}"
        reading.columns[origin, OVERFLOW] = Column(OVERFLOW, len(cells), str)
        # The id is usually ahead of the shift, and then says which match has lost a row.
        ids = next((table.texts(name) for name in header if column_of(name) == "match_id"), "")
        places = pd.DataFrame({"file": origin, "row": cells.index, "match_id": ids})
        reading.set_aside(places, shifted, OVERFLOW, reason, spare[shifted])
    return table.only(~shifted)


def _check_quotes(cells: pd.DataFrame, origin: str, delimiter: str) -> None:
    """A quote that is not closed swallows the rows up to the next one."""
    for _, column in cells.items():
        texts = column.cat.categories
        for text in texts[texts.str.contains("\n", regex=False)]:
            if (
                text.count(delimiter) >= max(len(cells.columns) - 2, 3)
                and (rows := column.index[column == text]).size
            ):
                raise SabrError(
                    f"{origin}, row {rows[0]}: a cell starts with a quote that is not closed on its line."
                )


def _as_utf8(content: bytes, origin: str, reading: Reading) -> bytes:
    import chardet  # Slow to load, and pages never need it.

    encoding = str(chardet.detect(_beyond_ascii(content), include_encodings=_ENCODINGS)["encoding"])
    if not encoding.lower().startswith("utf-8"):
        reading.notes.append(
            f"{origin} is not UTF-8 and was read as {encoding}. Check that its names look right."
        )
    try:
        return content.decode(encoding).encode()
    except (UnicodeError, LookupError):
        raise SabrError(
            f"{origin} is not text in any one encoding. Save it as 'CSV UTF-8' or as xlsx."
        ) from None


def _beyond_ascii(content: bytes) -> bytes:
    """Only these cells tell encodings apart. The numbers and English headers would drown them."""
    lines = islice((line for line in io.BytesIO(content) if not line.isascii()), _SAMPLE_LINES)
    cells = (cell for line in lines for cell in re.split(rb"[,;\t\r\n]", line) if not cell.isascii())
    return b" ".join(dict.fromkeys(cells))


def _find_delimited_header(head: str, origin: str, telling_headers: int) -> tuple[str, int, list[str]]:
    for delimiter in _DELIMITERS:
        lines = csv.reader(io.StringIO(head, newline=None), delimiter=delimiter, skipinitialspace=True)
        rows = list(islice(lines, TITLE_ROWS))
        if (start := header_row(rows, telling_headers)) is not None:
            return delimiter, start, rows[start]
    raise NoHeaderError(origin)
