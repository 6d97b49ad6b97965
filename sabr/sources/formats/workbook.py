"""The sheets of an xlsx workbook as tables, holding what their user sees."""

import io
import re
import zipfile
from collections import Counter
from pathlib import Path

import pandas as pd
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from sabr.sources import limits
from sabr.sources.cells import UNSAVED_FORMULA
from sabr.sources.tables import NoHeaderError, Table, check_archive, decoding, header_row

# A cell that holds something: its column, its row and its content.
_CELL = re.compile(rb'<(?:\w+:)?c\b[^>]*? r="([A-Z]+)(\d+)"[^>]*(?<!/)>(.*?)</(?:\w+:)?c>', re.DOTALL)
_UNSAVED = re.compile(rb'<c (r="\w+")(?![^>]*t="str")[^>]*><f\b[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>')
_SMALL_SHEET_CELLS = 1_000_000
_FEWEST_IN_LINE = 3


def read_workbook(path: Path, origin: str, notes: list[str]) -> list[Table]:
    """One table for each visible sheet that has our header."""
    limits.check_file_size(origin, path.stat().st_size)
    tables = []
    with (
        decoding(origin, "an xlsx workbook"),
        CalamineWorkbook.from_filelike(_mended(path, origin, notes)) as book,
    ):
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        for sheet in sheets:
            where = f"{origin}, sheet {sheet.name}" if len(sheets) > 1 else origin
            if sheet.visible != SheetVisibleEnum.Visible:
                notes.append(f"{where} is hidden and was not read.")
                continue
            rows = _rows(book.get_sheet_by_name(sheet.name, load_merged_cells=True))
            if (start := header_row(rows)) is not None:
                numbers = pd.RangeIndex(start + 2, len(rows) + 1)
                cells = pd.DataFrame(rows[start + 1 :], numbers, list(map(str, rows[start])), dtype=object)
                tables.append(Table(where, cells))
            elif rows:
                notes.append(f"{where} is not a table of matches and was not read.")
    if not tables:
        raise NoHeaderError(origin)
    return tables


def _rows(sheet: CalamineSheet) -> list[list]:
    """A merged cell's value covers its range. Of a header, it covers the rows but not the columns beside."""
    rows = sheet.to_python(skip_empty_area=False)
    last_title = header_row(rows) or 0
    for (top, left), (bottom, right) in sheet.merged_cell_ranges:
        if top < len(rows) and left < len(rows[top]):
            width = min(right + 1, len(rows[top])) - left if top > last_title else 1
            for row in rows[top : bottom + 1]:
                row[left : left + width] = [rows[top][left]] * width
    return rows


def _mended(path: Path, origin: str, notes: list[str]) -> io.BytesIO:
    """A copy without what calamine mishandles: far stray cells, and formulas that have no value."""
    copy = io.BytesIO()
    with zipfile.ZipFile(path) as archive, zipfile.ZipFile(copy, "w") as mended:
        check_archive(archive, origin)
        for name in archive.namelist():
            content = archive.read(name)
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                content = _without_strays(content, origin)
                if b"<f" in content:
                    content = _UNSAVED.sub(
                        rb'<c \1 t="str"><v>%b</v></c>' % UNSAVED_FORMULA.encode(), content
                    )
                if re.search(rb'<(row|col) [^>]*hidden="(1|true)"', content):
                    notes.append(f"{origin} has hidden rows or columns. They were read like the others.")
            mended.writestr(name, content)
    copy.seek(0)
    return copy


def _without_strays(sheet: bytes, origin: str) -> bytes:
    """calamine takes memory for the whole rectangle around a sheet's cells, however empty it is."""
    last_row = re.match(rb'.*<(?:\w+:)?row [^>]*?\br="(\d+)"', sheet, re.DOTALL)
    columns = set(re.findall(rb' r="([A-Z]+)', sheet))
    if not last_row or _area(columns, {last_row[1]}) <= _SMALL_SHEET_CELLS + len(sheet) // 10:
        return sheet
    places = [cell.group(1, 2) for cell in _CELL.finditer(sheet)]
    in_line = Counter(line for place in places for line in place)
    kept = {place for place in places if min(map(in_line.__getitem__, place)) >= _FEWEST_IN_LINE}
    limits.check_sheet_cells(origin, _area({column for column, _ in kept}, {row for _, row in kept}))
    return _CELL.sub(lambda cell: cell[0] if cell.group(1, 2) in kept else b"", sheet)


def _area(columns: set[bytes], rows: set[bytes]) -> int:
    widths = (
        sum((letter - 64) * 26**place for place, letter in enumerate(reversed(name))) for name in columns
    )
    return max(widths, default=0) * max(map(int, rows), default=0)
