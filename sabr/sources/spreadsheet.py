"""Making a table safe to open in a spreadsheet."""

import re

import pandas as pd

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")


def defuse(frame: pd.DataFrame) -> pd.DataFrame:
    """A copy in which text that would run as a formula starts with an apostrophe. Numbers are untouched."""
    safe = frame.rename(columns=_as_text)
    for position, dtype in enumerate(frame.dtypes):
        if dtype.kind in "OU":
            cells = frame.iloc[:, position]
            safe.isetitem(position, cells.astype(object).map(_as_text, na_action="ignore").array)
    return safe


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
