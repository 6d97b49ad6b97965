"""Laying several accounts of a series over each other: later corrects earlier, and nothing blank erases.

Claims come weakest first, all facing the same way. `series` numbers the match, and `claim` is a position.
"""

import numpy as np
import pandas as pd

from sabr.arrays import last_rows
from sabr.game import KILLS_PER_ROUND, LINEUP_SIZE
from sabr.league import BOX_SCORE
from sabr.sources.batch import SERIES_GRAIN
from sabr.sources.frames import group_codes, last_known
from sabr.sources.layout import RESULT, ROUNDS
from sabr.sources.scores import best_of, with_results

_DETAILS = ["match_id", "date", "event", "stage", "event_region", "team_region", "opponent_region"]


def overlay_maps(claims: pd.DataFrame, said: pd.DataFrame) -> tuple[pd.DataFrame, np.ndarray]:
    """One row a map, in playing order, and the row that each said map went into (-1 if withdrawn)."""
    owner = claims[["series", "source", "grain", "stated", "maps", *RESULT]].iloc[said["claim"]]
    said = said.assign(**{name: owner[name].to_numpy() for name in owner}, position=np.arange(len(said)))
    said = said.iloc[np.lexsort((said["map_number"], said["source"], said["grain"] > SERIES_GRAIN))]
    said = said.assign(map_number=_agreed_numbers(said))
    game = np.full(len(said), -1)
    said = said[~_withdrawn(said)]
    slot = said.groupby(["series", "map_number"]).ngroup().to_numpy()
    game[said["position"]] = slot
    maps = last_known(said[["series", "map_number", "map", *ROUNDS, "pick"]], slot)
    return maps.assign(pick=maps["pick"].fillna(0).astype(np.int64)), game


def _agreed_numbers(said: pd.DataFrame) -> pd.Series:
    """Sources that list the same maps in another order follow the latest, so stats stay with their map."""
    name = pd.util.hash_array(said["map"].to_numpy(object)).view(np.int64)
    pool = pd.Series(name).groupby(said["claim"].to_numpy()).transform("sum")
    repeat = said.groupby(["claim", name]).cumcount()
    same_map = group_codes(said["series"], pool, name, repeat)
    distinct = ~pd.Series(group_codes(said["claim"], name)).duplicated(keep=False).to_numpy()
    reordered = distinct & (said["maps"] > 1) & (said["map"] != "")
    return said["map_number"].mask(reordered, said["map_number"].groupby(same_map).transform("last"))


def _withdrawn(said: pd.DataFrame) -> np.ndarray:
    """Maps beyond the end of a later account that is as fine and lists its whole series."""
    whole = said["stated"] & (said["team_maps"] + said["opponent_maps"] == said["maps"])
    latest = said[whole].groupby("series")[["source", "grain", "map_number"]].last().reindex(said["series"])
    source, grain, last_map = latest.to_numpy(float).T
    return ((said["source"] < source) & (said["grain"] <= grain) & (said["map_number"] > last_map)).to_numpy()


def overlay_players(said: pd.DataFrame) -> pd.DataFrame:
    """One row a player and map. Someone whom a later account omits stays while his side has room for him."""
    said = said[said["game"] >= 0]
    rows = last_known(
        said[["game", "side", "player_id", "agent", *BOX_SCORE, "claim"]],
        group_codes(said["game"], said["player_id"]),
    )
    lineup = rows.groupby(2 * rows["game"] + rows["side"])["claim"]
    kept = rows["claim"] == lineup.transform("max")
    if not kept.all():
        kept |= lineup.rank(method="max", ascending=False) <= LINEUP_SIZE
    return rows[kept].drop(columns="claim")


def overlay_series(claims: pd.DataFrame, maps: pd.DataFrame) -> pd.DataFrame:
    series_of_claim = claims["series"].to_numpy()
    stated = {name: claims[name].where(claims["stated"]) for name in RESULT}
    series = last_known(claims[[*_DETAILS, "best_of", "kind"]].assign(**stated), series_of_claim)
    strongest = claims.iloc[last_rows(series_of_claim)]
    series = with_results(series, maps)
    return series.drop(columns="kind").assign(
        team_id=strongest["team_key"].array,
        opponent_id=strongest["opponent_key"].array,
        event_region=_event_regions(series),
        best_of=best_of(series),
        scrim=series["kind"] == "scrim",
    )


def _event_regions(series: pd.DataFrame) -> pd.Series:
    """A series without a region takes that of its event, if the event has just one."""
    known = series.loc[(series["event"] != "") & (series["event_region"] != ""), ["event", "event_region"]]
    settled = known.drop_duplicates().drop_duplicates("event", keep=False).set_index("event")["event_region"]
    of_event = series["event"].map(settled).astype("str").fillna("")
    return series["event_region"].mask(series["event_region"] == "", of_event)


def rounds_played(maps: pd.DataFrame, rows: pd.DataFrame) -> pd.Series:
    """The score's sum, else an estimate from the kills of the players who have a count."""
    mean_kills = rows.groupby("game")["kills"].mean().reindex(maps.index)
    estimate = 2 * LINEUP_SIZE * mean_kills / KILLS_PER_ROUND
    return (maps["team_rounds"] + maps["opponent_rounds"]).fillna(estimate.where(estimate > 0))
