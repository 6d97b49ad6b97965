"""How a table's columns, their types and their meanings are declared."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

import pandas as pd
import pyarrow as pa

Kind = Literal["text", "whole", "number", "flag", "moment"]

ARROW_TYPES = {
    "text": pa.large_string(),
    "whole": pa.int64(),
    "number": pa.float64(),
    "flag": pa.bool_(),
    "moment": pa.timestamp("us"),
}


@dataclass(frozen=True)
class Column:
    kind: Kind
    meaning: str
    exported: bool = True


Columns = Mapping[str, Column]

text, whole, number = partial(Column, "text"), partial(Column, "whole"), partial(Column, "number")
flag, moment = partial(Column, "flag"), partial(Column, "moment")


def internal(**columns: Column) -> dict[str, Column]:
    """Columns that pages read, and exports leave out."""
    return {name: replace(column, exported=False) for name, column in columns.items()}


def conform(values: Any, columns: Columns) -> pa.Table:
    """A DataFrame, or arrays by name, in the declared order and types. NaN becomes null.

    Categorical text stays coded, which is many times faster to write than the strings.
    """
    if stray := set(values) ^ set(columns):
        raise TypeError(f"Declared but not given, or given but not declared: {', '.join(sorted(stray))}")
    return pa.table({name: _typed(values[name], column.kind) for name, column in columns.items()})


def to_frame(table: pa.Table) -> pd.DataFrame:
    """With plain text. Whole numbers with gaps stay whole."""
    coded = [pa.types.is_dictionary(kind) for kind in table.schema.types]
    plain = [
        column.cast(ARROW_TYPES["text"]) if is_coded else column
        for column, is_coded in zip(table.columns, coded, strict=True)
    ]
    frame = pa.table(plain, table.column_names).to_pandas(use_threads=False)
    gaps = [
        field.name
        for field in table.schema
        if pa.types.is_integer(field.type) and table[field.name].null_count
    ]
    return frame.astype(dict.fromkeys(gaps, "Int64")) if gaps else frame


def _typed(values: Any, kind: Kind) -> pa.Array:
    array = pa.array(values, from_pandas=True)
    array = array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
    if kind == "text" and pa.types.is_dictionary(array.type):
        return array.cast(pa.dictionary(array.type.index_type, ARROW_TYPES[kind]))
    return array.cast(ARROW_TYPES[kind])
