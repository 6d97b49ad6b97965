"""Which names, in which sources, are the same team: by id, then by shared matches, then by name."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sabr.arrays import Ints, last_rows
from sabr.sources.frames import group_codes, name_keys
from sabr.store.claims import are_close, have_same_score, shared_teams, with_predecessors
from sabr.store.ids import id_from_name

_SIDES = ("team", "opponent")


@dataclass(eq=False)
class _Team:
    """A mention is one name, with its id if any, in one source."""

    given_id: str
    mentions: list[int]
    names: dict[int, set[str]]  # by source
    claims: set[int]

    def can_be(self, other: "_Team") -> bool:
        two_ids = self.given_id and other.given_id and self.given_id != other.given_id
        return not two_ids and self.claims.isdisjoint(other.claims)

    def told_apart_from(self, other: "_Team") -> bool:
        """Whether some source lists both, under different names."""
        return any(
            self.names[source].isdisjoint(other.names[source]) for source in self.names.keys() & other.names
        )


def identify_teams(claims: pd.DataFrame) -> tuple[pd.DataFrame, list[tuple[int, str]]]:
    """The claims with our id of each side as `team_key` and `opponent_key`, and notes by import id."""
    sides = pd.concat(
        claims[["import_id", "source", "date"]].assign(name=claims[side], id=claims[f"{side}_id"])
        for side in _SIDES
    ).reset_index(names="claim")
    sides["key"] = name_keys(sides["name"])
    # In order of seniority, which decides whose name becomes the id.
    sides = sides.sort_values(["import_id", "date", "key", "id"])
    sides["mention"] = group_codes(sides["source"], sides["id"], sides["key"])
    mentions = sides.iloc[last_rows(sides["mention"].to_numpy())].reset_index(drop=True)
    mention = sides["mention"].sort_index().to_numpy().reshape(2, -1)

    teams = _one_team_each(mentions, mention)
    for same_id in _groups(mentions["id"]):
        for other in same_id[1:]:
            _join(teams, same_id[0], other)
    notes = _join_by_shared_matches(teams, mentions, _shared_sides(claims, mentions, mention))
    notes += _join_by_name(teams, mentions)
    ids = pd.array(_ids(teams, mentions["key"].tolist()), dtype="str")
    return claims.assign(team_key=ids.take(mention[0]), opponent_key=ids.take(mention[1])), notes


def _one_team_each(mentions: pd.DataFrame, mention: Ints) -> list[_Team]:
    listed = zip(*(mentions[name].tolist() for name in ("id", "source", "key")), strict=True)
    teams = [
        _Team(given, [number], {source: {key}}, set()) for number, (given, source, key) in enumerate(listed)
    ]
    for side in mention.tolist():
        for claim, number in enumerate(side):
            teams[number].claims.add(claim)
    return teams


def _groups(values: pd.Series) -> list[list[int]]:
    """The labels that share each non-empty value, for values that repeat."""
    groups = defaultdict(list)
    for label, value in values[values.duplicated(keep=False) & (values != "")].items():
        groups[value].append(label)
    return list(groups.values())


def _join(teams: list[_Team], first: int, second: int) -> None:
    small, large = sorted((teams[first], teams[second]), key=lambda team: len(team.claims))
    if small is large:
        return
    large.given_id = large.given_id or small.given_id
    large.mentions += small.mentions
    large.claims |= small.claims
    for source, names in small.names.items():
        large.names.setdefault(source, set()).update(names)
    for number in small.mentions:
        teams[number] = large


def _shared_sides(claims: pd.DataFrame, mentions: pd.DataFrame, mention: Ints) -> pd.DataFrame:
    """One row for each side of each match that two sources agree on: its `new` and its `old` mention."""
    keys = pd.factorize(mentions["key"])[0]
    # Mentions travel in the id columns, so that they follow when a claim is turned round.
    later, earlier = with_predecessors(
        claims.assign(
            team_key=keys[mention[0]],
            opponent_key=keys[mention[1]],
            team_id=mention[0],
            opponent_id=mention[1],
        )
    )
    named = shared_teams(later, earlier)
    # A draw between two unknown names does not say who is who.
    oriented = (named > 0) | (later["team_maps"] != later["opponent_maps"])
    agreed = are_close(later, earlier) & ((named == 2) | have_same_score(later, earlier) & oriented)
    return pd.concat(
        pd.DataFrame({"new": later[f"{side}_id"], "old": earlier[f"{side}_id"]})[agreed] for side in _SIDES
    )


def _join_by_shared_matches(
    teams: list[_Team], mentions: pd.DataFrame, shared: pd.DataFrame
) -> list[tuple[int, str]]:
    """Each mention joins its most frequent counterpart, so one corrected row cannot fuse two teams."""
    keys, names, sources, imports = (
        mentions[name].tolist() for name in ("key", "name", "source", "import_id")
    )
    votes = shared.value_counts().to_dict()
    matched: set[tuple[int, int]] = set()
    notes: dict[frozenset[object], tuple[int, str]] = {}
    for new, old in sorted(votes, key=lambda pair: (-votes[pair], keys[pair[0]] != keys[pair[1]], pair)):
        choices = {(new, sources[old]), (old, sources[new])}
        if not choices <= matched and teams[new] is not teams[old] and teams[new].can_be(teams[old]):
            _join(teams, new, old)
            if keys[new] != keys[old]:
                note = f"{names[new]} is taken to be {names[old]}, as they share {votes[new, old]} series."
                notes.setdefault(frozenset([imports[new], keys[new], keys[old]]), (imports[new], note))
        matched |= choices
    return list(notes.values())


def _join_by_name(teams: list[_Team], mentions: pd.DataFrame) -> list[tuple[int, str]]:
    notes = []
    ids_first = np.lexsort((mentions["source"], mentions["id"] == ""))
    for namesakes in _groups(mentions["key"].iloc[ids_first]):
        known: list[int] = []
        undecided: list[int] = []
        for number in namesakes:
            team = teams[number]
            if any(teams[other] is team for other in known + undecided):
                continue
            fitting = [
                other
                for other in known
                if team.can_be(teams[other]) and not team.told_apart_from(teams[other])
            ]
            if len(fitting) > 1:
                note = (
                    f"{len(fitting)} teams are called {mentions['name'][number]}, so this one is kept apart."
                )
                notes.append((mentions["import_id"][number], f"{note} `sabr merge` joins it to one."))
                fitting = [other for other in undecided if team.can_be(teams[other])]
                undecided.append(number)
            elif not fitting:
                known.append(number)
            if fitting:
                _join(teams, fitting[0], number)
    return notes


def _ids(teams: list[_Team], keys: list[str]) -> list[str]:
    ids = {team: team.given_id for team in teams if team.given_id}
    taken = set(ids.values())
    for team, key in zip(teams, keys, strict=True):
        if team not in ids:
            ids[team] = id_from_name(key, taken)
            taken.add(ids[team])
    return [ids[team] for team in teams]
