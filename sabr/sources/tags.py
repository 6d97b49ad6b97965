"""Vetoes name teams by tags, which no source explains. The matches in which a tag occurs show whose it is."""

import numpy as np
import pandas as pd

from sabr.arrays import Ints
from sabr.sources.layout import bare

# A tag that is the team's name settles it. A pick that the source credits to one team nearly does.
_NAMED, _PICKED, _INITIALS = 100.0, 2.0, 0.25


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
    pairs = pd.DataFrame(
        {"key": uses["key"].to_numpy(object).repeat(2), "team": teams.ravel(), "name": names}
    )

    # How much of a team's record with vetoes has this tag, so that a frequent opponent does not claim it.
    together = pairs.groupby(["key", "team"])["name"].transform("size")
    played = pairs.assign(series=uses["series"].to_numpy().repeat(2)).groupby("team")["series"]
    support = together / pairs.groupby("key")["name"].transform("size") * 2
    support += together / played.transform("nunique") / 10
    likeness = {pair: _likeness(*pair) for pair in set(zip(pairs["key"], names, strict=True))}
    support += [likeness[pair] for pair in zip(pairs["key"], names, strict=True)]
    lean = support.to_numpy(float).reshape(-1, 2) @ [1, -1] + _PICKED * _picks(steps, uses, maps)

    # A series has two tags, so what speaks for one side's speaks against the other's.
    in_series = pd.Series(lean).groupby(uses["series"])
    lean = 2 * lean - in_series.transform("sum").to_numpy()
    clear = (np.abs(lean) >= _INITIALS / 2 + 0.1) & (in_series.transform("size") <= 2)
    uses["side"] = np.where(clear, lean < 0, -1)

    own = np.flatnonzero(clear)
    tags = pd.Series(uses["tag"].array[own], pd.Index(teams[own, uses["side"].to_numpy()[own]], dtype="str"))
    tags = tags[(tags.str.len() <= 5) & ~tags.str.contains(" ")]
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
    return _NAMED if tag == name else _INITIALS * abbreviates
