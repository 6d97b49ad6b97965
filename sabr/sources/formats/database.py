"""The tables of a DuckDB file from elsewhere, which is opened so that it can do nothing but be read."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import duckdb

from sabr.errors import SabrError
from sabr.sources import limits
from sabr.sources.tables import Table, decoding

_SEALED = {"enable_external_access": False, "autoload_known_extensions": False, "lock_configuration": True}


def read_database(path: Path, origin: str, wanted: Mapping[str, Sequence[str]]) -> dict[str, Table]:
    """Those of the wanted tables and columns that the file has."""
    limits.check_file_size(origin, path.stat().st_size)
    with path.open("rb") as file:
        start = file.read(64)
    if start[8:12] != b"DUCK":
        found = "a web page" if start.lstrip().startswith(b"<") else "something else"
        raise SabrError(f"{origin} is not a DuckDB file but {found}. Download it again later.")
    with (
        decoding(origin, "a DuckDB file"),
        duckdb.connect(path, read_only=True, config={**_SEALED}) as database,
    ):
        # Only stored tables: a view could run any query.
        stored = {name for (name,) in database.execute("SELECT table_name FROM duckdb_tables()").fetchall()}
        return {
            name: _as_text(database.table(name), columns, f"{origin}, table {name}")
            for name, columns in wanted.items()
            if name in stored
        }


def _as_text(table: duckdb.DuckDBPyRelation, columns: Sequence[str], origin: str) -> Table:
    """So that narrow integers, lists and changed types all go through the usual cell rules."""
    limits.check_rows(origin, len(table))
    texts = [f'"{column}"::VARCHAR AS "{column}"' for column in columns if column in table.columns]
    cells = table.project(", ".join(texts) or "1 AS nothing").to_arrow_table().to_pandas()
    return Table(origin, cells.set_axis(cells.index + 1))
