"""Ids for those whom no source numbers, and the check that a source's ids mean what ours do."""

import hashlib
import re
import unicodedata
from collections.abc import Container
from itertools import count

import pandas as pd

from sabr.errors import SabrError
from sabr.sources.batch import Batch
from sabr.sources.frames import name_keys
from sabr.store.ledger import Ledger


def id_from_name(key: str, taken: Container[str]) -> str:
    """A slug of a lower-case name. A hash stands in for whatever the slug drops, so names never collide."""
    letters = unicodedata.normalize("NFKD", key).encode("ascii", "ignore").decode()
    slug = "-".join(re.findall("[a-z0-9]+", letters))
    if slug.replace("-", " ") != key or slug.isdigit():
        slug += "_" + hashlib.sha256(key.encode()).hexdigest()[:6]
    candidates = (f"{slug}~{number}" if number > 1 else slug for number in count(1))
    return next(candidate for candidate in candidates if candidate not in taken)


def check_ids(ledger: Ledger, batch: Batch) -> None:
    """Refuse a source in which most of the ids that we know belong to someone else."""
    if ledger.claims.empty:
        return
    _check("player", batch.origin, _players(batch.players), _players(ledger.said_players), ["key"])
    # A team that is in the same match under the same id has only been renamed.
    _check("team", batch.origin, _teams(batch.series), _teams(ledger.said_series), ["key", "match_id"])


def _check(kind: str, origin: str, new: pd.DataFrame, stored: pd.DataFrame, proofs: list[str]) -> None:
    new = new[(new["id"] != "") & new["id"].isin(stored["id"].unique())]
    if new.empty:
        return
    confirmed = pd.concat(
        new[["id", proof]].drop_duplicates().merge(stored[["id", proof]].drop_duplicates())["id"]
        for proof in proofs
    )
    strangers = new[~new["id"].isin(confirmed.unique())].drop_duplicates("id")
    if 2 * len(strangers) > (known := new["id"].nunique()):
        example = strangers.iloc[0]
        holder = stored.loc[stored["id"] == example["id"], "name"].iloc[-1]
        raise SabrError(
            f"{origin}: {len(strangers)} of the {known} {kind} ids that the store knows carry other names "
            f"here (id {example['id']} is {holder}, not {example['name']}). If the file has ids of its own, "
            "import it with --separate-ids."
        )


def _players(rows: pd.DataFrame) -> pd.DataFrame:
    players = rows[["player_id", "player"]].drop_duplicates().set_axis(["id", "name"], axis="columns")
    return players.assign(key=name_keys(players["name"]))


def _teams(series: pd.DataFrame) -> pd.DataFrame:
    teams = pd.concat(
        series[["match_id", f"{side}_id", side]].set_axis(["match_id", "id", "name"], axis="columns")
        for side in ("team", "opponent")
    )
    return teams.assign(key=name_keys(teams["name"]))
