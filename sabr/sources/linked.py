"""Sources that keep matches, maps and player rows in separate tables."""

from collections.abc import Mapping

import pandas as pd

from sabr.sources.frames import matching, swap_sides
from sabr.sources.reading import Reading
from sabr.sources.tables import Table

_NO_MATCH = r"(grand )?totals?|"
_IDENTITY = ["match_id", "team", "opponent", "team_id", "opponent_id", "map_number", "map"]


def present(table: Table, headers: Mapping[str, str]) -> dict[str, str]:
    """Those of some optional columns that the table has."""
    return {name: header for name, header in headers.items() if table.has(header)}


def under(
    parents: pd.DataFrame, children: pd.DataFrame, keys: list[str], reading: Reading, reason: str
) -> pd.DataFrame:
    """The children, each with its parent's teams and map. Orphans are set aside, under the last key."""
    inherited = [name for name in _IDENTITY if name in parents and name not in children]
    parents = parents.loc[parents["match_id"] != "", [*keys, *inherited]].drop_duplicates(keys)
    joined = children.merge(parents.assign(found=True), on=keys, how="left")
    orphan = joined.pop("found").isna()
    reading.set_aside(joined, orphan & ~matching(joined["match_id"], _NO_MATCH), keys[-1], reason)
    return joined[~orphan]


def stacked(matches: pd.DataFrame, maps: pd.DataFrame, players: pd.DataFrame) -> pd.DataFrame:
    """Rows of all three grains, finest first. A player's row is written from that player's side."""
    own_side = swap_sides(players, players["second_team"].to_numpy(bool))
    rows = pd.concat([own_side, maps, matches], ignore_index=True)
    return rows.drop(columns=["second_team", "game_id", "later"], errors="ignore")
