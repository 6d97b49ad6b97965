"""A table in our own layout as typed rows."""

import pandas as pd

from sabr.sources.layout import match_headers
from sabr.sources.rows import texts, typed_rows
from sabr.sources.tables import Table


def layout_rows(table: Table, day_first: bool | None) -> pd.DataFrame:
    headers = match_headers(table.origin, list(table.cells.columns))
    # Files that were pasted together repeat their header.
    repeated = texts(table, headers["date"]) == headers["date"].strip()
    return typed_rows(Table(table.origin, table.cells[~repeated]), headers, day_first)
