"""Dates as people and spreadsheets write them, as UTC without a zone."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from dateutil import parser

from sabr.sources.cells import is_blank

# The first day of the closed beta.
RELEASE = datetime(2020, 4, 7)

_SHORT_DATE = re.compile(r"(?:[A-Za-z]+,? )?(\d{1,2})([/.-]) ?(\d{1,2})\2 ?(\d{4}|\d{2})\b\.?")
_YEAR_FIRST = re.compile(r"(\d{4}|\d\d(?= ?[년年])) ?[년年.] ?(\d\d?) ?[월月.] ?(\d\d?) ?[일日.]?")
_FILLER = re.compile(r"(?i)\b(today|yesterday|tomorrow|uhr|de|às)\b|\(\w\)|\w요일|\w曜日|星期\w")
_HALF_DAY = re.compile(r"(오전|午前|上午|早上|오후|午後|下午|晚上) ?([\d:]+)")
_THREE_PARTS = re.compile(r"\w+[-/., ]+\w+[-/., ]+\d+(?![\d:])|\d{4}([-/.])\d+\1\d+")
ZONE = re.compile(r"[A-Z][a-z]+/[\w/]+|(?!SAT|OCT|SEPT)[A-Z]{1,4}T|UTC|MSK|WIB|MES?Z")
_ENDS_IN_ZONE = re.compile(rf"[ (\[]+({ZONE.pattern})[)\]]?$")
# In Spanish, Portuguese, French and German.
_FOREIGN_MONTHS = {
    "Jan": r"ene\w*|jan\w+",
    "Feb": r"f[eé][bv]\w*",
    "Mar": r"mar[zçs]o?|mär\w*|mrz",
    "Apr": r"a[bv]r\w*",
    "May": "mayo|maio?",
    "Jun": r"jun\w+|juin",
    "Jul": r"jul\w+|juil\w*",
    "Aug": r"ago\w*|août",
    "Sep": r"sep?t\w*",
    "Oct": r"o[cku]t\w*",
    "Nov": r"nov\w+",
    "Dec": r"d[eéi][cz]\w*",
}
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_ZONES_BY_HOURS_EAST = {
    -8: "PST", -7: "PDT MST", -6: "MDT", -5: "EST CDT COT PET", -4: "EDT CLT", -3: "BRT ART CLST",
    0: "UTC GMT WET", 1: "CET BST WEST MEZ", 2: "CEST EET MESZ SAST", 3: "EEST TRT MSK", 4: "GST", 5: "PKT",
    5.5: "IST", 7: "ICT WIB", 8: "SGT HKT PHT MYT AWST", 9: "KST JST", 10: "AEST", 11: "AEDT", 12: "NZST",
    13: "NZDT",
}  # fmt: skip
_HOURS_EAST = {name: hours for hours, names in _ZONES_BY_HOURS_EAST.items() for name in names.split()}
_US_ZONES = {
    "ET": "America/New_York",
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
}


def possible_orders(texts: Iterable[str], day_first: bool | None) -> list[str]:
    """Those of "dmy", "mdy" and "ymd" that best fit a column's dates like 03/04/25, less duplicates."""
    found = [match for text in texts if (match := _SHORT_DATE.match(text))]
    orders = {None: ["dmy", "mdy"], True: ["dmy"], False: ["mdy"]}[day_first]
    # Nobody writes the month first with dots.
    if day_first is None and all(match[2] == "." for match in found):
        orders = ["dmy"]
    days = {
        order: [day for match in found if (day := _likely_day(match, order))] for order in (*orders, "ymd")
    }
    most = max(map(len, days.values()))
    fitting = [order for order in orders if len(days[order]) == most]
    if len(days["ymd"]) == most > 0 and not (fitting and day_first):
        # Days that are read as years scatter the matches over years.
        span = {order: (max(days[order]) - min(days[order])).days + 30 for order in (*fitting, "ymd")}
        fitting = [order for order in span if span[order] < 10 * min(span.values())]
    return list({tuple(days[order]): order for order in reversed(fitting)}.values())


def is_short_date(text: str) -> bool:
    return bool(_SHORT_DATE.match(text))


def _day(match: re.Match[str], order: str) -> date:
    part = dict(zip(order, map(int, match.group(1, 3, 4)), strict=True))
    return date(part["y"] + 2000 * (part["y"] < 100), part["m"], part["d"])


def _likely_day(match: re.Match[str], order: str) -> date | None:
    try:
        day = _day(match, order)
    except ValueError:
        return None
    return day if RELEASE.year <= day.year <= date.today().year + 1 else None


def parse_date(text: str, order: str, zone: str = "") -> datetime | None:
    """`zone` names that of times which do not give their own."""
    if is_blank(text):
        return None
    if named := _ENDS_IN_ZONE.search(text):
        text, zone = text[: named.start()], named[1]
    local = _zone_named(zone) if zone else None
    try:
        moment = _read(text, order)
        # A day without a time is the same day in any zone.
        if moment.tzinfo or (local and (":" in text or moment.time() != time.min)):
            moment = moment.replace(tzinfo=moment.tzinfo or local).astimezone(UTC).replace(tzinfo=None)
    except (ValueError, OverflowError):
        raise ValueError("is not a date. Write it as 2025-03-04 or 2025-03-04T18:00+01:00") from None
    if moment < RELEASE:
        raise ValueError("is before Valorant came out")
    return moment


def _zone_named(name: str) -> tzinfo:
    if name in _HOURS_EAST:
        return timezone(timedelta(hours=_HOURS_EAST[name]))
    if name == "CST":
        raise ValueError("could be China's time or US Central time. Write +08:00 or -06:00 in place of CST")
    try:
        return ZoneInfo(_US_ZONES.get(name, name))
    except (KeyError, ValueError, OSError):
        raise ValueError("has an unknown time zone. Write its offset, such as +09:00") from None


def _read(text: str, order: str) -> datetime:
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
    if re.fullmatch(r"\d{10}(\d{3})*(\.\d+)?", text):
        return datetime.fromtimestamp(int(text[:10]), UTC)
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        text = _in_plain_form(text, order)
        # dateutil would fill in a missing part.
        if not _THREE_PARTS.search(text):
            raise
        if (moment := parser.parse(text, default=datetime.min, tzinfos=_stated_zone)).year == 1:
            raise
        return moment


def _in_plain_form(text: str, order: str) -> str:
    """What dateutil misreads or cannot read, in a form that it can."""
    text = _FILLER.sub("", unicodedata.normalize("NFKC", text))
    for month, foreign in _FOREIGN_MONTHS.items():
        text = re.sub(rf"(?i)\b(?:{foreign})\b\.?", month, text)
    if match := _SHORT_DATE.match(text):
        text = f"{_day(match, order)}{text[match.end() :]}"
    text = _YEAR_FIRST.sub(lambda day: f"20{day[1][-2:]}-{day[2]}-{day[3]} ", text)
    text = re.sub(
        r"(\d+) ?[시時时点](?: ?(\d+) ?[분分])?", lambda clock: f"{clock[1]}:{clock[2] or '00'}", text
    )
    text = re.sub(r"(?<= )(\d\d?)\.(\d\d)(?= ?([AaPp][Mm])?$)", r"\1:\2", text)
    text = _HALF_DAY.sub(lambda clock: f"{clock[2]} {'AM' if clock[1] in '오전午前上午早上' else 'PM'}", text)
    # It reads "GMT+2" as two hours west.
    return re.sub(r"\(?(?:GMT|UTC) ?([+-][\d:]+)\)?( \(.*\))?|[|@]", lambda zone: zone[1] or "", text)


def _stated_zone(name: str | None, seconds: int | None) -> tzinfo | None:
    if seconds is not None:
        return timezone(timedelta(seconds=seconds))
    return _zone_named(name) if name else None
