"""The names that teams and players go by."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from sabr.arrays import last_rows
from sabr.sources.frames import group_codes, is_known, name_keys


def without_sponsors(names: pd.Series) -> pd.Series:
    """vlr.gg writes "Bank Owls (Owls)". The brackets hold a name if the rest repeats it or it is known."""
    known = set(name_keys(names.drop_duplicates()).tolist())
    plain = {}
    for name in names[names.str.endswith(")")].unique():
        outer, _, inner = (part.strip() for part in name[:-1].rpartition("("))
        words = set(outer.lower().split()) & set(inner.lower().split())
        if outer and words and (f" {inner.lower()} " in f" {outer.lower()} " or inner.lower() in known):
            plain[name] = inner
    return names.replace(plain) if plain else names


def name_table(kind: str, mentions: pd.DataFrame, chosen: Mapping[str, str]) -> pd.DataFrame:
    """The table `names`, from mentions with id, name, country, official, given, legacy and recency.

    The latest name is shown, unless the user has `chosen` one. A scrim renames nobody, and a source without
    ids renames nobody who has one.
    """
    who, ids = pd.factorize(mentions["id"])
    given = mentions["given"].to_numpy()
    authority = given | mentions["legacy"].to_numpy() & (np.bincount(who, given, len(ids)) > 0)[who]
    order = np.lexsort((mentions["recency"], authority, mentions["official"]))
    order = order[np.sort(last_rows(group_codes(who[order], mentions["name"].array.take(order))))]
    names = mentions[["id", "name"]].take(order)
    if chosen:
        names = pd.concat([names, pd.DataFrame(chosen.items(), columns=["id", "name"], dtype="str")])
        names = names.drop_duplicates(keep="last")
    official = mentions["official"].to_numpy()
    public = official | (np.bincount(who, official, len(ids)) == 0)[who]
    placed = mentions[is_known(mentions["country"]) & public].sort_values("recency")
    countries = placed.drop_duplicates("id", keep="last").set_index("id")["country"]
    return names.assign(
        kind=kind,
        current=~names["id"].duplicated(keep="last"),
        country=countries.reindex(names["id"], fill_value="").array,
    )
