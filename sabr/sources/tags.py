"""Vetoes name teams by tags, which no source explains. The matches in which a tag occurs show whose it is."""

import numpy as np
import pandas as pd

from sabr.arrays import Ints
from sabr.sources.layout import bare

# The weight of each sign that a tag is a team's. Being its name settles it, and a pick that the source
# credits to the team nearly does.
_IS_NAME, _PICKED, _IN_ALL_ITS_MATCHES, _ABBREVIATES = 100.0, 2.0, 1.0, 0.25
_ENOUGH = 0.2
_LONGEST_TAG = 5


def veto_sides(
    vetoes: pd.DataFrame, series: pd.DataFrame, maps: pd.DataFrame, team_names: pd.Series
) -> tuple[Ints, pd.Series]:
    """The side that took each step (-1 for none or unknown), and each team's latest tag by team id.

    vetoes: series, tag, action, map, in playing order. The other tables are League's.
    """
    steps = vetoes[["series", "tag", "action", "map"]].assign(key=vetoes["tag"].str.lower())
    uses = steps[steps["tag"] != ""].drop_duplicates(["series", "key"]).reset_index(drop=True)
    teams = series[["team_id", "opponent_id"]].iloc[uses["series"]].to_numpy(object)
    names = team_names.reindex(teams.ravel()).to_numpy(object)
    keys = uses["key"].to_numpy(object).repeat(2)

    # Two entries for each use of a tag in a series: one for each team that it could stand for.
    pairs = pd.DataFrame({"key": keys, "team": teams.ravel()})
    share = pairs.groupby(["key", "team"]).transform("size") / (pairs.groupby("key").transform("size") / 2)
    likeness = {pair: _likeness(*pair) for pair in set(zip(keys, names, strict=True))}
    support = _IN_ALL_ITS_MATCHES * share + [likeness[pair] for pair in zip(keys, names, strict=True)]
    lean = support.to_numpy(float).reshape(-1, 2) @ [1, -1] + _PICKED * _picks(steps, uses, maps)

    # A series has two tags, so what speaks for one side's speaks against the other's.
    in_series = pd.Series(lean).groupby(uses["series"])
    lean = 2 * lean - in_series.transform("sum").to_numpy()
    clear = (np.abs(lean) >= _ENOUGH) & (in_series.transform("size") <= 2)
    uses["side"] = np.where(clear, lean < 0, -1)

    own = np.flatnonzero(clear)
    tags = pd.Series(uses["tag"].array[own], pd.Index(teams[own, uses["side"].to_numpy()[own]], dtype="str"))
    tags = tags[(tags.str.len() <= _LONGEST_TAG) & ~tags.str.contains(" ")]
    sides = steps.merge(uses[["series", "key", "side"]], how="left")["side"].fillna(-1)
    return sides.to_numpy(np.int64), tags[~tags.index.duplicated(keep="last")].sort_index()


def _picks(steps: pd.DataFrame, uses: pd.DataFrame, maps: pd.DataFrame) -> np.ndarray:
    """1 where the maps that a tag picked are credited to `team`, -1 where to `opponent`, else 0."""
    picks = steps[steps["action"] == "pick"].merge(maps[["series", "map", "pick"]], on=["series", "map"])
    credited = picks.groupby(["series", "key"], as_index=False)["pick"].sum()
    return np.sign(uses.merge(credited, how="left")["pick"].fillna(0).to_numpy(float))


def _likeness(tag: str, name: str) -> float:
    tag, name = bare(tag), bare(name)
    letters = iter(name)
    abbreviates = tag[:1] == name[:1] and all(letter in letters for letter in tag)
    return _IS_NAME if tag == name else _ABBREVIATES * abbreviates
