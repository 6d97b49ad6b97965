"""Laying a match's accounts over each other: the stronger corrects the weaker, and nothing blank erases.

Accounts come in playing order, a match's weakest first, all facing one way. `claim` is a position in them.
"""

import numpy as np
import pandas as pd

from sabr.arrays import Flags, Ints, last_rows
from sabr.game import KILLS_PER_ROUND, LINEUP_SIZE
from sabr.league import BOX_SCORE, DETAILS
from sabr.sources.frames import group_codes, is_known, last_known, only, swap_sides
from sabr.sources.layout import RESULT, ROUNDS
from sabr.sources.scores import best_of, with_results
from sabr.store.ledger import Ledger, Tables
from sabr.store.map_numbers import agreed_numbers
from sabr.store.said import map_keys, stint_keys

_TEXTS = ["event", "stage", "event_region", "team_region", "opponent_region", "patch", "url"]
_SERIES = [
    *("match_id", "date", "event", "stage", "event_region", "team_id", "opponent_id", "team_region"),
    *("opponent_region", "best_of", "team_maps", "opponent_maps", "patch", "url", "scrim"),
]


def overlay(ledger: Ledger, concluded: Tables, wanted: Flags) -> Tables:
    """League's tables for the wanted rows of `matches`. Series have `scrim`, and vetoes `tag` for `side`."""
    accounts = concluded["accounts"]
    accounts = accounts[wanted[accounts["series"]]].reset_index(drop=True)
    accounts["series"] = (np.cumsum(wanted) - 1)[accounts["series"]]

    def said(name: str, *columns: str) -> pd.DataFrame:
        rows = ledger.said(name, accounts["digest"], *columns)
        return swap_sides(rows, accounts["turned"].to_numpy()[rows["claim"]])

    claims = said("said_series", *_TEXTS, *RESULT, "best_of", "grain", "stated", "maps").assign(**accounts)
    said_maps = said("said_maps", "map_number", "map", *ROUNDS, "pick")
    maps, game_of_said = _maps(claims, said_maps)
    stints, keys = concluded["stints"], map_keys(said_maps, "claim")
    player, ids = pd.factorize(stints["player_id"], sort=True)
    known = pd.Index(stint_keys(stints["source"], stints["stint"]))

    def placed(rows: pd.DataFrame) -> pd.DataFrame:
        """With `game` and any `player` code, without the rows of withdrawn maps."""
        rows["game"] = game_of_said[keys.get_indexer(map_keys(rows, "claim"))]
        if "stint" in rows:
            source = accounts["source"].to_numpy()[rows["claim"]]
            rows["player"] = player[known.get_indexer(stint_keys(source, rows["stint"]))]
        return only(rows, rows["game"].to_numpy() >= 0)

    rows = _players(ledger, placed(said("said_players", "map_number", "stint", "side")), len(ids))
    maps.insert(5, "rounds", _rounds_played(maps, rows))
    series = _series(claims, maps).assign(**concluded["matches"][wanted].reset_index(drop=True))
    vetoes = said("said_vetoes", "step", "tag", "action", "map")
    vetoes.insert(0, "series", accounts["series"].to_numpy()[vetoes["claim"]])
    return {
        "series": series[_SERIES],
        "maps": maps,
        "player_maps": rows.assign(player=ids.array.take(rows["player"])).rename(
            columns={"player": "player_id"}
        ),
        "details": _details(placed(said("said_details", "map_number", "stint", *DETAILS)), rows, len(ids)),
        "rounds": _rounds(placed(said("said_rounds")), maps),
        "vetoes": _of_strongest(vetoes, "series").drop(columns=["claim", "row"]),
    }


def _maps(claims: pd.DataFrame, said: pd.DataFrame) -> tuple[pd.DataFrame, Ints]:
    """One row a map, in playing order, and the row that each said map went into (-1 if withdrawn)."""
    said = said.assign(series=claims["series"].to_numpy()[said["claim"]])
    said = agreed_numbers(claims, said)
    slot = np.unique(map_keys(said, "series"), return_inverse=True)[1]
    game = np.full(claims["maps"].sum(), -1)
    game[said.index] = slot
    maps = last_known(said[["series", "map_number", "map", *ROUNDS, "pick"]], slot)
    return maps.assign(pick=maps["pick"].fillna(0).astype(np.int64)), game


def _players(ledger: Ledger, said: pd.DataFrame, players: int) -> pd.DataFrame:
    """One row a player and map. Someone whom a stronger account omits stays while the side has room."""
    game, claim = said["game"].to_numpy(), said["claim"].to_numpy()
    disputed = (np.bincount(game, claim != claim[last_rows(game)][game]) > 0)[game]
    shared = said[disputed]
    seat = group_codes(shared["game"] * players + shared["player"])
    latest = shared.take(last_rows(seat))
    lineup = latest.groupby(2 * latest["game"] + latest["side"])["claim"]
    stays = (latest["claim"] == lineup.transform("max")) | (
        lineup.rank(method="max", ascending=False) <= LINEUP_SIZE
    )

    kept = np.append(np.flatnonzero(~disputed), np.flatnonzero(disputed)[last_rows(seat)][stays])
    place = (2 * game + said["side"].to_numpy()) * players + said["player"].to_numpy()
    order = np.argsort(place[kept], kind="stable")
    rows = {name: said[name].to_numpy()[kept[order]] for name in ("game", "side", "player", "row")}
    # The figures are the bulk of a league, so each is fetched once: from the last row that has it.
    row, landed = rows.pop("row"), np.argsort(order, kind="stable")[len(kept) - stays.sum() :]
    for name in ("agent", *BOX_SCORE):
        if len(shared):
            known = is_known(pd.Series(ledger.take("said_players", shared["row"].to_numpy(), name)[name]))
            last = last_rows(seat)
            last[seat[known]] = np.flatnonzero(known)
            row[landed] = shared["row"].to_numpy()[last][stays]
        rows |= ledger.take("said_players", row, name)
    return pd.DataFrame(rows, copy=False)


def _details(said: pd.DataFrame, rows: pd.DataFrame, players: int) -> pd.DataFrame:
    rows = rows[rows["game"].isin(said["game"])]
    found = pd.Index(rows["game"] * players + rows["player"]).get_indexer(
        said["game"] * players + said["player"]
    )
    said = said[found >= 0].assign(row=rows.index[found[found >= 0]])
    return last_known(said[["row", *DETAILS]], np.unique(said["row"], return_inverse=True)[1])


def _rounds(said: pd.DataFrame, maps: pd.DataFrame) -> pd.DataFrame:
    """A corrected score takes with it the rounds that contradict it."""
    rounds = _of_strongest(said, "game").sort_values(["game", "round"])
    won = np.bincount(2 * rounds["game"] + rounds["winner"], minlength=2 * len(maps)).reshape(-1, 2)
    too_many = (won > maps[list(ROUNDS)].to_numpy()).any(axis=1)
    rounds = rounds[~too_many[rounds["game"]]]
    return rounds[["game", "round", "winner", "winner_side", "outcome"]].reset_index(drop=True)


def _of_strongest(said: pd.DataFrame, unit: str) -> pd.DataFrame:
    return said[said["claim"] == said.groupby(unit)["claim"].transform("max")].reset_index(drop=True)


def _series(claims: pd.DataFrame, maps: pd.DataFrame) -> pd.DataFrame:
    stated = {name: claims[name].where(claims["stated"]) for name in RESULT}
    series = last_known(claims[[*_TEXTS, "best_of"]].assign(**stated), claims["series"].to_numpy())
    series = with_results(series, maps)
    return series.assign(event_region=_event_regions(series), best_of=best_of(series))


def _event_regions(series: pd.DataFrame) -> pd.Series:
    """A series without a region takes that of its event, if the event has just one."""
    known = series.loc[(series["event"] != "") & (series["event_region"] != ""), ["event", "event_region"]]
    settled = known.drop_duplicates().drop_duplicates("event", keep=False).set_index("event")["event_region"]
    of_event = settled.reindex(series["event"], fill_value="").array
    return series["event_region"].mask(series["event_region"] == "", of_event)


def _rounds_played(maps: pd.DataFrame, rows: pd.DataFrame) -> pd.Series:
    """The score's sum, else an estimate from the kills of the players who have a count."""
    mean_kills = rows.groupby("game")["kills"].mean().reindex(maps.index)
    estimate = 2 * LINEUP_SIZE * mean_kills / KILLS_PER_ROUND
    return (maps["team_rounds"] + maps["opponent_rounds"]).fillna(estimate.where(estimate > 0))
