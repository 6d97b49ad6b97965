"""What was imported, as it was said. The league is worked out from this, so undoing is only forgetting."""

from dataclasses import dataclass, field, fields, replace
from typing import Any

import pandas as pd

from sabr.sources.batch import Batch
from sabr.store.files import Tables

LOG_TYPES = {
    "id": "int64",
    "time": "datetime64[us]",
    "source": "str",
    **dict.fromkeys(("added", "replaced", "unchanged", "conflicts", "skipped"), "int64"),
    "skipped_by_reason": "str",
    "simulated": "bool",
    "undone": "bool",
}
_MERGE_TYPES = {"import_id": "int64", **dict.fromkeys(("kind", "id", "name", "into_id", "into_name"), "str")}


def _empty(types: dict[str, str]) -> pd.DataFrame:
    return pd.DataFrame({name: pd.Series(dtype=dtype) for name, dtype in types.items()})


@dataclass(frozen=True)
class Ledger:
    """A claim is one source's account of one series; a source is one file of one import.

    claims: import_id, source (counting up), digest. The `said` tables are those of Batch, and hold each
    digest once however many sources repeat it, so a daily update adds little more than its new matches.
    """

    log: pd.DataFrame = field(default_factory=lambda: _empty(LOG_TYPES))
    merges: pd.DataFrame = field(default_factory=lambda: _empty(_MERGE_TYPES))
    claims: pd.DataFrame = field(default_factory=pd.DataFrame)
    said_series: pd.DataFrame = field(default_factory=pd.DataFrame)
    said_maps: pd.DataFrame = field(default_factory=pd.DataFrame)
    said_players: pd.DataFrame = field(default_factory=pd.DataFrame)

    @property
    def next_id(self) -> int:
        return len(self.log) + 1

    @property
    def simulated(self) -> bool:
        return bool((self.log["simulated"] & ~self.log["undone"]).any())

    def tables(self) -> Tables:
        return {name: getattr(self, name) for name in TABLES}

    def with_batch(self, batch: Batch) -> "Ledger":
        source = self.claims["source"].max() + 1 if len(self.claims) else 1
        claims = batch.series[["digest"]].assign(import_id=self.next_id, source=source)

        def extended(said: pd.DataFrame, new: pd.DataFrame) -> pd.DataFrame:
            return _appended(said, new[~new["digest"].isin(self.claims.get("digest", ()))])

        return replace(
            self,
            claims=_appended(self.claims, claims),
            said_series=extended(self.said_series, batch.series),
            said_maps=extended(self.said_maps, batch.maps),
            said_players=extended(self.said_players, batch.players),
        )

    def without_claims(self, dropped: Any) -> "Ledger":
        claims = self.claims[~dropped].reset_index(drop=True)
        said = {name: getattr(self, name) for name in ("said_series", "said_maps", "said_players")}
        kept = {name: rows[rows["digest"].isin(claims["digest"])] for name, rows in said.items()}
        return replace(
            self, claims=claims, **{name: rows.reset_index(drop=True) for name, rows in kept.items()}
        )

    def with_merge(self, **merge: str) -> "Ledger":
        row = pd.DataFrame([{"import_id": self.next_id, **merge}]).astype(_MERGE_TYPES)
        return replace(self, merges=_appended(self.merges, row))

    def logged(self, source: str, **details: Any) -> "Ledger":
        """Close the import that the latest batches or merge belong to."""
        now = pd.Timestamp.now("UTC").tz_localize(None).floor("s")
        entry = dict.fromkeys(LOG_TYPES, 0) | {"id": self.next_id, "time": now, "source": source}
        row = pd.DataFrame([entry | {"skipped_by_reason": ""} | details]).astype(LOG_TYPES)
        return replace(self, log=_appended(self.log, row))

    def undone(self, import_id: int) -> "Ledger":
        return replace(
            self.without_claims(self.claims["import_id"] == import_id),
            log=self.log.assign(undone=self.log["undone"] | (self.log["id"] == import_id)),
            merges=self.merges[self.merges["import_id"] != import_id],
        )


TABLES = tuple(table.name for table in fields(Ledger))


def _appended(table: pd.DataFrame, rows: pd.DataFrame) -> pd.DataFrame:
    return pd.concat([table, rows] if len(table) else [rows], ignore_index=True)
