"""Maps that were played, but whose rows are set aside or missing.

Each stays as a map with no score. Otherwise the remaining maps would give the result, and 2-1 would be 1-1.
"""

import numpy as np
import pandas as pd

from sabr.arrays import Flags
from sabr.game import LINEUP_SIZE
from sabr.sources.frames import is_known, name_keys
from sabr.sources.layout import RESULT, ROUNDS, SIDES
from sabr.sources.reading import OVERFLOW, Reading


def with_lost_maps(
    maps: pd.DataFrame, series: pd.DataFrame, dropped: pd.DataFrame, has_players: Flags, reading: Reading
) -> pd.DataFrame:
    """`dropped` holds the lines that the checks took out, and `has_players` flags series."""
    mapped = np.bincount(maps["series"], minlength=len(series))
    counted = (mapped > 0) & series[RESULT[0]].isna().to_numpy()
    listed = reading.listed()
    shifted = listed.loc[listed["column"] == OVERFLOW, "match_id"].value_counts()
    rows = shifted.reindex(series["match_id"], fill_value=0).to_numpy()
    lost = rows // np.where(has_players, LINEUP_SIZE, 1) + _dropped_maps(maps, series, dropped, reading)

    # Level maps are a draw only if nothing points to a decider.
    margin = np.sign(maps[ROUNDS[0]] - maps[ROUNDS[1]]).fillna(0)
    level = counted & (np.bincount(maps["series"], margin, len(series)) == 0) & (series["best_of"] != 2)
    level &= np.bincount(maps["series"], margin != 0, len(series)) > 0
    last = maps.groupby("series")["map_number"].max().reindex(series.index)
    lost = np.maximum(lost, level & (last == mapped + 1)) * counted
    unscored = level.to_numpy()[maps["series"]] & is_known(maps["map"]) & maps[ROUNDS[0]].isna()
    maps = maps.assign(unread=maps["unread"] | unscored)

    added = [
        (position, number)
        for position, taken in maps[lost.to_numpy()[maps["series"]] > 0].groupby("series")["map_number"]
        for number in np.setdiff1d(np.arange(len(taken) + lost[position]) + 1.0, taken)[: lost[position]]
    ]
    if not added:
        return maps
    empty = pd.DataFrame(added, columns=["series", "map_number"]).assign(map="", unread=True)
    return pd.concat([maps, empty], ignore_index=True)


def _dropped_maps(
    maps: pd.DataFrame, series: pd.DataFrame, dropped: pd.DataFrame, reading: Reading
) -> np.ndarray:
    """How many maps of each series are only in lines that were set aside."""
    dropped = dropped.assign(renumbered=reading.has_set_aside(dropped, ["map_number"]))
    dropped = dropped[reading.has_set_aside(dropped, ["match_id", "map_number", *SIDES])]
    if dropped.empty:
        return np.zeros(len(series), dtype=np.int64)
    # One slip leaves the day, and two of the id and the teams.
    pairs = _by_day(dropped).merge(
        _by_day(series[["match_id", "date", *SIDES]]).reset_index(names="series"),
        on="date",
        suffixes=("", "_kept"),
    )
    alike = [pairs[ours] == pairs[f"{theirs}_kept"] for ours in SIDES for theirs in SIDES]
    pairs = pairs[np.sum([pairs["match_id"] == pairs["match_id_kept"], *alike], axis=0) >= 2]

    def is_kept(name: str) -> Flags:
        keys = ["series", name]
        kept = pd.MultiIndex.from_frame(maps.loc[is_known(maps[name]), keys])
        return pd.MultiIndex.from_frame(pairs[keys]).isin(kept)

    pairs = pairs[~is_kept("map") & (pairs["renumbered"] | ~is_kept("map_number"))]
    lineups = pairs["span"].where(pairs["has_players"], LINEUP_SIZE) / LINEUP_SIZE
    whole = lineups.groupby([pairs[name] for name in ("series", "map_number", "map")], dropna=False).sum()
    return np.bincount(whole[whole >= 1].index.get_level_values("series"), minlength=len(series))


def _by_day(table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(date=table["date"].dt.normalize(), **{side: name_keys(table[side]) for side in SIDES})
