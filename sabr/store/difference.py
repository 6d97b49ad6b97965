"""Counting what an import did to the series that it lists."""

import numpy as np
import pandas as pd

from sabr.arrays import Ints
from sabr.sources.frames import digests
from sabr.store.facts import conclusions
from sabr.store.ledger import Ledger, Tables
from sabr.store.overlay import overlay
from sabr.store.settle import Settled


def difference(ledger: Ledger, settled: Settled, ours: pd.DataFrame) -> dict[str, int]:
    """added, replaced, unchanged, maps and player_rows. `ours` are the import's live claims."""
    after, before = settled.tables, conclusions(ledger)
    listed = np.isin(np.arange(len(after["matches"])), ours["series"])
    was = _earlier_series(ledger, settled, before)
    known = listed & (was >= 0)

    # Laying accounts over each other takes time, so it is spared where one account stands as it stood.
    accounts = after["accounts"]
    lone = accounts[~accounts["series"].duplicated(keep=False) & listed[accounts["series"]]]
    old = before["accounts"].drop_duplicates("series", keep=False)
    stood = pd.Index(old["series"] + old["digest"]).get_indexer(was[lone["series"]] + lone["digest"]) >= 0
    plain = lone[stood | ~known[lone["series"]]]
    sizes = ledger.said("said_series", plain["digest"], "maps", "player_rows")
    maps, rows, same = sizes["maps"].sum(), sizes["player_rows"].sum(), stood.sum()
    listed[plain["series"]] = False
    if listed.any():
        tables = overlay(ledger, after, listed)
        earlier = overlay(ledger, before, np.isin(np.arange(len(before["matches"])), was[listed]))
        same += np.isin(_contents(tables), _contents(earlier)).sum()
        maps, rows = maps + len(tables["maps"]), rows + len(tables["player_maps"])
    added = ours["series"].nunique() - known.sum()
    counts = {
        "added": added,
        "replaced": known.sum() - same,
        "unchanged": same,
        "maps": maps,
        "player_rows": rows,
    }
    return {name: int(count) for name, count in counts.items()}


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
