"""Writing a table as CSV, Parquet or JSON. The commands and the dashboard's downloads share it."""

import codecs
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from sabr.errors import SabrError

FORMULA = r"^(\s*[=+\-@＝＋－＠]|[\t\r])"
# A sign and plain words, like the team names +22 and -19RR: it can call nothing.
SIGNED_WORDS = r"^[+-][\pL\pN_][\pL\pN_ ]*$"
NEEDS_QUOTES = r'[,"\r\n]'
CHUNK_ROWS = 20_000


def write_file(table: pd.DataFrame, path: Path) -> None:
    """In the format of the extension. A file that is already there is replaced only by a finished one."""
    target, suffix = path.resolve(), path.suffix.lower()
    unfinished = target.with_name(f".{uuid4().hex}.unfinished")
    try:
        with unfinished.open("wb") as file:
            if suffix == ".parquet":
                table.to_parquet(file, index=False)
            elif suffix == ".json":
                table.to_json(file, orient="records", date_format="iso", double_precision=15)
            else:
                file.write(codecs.BOM_UTF8)
                write_csv(table, file)
        if target.exists():
            unfinished.chmod(target.stat().st_mode)
        unfinished.replace(target)
    except OSError as error:
        raise SabrError(f"Cannot write {path}: {error.strerror or error}.") from None
    finally:
        unfinished.unlink(missing_ok=True)


def write_csv(table: pd.DataFrame, file: BinaryIO) -> None:
    """Scripts join on names, so a sign and plain words are left exact."""
    file.writelines(_csv_chunks(table, keep_signed_words=True))


def csv_download(table: pd.DataFrame) -> bytes:
    """For a spreadsheet. Without the leading mark, Excel would read it in a legacy encoding."""
    return b"".join([codecs.BOM_UTF8, *_csv_chunks(table, keep_signed_words=False)])


def _csv_chunks(table: pd.DataFrame, keep_signed_words: bool) -> Iterator[pa.Buffer]:
    header = pd.DataFrame([[str(name) for name in table.columns]])
    for part in (header, table):
        columns = [_cells(column, keep_signed_words) for _, column in part.items()]
        texts = (column.dictionary for column in columns if pa.types.is_dictionary(column.type))
        # Arrow quotes either all text or none.
        quoted = any(pc.any(pc.match_substring_regex(text, NEEDS_QUOTES)).as_py() for text in texts)
        options = pa.csv.WriteOptions(include_header=False, quoting_style="needed" if quoted else "none")
        cells = pa.table(columns, [str(place) for place in range(len(columns))])
        with ThreadPoolExecutor(pa.cpu_count()) as threads:
            yield from threads.map(_lines, chunks := cells.to_batches(CHUNK_ROWS), [options] * len(chunks))


def _lines(rows: pa.RecordBatch, options: pa.csv.WriteOptions) -> pa.Buffer:
    pa.csv.write_csv(rows, lines := pa.BufferOutputStream(), options)
    return lines.getvalue()


def _cells(column: pd.Series, keep_signed_words: bool) -> pa.Array:
    """Dates that a spreadsheet reads as dates, and text that it cannot run as a formula."""
    if column.dtype.kind in "iuf":
        return pa.array(column, from_pandas=True)
    if column.dtype.kind == "M":
        moments = column.dt.tz_convert(None) if column.dt.tz else column
        days_only = (moments.isna() | (moments == moments.dt.normalize())).all()
        return pa.array(moments).cast(pa.date32() if days_only else pa.timestamp("s"), safe=False)
    codes, values = pd.factorize(column)
    texts = pa.array([str(value) for value in values.tolist()], pa.string())
    risky = pc.match_substring_regex(texts, FORMULA)
    if keep_signed_words:
        risky = pc.and_not(risky, pc.match_substring_regex(texts, SIGNED_WORDS))
    safe = pc.if_else(risky, pc.binary_join_element_wise("'", texts, ""), texts)
    return pa.DictionaryArray.from_arrays(pa.array(codes, mask=codes < 0), safe)
