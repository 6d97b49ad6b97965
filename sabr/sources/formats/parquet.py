"""A Parquet file as a table."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pandas as pd
import pyarrow.parquet

from sabr.sources import limits
from sabr.sources.headers import column_of
from sabr.sources.tables import NoHeaderError, Table, decoding


def read_parquet(path: Path, origin: str) -> Table:
    limits.check_file_size(origin, path.stat().st_size)
    with decoding(origin, "a Parquet file"):
        metadata = pyarrow.parquet.read_metadata(path)
        limits.check_rows(origin, metadata.num_rows)
        groups = map(metadata.row_group, range(metadata.num_row_groups))
        limits.check_unpacked_size(origin, sum(group.total_byte_size for group in groups))
        schema = metadata.schema.to_arrow_schema()
        if not (ours := [column.name for column in schema if column_of(column.name)]):
            raise NoHeaderError(origin)
        with ThreadPoolExecutor(2) as pool:
            columns = list(pool.map(partial(_parquet_column, path), ours))
    cells = pd.concat(columns, axis="columns")
    return Table(origin, cells.set_axis(cells.index + 1))


def _parquet_column(path: Path, name: str) -> pd.Series:
    """Categories take little memory, and keep long ids exact where a gap would make them floats."""
    with pyarrow.parquet.ParquetFile(path) as file:
        column = file.read([name], use_threads=False)[name]
    exact = str(column.type).startswith(("int", "uint", "string", "large_string"))
    return (column.dictionary_encode() if exact else column).to_pandas().rename(name)
