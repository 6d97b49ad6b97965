"""Sources that keep matches, maps and player rows in separate tables."""

import pandas as pd

from sabr.sources.frames import swap_sides


def under(parents: pd.DataFrame, children: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """The children that have a parent, each with its parent's columns and its own file and row."""
    inherited = parents.drop(columns=["file", "row"]).drop_duplicates(keys)
    return children.merge(inherited, on=keys)


def stacked(matches: pd.DataFrame, maps: pd.DataFrame, players: pd.DataFrame) -> pd.DataFrame:
    """Rows of all three grains, finest first. A player's row is written from his own team's side."""
    own_side = swap_sides(players, players["second_team"].to_numpy(bool))
    rows = pd.concat([own_side, maps, matches], ignore_index=True)
    return rows.drop(columns=["second_team", "game"], errors="ignore")
