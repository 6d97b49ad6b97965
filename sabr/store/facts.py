"""Reading the imported data."""

from functools import lru_cache

import numpy as np
import pandas as pd

from sabr.league import League
from sabr.store.files import FORMAT, snapshots, write_lock
from sabr.store.files import Snapshot as Snapshot
from sabr.store.ledger import Ledger, Tables, open_ledger


def latest_snapshot() -> Snapshot | None:
    """The current file, if any. Only lists a folder, unless the file has an older format to migrate."""
    found = snapshots()
    if found and found[-1].format < FORMAT:
        from sabr.store.format1.migration import migrate

        with write_lock():
            if (old := snapshots()[-1]).format < FORMAT:
                migrate(old)
        found = snapshots()
    return found[-1] if found else None


def current_snapshot() -> Snapshot | None:
    """The data as it is now, or None without any match."""
    snapshot = latest_snapshot()
    return None if snapshot is None or snapshot.state == "empty" else snapshot


def read_league(snapshot: Snapshot, scrims: bool = False) -> League:
    # These load the readers, which pages that show stored ratings can do without.
    from sabr.sources.tags import veto_sides
    from sabr.store.overlay import overlay
    from sabr.store.sittings import join_sittings

    with open_ledger(snapshot) as ledger:
        concluded = conclusions(ledger)
        tables = join_sittings(overlay(ledger, concluded, scrims | ~concluded["matches"]["scrim"].to_numpy()))
        fixtures, names = ledger.read("fixtures"), ledger.read("names")
    series, vetoes = tables.pop("series").drop(columns="scrim"), tables.pop("vetoes")

    if len(series):  # What the store knows now is known on its last day.
        fixtures["known_since"] = fixtures["known_since"].clip(upper=series["date"].iloc[-1])

    def listed(kind: str, *used: pd.Series) -> pd.DataFrame:
        current = names[names["current"] & (names["kind"] == kind)]
        current = current[pd.Index(pd.concat(used).unique()).get_indexer(current["id"]) >= 0]
        return current.set_index("id").sort_index().rename_axis(None)

    teams = listed(
        "team", *(table[side] for table in (series, fixtures) for side in ("team_id", "opponent_id"))
    )
    players = listed("player", tables["player_maps"]["player_id"])
    sides, tags = np.zeros(0, np.int64), teams["name"][:0]
    if len(vetoes):
        sides, tags = veto_sides(vetoes, series, tables["maps"], teams["name"])
    return League(
        series=series,
        **tables,
        vetoes=vetoes.assign(side=sides)[["series", "step", "side", "action", "map"]],
        fixtures=fixtures,
        team_names=teams["name"].rename(None),
        team_tags=tags.reindex(teams.index, fill_value="").rename(None),
        team_countries=teams["country"].rename(None),
        player_names=players["name"].rename(None),
        player_countries=players["country"].rename(None),
        simulated=snapshot.simulated,
    )


def conclusions(ledger: Ledger) -> Tables:
    """The tables that `overlay` needs."""
    return {name: ledger.read(name) for name in ("matches", "accounts", "stints")}


@lru_cache(maxsize=4)
def share_of_scrims(snapshot: Snapshot) -> float:
    with open_ledger(snapshot) as ledger:
        return float(ledger.read("matches", "scrim")["scrim"].mean())
