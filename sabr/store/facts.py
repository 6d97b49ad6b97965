"""Reading the imported data."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
import pandas as pd

from sabr.league import League
from sabr.store.files import read_store, store_files


@dataclass(frozen=True)
class Snapshot:
    """One state of the data. `version` is a hash of its content, and the file never changes."""

    version: str
    path: Path
    simulated: bool


def current_snapshot() -> Snapshot | None:
    """The data as it is now, or None without any match. Only lists a folder."""
    files = store_files()
    if not files or files[-1].state == "empty":
        return None
    return Snapshot(files[-1].version, files[-1].path, files[-1].state == "simulated")


def read_league(snapshot: Snapshot, scrims: bool = False) -> League:
    tables = read_store(snapshot.path, ("series", "maps", "player_maps", "names"))
    series, maps, rows = tables["series"], tables["maps"], tables["player_maps"]
    rated = scrims | ~series["scrim"].to_numpy(bool)
    if not rated.all():
        rated_maps = rated[maps["series"]]
        series = series[rated].reset_index(drop=True)
        maps = _renumbered(maps, "series", rated)
        rows = _renumbered(rows, "game", rated_maps)
    current = tables["names"][tables["names"]["current"]]

    def names(kind: str, *used: pd.Series) -> pd.Series:
        listed = current[(current["kind"] == kind) & current["id"].isin(pd.concat(used).unique())]
        return pd.Series(listed["name"].array, index=listed["id"].array)

    teams = names("team", series["team_id"], series["opponent_id"])
    players = names("player", rows["player_id"])
    return League(
        series=series.drop(columns=["scrim", "digest"]).assign(patch="", url=""),
        maps=maps,
        player_maps=rows,
        team_names=teams,
        player_names=players,
        team_tags=teams.str[:0],
        team_countries=teams.str[:0],
        player_countries=players.str[:0],
        simulated=snapshot.simulated,
    )


@lru_cache(maxsize=4)
def share_of_scrims(snapshot: Snapshot) -> float:
    return float(read_store(snapshot.path, ("series",))["series"]["scrim"].mean())


def _renumbered(children: pd.DataFrame, parent: str, kept: np.ndarray) -> pd.DataFrame:
    children = children[kept[children[parent]]].reset_index(drop=True)
    return children.assign(**{parent: (np.cumsum(kept) - 1)[children[parent]]})
