"""A table of uninterpreted cells, and what the readers of each file format share."""

import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from sabr.arrays import Flags, Ints
from sabr.errors import SabrError
from sabr.sources import limits
from sabr.sources.cells import as_text
from sabr.sources.headers import column_of
from sabr.sources.layout import bare

TITLE_ROWS = 50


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
            codes, values = _factorized(self._column(header))
            if isinstance(values, pd.DatetimeIndex):
                values = (values.tz_convert(None) if values.tz else values).astype("str")
            texts = [*map(str if values.dtype.kind == "i" else as_text, values.tolist()), ""]
            self._distinct[header] = np.where(codes < 0, len(values), codes.astype(np.int32)), texts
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


def _factorized(cells: pd.Series) -> tuple[np.ndarray, pd.Index]:
    if cells.dtype != "category":
        return pd.factorize(cells.map(str, na_action="ignore") if cells.dtype == object else cells)
    codes, values = cells.cat.codes.to_numpy(), cells.cat.categories
    # A category may be left over from a row that has gone, such as the header. The last place is for -1.
    used = np.zeros(len(values) + 1, dtype=bool)
    used[codes] = True
    if used[:-1].all():
        return codes, values
    return np.append(np.cumsum(used[:-1]) - 1, -1)[codes], values[used[:-1]]


class NotMatchesError(SabrError):
    """The file or sheet holds something other than matches."""


class NoHeaderError(NotMatchesError):
    def __init__(self, origin: str) -> None:
        super().__init__(
            f"{origin} has no header row with match_id, date, team and opponent, as the templates do."
        )


def header_row(rows: Sequence[Sequence[object]], telling_headers: int = 3) -> int | None:
    """The first row that names enough of our columns. A row of group names above it names far fewer."""
    named = [len({column_of(str(cell)) for cell in row} - {None}) for row in rows[:TITLE_ROWS]]
    enough = max(telling_headers, 0.6 * max(named, default=0))
    return next((number for number, count in enumerate(named) if count >= enough), None)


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
