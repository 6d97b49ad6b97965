"""Writing a DuckDB file wherever it lies, and telling a locked file from a damaged one."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

# A file that is not finished is thrown away, so a write-ahead log would only cost time.
_OPTIONS = "RECOVERY_MODE no_wal_writes"
# A quarter of the default, which would make even an empty store take megabytes.
_BLOCK_SIZE = 65536


@contextmanager
def writing(path: Path, copy_of: Path | None = None) -> Iterator[duckdb.DuckDBPyConnection]:
    """One transaction on a new file, which starts empty or as a copy of another."""
    if "?" in str(path):  # DuckDB reads such a path well, but takes it for a URL when it writes.
        with TemporaryDirectory(prefix="sabr-") as folder:
            with writing(Path(folder, path.name), copy_of) as database:
                yield database
            shutil.move(Path(folder, path.name), path)
        return
    if copy_of:
        shutil.copyfile(copy_of, path)
    quoted = str(path).replace("'", "''")
    options = _OPTIONS if copy_of else f"{_OPTIONS}, BLOCK_SIZE {_BLOCK_SIZE}"
    with duckdb.connect() as database:
        database.execute(f"ATTACH '{quoted}' AS file ({options}); USE file; BEGIN")
        yield database
        # Closing would checkpoint too, but would hide a full disk.
        database.execute("COMMIT; CHECKPOINT file")


def is_locked(error: duckdb.Error) -> bool:
    """Whether another program merely holds the file, in DuckDB's words on Unix and on Windows."""
    signs = ("Could not set lock", "already open in", "used by another process", "different configuration")
    return any(sign in str(error) for sign in signs)
