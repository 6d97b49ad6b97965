"""Which of a match's maps is which, where its accounts number them differently."""

import numpy as np
import pandas as pd

from sabr.sources.batch import SERIES_GRAIN
from sabr.sources.frames import group_codes
from sabr.sources.layout import RESULT, ROUNDS
from sabr.store.said import hashed, map_keys


def agreed_numbers(claims: pd.DataFrame, said: pd.DataFrame) -> pd.DataFrame:
    """The said maps that stand, under their old index, with the one whose score counts last."""
    disputed = claims["series"].duplicated(keep=False).to_numpy()[said["claim"]]
    if not disputed.any():
        return said
    owners = claims[["grain", "stated", "maps", "legacy", "arrival", *RESULT]].take(said["claim"][disputed])
    rows = said[disputed].assign(**{name: owners[name].to_numpy() for name in owners})
    # A later score corrects an earlier one at any grain, but for a best-of-one that was written as a result.
    rows = rows.iloc[np.lexsort((rows["map_number"], rows["arrival"], rows["grain"] > SERIES_GRAIN))]
    rows = rows.assign(whole=rows["stated"] & (rows["team_maps"] + rows["opponent_maps"] == rows["maps"]))
    rows = rows.assign(map_number=_reordered(rows))
    rows = rows.assign(map_number=_shifted(rows))
    return pd.concat([said[~disputed], rows.loc[~_withdrawn(rows), said.columns]])


def _reordered(said: pd.DataFrame) -> pd.Series:
    """Accounts that list the same maps in another order follow the latest, so stats stay with their map."""
    name = hashed(said["map"])
    pool = pd.Series(name).groupby(said["claim"].to_numpy()).transform("sum")
    same_map = group_codes(said["series"], pool, name)
    distinct = ~pd.Series(group_codes(said["claim"], name)).duplicated(keep=False).to_numpy()
    reordered = distinct & (said["maps"] > 1) & (said["map"] != "")
    return said["map_number"].mask(reordered, said["map_number"].groupby(same_map).transform("last"))


def _shifted(said: pd.DataFrame) -> pd.Series:
    """An account that lacks a map counts the rest differently. They follow the fullest by name and score."""
    recent = said[~said.groupby("series")["legacy"].transform("all")]
    fullest = (
        recent.sort_values(["whole", "maps"], kind="stable").groupby("series")["claim"].transform("last")
    )
    leads = recent["claim"] == fullest.reindex(recent.index)
    named = recent[(recent["map"] != "") & ~recent.duplicated(["claim", "map"], keep=False)]
    pairs = named[~leads[named.index]].reset_index().merge(named[leads[named.index]], on=["series", "map"])
    differs = np.any([(pairs[f"{name}_x"] - pairs[f"{name}_y"]).abs() > 0 for name in ROUNDS], axis=0)
    moved = pairs[~differs].set_index("index")["map_number_y"]
    numbers = said["map_number"].copy()
    numbers[moved.index] = moved
    # A map that only the moved account has, and whose number is now taken, goes to the end.
    displaced = map_keys(said.assign(map_number=numbers), "claim").duplicated(keep=False) & ~said.index.isin(
        moved.index
    )
    last = numbers.where(~displaced, 0).groupby(said["series"]).transform("max")
    return numbers.mask(displaced, last + pd.Series(displaced, said.index).groupby(said["claim"]).cumsum())


def _withdrawn(said: pd.DataFrame) -> np.ndarray:
    """Maps beyond the end of a later account that is as fine and lists its whole series."""
    whole = said[said["whole"]].groupby("series")[["arrival", "grain", "map_number"]].last()
    arrival, grain, last_map = whole.reindex(said["series"]).to_numpy(float).T
    return (
        (said["arrival"] < arrival) & (said["grain"] <= grain) & (said["map_number"] > last_map)
    ).to_numpy()
