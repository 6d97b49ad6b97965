"""How much one import may hold. The whole sport is under a tenth of these."""

from sabr.errors import SabrError

MAX_FILE_BYTES = 1_000_000_000
MAX_UNPACKED_BYTES = 2_000_000_000
MAX_ROWS = 10_000_000
MAX_SHEET_CELLS = 30_000_000
MAX_NAME_CHARACTERS = 100
MAX_TEXT_CHARACTERS = 1_000


def check_file_size(origin: str, size: int) -> None:
    _check(origin, size, MAX_FILE_BYTES, "bytes")


def check_unpacked_size(origin: str, size: int) -> None:
    _check(origin, size, MAX_UNPACKED_BYTES, "bytes when unpacked")


def check_rows(origin: str, rows: int) -> None:
    _check(origin, rows, MAX_ROWS, "rows")


def check_sheet_cells(origin: str, cells: int) -> None:
    _check(origin, cells, MAX_SHEET_CELLS, "cells between the corners of a sheet")


def _check(origin: str, amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise SabrError(f"{origin} is too large: it has more than {limit:,} {unit}.")
