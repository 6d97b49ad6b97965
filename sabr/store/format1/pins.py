"""The ids that format 1's rules give to its own imports. Today's rules never join or part those."""

import numpy as np
import pandas as pd

from sabr.arrays import Flags
from sabr.store.claims import claims_of, with_series
from sabr.store.format1.teams import team_ids
from sabr.store.identity.edits import edited, face_each_other
from sabr.store.identity.groups import Identified, slugs, unique_ids
from sabr.store.ledger import Ledger, Tables
from sabr.store.said import by_side


def format1_pins(ledger: Ledger, live: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Rows of source, id, key, pin for teams, and of source, stint, pin for players.

    A new version of an old file inherits the pins of the matches that it replaces.
    """
    files = ledger.in_force("files")
    if not files["legacy"].any():
        return pd.DataFrame(), pd.DataFrame({"source": [], "stint": [], "pin": pd.array([], dtype="str")})
    claims = with_series(ledger, claims_of(ledger, files[files["legacy"]]))
    claims = _without_repeats(claims)
    ids = team_ids(claims)
    rows = ledger.said("said_players", claims["digest"], "stint", "side")
    stints = rows.assign(
        team=ids.array.take(2 * rows["claim"] + rows["side"]),
        source=claims["source"].array.take(rows["claim"]),
    )
    heir = (
        live[~live["legacy"]].drop_duplicates("entry").set_index("entry")["source"].reindex(claims["entry"])
    )
    heir = heir.fillna(0).to_numpy(np.int64)
    stints = stints.assign(heir=heir[rows["claim"]]).drop_duplicates(["source", "heir", "stint"], keep="last")
    stints = stints.merge(ledger.read("said_stints"), on="stint")
    merged = _merged_teams(ledger, ids, by_side(claims))
    joined, own = _player_ids(stints.assign(team=stints["team"].replace(merged)))
    players = stints.assign(pin=joined.mask(stints["apart"], own))
    teams = pd.DataFrame({"id": by_side(claims, "_id"), "key": by_side(claims).str.lower(), "pin": ids})
    teams = teams.assign(source=claims["source"].to_numpy().repeat(2), heir=heir.repeat(2))
    return _with_heirs(teams, ["source", "id", "key"]), _with_heirs(players, ["source", "stint"])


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


def _merged_teams(ledger: Ledger, ids: pd.Series, names: pd.Series) -> dict[str, str]:
    """Format 1 looked for a player's team after the merges."""
    edits = ledger.in_force("edits")
    newer = ledger.read("files").query("not legacy")["import_id"].min()
    edits = edits[(edits["kind"] == "team") & (edits["action"] == "merge") & ~(edits["import_id"] > newer)]
    merged = edited(Identified(pd.DataFrame({"id": ids, "name": names})), edits, face_each_other).mentions[
        "id"
    ]
    return dict(zip(ids[ids != merged], merged[ids != merged], strict=True))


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


def _with_heirs(pins: pd.DataFrame, key: list[str]) -> pd.DataFrame:
    inherited = pins[pins["heir"] > 0]
    both = pd.concat([pins, inherited.assign(source=inherited["heir"])])
    return both[[*key, "pin"]].drop_duplicates(key, ignore_index=True)
