"""One source being read: the user's choices, and what there is to tell them."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from sabr.errors import SabrError
from sabr.sources.cells import as_text

SET_ASIDE = {"file": "str", "row": "int64", "column": "str", "value": "str", "reason": "str"}


class DateOrderError(SabrError):
    """Dates like 03/04/2025 do not show their order. The `day_first` option settles it."""


class BadValuesError(SabrError):
    """A refusal. `problems` lists every bad value, with the columns of SET_ASIDE."""

    def __init__(self, message: str, problems: pd.DataFrame) -> None:
        super().__init__(message)
        self.problems = problems


@dataclass(frozen=True)
class Options:
    day_first: bool | None = None
    id_prefix: str = ""
    strict: bool = False
    scrims: bool = False  # whether matches of no stated kind are scrims


@dataclass
class Reading:
    origin: str
    options: Options = field(default_factory=Options)
    skipped: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    _aside: list[pd.DataFrame] = field(default_factory=list)

    def set_aside(self, rows: pd.DataFrame, wrong: Any, name: str, reason: str) -> None:
        """List the flagged rows' cells of one column. The caller empties the cells or drops the rows."""
        rows = rows[np.asarray(wrong)]
        values = rows[name].map(as_text, na_action="ignore")
        self._aside.append(rows[["file", "row"]].assign(column=name, value=values, reason=reason))

    def listed(self) -> pd.DataFrame:
        return pd.concat([pd.DataFrame(columns=[*SET_ASIDE]), *self._aside]).astype(SET_ASIDE)
