"""Dates as people and spreadsheets write them, as UTC without a zone."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

import pandas as pd

from sabr.sources.cells import is_blank

_DAY_AND_MONTH = re.compile(r"(?:[A-Za-z]+,? )?(\d{1,2})([/.-]) ?(\d{1,2})\2 ?(?:\d{4}|\d{2})\b")
_THREE_PARTS = re.compile(r"\w+[-/., ]+\w+[-/., ]+\d+(?![\d:])|\d{4}([-/.])\d+\1\d+")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_YEARS = range(2000, 2200)


def day_comes_first(texts: Iterable[str]) -> bool | None:
    """The order in a column of dates like 03/04/2025, if any of them shows it."""
    found = [match for text in texts if (match := _DAY_AND_MONTH.match(text))]
    for match in found:
        if max(int(match[1]), int(match[3])) > 12:
            return int(match[1]) > 12
    # Nobody writes the month first with dots.
    return True if found and all(match[2] == "." for match in found) else None


def parse_date(text: str, day_first: bool | None) -> datetime | None:
    if is_blank(text):
        return None
    if match := _DAY_AND_MONTH.match(text):
        if day_first is None and int(match[1]) != int(match[3]):
            raise ValueError(
                "could be day first or month first. Write dates as 2025-03-04, "
                "or say which with --day-first or --month-first"
            )
        if int(match[3 if day_first else 1]) > 12:
            raise ValueError(f"is not a date with the {'day' if day_first else 'month'} first, as expected")
    try:
        moment = _read(text, day_first=bool(match and day_first))
        if moment.tzinfo:
            moment = moment.astimezone(UTC).replace(tzinfo=None)
    except (ValueError, OverflowError):
        raise ValueError("is not a date. Write it as 2025-03-04 or 2025-03-04T18:00+01:00") from None
    if moment.year not in _YEARS:
        raise ValueError("is not a date on which Valorant was played")
    return moment


def _read(text: str, day_first: bool) -> datetime:
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
    if re.fullmatch(r"\d{10}|\d{13}", text):
        return datetime.fromtimestamp(int(text[:10]), UTC)
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        # pandas would fill in a missing part, and reads "GMT+2" as two hours west.
        if not _THREE_PARTS.search(text):
            raise
        with_offset = re.sub(r"(?:GMT|UTC)(?=[+-]\d)", "", text)
        return pd.to_datetime([with_offset], format="mixed", dayfirst=day_first)[0].to_pydatetime(warn=False)
