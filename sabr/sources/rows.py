"""Tables of cells as typed rows in our layout, each knowing its file and row number."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from sabr.arrays import Flags
from sabr.errors import SabrError
from sabr.sources.cells import NUMBER_PARSERS, TEXT_PARSERS, as_text
from sabr.sources.dates import day_comes_first, parse_date
from sabr.sources.layout import COLUMNS, bare
from sabr.sources.tables import Table


def column(table: Table, header: str) -> pd.Series:
    """The cells under a header, whatever its case and punctuation."""
    for position, written in enumerate(table.cells.columns):
        if written == header or (header not in table.cells and bare(written) == bare(header)):
            return table.cells.iloc[:, position]
    raise SabrError(f"{table.origin} has no column {header}.")


def has_column(table: Table, header: str) -> bool:
    return bare(header) in map(bare, table.cells.columns)


def texts(table: Table, header: str) -> pd.Series:
    return _parse_column(table, header, "", None)


def cells_where(table: Table, header: str, holds: Callable[[str], bool]) -> Flags:
    codes, distinct = _distinct_texts(column(table, header))
    return np.array([holds(text) for text in distinct])[codes]


def typed_rows(table: Table, headers: Mapping[str, str], day_first: bool | None = None) -> pd.DataFrame:
    """Parse the columns in `headers`, which maps our names to the table's own."""
    parsed = {name: _parse_column(table, header, name, day_first) for name, header in headers.items()}
    return pd.DataFrame({**parsed, "file": table.origin, "row": table.cells.index}, copy=False)


def with_every_column(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows.reset_index(drop=True)
    text = {name: rows[name].fillna("") if name in rows else "" for name in TEXT_PARSERS}
    return rows.reindex(columns=[*COLUMNS, "pick", "file", "row"]).assign(**text)


def refuse(rows: pd.DataFrame, wrong: Any, name: str, reason: str) -> None:
    """Stop the import at the first wrong row, if there is one."""
    if wrong.any():
        row = rows[np.asarray(wrong)].iloc[0]
        value = "" if pd.isna(row[name]) else as_text(row[name])
        raise _refusal(row["file"], row["row"], name, value, reason)


def _refusal(origin: str, row: int, header: str, value: str, reason: str) -> SabrError:
    cell = repr(value[:80]) if value else "the empty cell"
    return SabrError(f"{origin}, row {row}, column {header}: {cell} {reason}.")


def _distinct_texts(cells: pd.Series) -> tuple[np.ndarray, list[str]]:
    """Looking at each distinct value once makes cell-by-cell rules cheap on a million rows."""
    codes, values = pd.factorize(cells.map(str, na_action="ignore") if cells.dtype == object else cells)
    # The code of a missing cell is -1, which picks the empty text at the end.
    return codes, [*map(as_text, values.tolist()), ""]


def _parse_column(table: Table, header: str, name: str, day_first: bool | None) -> pd.Series:
    cells = column(table, header)
    codes, distinct = _distinct_texts(cells)
    parse: Callable[[str], Any]
    if name == "date":
        order = day_comes_first(distinct) if day_first is None else day_first
        parse, dtype = partial(parse_date, day_first=order), "datetime64[us]"
    elif name in NUMBER_PARSERS:
        parse, dtype = NUMBER_PARSERS[name], "float64"
    else:
        parse, dtype = TEXT_PARSERS.get(name, str), "str"
    parsed = []
    for code, text in enumerate(distinct):
        try:
            parsed.append(parse(text))
        except ValueError as reason:
            row = cells.index[np.argmax(codes == code)]
            raise _refusal(table.origin, row, header.strip(), text, str(reason)) from None
    return pd.Series(pd.Series(parsed, dtype=dtype).array.take(codes), index=cells.index)
