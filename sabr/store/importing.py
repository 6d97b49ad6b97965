"""An import: recording what its files say, and reporting what that changed. It is all or nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace as with_fields

import numpy as np
import pandas as pd

from sabr.errors import SabrError
from sabr.sources.batch import Batch
from sabr.sources.frames import digests
from sabr.store.changes import changing, log_entry
from sabr.store.claims import described
from sabr.store.difference import difference
from sabr.store.intake import Intake
from sabr.store.ledger import Ledger
from sabr.store.report import ImportReport, Suggestion, describe_skipped
from sabr.store.settle import Settled, is_simulated, settle, state_of


def add_batches(
    source: str, batches: Sequence[Batch], *, write: bool, replace: bool = False, scrims: bool = False
) -> ImportReport:
    """Import the batches in order, or with `write` off only report what that would do."""
    with changing(write=write) as ledger:
        _check_not_mixed(ledger, batches)
        known = len(ledger.read("said_series", "digest"))
        intake = Intake(ledger, replace=replace, scrims=scrims)
        for batch in batches:
            intake.add(batch)
        if not write:
            return _report(source, batches, ledger, intake, settle(ledger))
        with ledger.saving() as publish:
            settled = settle(ledger)
            report = _report(source, batches, ledger, intake, settled)
            # An account that changes nothing today is still kept: it matters once another is undone.
            news = scrims or len(ledger.read("said_series", "digest")) > known
            if report.changed or news or not _listed_already(ledger, report.set_aside):
                report = with_fields(report, import_id=ledger.next_id)
                _log(ledger, report)
                publish(settled.tables, state_of(ledger, settled), settled.version)
        return report


def _listed_already(ledger: Ledger, set_aside: pd.DataFrame) -> bool:
    return bool(np.isin(digests(set_aside), digests(ledger.read("set_aside", *set_aside.columns))).all())


def _log(ledger: Ledger, report: ImportReport) -> None:
    ledger.add("set_aside", report.set_aside.assign(import_id=report.import_id))
    log_entry(
        ledger,
        report.source,
        **{
            name: getattr(report, name) for name in ("added", "replaced", "unchanged", "dropped", "simulated")
        },
        conflicts=len(report.conflicts),
        set_aside=len(report.set_aside),
        skipped=sum(report.skipped.values()),
        skipped_by_reason=describe_skipped(report.skipped),
    )


def _check_not_mixed(ledger: Ledger, batches: Sequence[Batch]) -> None:
    kinds = {batch.simulated for batch in batches}
    if len(kinds) > 1:
        raise SabrError("Some of these files are simulated and some are real. The two never mix.")
    if len(ledger.in_force("files")) and kinds != {is_simulated(ledger)}:
        held, offered = ("real", "simulated") if kinds.pop() else ("simulated", "real")
        raise SabrError(
            f"The store holds {held} matches and these are {offered}. The two never mix: "
            "undo the earlier imports, or set SABR_HOME to another folder."
        )


def _report(
    source: str, batches: Sequence[Batch], ledger: Ledger, intake: Intake, settled: Settled
) -> ImportReport:
    ours = settled.claims[settled.claims["import_id"] == ledger.next_id]
    renames, doubts = (
        pairs[pairs["source"].isin(intake.sources)].drop(columns="source")
        for pairs in (settled.renames, settled.tables["suggestions"])
    )
    moved = ours[ours["public_id"].str.contains("~", regex=False) & (ours["public_id"] != ours["match_id"])]
    notes = [note for batch in batches for note in batch.notes] + intake.notes
    for name, known_as in zip(renames["name"], renames["into_name"], strict=True):
        notes.append(f"{name} is taken to be {known_as}, as they share several series.")
    fixtures = sum(len(batch.fixtures) for batch in batches)
    return ImportReport(
        source=source,
        import_id=None,
        **difference(ledger, settled, ours),
        dropped=intake.dropped,
        fixtures=fixtures,
        skipped=dict(sum((batch.skipped for batch in batches), Counter[str]())),
        set_aside=pd.concat([batch.set_aside for batch in batches], ignore_index=True),
        gone=tuple(intake.gone),
        conflicts=tuple(
            f"Match {match} shares only its id with a stored match, and is kept as {new_id}."
            for match, new_id in zip(described(moved), moved["public_id"], strict=True)
        ),
        suggestions=tuple(Suggestion(**row) for row in doubts.to_dict("records")),
        notes=tuple(dict.fromkeys(notes + settled.failed_merges)),
        changed=settled.version != ledger.snapshot.version if ledger.snapshot else len(ours) + fixtures > 0,
        simulated=batches[0].simulated,
        first_rows=batches[0].first_rows,
    )
