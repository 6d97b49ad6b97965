"""An import: recording what its files say, and reporting what that changed. It is all or nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace as with_fields

import numpy as np
import pandas as pd

from sabr.errors import SabrError
from sabr.sources.batch import Batch
from sabr.sources.frames import digests
from sabr.store.changes import changing, log_entry, now
from sabr.store.claims import described
from sabr.store.difference import difference
from sabr.store.identity.foreign_ids import check_ids
from sabr.store.ledger import Ledger
from sabr.store.report import ImportReport, Suggestion, describe_skipped
from sabr.store.said import filled_columns, record
from sabr.store.settle import Settled, is_simulated, save, settle
from sabr.store.versions import latest_claims, succession

_SAID = ("series", "maps", "players", "details", "rounds", "vetoes")


def add_batches(
    source: str, batches: Sequence[Batch], *, write: bool, replace: bool = False, scrims: bool = False
) -> ImportReport:
    """Import the batches in order, or with `write` off only report what that would do."""
    with changing(write=write) as ledger:
        _check_not_mixed(ledger, batches)
        known = len(ledger.read("said_series", "digest"))
        intake = _Intake(ledger, replace=replace, scrims=scrims)
        for batch in batches:
            intake.add(batch)
        settled = settle(ledger)
        report = _report(source, batches, intake, settled)
        listed = ledger.read("set_aside").drop(columns="import_id")
        # An account that changes nothing today is still kept: it matters once another is undone.
        news = len(ledger.read("said_series", "digest")) > known or intake.marks_scrims
        if not write or not (
            report.changed or news or not np.isin(digests(report.set_aside), digests(listed)).all()
        ):
            return report
        import_id = ledger.next_id
        ledger.add("set_aside", report.set_aside.assign(import_id=import_id))
        counts = {name: getattr(report, name) for name in ("added", "replaced", "unchanged", "dropped")}
        log_entry(
            ledger,
            source,
            **counts,
            conflicts=len(report.conflicts),
            set_aside=len(report.set_aside),
            skipped=sum(report.skipped.values()),
            skipped_by_reason=describe_skipped(report.skipped),
            simulated=report.simulated,
        )
        save(ledger, settled)
        return with_fields(report, import_id=import_id)


class _Intake:
    """Turns one import's batches into files and claims. They succeed only the files of earlier imports."""

    def __init__(self, ledger: Ledger, *, replace: bool, scrims: bool) -> None:
        self.ledger, self._replace, self._scrims = ledger, replace, scrims
        self._files, self.earlier = ledger.read("files"), latest_claims(ledger)
        self._file = len(self._files)
        self._next_entry = ledger.read("claims", "entry")["entry"].to_numpy().max(initial=0) + 1
        self._standing = self.earlier[self.earlier["live"]]
        self._last_result = self._standing["date"].max()
        self.sources: list[int] = []
        self.lacking = self.earlier[:0]
        self.marks_scrims = scrims

    @property
    def gone(self) -> pd.DataFrame:
        return self.lacking[:0] if self._replace else self.lacking

    def add(self, batch: Batch) -> None:
        ledger, said = self.ledger, {name: getattr(batch, name) for name in _SAID}
        record(ledger, said)
        filled = filled_columns(said)
        earlier = succession(ledger, batch, filled, self._files, self.earlier, eager=self._replace)
        succeeded = pd.concat([earlier.replaced, earlier.absorbed, earlier.gone])["entry"]
        self.earlier = self.earlier[~self.earlier["entry"].isin(succeeded)]
        others = self._standing[~self._standing["entry"].isin(succeeded)]
        new = batch.series.reset_index(drop=True)
        check_ids(ledger, batch.origin, new, others)
        self._standing = pd.concat([others, new[new.columns.intersection(others.columns)]])

        self._file += 1
        self.sources.append(earlier.source or self._file)
        file = {
            "file": self._file,
            "import_id": ledger.next_id,
            "source": self.sources[-1],
            "name": batch.origin,
        }
        ledger.add(
            "files", pd.DataFrame([file | {"filled": filled, "scrims": self._scrims, "legacy": False}])
        )

        replaced = earlier.replaced[["entry", "zeroed", "effect"]].reindex(new.index)
        entry = replaced["entry"].fillna(pd.Series(self._next_entry + new.index)).astype(np.int64)
        self._next_entry += len(new)
        # Zeros for "not recorded" never take the place of real figures.
        amends = new["zeroed"] & (replaced["zeroed"].eq(False) | replaced["effect"].eq("amend"))
        ledger.add(
            "claims", new.assign(file=self._file, entry=entry, effect=np.where(amends, "amend", "replace"))
        )
        dropped = pd.concat([earlier.absorbed, earlier.gone]) if self._replace else earlier.absorbed
        ledger.add("claims", dropped.assign(file=self._file, effect="drop"))
        self.lacking = pd.concat([self.lacking, earlier.gone])

        # Pairings that were listed beside a result cannot depend on any later one.
        self._last_result = pd.Series([self._last_result, new["date"].max()], dtype="datetime64[us]").max()
        known_since = pd.Series([self._last_result, now()], dtype="datetime64[us]").min()
        official = batch.fixtures[batch.fixtures["kind"] != "scrim"]
        ledger.add("said_fixtures", official.assign(file=self._file, known_since=known_since))


def _check_not_mixed(ledger: Ledger, batches: Sequence[Batch]) -> None:
    kinds = {batch.simulated for batch in batches}
    if len(kinds) > 1:
        raise SabrError("Some of these files are simulated and some are real. The two never mix.")
    if ledger.snapshot and ledger.snapshot.state != "empty" and kinds != {is_simulated(ledger)}:
        held, offered = ("real", "simulated") if kinds.pop() else ("simulated", "real")
        raise SabrError(
            f"The store holds {held} matches and these are {offered}. The two never mix: "
            "undo the earlier imports, or set SABR_HOME to another folder."
        )


def _report(source: str, batches: Sequence[Batch], intake: _Intake, settled: Settled) -> ImportReport:
    ledger = intake.ledger
    ours = settled.claims[settled.claims["import_id"] == ledger.next_id]
    renames = settled.renames[settled.renames["source"].isin(intake.sources)]
    renames = renames.drop_duplicates(["name", "into_name"])
    doubts = settled.tables["suggestions"]
    doubts = doubts[doubts["source"].isin(intake.sources)].drop(columns="source")
    moved = ours[ours["public_id"].str.contains("~") & (ours["public_id"] != ours["match_id"])]
    notes = [note for batch in batches for note in batch.notes]
    notes += [
        f"{it.name} is taken to be {it.into_name}, as they share several series."
        for it in renames.itertuples()
    ]
    return ImportReport(
        source=source,
        import_id=None,
        **difference(ledger, settled, ours),
        dropped=len(intake.lacking) - len(intake.gone),
        fixtures=sum(len(batch.fixtures) for batch in batches),
        skipped=dict(sum((batch.skipped for batch in batches), Counter[str]())),
        set_aside=pd.concat([batch.set_aside for batch in batches], ignore_index=True),
        gone=tuple(described(intake.gone)),
        conflicts=tuple(
            f"Match {match} shares only its id with a stored match, and is kept as {new_id}."
            for match, new_id in zip(described(moved), moved["public_id"], strict=True)
        ),
        suggestions=tuple(Suggestion(**row) for row in doubts.to_dict("records")),
        notes=tuple(dict.fromkeys(notes + settled.failed_merges)),
        changed=settled.version != ledger.snapshot.version
        if ledger.snapshot
        else len(ours) + len(settled.tables["fixtures"]) > 0,
        simulated=batches[0].simulated,
        first_rows=batches[0].first_rows,
    )
