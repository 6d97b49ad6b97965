"""The ids that format 1's rules give to its own imports. Today's rules never join or part those."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sabr.arrays import Flags
from sabr.store.claims import claims_of, with_series
from sabr.store.format1.teams import team_ids
from sabr.store.identity.edits import edited, face_each_other
from sabr.store.identity.groups import Identified, slugs, unique_ids
from sabr.store.ledger import Ledger, Tables
from sabr.store.said import by_side


@dataclass(frozen=True)
class Pins:
    """teams: source, id, key, pin. players: those and stint. held: the live claims that format 1 had."""

    teams: pd.DataFrame
    players: pd.DataFrame
    held: Flags


def format1_pins(ledger: Ledger, live: pd.DataFrame) -> Pins:
    """A new version of an old file inherits the pins of the matches that it replaces."""
    files = ledger.in_force("files")
    if not files["legacy"].any():
        return Pins(pd.DataFrame(), pd.DataFrame(), np.zeros(len(live), bool))
    claims = _without_repeats(with_series(ledger, claims_of(ledger, files[files["legacy"]])))
    heirs = live[~live["legacy"]].drop_duplicates("entry").set_index("entry")["source"]
    origins = claims[["source"]].assign(heir=heirs.reindex(claims["entry"], fill_value=0).array)

    ids = team_ids(claims)
    teams = origins.take(ids.index // 2).reset_index(drop=True)
    teams = teams.assign(id=by_side(claims, "_id"), key=by_side(claims).str.lower(), pin=ids)

    rows = ledger.said("said_players", claims["digest"], "stint", "side")
    merged = _merged_teams(ledger, ids, by_side(claims)).array.take(2 * rows["claim"] + rows["side"])
    stints = origins.take(rows["claim"]).assign(stint=rows["stint"].array, team=merged)
    stints = stints.drop_duplicates(["source", "heir", "stint"]).merge(ledger.read("said_stints"), on="stint")
    joined, own = _player_ids(stints)
    players = stints.assign(
        id=stints["player_id"], key=stints["player"].str.lower(), pin=joined.mask(stints["apart"], own)
    )

    listed, old = (pd.MultiIndex.from_frame(table[["entry", "match_id"]]) for table in (live, claims))
    held = live["legacy"].to_numpy() | listed.isin(old)
    return Pins(_with_heirs(teams, []), _with_heirs(players, ["stint"]), held)


def players_apart(old: Tables) -> Flags:
    """Which of the old player rows have a namesake beside them, and so were not joined to a known id."""
    rows = old["said_players"]
    if (rows["player_id"] != "").all() or (rows["player_id"] == "").all():
        return np.zeros(len(rows), bool)
    claims = _without_repeats(old["claims"].merge(old["said_series"], on="digest"))
    last = pd.Series(claims.index, claims["digest"]).groupby(level=0).last()
    joined, _ = _player_ids(
        rows.assign(team=team_ids(claims).array.take(2 * last[rows["digest"]].array + rows["side"]))
    )
    return rows.assign(joined=joined).duplicated(["digest", "map_number", "joined"], keep=False).to_numpy()


def _without_repeats(claims: pd.DataFrame) -> pd.DataFrame:
    """With team ids, repeats between the first and the last tell nothing new. Daily updates made many."""
    digest = claims["digest"]
    repeat = digest.duplicated(keep="first") & digest.duplicated(keep="last")
    return claims[~(repeat & (claims["team_id"] != "") & (claims["opponent_id"] != ""))].reset_index(
        drop=True
    )


def _merged_teams(ledger: Ledger, ids: pd.Series, names: pd.Series) -> pd.Series:
    """Format 1 looked for a player's team after the merges."""
    edits = ledger.in_force("edits")
    newer = ledger.read("files").query("not legacy")["import_id"].min()
    edits = edits[(edits["kind"] == "team") & (edits["action"] == "merge") & ~(edits["import_id"] > newer)]
    return edited(Identified(pd.DataFrame({"id": ids, "name": names})), edits, face_each_other).mentions["id"]


def _player_ids(rows: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """A name joined the one id that had carried it, or else the one that had carried it in that team.

    The second result is the id that each row has without joining any.
    """
    rows = rows.assign(key=rows["player"].str.lower())
    given = rows["player_id"] != ""
    keys = rows["key"][~given].drop_duplicates()
    made_up = unique_ids(slugs(keys), rows["player_id"][given].drop_duplicates()).set_axis(keys)
    own = joined = rows["player_id"].where(given, made_up.reindex(rows["key"]).array)
    for columns in (["key", "team"], ["key"]):
        sole = rows.loc[given, [*columns, "player_id"]].drop_duplicates().drop_duplicates(columns, keep=False)
        found = rows[columns].merge(sole, how="left")["player_id"].set_axis(rows.index)
        joined = joined.mask(~given & found.notna(), found)
    return joined, own


def _with_heirs(pins: pd.DataFrame, more: list[str]) -> pd.DataFrame:
    key = ["source", "id", "key", *more]
    inherited = pins[pins["heir"] > 0]
    both = pd.concat([pins, inherited.assign(source=inherited["heir"])])
    return both[[*key, "pin"]].drop_duplicates(key, ignore_index=True)
