"""Working out the league's tables from the ledger."""

import hashlib
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sabr.arrays import last_rows
from sabr.sources.frames import digests, group_codes, sides_out_of_order, swap_sides
from sabr.store.claims import facing, live_claims
from sabr.store.files import Tables
from sabr.store.ledger import Ledger
from sabr.store.merges import merged_ids
from sabr.store.overlay import overlay_maps, overlay_players, overlay_series, rounds_played
from sabr.store.player_identity import identify_players
from sabr.store.team_identity import identify_teams

_SERIES = [
    *("match_id", "date", "event", "stage", "event_region", "team_id", "opponent_id"),
    *("team_region", "opponent_region", "best_of", "team_maps", "opponent_maps", "scrim"),
]
_MAPS = ["series", "map_number", "map", "team_rounds", "opponent_rounds", "rounds", "pick"]


@dataclass(frozen=True)
class Identified:
    """Claims with our ids of their teams, and what the user should hear of how they were found."""

    claims: pd.DataFrame
    notes: list[tuple[int, str]]  # by import id
    failed_merges: list[str]


@dataclass(frozen=True)
class Settled:
    """series, maps and player_maps are League's, with `scrim` and `digest` added to series.

    names: kind (team or player), id, name, current; one row for every name that an id has carried.
    """

    tables: Tables
    notes: list[tuple[int, str]]
    failed_merges: list[str]

    @property
    def version(self) -> str:
        names = self.tables["names"]
        content = [self.tables["series"]["digest"].to_numpy(), digests(names[names["current"]])]
        return hashlib.sha256(np.concatenate(content).tobytes()).hexdigest()[:16]


def identify(ledger: Ledger) -> Identified:
    claims, notes = identify_teams(live_claims(ledger))
    ids, failed = merged_ids(_sides(claims), ledger.merges[ledger.merges["kind"] == "team"])
    return Identified(claims.assign(team_key=ids.array[::2], opponent_key=ids.array[1::2]), notes, failed)


def settle(ledger: Ledger, identified: Identified) -> Settled:
    claims = _in_order_of_strength(identified.claims)
    team_names = _names("team", _sides(claims.iloc[np.argsort(claims["series"], kind="stable")]))
    turned = _turned(claims, team_names)
    claims = swap_sides(claims, turned)

    said_maps, said_players = (
        _of_claims(said, claims, turned) for said in (ledger.said_maps, ledger.said_players)
    )
    maps, game_of_said = overlay_maps(claims, said_maps)
    said_map = _map_keys(said_maps).get_indexer(_map_keys(said_players))
    said_players, notes, failed = _with_player_ids(said_players.assign(game=said_map), claims, ledger.merges)
    said_players = said_players.assign(game=game_of_said[said_map]).sort_values(["game", "claim"])
    rows = overlay_players(said_players).sort_values(["game", "side", "player_id"], ignore_index=True)
    player_names = _names("player", said_players.rename(columns={"player_id": "id", "player": "name"}))

    maps = maps.assign(rounds=rounds_played(maps, rows))[_MAPS]
    series = overlay_series(claims, maps)[_SERIES]
    game = rows["game"].to_numpy()
    series["digest"] = digests(
        series,
        (maps.drop(columns="series"), maps["series"]),
        (rows.assign(game=maps["map_number"].to_numpy()[game]), maps["series"].to_numpy()[game]),
    )
    names = pd.concat([team_names, player_names], ignore_index=True)
    tables = {"series": series, "maps": maps, "player_maps": rows, "names": names}
    return Settled(tables, identified.notes + notes, identified.failed_merges + failed)


def _sides(claims: pd.DataFrame) -> pd.DataFrame:
    """Two rows a claim, in the claims' order."""
    sides = pd.concat(
        pd.DataFrame({"id": claims[f"{side}_key"].array, "name": claims[side].array})
        for side in ("team", "opponent")
    )
    return sides.sort_index(kind="stable").reset_index(names="meeting")


def _in_order_of_strength(claims: pd.DataFrame) -> pd.DataFrame:
    """Coarse before fine and old before new, with each match's place in playing order as `series`."""
    claims = claims.drop_duplicates("digest", keep="last").sort_values(["grain", "source"], ignore_index=True)
    match = group_codes(claims["match_id"])
    strongest = claims[["date", "match_id"]].iloc[last_rows(match)].reset_index(drop=True)
    # Padding the digits puts 9 before 10.
    natural = strongest["match_id"].str.replace(r"\d+", lambda digits: digits[0].zfill(24), regex=True)
    order = strongest.assign(natural=natural).sort_values(["date", "natural", "match_id"]).index
    return claims.assign(series=np.argsort(order)[match])


def _turned(claims: pd.DataFrame, team_names: pd.DataFrame) -> np.ndarray:
    """Which claims to turn round, so that `team` is always the side whose current name sorts first."""
    series = claims["series"].to_numpy()
    strongest = claims.iloc[last_rows(series)]
    current = team_names[team_names["current"]].set_index("id")["name"]
    named = {}
    for side in ("team", "opponent"):
        named[f"{side}_id"] = strongest[f"{side}_key"].array
        named[side] = current.reindex(named[f"{side}_id"]).array
    return facing(claims, strongest.iloc[series]) ^ sides_out_of_order(pd.DataFrame(named))[series]


def _of_claims(said: pd.DataFrame, claims: pd.DataFrame, turned: np.ndarray) -> pd.DataFrame:
    claim = pd.Index(claims["digest"]).get_indexer(said["digest"])
    return swap_sides(said.assign(claim=claim), turned[claim])


def _map_keys(said: pd.DataFrame) -> pd.MultiIndex:
    return pd.MultiIndex.from_frame(said[["claim", "map_number"]])


def _with_player_ids(
    said: pd.DataFrame, claims: pd.DataFrame, merges: pd.DataFrame
) -> tuple[pd.DataFrame, list[tuple[int, str]], list[str]]:
    teams = pd.concat([claims["team_key"], claims["opponent_key"]]).array
    ids, notes = identify_players(
        said[["player_id", "player", "game"]].assign(
            team_key=teams.take(said["claim"] + len(claims) * said["side"]),
            import_id=claims["import_id"].to_numpy()[said["claim"]],
        )
    )
    appearances = pd.DataFrame({"id": ids, "name": said["player"], "meeting": said["game"]})
    ids, failed = merged_ids(appearances, merges[merges["kind"] == "player"])
    return said.assign(player_id=ids), notes, failed


def _names(kind: str, appearances: pd.DataFrame) -> pd.DataFrame:
    """The current name is the one in the last of the appearances."""
    names = appearances[["id", "name"]].drop_duplicates(keep="last")
    return names.assign(kind=kind, current=~names["id"].duplicated(keep="last")).sort_values(["id", "name"])
