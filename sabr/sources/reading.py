"""One source being read: the user's choices, what was set aside, and whether that is too much."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from sabr.arrays import Flags
from sabr.errors import SabrError
from sabr.sources.cells import as_text
from sabr.sources.layout import EXTRAS, PLAYER

SET_ASIDE = {"file": "str", "row": "int64", "column": "str", "value": "str", "reason": "str"}
REPEATED = "repeats an earlier row"
OVERFLOW = "after the last"  # stands for the column of a cell that is beyond the last header
_MOST_WRONG = 0.05
# Fewer are slips, even in a small file.
_FEWEST_FAULTS = 4
_ROWS_OF_A_MATCH = 50
_VALUE_CHARACTERS = 80
_NONE_ASIDE = pd.DataFrame(columns=[*SET_ASIDE, "match_id"]).astype(SET_ASIDE)


class DateOrderError(SabrError):
    """Dates like 03/04/2025 do not show their order. The `day_first` option settles it."""


class BadValuesError(SabrError):
    """A refusal. The message is the `causes`, then lines of `problems`, which lists every bad value."""

    def __init__(self, message: str, causes: str, problems: pd.DataFrame) -> None:
        super().__init__(message)
        self.causes, self.problems = causes, problems


@dataclass(frozen=True)
class Options:
    day_first: bool | None = None
    id_prefix: str = ""
    strict: bool = False
    scrims: bool = False  # whether matches of no stated kind are scrims


@dataclass(frozen=True)
class Column:
    """How a file wrote one of our columns."""

    header: str
    cells: int  # that are not empty
    looks_like: Callable[[], str]


@dataclass
class Reading:
    origin: str
    options: Options = field(default_factory=Options)
    skipped: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    voided: set[str] = field(default_factory=set)  # the ids of matches that the source says do not count
    columns: dict[tuple[str, str], Column] = field(default_factory=dict)  # by file and our name
    exact: bool = False  # whether the game wrote the source, so that odd scores and zeros are facts
    _aside: list[pd.DataFrame] = field(default_factory=list)

    def set_aside(self, rows: pd.DataFrame, wrong: Any, name: str, reason: Any, values: Any = None) -> None:
        """List the flagged rows' cells of one column. The caller empties the cells or drops the rows.

        `reason` is one text or one for each flagged row. A row with a `span` stands for that many in a run.
        """
        if not np.any(wrong):
            return
        rows = rows[np.asarray(wrong)]
        if values is None:
            values = rows[name].astype(object).fillna("") if name in rows else [""] * len(rows)
        listed = rows.reindex(columns=["file", "row", "match_id"]).assign(
            column=name, value=[as_text(value)[:_VALUE_CHARACTERS] for value in values], reason=reason
        )
        if "span" in rows:
            listed = listed.reset_index(drop=True).loc[np.arange(len(rows)).repeat(rows["span"])]
            listed["row"] += listed.groupby(level=0).cumcount()
        self._aside.append(listed)

    def has_set_aside(self, rows: pd.DataFrame, names: Iterable[str]) -> Flags:
        """Which rows have lost a cell in one of these columns."""
        flags = np.zeros(len(rows), dtype=bool)
        for listed in self._aside:
            if listed["column"].iloc[0] in names:
                for file, lost in listed.groupby("file")["row"]:
                    flags |= (rows["file"] == file).to_numpy(bool) & rows["row"].isin(lost).to_numpy()
        return flags

    def listed(self) -> pd.DataFrame:
        """So far, under our own column names and with each row's match_id."""
        aside = pd.concat([_NONE_ASIDE, *self._aside], ignore_index=True)
        return aside.drop_duplicates(["file", "row", "column"])

    def conclude(self) -> tuple[pd.DataFrame, set[str]]:
        """What was set aside, and the ids of the matches concerned. Refuses if a column has been misread."""
        aside = self.listed()
        misread = []
        for (file, name), wrong in aside[aside["reason"] != REPEATED].groupby(["file", "column"], sort=False):
            column = self.columns.get((str(file), str(name)))
            if column and _is_misread(str(name), wrong, column.cells):
                if name in EXTRAS:
                    self.notes.append(f"{_diagnosis(wrong, column)} Those cells were left out.")
                    aside = aside.drop(wrong.index)
                else:
                    misread.append(_diagnosis(wrong, column))
        headers = [
            self.columns[key].header if key in self.columns else key[1]
            for key in zip(aside["file"].tolist(), aside["column"].tolist(), strict=True)
        ]
        listed = aside.assign(column=headers)[[*SET_ASIDE]].astype(SET_ASIDE)
        listed = listed.sort_values(["file", "row"], kind="stable", ignore_index=True)
        problems = listed[listed["reason"] != REPEATED]
        if misread:
            raise refusal(misread, problems)
        if self.options.strict and len(problems):
            raise refusal(
                [f"{self.origin} has bad values, and the import is strict."], problems, len(problems)
            )
        return listed, set(aside["match_id"].dropna()) - {""}


def first_few(names: list[str], shown: int = 10) -> str:
    more = len(names) - shown
    return ", ".join(names[:shown]) + (f" and {more:,} more" if more > 0 else "")


def refusal(causes: list[str], problems: pd.DataFrame, most_lines: int = 20) -> BadValuesError:
    """The message takes its lines from each column in turn, so that a misread one hides no other."""
    turn = problems.groupby(["file", "column"]).cumcount().to_numpy()
    shown = problems.iloc[np.sort(np.argsort(turn, kind="stable")[:most_lines])]
    lines = [f"{row.file}, row {row.row}, column {row.column}: {_fault(row)}." for row in shown.itertuples()]
    if more := len(problems) - len(shown):
        lines.append(f"... and {more:,} more.")
    return BadValuesError("\n".join([*causes, *lines]), "\n".join(causes), problems.reset_index(drop=True))


def _is_misread(name: str, wrong: pd.DataFrame, cells: int) -> bool:
    # One wrong score or date is one fault, however many of its match's rows repeat it.
    by_row = name in (*PLAYER, OVERFLOW) or len(wrong) > _ROWS_OF_A_MATCH or wrong["match_id"].isna().all()
    faults = len(wrong if by_row else wrong.drop_duplicates(["match_id", "value", "reason"]))
    share = len(wrong) / max(cells, 1)
    return (faults >= _FEWEST_FAULTS and share > _MOST_WRONG) or (faults > 1 and share >= 0.5)


def _diagnosis(wrong: pd.DataFrame, column: Column) -> str:
    typical = next(wrong[wrong["reason"] == wrong["reason"].mode()[0]].itertuples())
    looks = column.looks_like() if 4 * len(wrong) > column.cells else ""
    return (
        f"{typical.file}: column {column.header} is wrong in {len(wrong):,} of "
        f"{max(column.cells, len(wrong)):,} rows. In row {typical.row}, {_fault(typical)}."
    ) + (f" The column looks like {looks}." if looks else "")


def _fault(listed: Any) -> str:
    return f"{repr(listed.value) if listed.value else 'the empty cell'} {listed.reason}"
