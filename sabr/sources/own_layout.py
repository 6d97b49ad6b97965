"""A table in our own layout as typed rows."""

from collections import Counter
from functools import cache

import numpy as np
import pandas as pd

from sabr.arrays import Flags
from sabr.sources.cells import is_blank
from sabr.sources.layout import bare, match_headers
from sabr.sources.rows import cells_where, typed_rows
from sabr.sources.tables import Table

_WHOLE_SERIES = {"all", "allmaps", "total", "totals", "overall", "series", "seriestotal"}


def layout_rows(table: Table, day_first: bool | None, skipped: Counter[str]) -> pd.DataFrame:
    """Footers and totals go before anything is parsed, as their sums are impossible values for one map."""
    headers = match_headers(table.origin, list(table.cells.columns))

    @cache
    def blank(name: str) -> Flags:
        if name not in headers:
            return np.ones(len(table.cells), dtype=bool)
        return cells_where(table, headers[name], is_blank)

    # Files that were pasted together repeat their header.
    header = cells_where(table, headers["date"], lambda text: text == headers["date"].strip())
    filler = blank("date") & blank("team") & blank("opponent") & blank("player") & blank("map")
    total = np.zeros_like(filler)
    if "map_number" in headers:
        total = blank("map") & cells_where(table, headers["map_number"], lambda text: text == "0")
        total |= blank("map") & blank("map_number") & ~blank("kills")
        for name in ("map", "map_number"):
            total |= cells_where(table, headers[name], lambda text: bare(text) in _WHOLE_SERIES)
    skipped["note or footer row"] += int((filler & ~blank("match_id")).sum())
    skipped["series-total row"] += int((total & ~filler).sum())
    return typed_rows(table.only(~(header | filler | total)), headers, day_first)
