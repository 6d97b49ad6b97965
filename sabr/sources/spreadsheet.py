"""Making a table safe to open in a spreadsheet."""

import re

import pandas as pd

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
# A sign and one word, like the team names +22 and -19RR: it can call nothing.
_SIGNED_WORD = re.compile(r"[+-]\w[\w ]*")


def defuse(frame: pd.DataFrame, *, keep_signed_words: bool = False) -> pd.DataFrame:
    """A copy in which text that would run as a formula starts with an apostrophe. Numbers are untouched.

    Scripts join on names, so files for them keep the harmless ones exact with `keep_signed_words`.
    """

    def as_text(cell: object) -> object:
        risky = isinstance(cell, str) and _FORMULA.match(cell)
        return f"'{cell}" if risky and not (keep_signed_words and _SIGNED_WORD.fullmatch(str(cell))) else cell

    safe = frame.rename(columns=as_text)
    for position, dtype in enumerate(frame.dtypes):
        if dtype.kind in "OU":
            cells = frame.iloc[:, position]
            if changes := {cell: as_text(cell) for cell in cells.dropna().unique() if as_text(cell) != cell}:
                safe.isetitem(position, cells.astype(object).replace(changes).array)
    return safe
