"""Recognising a player under another name, by the same stat line in the same match."""

import numpy as np
import pandas as pd

from sabr.sources.layout import bare
from sabr.store.identity.rosters import Rosters
from sabr.store.identity.teams import FEWEST_SHARED_SERIES
from sabr.store.ledger import Ledger


def twin_stints(ledger: Ledger, rosters: Rosters) -> list[tuple[int, int]]:
    """Stints of two sources with one stat line, where neither source knows the other's name.

    One line could be a slip. So one name must hold the other, as "OWL quill" does, or the lines must agree in
    several series, or a stint without an id must consist of nothing but lines of a player who has one.
    """
    listed = rosters.claims.loc[rosters.claims["player_rows"] > 0, "match"]
    if listed.is_unique:
        return []
    lines = _lines_under_other_names(ledger, rosters, listed.index[listed.duplicated(keep=False)])
    pairs = lines.merge(lines, on=["seat", "kills", "deaths", "assists"]).query("source_x > source_y")
    counts = pairs.groupby(["stint_x", "stint_y"])["seat"].agg(["nunique", "size"]).sort_values("size")
    stints, maps = rosters.stints, np.bincount(rosters.stint)
    twins = []
    for (new, old), series, shared in counts[::-1].itertuples():
        short, long = sorted((bare(stints["key"][stint]) for stint in (new, old)), key=len)
        tagged = long.startswith(short) or long.endswith(short)
        absorbed = any(maps[one] == shared and not stints["id"][one] and stints["id"][other]
                       for one, other in ((new, old), (old, new)))  # fmt: skip
        if (short and tagged) or series >= FEWEST_SHARED_SERIES or absorbed:
            twins.append((new, old))
    return _unknown_to_each_other(twins, rosters)


def _lines_under_other_names(ledger: Ledger, rosters: Rosters, shared: pd.Index) -> pd.DataFrame:
    """Of the claims that share a match, the rows whose name only one of them has."""
    claims = rosters.claims
    at = np.flatnonzero(np.isin(rosters.claim, shared, kind="table"))
    lines = ledger.said("said_players", claims["digest"][shared], "kills", "deaths", "assists")
    claim, stint = rosters.claim[at], rosters.stint[at]
    match = claims["match"].to_numpy()[claim]
    lines = lines.fillna({"deaths": -1, "assists": -1}).assign(
        seat=2 * match + (rosters.side[at] % 2 ^ claims["crossed"].to_numpy()[claim]),
        stint=stint,
        source=claims["source"].to_numpy()[claim],
    )
    alone = lines["claim"].groupby([match, rosters.name[stint]]).transform("nunique") == 1
    lines = lines[alone & lines["kills"].notna()]
    # Team-mates with one line cannot be told apart by it.
    return lines[
        lines.groupby(["claim", "seat", "kills", "deaths", "assists"])["stint"].transform("nunique") == 1
    ]


def _unknown_to_each_other(twins: list[tuple[int, int]], rosters: Rosters) -> list[tuple[int, int]]:
    source, name, team = rosters.stints["source"].to_numpy(), rosters.name, rosters.team
    known = set(zip(source.tolist(), name.tolist(), team.tolist(), strict=True)) if twins else set()
    return [
        (new, old)
        for new, old in twins
        if (source[new], name[old], team[new]) not in known
        and (source[old], name[new], team[old]) not in known
    ]
