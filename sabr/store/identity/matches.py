"""Which claims are the same match. No single coincidence, such as an id, is enough."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sabr.arrays import Flags, Ints
from sabr.sources.frames import group_codes
from sabr.store.identity.comparison import compare
from sabr.store.ledger import Ledger

_ONE_START = pd.Timedelta(hours=1)


@dataclass(frozen=True)
class Matches:
    """For each claim, its match and whether its sides cross those of the match's other claims.

    pairs: a, b, crossed; the claims of different sources that were found to be one match.
    """

    match: Ints
    crossed: Flags
    pairs: pd.DataFrame


def same_matches(ledger: Ledger, claims: pd.DataFrame) -> Matches:
    """A match takes one claim from each source, the best supported first."""
    bond = _bonds(claims)
    if claims["source"].nunique() <= 1 and pd.Index(bond).is_unique:
        nothing = pd.DataFrame({"a": [], "b": [], "crossed": []})
        return Matches(np.arange(len(claims)), np.zeros(len(claims), bool), nothing)
    pairs = compare(ledger, claims.assign(bond=bond))
    pairs = best_first(pairs[pairs["bonded"] | is_same_match(pairs, claims)])
    match, crossed = list(range(len(claims))), [False] * len(claims)
    # Format 1 has settled its own matches, so it counts as one more source.
    source = claims["source"].to_numpy()
    origins = np.column_stack([source, np.where(claims["pinned"], 0, source)])
    members: dict[int, list[int]] = {}
    joined = []
    for row, a, b, across, bonded in pairs[["a", "b", "crossed", "bonded"]].itertuples():
        ours, theirs = members.get(match[a], [a]), members.get(match[b], [b])
        if match[a] == match[b] or not (bonded or set(origins[ours].flat).isdisjoint(origins[theirs].flat)):
            continue
        turn = crossed[a] ^ crossed[b] ^ across
        for claim in theirs:
            match[claim], crossed[claim] = match[a], crossed[claim] ^ turn
        members[match[a]] = ours + theirs
        joined += [] if bonded else [row]
    return Matches(pd.factorize(np.array(match, np.int64))[0], np.array(crossed, bool), pairs.loc[joined])


def is_same_match(pairs: pd.DataFrame, claims: pd.DataFrame) -> pd.Series:
    """The rules, over the columns of `compare`. `teams` counts sides with the same name, id or players."""
    p, source = pairs, claims["source"].to_numpy()
    sources = group_codes(source[p["a"]], source[p["b"]])
    both_teams, alike = p["teams"] == 2, p["same_score"] & ~p["other_boxes"]

    same_box_scores = (p["near"] | p["same_id"]) & ((p["boxes"] >= 2) | (p["boxes"] == 1) & both_teams)
    same_listing = p["same_id"] & both_teams & (p["same_day"] & ~p["other_kind"] | p["near"] & alike)
    same_scoresheet = p["same_id"] & (p["teams"] == 1) & p["same_day"] & alike & p["same_rounds"]
    # Teams do meet twice in a day. A gap that recurs is no rematch, but a time zone.
    met = both_teams & alike & ~p["other_kind"] & (p["same_day"] | p["near"] & p["same_rounds"])
    recurs = met.groupby([sources, p["gap"]]).transform("sum") >= 2
    no_rematch = ~p["timed"] | (p["gap"].abs() <= _ONE_START) | p["same_rounds"]
    same_meeting = met & (recurs | p["same_day"] & no_rematch)
    # Sources that agree on most of the ids that they share count their matches alike.
    agreed = p["same_id"] & p["same_day"] & p["same_score"] & (p["teams"] >= 1)
    agreements, shared_ids = (flags.groupby(sources).transform("sum") for flags in (agreed, p["same_id"]))
    same_numbering = p["same_id"] & p["near"] & alike & (agreements >= 2) & (2 * agreements > shared_ids)
    return same_box_scores | same_listing | same_scoresheet | same_meeting | same_numbering


def best_first(pairs: pd.DataFrame) -> pd.DataFrame:
    support = pairs["teams"] + pairs["same_id"] + pairs["same_day"] + pairs["same_score"]
    return pairs.iloc[np.lexsort((pairs["gap"].abs(), -support, -pairs["boxes"], ~pairs["bonded"]))]


def _bonds(claims: pd.DataFrame) -> Ints:
    """Equal for the claims of one entry, and for those of one match id in format 1."""
    old = claims[claims["pinned"]]
    if old.empty:
        return claims["entry"].to_numpy()
    first_of_id = old.groupby("match_id")["entry"].transform("first").groupby(old["entry"]).first()
    return claims["entry"].map(first_of_id).fillna(claims["entry"]).to_numpy(np.int64)
