"""Comparing two sources' accounts of the same match id."""

import numpy as np
import pandas as pd

from sabr.arrays import Flags
from sabr.sources.frames import swap_sides
from sabr.sources.grains import SAME_MATCH_WITHIN
from sabr.store.ledger import Ledger


def live_claims(ledger: Ledger) -> pd.DataFrame:
    """Every claim with what it says, oldest first. `claim` is its row in the ledger."""
    claims = ledger.claims.assign(claim=np.arange(len(ledger.claims)))
    # With team ids, repeats between the first and the last tell nothing new. Daily updates make many.
    said = ledger.said_series
    with_ids = said.loc[(said["team_id"] != "") & (said["opponent_id"] != ""), "digest"]
    digest = claims["digest"]
    repeat = digest.duplicated(keep="first") & digest.duplicated(keep="last") & digest.isin(with_ids)
    return claims[~repeat].merge(said, on="digest")


def facing(claims: pd.DataFrame, others: pd.DataFrame) -> Flags:
    """Which claims have their sides the other way round from `others`: by `team_key`, else by the winner."""

    def same(ours: str, theirs: str) -> Flags:
        return claims[f"{ours}_key"].to_numpy() == others[f"{theirs}_key"].to_numpy()

    def lead(rows: pd.DataFrame) -> np.ndarray:
        return (rows["team_maps"] - rows["opponent_maps"]).to_numpy()

    straight = same("team", "team") | same("opponent", "opponent")
    crossed = same("team", "opponent") | same("opponent", "team")
    return np.where(straight != crossed, crossed, lead(claims) * lead(others) < 0)


def with_predecessors(claims: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each claim that repeats a match id, facing the same way as the claim before it, and that one."""
    previous = pd.Series(np.arange(len(claims))).groupby(pd.factorize(claims["match_id"])[0]).shift()
    later = claims[previous.notna().to_numpy()].reset_index(drop=True)
    earlier = claims.iloc[previous.dropna().astype(int)].reset_index(drop=True)
    return swap_sides(later, facing(later, earlier)), earlier


def are_close(later: pd.DataFrame, earlier: pd.DataFrame) -> pd.Series:
    return (later["date"] - earlier["date"]).abs() <= SAME_MATCH_WITHIN


def have_same_score(later: pd.DataFrame, earlier: pd.DataFrame) -> pd.Series:
    """In maps, and in rounds too where both give them for the same maps."""

    def equal(unit: str) -> pd.Series:
        team, opponent = f"team_{unit}", f"opponent_{unit}"
        return (later[team] == earlier[team]) & (later[opponent] == earlier[opponent])

    comparable = (later["maps"] == earlier["maps"]) & (later["team_rounds"] + earlier["team_rounds"]).notna()
    return equal("maps") & (equal("rounds") | ~comparable)


def shared_teams(later: pd.DataFrame, earlier: pd.DataFrame) -> pd.Series:
    """How many of the two sides have the same key."""
    return sum((later[key] == earlier[key]).astype(int) for key in ("team_key", "opponent_key"))


def conflicts(claims: pd.DataFrame) -> pd.DataFrame:
    """Claims that reuse the id of a different match: claim, import_id, match_id and a message."""
    later, earlier = with_predecessors(claims)
    same = have_same_score(later, earlier) | (shared_teams(later, earlier) == 2)
    clash = ~(are_close(later, earlier) & same)
    later, earlier = later[clash], earlier[clash]
    messages = [
        f"Match {match_id} ({new}) was left out: that id belongs to {old}."
        for match_id, new, old in zip(later["match_id"], _described(later), _described(earlier), strict=True)
    ]
    return later[["claim", "import_id", "match_id"]].assign(message=messages)


def _described(claims: pd.DataFrame) -> list[str]:
    return [
        f"{row.team} {row.team_maps}-{row.opponent_maps} {row.opponent} on {row.date:%Y-%m-%d}"
        for row in claims.itertuples()
    ]
