"""Format 1's rules for teams, which must not change: by id, then by any shared match id, then by name."""

from collections import defaultdict

import numpy as np
import pandas as pd

from sabr.arrays import Ints, last_rows
from sabr.sources.frames import group_codes, swap_sides
from sabr.sources.layout import SIDES
from sabr.store.identity.groups import Groups

_SAME_MATCH_WITHIN = pd.Timedelta(days=2)


def team_ids(claims: pd.DataFrame) -> pd.Series:
    """Two ids a claim. A mention is one name, with its id if any, in one source."""
    sides = pd.concat(
        claims[["import_id", "source", "date"]].assign(key=claims[side].str.lower(), id=claims[f"{side}_id"])
        for side in SIDES
    ).reset_index(drop=True)
    sides = sides.sort_values(["import_id", "date", "key", "id"])
    sides["mention"] = group_codes(sides["source"], sides["id"], sides["key"])
    mentions = sides.iloc[last_rows(sides["mention"].to_numpy())].reset_index(drop=True).assign(pin="")
    mention = sides["mention"].sort_index().to_numpy().reshape(2, -1)

    groups = Groups(mentions, foes=mention.T)
    _join_by_shared_matches(groups, mentions, _shared_sides(claims, mentions, mention))
    _join_by_name(groups, mentions)
    return groups.ids(np.ones(len(mentions), bool)).take(mention.T.ravel()).reset_index(drop=True)


def _shared_sides(claims: pd.DataFrame, mentions: pd.DataFrame, mention: Ints) -> pd.DataFrame:
    """One row for each side of each claim that agrees with the last one of its match id."""
    keys = pd.factorize(mentions["key"])[0][mention]
    # Mentions travel in the id columns, so that they follow when a claim is turned round.
    claims = claims.assign(team_key=keys[0], opponent_key=keys[1], team_id=mention[0], opponent_id=mention[1])
    previous = claims.index.to_series().groupby(claims["match_id"]).shift().dropna()
    later, earlier = (
        claims.take(rows).reset_index(drop=True) for rows in (previous.index, previous.astype(int))
    )

    def same(ours: str, theirs: str = "") -> pd.Series:
        return later[ours] == earlier[theirs or ours]

    straight = same("team_key") | same("opponent_key")
    crossed = same("team_key", "opponent_key") | same("opponent_key", "team_key")
    leads = [rows["team_maps"] - rows["opponent_maps"] for rows in (later, earlier)]
    later = swap_sides(later, np.where(straight != crossed, crossed, leads[0] * leads[1] < 0))

    comparable = same("maps") & (later["team_rounds"] + earlier["team_rounds"]).notna()
    same_score = same("team_maps") & same("opponent_maps")
    same_score &= same("team_rounds") & same("opponent_rounds") | ~comparable
    oriented = same("team_key") | same("opponent_key") | (leads[0] != 0)
    agreed = same("team_key") & same("opponent_key") | same_score & oriented
    agreed &= (later["date"] - earlier["date"]).abs() <= _SAME_MATCH_WITHIN
    return pd.concat(
        pd.DataFrame({"new": later[f"{side}_id"], "old": earlier[f"{side}_id"]})[agreed] for side in SIDES
    )


def _join_by_shared_matches(groups: Groups, mentions: pd.DataFrame, shared: pd.DataFrame) -> None:
    keys, sources = mentions["key"].tolist(), mentions["source"].tolist()
    votes = shared.value_counts().to_dict()
    matched: set[tuple[int, int]] = set()
    for new, old in sorted(votes, key=lambda pair: (-votes[pair], keys[pair[0]] != keys[pair[1]], pair)):
        choices = {(new, sources[old]), (old, sources[new])}
        if not choices <= matched:
            groups.join(new, old)
        matched |= choices


def _join_by_name(groups: Groups, mentions: pd.DataFrame) -> None:
    keys, sources, has_id = (
        mentions["key"].tolist(),
        mentions["source"].tolist(),
        (mentions["id"] != "").tolist(),
    )

    by_name = defaultdict(list)
    for mention in sorted(range(len(keys)), key=lambda it: (not has_id[it], sources[it])):
        by_name[keys[mention]].append(mention)
    for namesakes in (listed for listed in by_name.values() if len(listed) > 1):
        known: list[int] = []
        undecided: list[int] = []
        for mention in namesakes:
            if any(groups[other] is groups[mention] for other in known + undecided):
                continue
            fitting = [
                it for it in known if groups.can_join(mention, it) and not groups.told_apart(mention, it)
            ]
            if len(fitting) > 1:
                fitting = [other for other in undecided if groups.can_join(mention, other)]
                undecided.append(mention)
            elif not fitting:
                known.append(mention)
            if fitting:
                groups.join(fitting[0], mention)
