"""Tables of cells as typed rows in our layout, each knowing its file and row number."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from sabr.arrays import Ints
from sabr.league import BOX_SCORE
from sabr.sources import cells, dates, limits
from sabr.sources.frames import as_plain
from sabr.sources.reading import Column, DateOrderError, Reading
from sabr.sources.tables import Table

_UNSAVED = "is a formula with no saved value. Open the workbook in a spreadsheet program and save it again"
# What a column of numbers holds, by the highest median that fits.
_FRACTIONS = {
    0.5: "rates per round, or shares",
    3: "ratios such as K/D, or ratings",
    90: "averages or percentages",
}
_WHOLE_NUMBERS = {30: "counts, such as kills", 90: "percentages"}
_LARGE = {175: "ADR", 350: "ACS", 15_000: "totals of damage or combat score", np.inf: "ids or dates"}


def typed_rows(table: Table, headers: Mapping[str, str], reading: Reading, zone: str = "") -> pd.DataFrame:
    """Parse the columns in `headers`, which maps our names to the table's own. A bad cell is left empty."""
    return plain(compact_rows(table, headers, reading, zone))


def plain(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.assign(**{name: as_plain(rows[name]) for name in rows.select_dtypes("category")})


def with_columns(rows: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    """With each of these columns, as plain text or numbers, and "unknown" where it had no value."""
    no_text = pd.array([""], dtype="str").take(np.zeros(len(rows), dtype=np.int64))
    texts = {
        name: as_plain(rows[name]).fillna("") if name in rows else no_text
        for name in names
        if name in cells.TEXT_PARSERS
    }
    return rows.assign(**{name: np.nan for name in names if name not in rows} | texts)


def compact_rows(table: Table, headers: Mapping[str, str], reading: Reading, zone: str = "") -> pd.DataFrame:
    """`typed_rows` with text as categories, in a fifth of the memory."""
    typed, faults = {}, {}
    for name, header in headers.items():
        codes, texts = table.distinct(header)
        times = np.bincount(codes, minlength=len(texts))
        parse, dtype = _parser(name, table, header, times, reading, zone)
        values, reasons = _parse_each(parse, texts)
        parsed = pd.array(values, dtype=dtype)
        typed[name] = (
            pd.Categorical.from_codes(*pd.Index(parsed).factorize()) if dtype == "str" else parsed
        ).take(codes)
        filled = len(codes) - int(times[[code for code, text in enumerate(texts) if not text]].sum())
        reading.columns[table.origin, name] = Column(
            header.strip(),
            filled,
            partial(_looks_like, texts, times) if reasons or name in BOX_SCORE else str,
        )
        if reasons:
            faults[name] = codes, texts, reasons
    rows = pd.DataFrame(typed, table.cells.index, copy=False)
    rows["file"] = pd.Categorical.from_codes(np.zeros(len(rows), dtype=np.int8), pd.Index([table.origin]))
    rows["row"] = rows.index
    for name, (codes, texts, reasons) in faults.items():
        wrong = np.isin(codes, list(reasons))
        bad = codes[wrong].tolist()
        reading.set_aside(rows, wrong, name, [reasons[code] for code in bad], [texts[code] for code in bad])
    return rows


def _parse_each(parse: Callable[[str], Any], texts: list[str]) -> tuple[list[Any], dict[int, str]]:
    values, reasons = [], {}
    for code, text in enumerate(texts):
        try:
            if text == cells.UNSAVED_FORMULA:
                raise ValueError(_UNSAVED)
            values.append(parse(cells.label(text, limits.MAX_TEXT_CHARACTERS)))
        except ValueError as reason:
            values.append(parse(""))
            reasons[code] = str(reason)
    return values, reasons


def _parser(
    name: str, table: Table, header: str, times: Ints, reading: Reading, zone: str
) -> tuple[Callable[[str], Any], str]:
    """A date's order, a percentage's unit and the first map's number are decided for the whole column."""
    if name == "date":
        return partial(
            dates.parse_date, order=_date_order(table, header, reading), zone=zone
        ), "datetime64[us]"
    if name not in cells.NUMBER_PARSERS:
        return cells.TEXT_PARSERS.get(name, cells.label), "str"
    if name == "map_number":
        zeros, ones = (table.where(header, digit.__eq__).sum() for digit in "01")
        return partial(cells.map_number, first=0 if zeros >= ones > 0 else 1), "float64"
    if cells.NUMBER_PARSERS[name] is cells.percentage:
        numbers = _numbers(table.distinct(header)[1], times)
        return partial(cells.percentage, shares=2 * int(np.sum(numbers <= 3)) > len(numbers)), "float64"
    return cells.NUMBER_PARSERS[name], "float64"


def _date_order(table: Table, header: str, reading: Reading) -> str:
    codes, texts = table.distinct(header)
    orders = dates.possible_orders(texts, reading.options.day_first)
    if len(orders) == 1:
        return orders[0]
    code = next(code for code, text in enumerate(texts) if dates.is_short_date(text))
    firsts = [f"{word} first" for word in ("day", "month", "year") if any(o[0] == word[0] for o in orders)]
    raise DateOrderError(
        f"{table.origin}, row {table.cells.index[np.argmax(codes == code)]}, column {header.strip()}: "
        f"{texts[code]!r} could be {' or '.join(firsts)}. Dates written as 2025-03-04 leave no doubt."
    )


def _numbers(texts: list[str], times: Ints) -> np.ndarray:
    """A column's plain numbers above 0, each as often as it occurs."""
    values = np.zeros(len(texts))
    for code, text in enumerate(texts):
        with suppress(ValueError):
            values[code] = cells.number(text)
    return values.repeat(times * (values > 0))


def _looks_like(texts: list[str], times: Ints) -> str:
    filled = np.array([bool(text) for text in texts]) * times
    numbers = _numbers(texts, times)
    if 2 * len(numbers) > filled.sum():
        kinds = (_FRACTIONS if np.mean(numbers % 1 > 0) > 0.5 else _WHOLE_NUMBERS) | _LARGE
        median = np.median(numbers)
        return f"{next(kind for most, kind in kinds.items() if median <= most)} (typically {median:g})"
    shapes = {
        re.escape(cells.UNSAVED_FORMULA): "formulas that have no saved values",
        r".*\d ?%": "percentages",
        r"\d+ ?/ ?\d+ ?/ ?\d\d?": "kills, deaths and assists in one cell",
        r"\d+ ?[-–:] ?\d+": "whole scores in one cell",
        r"\d{4}-\d\d-\d\d.*|\d\d?[- ][A-Z][a-z]{2}": "dates, which a spreadsheet may have made of scores",
        r"\D+": "names or other text",
    }
    for pattern, shape in shapes.items():
        if 2 * filled @ [bool(re.fullmatch(pattern, text)) for text in texts] > filled.sum():
            return shape
    return ""
