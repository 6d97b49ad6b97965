import openpyxl
import pandas as pd
import pytest

from sabr.api import data
from sabr.errors import SabrError
from sabr.sources import limits
from tests.fixtures.matches import read, season

ROWS = season().sort_values(["match_id", "map_number", "team"])


def workbook(path, *changes):
    """ROWS under a title, from B3 on: match_id is B, date C, map G, adr P and kast Q."""
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["Spring"])
    sheet.append([None, *ROWS.columns])
    for row in ROWS.assign(date=pd.to_datetime(ROWS["date"]), kast=ROWS["kast"] / 100).itertuples(
        index=False
    ):
        sheet.append([None, *row])
    for change in changes:
        change(sheet)
    book.save(path / "book.xlsx")
    return path / "book.xlsx"


def hide_an_old_copy(sheet):
    old = sheet.parent.copy_worksheet(sheet)
    old.title, old.sheet_state, old["P3"] = "Old", "hidden", 99


CHANGES = {
    "none": (lambda sheet: None, ""),
    "notes": (
        lambda sheet: sheet.parent.create_sheet("Notes").append(["hello"]),
        "sheet Notes is not a table",
    ),
    "hidden sheet": (hide_an_old_copy, "sheet Old is hidden"),
    "filtered rows": (lambda sheet: sheet.row_dimensions.group(5, 9, hidden=True), "hidden rows"),
    "merged cells": (lambda sheet: [sheet.merge_cells(span) for span in ("B3:B32", "G3:G12", "A1:Q1")], ""),
    "far cell": (lambda sheet: sheet.cell(900_000, 16_000, "x"), ""),
    "unused formula": (lambda sheet: sheet.cell(3, 25, "=1+1"), ""),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_workbook_says_what_its_user_sees(tmp_path, clean, name):
    change, note = CHANGES[name]
    batch = read(workbook(tmp_path, change))
    assert set(batch.series["digest"]) == clean
    assert batch.set_aside.empty
    assert [note in text for text in batch.notes] == [True] * bool(note)


def test_a_summary_sheet_and_an_empty_template_stop_nothing(tmp_path):
    def add_sheets(sheet):
        sheet.parent.create_sheet("Averages").append(["Player", "Team", "K", "ADR"])
        sheet.parent.create_sheet("Next week").append(list(ROWS.columns))

    report = data.import_files(workbook(tmp_path, add_sheets))
    assert (report.added, report.player_rows) == (3, 70)
    assert "sheet Averages is not a table of matches" in report.summary()


def test_one_cell_does_not_change_a_columns_unit(tmp_path):
    batch = read(workbook(tmp_path, lambda sheet: sheet.cell(4, 17, 6.4)))
    assert batch.set_aside[["row", "column", "reason"]].to_numpy().tolist() == [
        [4, "kast", "is impossible: it reads as 640%"]
    ]


def test_formulas_without_values_are_named(tmp_path):
    with pytest.raises(SabrError, match=r"column adr is wrong in 70 of 70 rows.*formula with no saved value"):
        read(workbook(tmp_path, lambda sheet: [sheet.cell(row, 16, "=3300/22") for row in range(3, 73)]))


def test_a_block_of_far_cells_is_refused(tmp_path):
    def far_block(sheet):
        return [sheet.cell(900_000 + row, 16_000 + column, 1) for row in range(3) for column in range(3)]

    with pytest.raises(SabrError, match=f"more than {limits.MAX_SHEET_CELLS:,} cells"):
        read(workbook(tmp_path, far_block))
