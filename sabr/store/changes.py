"""The changes other than an import: edits, undo and redo. Each is all or nothing."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import pandas as pd

from sabr.arrays import utc_now
from sabr.errors import SabrError
from sabr.sources.cells import as_text
from sabr.sources.limits import MAX_NAME_CHARACTERS
from sabr.store.facts import latest_snapshot
from sabr.store.files import write_lock
from sabr.store.identity.edits import find, holders
from sabr.store.ledger import Ledger, open_ledger
from sabr.store.log import entry_of, read_log
from sabr.store.settle import is_simulated, save, settle
from sabr.store.tables import IMPORTS


@contextmanager
def changing(*, write: bool = True) -> Iterator[Ledger]:
    latest_snapshot()  # A migration takes the lock itself.
    with write_lock() if write else nullcontext(), open_ledger(latest_snapshot()) as ledger:
        yield ledger


def merge(kind: str, old: str, new: str) -> int:
    with changing() as ledger:
        (old_id, name), (into_id, into_name) = (find(ledger.read("names"), kind, it) for it in (old, new))
        if old_id == into_id:
            raise SabrError(f"{old} and {new} are already the same {kind}.")
        edit = {"kind": kind, "id": old_id, "name": name, "into_id": into_id, "into_name": into_name}
        return _edit(ledger, f"Merge of {kind} {name} into {into_name}", action="merge", **edit)


def rename_team(team: str, new_name: str) -> int:
    if not 0 < len(new_name := as_text(new_name)) <= MAX_NAME_CHARACTERS:
        raise SabrError(f"A team's name has 1 to {MAX_NAME_CHARACTERS} characters.")
    with changing() as ledger:
        names = ledger.read("names").query("kind == 'team'")
        team_id, name = find(names, "team", team)
        if new_name == name:
            raise SabrError(f"That team is already called {name}.")
        if set(holders(names, "", new_name)) - {team_id}:
            raise SabrError(f"Another team has been called {new_name}. If the two are one, merge them.")
        edit = {"kind": "team", "id": team_id, "name": name, "into_name": new_name}
        return _edit(ledger, f"Renaming of team {name} to {new_name}", action="rename", **edit)


def mark_scrims(import_id: int) -> int:
    with changing() as ledger:
        source = entry_of(read_log(ledger), import_id)["source"]
        if import_id not in ledger.in_force("files")["import_id"].to_numpy():
            raise SabrError(f"Import {import_id} holds no matches, or is undone.")
        return _edit(ledger, f"Marking of {source} as scrims", action="scrims", id=str(import_id))


def set_undone(import_id: int, undone: bool) -> None:
    with changing() as ledger:
        log = read_log(ledger)
        entry = entry_of(log, import_id)
        if entry["undone"] == undone:
            raise SabrError(f"Import {import_id} is {'already' if undone else 'not'} undone.")
        if not undone and not entry["can_redo"]:
            raise SabrError(f"An earlier version of SABR forgot import {import_id} when it was undone.")
        mixes = len(ledger.in_force("files")) and entry["simulated"] != is_simulated(ledger)
        if not undone and mixes and import_id in ledger.read("files")["import_id"].to_numpy():
            raise SabrError("Simulated and real matches never mix: undo the other imports first.")
        ledger.replace("log", log.assign(undone=log["undone"].mask(log["id"] == import_id, undone)))
        save(ledger, settle(ledger))


def log_entry(ledger: Ledger, source: str, **details: Any) -> None:
    """Close the import or edit that the ledger's latest rows belong to."""
    blank = {name: {"text": "", "flag": False}.get(it.kind, 0) for name, it in IMPORTS["log"].items()}
    ledger.add(
        "log",
        pd.DataFrame(
            [blank | {"id": ledger.next_id, "time": utc_now().floor("s"), "source": source} | details]
        ),
    )


def _edit(ledger: Ledger, description: str, **edit: str) -> int:
    import_id = ledger.next_id
    ledger.add("edits", pd.DataFrame([dict.fromkeys(IMPORTS["edits"], "") | edit | {"import_id": import_id}]))
    log_entry(ledger, description)
    settled = settle(ledger)
    if ledger.snapshot and settled.version == ledger.snapshot.version:
        raise SabrError(settled.failed_merges[-1] if settled.failed_merges else "That would change nothing.")
    save(ledger, settled)
    return import_id
