"""The check that a file's team and player ids mean what the store's do."""

import pandas as pd

from sabr.errors import SabrError
from sabr.sources.frames import name_keys
from sabr.store.ledger import Ledger
from sabr.store.said import by_side

# A longer id, such as Riot's, is never equal by chance.
_LONGEST_COUNTER = 15


class ForeignIdsError(SabrError):
    """The file numbers its teams or players in its own way. The `separate_ids` option keeps them apart."""


def check_ids(ledger: Ledger, origin: str, new: pd.DataFrame, earlier: pd.DataFrame) -> None:
    """Refuse new claims in which most of the ids that earlier claims know belong to someone else."""
    if earlier.empty:
        return
    stints = ledger.read("said_stints", "stint", "player", "player_id").set_axis(
        ["stint", "name", "id"], axis=1
    )
    stints = stints[stints["id"] != ""]

    def players(claims: pd.DataFrame) -> pd.DataFrame:
        return stints[stints["stint"].isin(ledger.said("said_players", claims["digest"], "stint")["stint"])]

    def teams(claims: pd.DataFrame) -> pd.DataFrame:
        match_ids = claims["match_id"].array.repeat(2)
        return pd.DataFrame({"id": by_side(claims, "_id"), "name": by_side(claims), "match_id": match_ids})

    if len(stints) and len(listed := players(new)):
        _check("player", origin, listed, players(earlier), ["key"])
    if (new["team_id"] != "").any():
        # A team that is in the same match under the same id has only been renamed.
        _check("team", origin, teams(new), teams(earlier), ["key", "match_id"])


def _check(kind: str, origin: str, new: pd.DataFrame, stored: pd.DataFrame, proofs: list[str]) -> None:
    new = new[new["id"].str.len().between(1, _LONGEST_COUNTER) & new["id"].isin(stored["id"].unique())]
    new, stored = (rows.assign(key=name_keys(rows["name"])) for rows in (new, stored))
    confirmed = pd.concat(
        new[["id", proof]].drop_duplicates().merge(stored[["id", proof]].drop_duplicates())["id"]
        for proof in proofs
    )
    strangers = new[~new["id"].isin(confirmed.unique())].drop_duplicates("id")
    if 2 * len(strangers) > (known := new["id"].nunique()):
        example = strangers.iloc[0]
        holder = stored.loc[stored["id"] == example["id"], "name"].iloc[-1]
        raise ForeignIdsError(
            f"{origin}: {len(strangers)} of the {known} {kind} ids that the store knows carry other names "
            f"here (id {example['id']} is {holder}, not {example['name']}). If the file has ids of its own, "
            "keep them separate."
        )
