"""Recording what a file says, with the hashes by which its matches can be recognised in other files."""

from typing import Any

import numpy as np
import pandas as pd

from sabr.arrays import Ints, last_rows
from sabr.sources.batch import SEAT
from sabr.sources.frames import group_codes, is_known, name_keys
from sabr.sources.layout import SIDES
from sabr.store.claims import is_from_riot
from sabr.store.ledger import Ledger, Tables

# Fewer rows of a side could be equal by chance.
FEWEST_PLAYERS = 4
_MAIN_COLUMNS = {
    "series": ("event", "team_id", "team_region", "kind"),
    "maps": ("map", "team_rounds"),
    "players": (
        "player",
        "player_id",
        "agent",
        "kills",
        "deaths",
        "assists",
        "adr",
        "kast",
        "acs",
        "vlr_rating",
    ),
}


def record(ledger: Ledger, tables: Tables) -> None:
    """Add whatever is new in the series, maps and players of a batch, and any details, rounds and vetoes."""
    digests = tables["series"]["digest"]
    new = digests[~digests.isin(ledger.read("said_series", "digest")["digest"])].drop_duplicates()
    if new.empty:
        return
    said = {name: _by_series(rows, pd.Index(new)) for name, rows in tables.items()}
    series, maps, players = said["series"], said["maps"], said["players"]

    stints, stint = _stints(players, series)
    ledger.add("said_stints", stints[~stints["stint"].isin(ledger.read("said_stints", "stint")["stint"])])
    said["players"] = players = players.assign(stint=stints["stint"].to_numpy()[stint])
    if "details" in said:
        detailed = players.loc[players["digest"].isin(said["details"]["digest"]), [*SEAT, "stint"]]
        said["details"] = said["details"].merge(detailed, on=SEAT)

    side = 2 * map_keys(maps, "series").get_indexer(map_keys(players, "series")) + players["side"].to_numpy()
    lines = players["kills"] * 1000 + players["deaths"]
    lineups = _side_hashes(hashed(name_keys(stints["player"]))[stint], side, len(maps))
    boxes = _side_hashes(hashed(lines[lines > 0]), side[lines > 0], len(maps))
    for number, name in enumerate(SIDES):
        maps[f"{name}_lineup"], maps[f"{name}_box"] = lineups[:, number], boxes[:, number]
    series["box"] = _sums(boxes.sum(axis=1), maps["series"].to_numpy(), len(series))
    series["player_rows"] = np.bincount(players["series"], minlength=len(series))
    for name, rows in said.items():
        ledger.add(f"said_{name}", rows)


def filled_columns(tables: Tables) -> str:
    """Versions of one file fill the same columns, and different sources seldom do."""
    listed = [(name, tables[table][name]) for table, names in _MAIN_COLUMNS.items() for name in names]
    riot = ["riot"] if is_from_riot(tables["series"]).any() else []
    return " ".join([name for name, values in listed if is_known(values).any()] + riot)


def hashed(*columns: Any) -> Ints:
    """One hash a row, which is the same in every run."""
    total = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        values = pd.util.hash_pandas_object(pd.Series(column), index=False).to_numpy()
        total = total * np.uint64(1_000_003) + values
    return total.view(np.int64)


def map_keys(rows: pd.DataFrame, series: str) -> pd.Index:
    """One number for each pair of the column `series` and the map's number."""
    return pd.Index((rows[series].to_numpy() << 32) + rows["map_number"].to_numpy(np.int64))


def stint_keys(source: Any, stint: Any) -> Ints:
    """One number for each pair of a source and a stint's hash."""
    return np.asarray(stint, np.int64) + np.asarray(source, np.int64)


def by_side(series: pd.DataFrame, suffix: str = "") -> pd.Series:
    """A pair of columns as one: row 2n is the n-th series' team, and row 2n + 1 its opponent."""
    both = pd.concat([series[side + suffix] for side in SIDES], ignore_index=True)
    return both.take(np.arange(len(both)).reshape(2, -1).T.ravel()).reset_index(drop=True)


def _by_series(rows: pd.DataFrame, digests: pd.Index) -> pd.DataFrame:
    """The rows of those digests, in their order. `series` is the digest's position."""
    series = digests.get_indexer(rows["digest"])
    rows = rows.assign(series=series)
    if (np.diff(series, prepend=0) < 0).any():
        rows = rows[series >= 0].sort_values("series", kind="stable")
    return rows.reset_index(drop=True)


def _stints(players: pd.DataFrame, series: pd.DataFrame) -> tuple[pd.DataFrame, Ints]:
    """The distinct stints, and each row's position among them."""
    team = hashed(by_side(series), by_side(series, "_id"))[2 * players["series"] + players["side"]]
    written = players.filter(["player", "player_id", "country", "apart"]).assign(team=team)
    stint = group_codes(*(written[name] for name in written))
    stints = written.iloc[last_rows(stint)]
    stints = stints.assign(apart=stints.get("apart", False))
    return stints.assign(stint=hashed(*(stints[name] for name in sorted(stints)))), stint


def _side_hashes(values: Ints, side: Ints, maps: int) -> Ints:
    enough = np.bincount(side, minlength=2 * maps) >= FEWEST_PLAYERS
    return (_sums(values, side, 2 * maps) * enough).reshape(-1, 2)


def _sums(values: Ints, group: Ints, groups: int) -> Ints:
    """A sum of hashes is a hash that does not depend on their order."""
    sums = np.zeros(groups, np.int64)
    np.add.at(sums, group, values)
    return sums
