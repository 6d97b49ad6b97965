"""Turning the batches of one import into files and claims."""

import numpy as np
import pandas as pd

from sabr.arrays import utc_now
from sabr.sources.batch import Batch
from sabr.sources.reading import first_few
from sabr.store.claims import described, is_from_riot, with_series
from sabr.store.identity.foreign_ids import check_ids
from sabr.store.ledger import Ledger
from sabr.store.said import filled_columns, record
from sabr.store.versions import Succession, latest_claims, succession

_SAID = ("series", "maps", "players", "details", "rounds", "vetoes")


class Intake:
    """The files of one import can be new versions of earlier imports' files, but not of each other."""

    def __init__(self, ledger: Ledger, *, replace: bool, scrims: bool) -> None:
        self._ledger, self._replace, self._scrims = ledger, replace, scrims
        self._files, self._earlier = ledger.read("files"), latest_claims(ledger)
        self._standing = self._earlier[self._earlier["live"]]
        self._next_entry = ledger.read("claims", "entry")["entry"].to_numpy().max(initial=0) + 1
        self.sources: list[int] = []
        self.gone: list[str] = []
        self.dropped = 0
        self.notes: list[str] = []

    def add(self, batch: Batch) -> None:
        ledger, said = self._ledger, {name: getattr(batch, name) for name in _SAID}
        record(ledger, said)
        filled = filled_columns(said)
        new = self._without_copies(batch, with_series(ledger, batch.series[["digest", "day_order"]]))
        earlier = succession(ledger, batch, new, filled, self._files, self._earlier, eager=self._replace)
        if earlier.source:
            entries = np.concatenate(
                [it["entry"] for it in (earlier.replaced, earlier.absorbed, earlier.gone)]
            )
            self._earlier = self._earlier[~self._earlier["entry"].isin(entries)]
            self._standing = self._standing[~self._standing["entry"].isin(entries)]
        elif self._replace:
            self.notes.append(f"{batch.origin} is no new version of an earlier import, so it drops nothing.")
        check_ids(ledger, batch.origin, new, self._standing)
        self._standing = pd.concat([self._standing, new])

        file = len(self._files) + len(self.sources) + 1
        self.sources.append(earlier.source or file)
        row = {"file": file, "import_id": ledger.next_id, "source": self.sources[-1], "name": batch.origin}
        ledger.add("files", pd.DataFrame([row | {"filled": filled, "scrims": self._scrims, "legacy": False}]))
        self._add_claims(file, new, earlier)
        if len(batch.fixtures):
            # Pairings that were listed beside the latest result cannot depend on any later one.
            known_since = self._standing["date"].max() if len(self._standing) else utc_now().floor("s")
            official = batch.fixtures[batch.fixtures["kind"] != "scrim"]
            ledger.add("said_fixtures", official.assign(file=file, known_since=known_since))

    def _add_claims(self, file: int, new: pd.DataFrame, earlier: Succession) -> None:
        entry, amends = self._next_entry + np.arange(len(new)), np.zeros(len(new), bool)
        self._next_entry += len(new)
        old = earlier.replaced
        entry[old.index] = old["entry"]
        # Zeros for "not recorded" never take the place of real figures.
        amends[old.index] = ~old["zeroed"] | (old["effect"] == "amend")
        effect = np.where(amends & new["zeroed"], "amend", "replace")
        self._ledger.add("claims", new.assign(file=file, entry=entry, effect=effect))

        dropped = [earlier.absorbed]
        if self._replace:
            dropped.append(earlier.gone)
            self.dropped += len(earlier.gone)
        else:
            self.gone += described(earlier.gone)
        for claims in filter(len, dropped):
            self._ledger.add("claims", claims.assign(file=file, effect="drop"))

    def _without_copies(self, batch: Batch, claims: pd.DataFrame) -> pd.DataFrame:
        """The same teams and box scores on one day are one match, under however many ids."""
        alike = claims[claims["box"].duplicated(keep=False) & (claims["box"] != 0)]
        if alike.empty:
            return claims
        alike = alike[~is_from_riot(alike)].assign(day=lambda rows: rows["date"].dt.normalize())
        copies = alike[alike.duplicated(["box", "day", "team", "opponent"])]
        if len(copies):
            listed = first_few(described(copies), 1)
            self.notes.append(f"{batch.origin} repeats matches under other ids. Left out: {listed}.")
        return claims.drop(copies.index).reset_index(drop=True)
