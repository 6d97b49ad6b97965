"""Getting data into the store, and taking it out again."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from sabr.errors import SabrError
from sabr.sources import layout, reference
from sabr.sources.paths import Reader
from sabr.store import changes
from sabr.store.report import ImportReport

Paths = str | Path | Iterable[str | Path]

REFERENCE_NAME = reference.NAME
DEFAULT_URL = reference.URL
CREDIT = reference.CREDIT
TERMS = reference.TERMS
GRAINS = tuple(layout.REQUIRED)


def import_files(
    paths: Paths, *, separate_ids: bool | str = False, day_first: bool | None = None
) -> ImportReport:
    """Add files, folders or zips to the store as one import.

    `separate_ids` prefixes their match, team and player ids with "own", or with the given word.
    `day_first` says how to read dates like 03/04/2025 when the file does not show it.
    """
    return _import(paths, separate_ids, day_first, write=True)


def preview(paths: Paths, *, separate_ids: bool | str = False, day_first: bool | None = None) -> ImportReport:
    """What `import_files` would report. Writes nothing."""
    return _import(paths, separate_ids, day_first, write=False)


def update(url: str = DEFAULT_URL, progress: Callable[[int, int | None], None] | None = None) -> ImportReport:
    """Download VCT Reference and import it. `progress` gets the bytes so far and their total, if known."""
    from sabr.sources.download import download  # httpx is slow to load, and only this needs it.

    try:
        with TemporaryDirectory(prefix="sabr-") as folder:
            path = Path(folder) / "vct.duckdb"
            download(url, path, progress)
            batches = Reader().read(path, REFERENCE_NAME)
    except OSError as error:
        raise SabrError(f"Cannot save the download: {error}. Your data is unchanged.") from None
    return changes.add_batches(REFERENCE_NAME, batches, write=True)


def imports() -> pd.DataFrame:
    """Every import and merge, oldest first. Times are UTC."""
    return changes.import_log()


def undo(import_id: int) -> None:
    """Leave the data as if that import or merge had never happened. Later ones stay."""
    changes.undo(import_id)


def template(grain: str) -> str:
    """CSV text with the columns of one of GRAINS and an example row."""
    return layout.template(grain)


def merge_teams(a: str, b: str) -> int:
    """Make team `a` part of team `b`, each given by name or id. Returns the id that `undo` takes."""
    return changes.merge("team", a, b)


def merge_players(a: str, b: str) -> int:
    """Make player `a` part of player `b`, each given by name or id. Returns the id that `undo` takes."""
    return changes.merge("player", a, b)


def _import(paths: Paths, separate_ids: bool | str, day_first: bool | None, *, write: bool) -> ImportReport:
    chosen = [Path(path).expanduser() for path in ([paths] if isinstance(paths, str | Path) else paths)]
    if not chosen:
        raise SabrError("Name at least one file, folder or zip to import.")
    prefix = "own" if separate_ids is True else separate_ids or ""
    if not re.fullmatch(r"[A-Za-z0-9_-]*", prefix):
        raise SabrError(f"The id prefix {prefix!r} may hold only letters, digits, - and _.")
    reader = Reader(day_first, prefix)
    names = [path.name or path.resolve().name for path in chosen]
    batches = [batch for path, name in zip(chosen, names, strict=True) for batch in reader.read(path, name)]
    report = changes.add_batches(", ".join(names), batches, write=write)
    passed_over = tuple(f"{name} is not a table of matches and was not read." for name in reader.passed_over)
    return replace(report, notes=report.notes + passed_over)
