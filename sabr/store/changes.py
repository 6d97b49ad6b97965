"""The changes that the store accepts: an import, a merge and an undo. Each is all or nothing."""

from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from sabr.errors import SabrError
from sabr.sources.batch import Batch
from sabr.store.claims import conflicts
from sabr.store.files import read_store, store_files, write_lock, write_store
from sabr.store.ids import check_ids
from sabr.store.ledger import TABLES, Ledger
from sabr.store.merges import find
from sabr.store.report import ImportReport, describe_skipped
from sabr.store.settle import Identified, Settled, identify, settle


@dataclass(frozen=True)
class _Stored:
    ledger: Ledger
    series: pd.DataFrame
    names: pd.DataFrame
    version: str


def import_log() -> pd.DataFrame:
    files = store_files()
    return read_store(files[-1].path, ("log",))["log"] if files else Ledger().log


def add_batches(source: str, batches: Sequence[Batch], *, write: bool) -> ImportReport:
    """Import the batches in order, or with `write` off only report what that would do."""
    with write_lock() if write else nullcontext():
        stored = _load()
        simulated = _check_not_mixed(stored.ledger, batches)
        ledger = stored.ledger
        for batch in batches:
            check_ids(ledger, batch)
            ledger = ledger.with_batch(batch)
        ledger, identified, left_out = _without_conflicts(ledger)
        settled = settle(ledger, identified)

        claims = identified.claims[identified.claims["import_id"] == ledger.next_id]
        series = settled.tables["series"]
        series = series[series["match_id"].isin(claims["match_id"].unique())]
        added = int((~series["match_id"].isin(stored.series["match_id"])).sum())
        unchanged = int(series["digest"].isin(stored.series["digest"]).sum())
        notes = [note for import_id, note in settled.notes if import_id == ledger.next_id]
        maps = settled.tables["maps"]["series"].isin(series.index).to_numpy()
        report = ImportReport(
            source=source,
            import_id=None,
            added=added,
            replaced=len(series) - added - unchanged,
            unchanged=unchanged,
            maps=int(maps.sum()),
            player_rows=int(maps[settled.tables["player_maps"]["game"]].sum()),
            skipped=dict(sum((batch.skipped for batch in batches), Counter[str]())),
            conflicts=tuple(left_out),
            notes=tuple(dict.fromkeys(notes + settled.failed_merges)),
            changed=not claims.empty and _version(settled, simulated) != stored.version,
            simulated=simulated,
            first_rows=batches[0].first_rows,
        )
        # An account that changes nothing today is still kept: it matters once another is undone.
        if not write or not (report.changed or len(ledger.said_series) > len(stored.ledger.said_series)):
            return report
        _save(_logged(ledger, report), settled)
        return replace(report, import_id=ledger.next_id)


def merge(kind: str, old: str, new: str) -> int:
    with write_lock():
        stored = _load()
        (old_id, old_name), (new_id, new_name) = (find(stored.names, kind, name) for name in (old, new))
        if old_id == new_id:
            raise SabrError(f"{old} and {new} are already the same {kind}.")
        ledger = stored.ledger.with_merge(
            kind=kind, id=old_id, name=old_name, into_id=new_id, into_name=new_name
        )
        settled = settle(ledger, identify(ledger))
        if _version(settled, ledger.simulated) == stored.version:
            raise SabrError(settled.failed_merges[-1])
        _save(ledger.logged(f"Merge of {kind} {old_name} into {new_name}"), settled)
        return ledger.next_id


def undo(import_id: int) -> None:
    with write_lock():
        ledger = _load().ledger
        undone = ledger.log.set_index("id")["undone"]
        if import_id not in undone.index:
            raise SabrError(f"There is no import {import_id}. `sabr imports` lists them.")
        if undone[import_id]:
            raise SabrError(f"Import {import_id} is already undone.")
        ledger = ledger.undone(import_id)
        _save(ledger, settle(ledger, identify(ledger)))


def _load() -> _Stored:
    if not (files := store_files()):
        names = pd.DataFrame({"kind": [], "id": [], "name": []}, dtype="str").assign(current=False)
        return _Stored(Ledger(), pd.DataFrame({"match_id": [], "digest": []}), names, "")
    tables = read_store(files[-1].path, (*TABLES, "series", "names"))
    ledger = Ledger(**{name: tables[name] for name in TABLES})
    return _Stored(ledger, tables["series"], tables["names"], files[-1].version)


def _save(ledger: Ledger, settled: Settled) -> None:
    state = "empty" if ledger.claims.empty else "simulated" if ledger.simulated else "real"
    write_store(ledger.tables() | settled.tables, state, _version(settled, ledger.simulated))


def _version(settled: Settled, simulated: bool) -> str:
    return ("s" if simulated else "r") + settled.version


def _check_not_mixed(ledger: Ledger, batches: Sequence[Batch]) -> bool:
    """Whether the batches are simulated."""
    kinds = {batch.simulated for batch in batches}
    if len(kinds) > 1:
        raise SabrError("Some of these files are simulated and some are real. The two never mix.")
    if not ledger.claims.empty and kinds != {ledger.simulated}:
        held, offered = ("simulated", "real") if ledger.simulated else ("real", "simulated")
        raise SabrError(
            f"The store holds {held} matches and these are {offered}. The two never mix: "
            "undo the earlier imports, or set SABR_HOME to another folder."
        )
    return kinds.pop()


def _without_conflicts(ledger: Ledger) -> tuple[Ledger, Identified, list[str]]:
    messages: list[str] = []
    while True:
        identified = identify(ledger)
        found = conflicts(identified.claims)
        # Only the first of a match: the next claim was compared with one that is about to go.
        found = found[found["import_id"] == ledger.next_id].drop_duplicates("match_id")
        if found.empty:
            return ledger, identified, messages
        messages += found["message"].tolist()
        ledger = ledger.without_claims(np.isin(np.arange(len(ledger.claims)), found["claim"]))


def _logged(ledger: Ledger, report: ImportReport) -> Ledger:
    return ledger.logged(
        report.source,
        added=report.added,
        replaced=report.replaced,
        unchanged=report.unchanged,
        conflicts=len(report.conflicts),
        skipped=sum(report.skipped.values()),
        skipped_by_reason=describe_skipped(report.skipped),
        simulated=report.simulated,
    )
