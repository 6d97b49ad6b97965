"""Joining mentions into teams or players, and giving each of those an id."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from sabr.arrays import Flags, Ints


@dataclass(frozen=True)
class Identified:
    """Mentions with our `id`, and whether their source has `given` one.

    renames, doubts: pairs of mentions, the newer first, that were joined under two names or that may be one.
    """

    mentions: pd.DataFrame
    renames: list[tuple[int, int]] = field(default_factory=list)
    doubts: list[tuple[int, int]] = field(default_factory=list)
    chosen_names: dict[str, str] = field(default_factory=dict)
    failed_merges: list[str] = field(default_factory=list)

    def pairs(self, pairs: list[tuple[int, int]]) -> pd.DataFrame:
        """As rows of source, id, name, into_id and into_name."""
        named = self.mentions[["source", "id", "name"]]
        new, old = (named.take(side) for side in np.array(pairs, np.int64).reshape(-1, 2).T)
        return new.assign(into_id=old["id"].array, into_name=old["name"].array)


@dataclass(eq=False)
class Group:
    members: list[int]
    foes: set[int]  # mentions that are certainly somebody else
    has_id: bool
    pinned: bool


class Groups:
    """Mentions have a `source`, a `key`, and any `id` from that source or `pin` from format 1.

    Those with one id or pin start as one group, and so do those with one value of `together`. Two ids, two
    pins, or the two ends of a row of `foes` never come together.
    """

    def __init__(self, mentions: pd.DataFrame, foes: Ints, together: Ints | None = None) -> None:
        self._mentions = mentions
        self._has_id, self._pinned = ((mentions[name] != "").to_numpy() for name in ("id", "pin"))
        labels = pd.factorize(mentions["id"].where(self._has_id, mentions["pin"]))[0]
        alone = np.arange(len(mentions)) if together is None else together
        self.number = pd.factorize(np.where(self._has_id | self._pinned, -1 - labels, alone))[0]
        foes = np.concatenate([foes, foes[:, ::-1]])
        self._members = Lists(self.number, np.arange(len(mentions)))
        self._foes = Lists(self.number[foes[:, 0]], foes[:, 1])
        self._groups: dict[int, Group] = {}  # Made when first needed: most mentions are never in question.

    def __getitem__(self, mention: int) -> Group:
        number = self.number[mention]
        if number not in self._groups:
            members = self._members[number]
            flags = self._has_id[members].any(), self._pinned[members].any()
            self._groups[number] = Group(members.tolist(), set(self._foes[number].tolist()), *flags)
        return self._groups[number]

    def can_join(self, first: int, second: int) -> bool:
        a, b = self[first], self[second]
        return not (a is b or (a.has_id and b.has_id) or (a.pinned and b.pinned)) and a.foes.isdisjoint(
            b.members
        )

    def join(self, first: int, second: int) -> bool:
        """Join the two mentions' groups if that can be, and say whether it could."""
        if not self.can_join(first, second):
            return False
        small, large = sorted((self[first], self[second]), key=lambda group: len(group.members))
        self.number[small.members] = self.number[large.members[0]]
        large.members += small.members
        large.foes |= small.foes
        large.has_id |= small.has_id
        large.pinned |= small.pinned
        return True

    def told_apart(self, first: int, second: int) -> bool:
        """Whether some source lists both groups, under different names."""
        ours, theirs = ({self._listing[member] for member in self[one].members} for one in (first, second))
        both = {source for source, _ in ours} & {source for source, _ in theirs}
        return both != {source for source, _ in ours & theirs}

    @cached_property
    def _listing(self) -> list[tuple[int, str]]:
        return list(zip(self._mentions["source"].tolist(), self._mentions["key"].tolist(), strict=True))

    def in_question(self) -> list[list[int]]:
        """For each key that several groups carry, its mentions, with those that have an id first."""
        key = pd.factorize(self._mentions["key"])[0]
        shared = np.unique(key[self.number != self.number[first_of(key)]])
        order = np.argsort(~self._has_id, kind="stable")
        namesakes = Lists(key[order], order)
        return [namesakes[one].tolist() for one in shared]

    def ids(self, official: Flags) -> pd.Series:
        """Each mention's id: its group's own, else its pin, else one made from its first official name."""
        mentions = self._mentions
        order = np.lexsort((~official, ~self._pinned, ~self._has_id))
        speaker = np.empty(len(order), np.int64)
        speaker[order] = order[first_of(self.number[order])]
        speakers, group = np.unique(speaker, return_inverse=True)
        named = mentions.iloc[speakers]
        ids = named["id"].where(named["id"] != "", named["pin"])
        made_up = ids == ""
        ids[made_up] = unique_ids(slugs(named["key"][made_up]), ids[~made_up]).array
        return pd.Series(ids.array.take(group))


class Lists:
    """The values of each key, as arrays. Much quicker to make than a dict of lists."""

    def __init__(self, keys: Ints, values: Ints) -> None:
        self._values = values[np.argsort(keys, kind="stable")]
        self._ends = np.cumsum(np.bincount(keys + 1))

    def __getitem__(self, key: int) -> Ints:
        return (
            self._values[self._ends[key] : self._ends[key + 1]]
            if key + 1 < len(self._ends)
            else self._values[:0]
        )


def first_of(group: Ints) -> Ints:
    """For each row, the position of the first row of its group."""
    first = np.full(group.max(initial=-1) + 1, len(group))
    np.minimum.at(first, group, np.arange(len(group)))
    return first[group]


def slugs(keys: pd.Series) -> pd.Series:
    """Ids made from lower-case names. A hash stands in for whatever a slug drops, so names never collide."""
    plain = keys.str.fullmatch("[a-z0-9]+( [a-z0-9]+)*") & ~keys.str.isdigit()
    made = keys.str.replace(" ", "-")
    made[~plain] = [_hashed_slug(key) for key in keys[~plain].tolist()]
    return made


def unique_ids(wanted: pd.Series, taken: pd.Series) -> pd.Series:
    """Whoever wants an id that is taken, or that an earlier one has got, gets `~2`, `~3` and so on."""
    ids, suffix = wanted.copy(), 1
    late = np.zeros(len(ids), bool)
    while True:
        order = np.argsort(late, kind="stable")
        clash = np.empty(len(ids), bool)
        clash[order] = pd.concat([taken, ids.iloc[order]]).duplicated().to_numpy()[len(taken) :]
        if not clash.any():
            return ids
        repeat = wanted[clash].groupby(wanted[clash].to_numpy()).cumcount()
        ids[clash] = (wanted[clash] + "~" + (repeat + suffix + 1).astype("str")).array
        late, suffix = clash, suffix + 1


def _hashed_slug(key: str) -> str:
    letters = unicodedata.normalize("NFKD", key).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", letters)) + "_" + hashlib.sha256(key.encode()).hexdigest()[:6]
