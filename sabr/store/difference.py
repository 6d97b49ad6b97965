"""Counting what an import did to the series that it lists."""

import numpy as np
import pandas as pd

from sabr.arrays import Ints
from sabr.sources.frames import digests
from sabr.store.facts import conclusions
from sabr.store.ledger import Ledger, Tables
from sabr.store.overlay import overlay
from sabr.store.settle import Settled
from sabr.store.sittings import first_of_sitting


def difference(ledger: Ledger, settled: Settled, ours: pd.DataFrame) -> dict[str, int]:
    """added, replaced, unchanged, maps and player_rows. `ours` are the import's live claims."""
    after, before = settled.tables, conclusions(ledger)
    listed = np.bincount(ours["series"], minlength=len(after["matches"])) > 0
    was = _earlier_series(ledger, settled, before)
    known = was >= 0

    # Laying accounts over each other takes time, so untouched matches and new ones of one account skip it.
    fingerprints = [_accounts_hash(tables) for tables in (after, before)]
    same = known & (fingerprints[0] == np.append(fingerprints[1], 0)[was])
    in_parts = np.bincount(after["accounts"]["series"], minlength=len(listed)) > 1
    touched = listed & np.where(known, ~same, in_parts)
    plain = settled.claims[(listed & ~touched)[settled.claims["series"]]]
    maps, rows = plain.groupby("series")[["maps", "player_rows"]].max().sum()
    if touched.any():
        tables = overlay(ledger, after, touched)
        earlier = overlay(ledger, before, np.isin(np.arange(len(before["matches"])), was[touched]))
        same[touched] = np.isin(_contents(tables), _contents(earlier))
        maps, rows = maps + len(tables["maps"]), rows + len(tables["player_maps"])

    # Riot's files hold one map each, and several make a series.
    sitting = first_of_sitting(after["matches"])
    listed, known, differs = (np.bincount(sitting, flags) > 0 for flags in (listed, known, ~same))
    series = {"added": ~known, "replaced": known & differs, "unchanged": ~differs}
    counts = {name: int((listed & flags).sum()) for name, flags in series.items()}
    return counts | {"maps": int(maps), "player_rows": int(rows)}


def _accounts_hash(tables: Tables) -> Ints:
    accounts = tables["accounts"]
    return digests(
        tables["matches"][["date", "scrim"]], (accounts[["digest", "arrival"]], accounts["series"])
    )


def _earlier_series(ledger: Ledger, settled: Settled, before: Tables) -> Ints:
    """For each match, its row before the import, or -1. An entry leads from the one to the other."""
    accounts = before["accounts"]
    entries = ledger.read("claims", "entry", "digest")
    entries = entries.assign(account=pd.Index(accounts["digest"].unique()).get_indexer(entries["digest"]))
    entries = entries[entries["account"] >= 0].drop_duplicates("entry", keep="last")
    found = settled.claims[["entry", "series"]].merge(entries, on="entry")
    was = np.full(len(settled.tables["matches"]), -1)
    was[found["series"]] = accounts.drop_duplicates("digest")["series"].to_numpy()[found["account"]]
    return was


def _contents(tables: Tables) -> Ints:
    """A hash of all that is known of each series."""
    maps, rows = tables["maps"], tables["player_maps"]
    number, series = maps["map_number"].to_numpy(), maps["series"].to_numpy()
    details = tables["details"].assign(
        **rows[["game", "player_id"]].take(tables["details"]["row"]).reset_index(drop=True)
    )
    by_map = (rows, tables["rounds"], details.drop(columns="row"))
    return digests(
        tables["series"],
        *((table.drop(columns="series"), table["series"]) for table in (maps, tables["vetoes"])),
        *((table.assign(game=number[table["game"]]), series[table["game"]]) for table in by_map),
    )
