"""Getting data into the store, and taking it out again."""

import dataclasses
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, TypedDict, Unpack

import pandas as pd

from sabr.errors import SabrError
from sabr.sources import layout, reference
from sabr.sources.paths import Reader
from sabr.sources.reading import BadValuesError as BadValuesError
from sabr.sources.reading import DateOrderError as DateOrderError
from sabr.store import changes, log
from sabr.store.identity.foreign_ids import ForeignIdsError as ForeignIdsError
from sabr.store.importing import add_batches
from sabr.store.report import ImportReport as ImportReport
from sabr.store.report import Suggestion as Suggestion

Paths = str | Path | Iterable[str | Path]

REFERENCE_NAME = reference.NAME
DEFAULT_URL = reference.URL
CREDIT = reference.CREDIT
TERMS = reference.TERMS
GRAINS = tuple(layout.TEMPLATES)
_THROUGH_REFERENCE = "vlr.gg, through VCT Reference"
_OWN_RECORDS = "the user's own records"


class ImportOptions(TypedDict, total=False):
    separate_ids: bool | str  # Prefix the files' match, team and player ids with "own", or with this word.
    day_first: bool | None  # How to read dates like 03/04/2025 when the file does not show it.
    strict: bool  # Refuse the import at any bad value, rather than set the value aside.
    replace: bool  # Also drop the matches that only an earlier version of the file has.
    scrims: bool  # Matches of no stated kind are scrims.


def import_files(paths: Paths, **options: Unpack[ImportOptions]) -> ImportReport:
    """Add files, folders or zips to the store as one import. ImportOptions explains the options."""
    return _import(paths, write=True, **options)


def preview(paths: Paths, **options: Unpack[ImportOptions]) -> ImportReport:
    """What `import_files` would report. Writes nothing."""
    return _import(paths, write=False, **options)


def update(
    url: str = DEFAULT_URL,
    progress: Callable[[int, int | None], None] | None = None,
    *,
    strict: bool = False,
    replace: bool = False,
) -> ImportReport:
    """Download VCT Reference and import it. `progress` gets the bytes so far and their total, if known."""
    from sabr.sources.download import download  # httpx is slow to load, and only this needs it.

    try:
        with TemporaryDirectory(prefix="sabr-") as folder:
            path = Path(folder) / "vct.duckdb"
            download(url, path, progress)
            batches = Reader(strict=strict).read(path, REFERENCE_NAME)
    except OSError as error:
        raise SabrError(f"Cannot save the download: {error}. Your data is unchanged.") from None
    return add_batches(REFERENCE_NAME, batches, write=True, replace=replace)


def imports(import_id: int | None = None, *, scrims: bool = True) -> pd.DataFrame:
    """Every import and edit, oldest first, with UTC times. With an id, what that import set aside.

    Without `scrims`, it leaves out every line that could tell of scrims.
    """
    entries = log.import_log(scrims=scrims)
    if import_id is None:
        return entries
    log.entry_of(entries, import_id)
    rows = log.stored("set_aside")
    return rows[rows["import_id"] == import_id].drop(columns="import_id").reset_index(drop=True)


def undo(import_id: int) -> None:
    """Leave the data as if that import or edit had never happened. Later ones stay."""
    changes.set_undone(import_id, True)


def redo(import_id: int) -> None:
    """Bring back an import or edit that was undone, in its old place."""
    changes.set_undone(import_id, False)


def template(grain: str) -> str:
    """CSV text with the columns of one of GRAINS and an example row."""
    return layout.template(grain)


def merge_teams(a: str, b: str) -> int:
    """Make team `a` part of team `b`, each given by name or id. Returns the id that `undo` takes."""
    return changes.merge("team", a, b)


def merge_players(a: str, b: str) -> int:
    """Make player `a` part of player `b`, each given by name or id. Returns the id that `undo` takes."""
    return changes.merge("player", a, b)


def rename_team(team: str, name: str) -> int:
    """Show a team, given by name or id, under another name. Returns the id that `undo` takes."""
    return changes.rename_team(team, name)


def mark_scrims(import_id: int) -> int:
    """Count an import's matches as scrims, in later versions too. Returns the id that `undo` takes."""
    return changes.mark_scrims(import_id)


def suggestions() -> list[Suggestion]:
    """The teams and players that may be one, but are kept apart for want of evidence."""
    return [Suggestion(**row) for row in log.stored("suggestions").drop(columns="source").to_dict("records")]


def names(kind: Literal["team", "player"]) -> pd.DataFrame:
    """The id and name of every team or player in the store, those of scrims included."""
    listed = log.stored("names")
    return listed.loc[listed["current"] & (listed["kind"] == kind), ["id", "name"]].reset_index(drop=True)


def credit(*, scrims: bool = False) -> str:
    """Where the rated matches come from, in one line that names no file."""
    files, entries = log.stored("files"), log.import_log(scrims=scrims)
    files = files[files["import_id"].isin(entries["id"][~entries["undone"]])]
    found = set(map(_credit, files["name"], files["filled"]))
    return "; ".join(sorted(found - {"vlr.gg"} if _THROUGH_REFERENCE in found else found)) or _OWN_RECORDS


def _credit(name: str, filled: str) -> str:
    if name == REFERENCE_NAME or name.endswith(".duckdb"):
        return _THROUGH_REFERENCE
    if "riot" in filled.split():
        return "Riot match files"
    return "vlr.gg" if "vlr_rating" in filled.split() else _OWN_RECORDS


def _import(
    paths: Paths,
    *,
    write: bool,
    separate_ids: bool | str = False,
    day_first: bool | None = None,
    strict: bool = False,
    replace: bool = False,
    scrims: bool = False,
) -> ImportReport:
    chosen = [Path(path).expanduser() for path in ([paths] if isinstance(paths, str | Path) else paths)]
    if not chosen:
        raise SabrError("Name at least one file, folder or zip to import.")
    prefix = "own" if separate_ids is True else separate_ids or ""
    if not re.fullmatch(r"[A-Za-z0-9_-]*", prefix):
        raise SabrError(f"The id prefix {prefix!r} may hold only letters, digits, - and _.")
    reader = Reader(day_first, prefix, strict, scrims)
    origins = [path.name or path.resolve().name for path in chosen]
    batches = reader.read_all(zip(chosen, origins, strict=True))
    report = add_batches(", ".join(origins), batches, write=write, replace=replace, scrims=scrims)
    passed_over = tuple(f"{name} is not a table of matches and was not read." for name in reader.passed_over)
    return dataclasses.replace(report, notes=report.notes + passed_over)
