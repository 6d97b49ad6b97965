"""Which names, in which sources, are the same team: by id, then by shared matches, then by name."""

import unicodedata
from collections import Counter, defaultdict
from functools import cached_property

import numpy as np
import pandas as pd

from sabr.arrays import Ints, last_rows
from sabr.sources.frames import group_codes, name_keys
from sabr.store.identity.groups import Groups, Identified, Lists
from sabr.store.identity.matches import Matches
from sabr.store.names import without_sponsors
from sabr.store.said import by_side

FEWEST_SHARED_SERIES = 2


def identify_teams(claims: pd.DataFrame, matches: Matches, pins: pd.DataFrame) -> Identified:
    """Two sides a claim. They are joined as mentions: a name, with its id if any, in one source.

    pins: source, id, key, pin.
    """
    sides = _sides(claims, pins).assign(match=matches.match.repeat(2))
    # In order of seniority, which decides whose name becomes the id.
    senior = sides.sort_values(["source", "date", "key"])
    sides["mention"] = pd.Series(
        group_codes(*(senior[name] for name in ("source", "id", "key", "pin", "era"))), senior.index
    )
    teams = _Teams(sides)
    a, b, crossed = (matches.pairs[name].to_numpy(np.int64) for name in ("a", "b", "crossed"))
    teams.join_by_shared_matches(np.r_[2 * b + crossed, 2 * b + 1 - crossed], np.r_[2 * a, 2 * a + 1])
    teams.join_by_name()
    teams.doubt_spellings()
    official = np.bincount(sides["mention"], sides["official"]) > 0
    ids = teams.groups.ids(official).array.take(sides["mention"])
    return Identified(
        sides.assign(written_id=sides["id"], given=sides["id"] != "", id=ids), teams.renames, teams.doubts
    )


def _sides(claims: pd.DataFrame, pins: pd.DataFrame) -> pd.DataFrame:
    sides = claims[["source", "date", "legacy"]].take(np.arange(len(claims)).repeat(2)).reset_index(drop=True)
    written = by_side(claims)
    plain = without_sponsors(written)
    sides = sides.assign(
        id=by_side(claims, "_id"),
        key=name_keys(written),
        name=written.where(sides["legacy"], plain),
        country=by_side(claims, "_country"),
        official=(claims["kind"] != "scrim").to_numpy().repeat(2),
    )
    pin = sides.merge(pins, how="left")["pin"].fillna("") if len(pins) else ""
    sides = sides.assign(pin=pin, key=name_keys(plain))
    return sides.assign(era=_eras(sides))


def _eras(sides: pd.DataFrame) -> Ints:
    """Where several ids carry one name, a number for the one that played nearest in time; else -1.

    A file without ids may mean one of them in one year and the other in the next.
    """
    era = np.full(len(sides), -1)
    holders = sides.loc[sides["id"] != "", ["key", "id"]].drop_duplicates()["key"]
    if holders.is_unique:
        return era
    disputed = sides[sides["key"].isin(holders[holders.duplicated()])].sort_values("date")
    with_id, without = disputed[disputed["id"] != ""], disputed[disputed["id"] == ""]
    nearest = pd.merge_asof(without[["date", "key"]], with_id, on="date", by="key", direction="nearest")
    era[without.index] = pd.factorize(nearest["id"])[0]
    return era


class _Teams:
    def __init__(self, sides: pd.DataFrame) -> None:
        self._mention = sides["mention"].to_numpy()
        self._side = last_rows(self._mention)
        mentions = sides.iloc[self._side].reset_index(drop=True)
        self._key, self._source = mentions["key"].tolist(), mentions["source"].tolist()
        self._date, self._match = sides["date"].to_numpy(np.int64), sides["match"].to_numpy()
        self._sides_of = Lists(self._mention, np.arange(len(sides)))
        self.groups = Groups(mentions, foes=self._mention.reshape(-1, 2))
        self.renames: list[tuple[int, int]] = []
        self.doubts: list[tuple[int, int]] = []

    def join_by_shared_matches(self, newer: Ints, older: Ints) -> None:
        """A mention joins its most frequent counterpart, so a few wrong rows cannot fuse two teams."""
        key, source = self._key, self._source
        votes = Counter(zip(self._mention[newer].tolist(), self._mention[older].tolist(), strict=True))
        shared: dict[frozenset[str], set[int]] = defaultdict(set)
        for new, old in zip(newer.tolist(), older.tolist(), strict=True):
            shared[frozenset(key[self._mention[side]] for side in (new, old))].add(self._match[new])
        placed: set[tuple[int, int]] = set()
        for new, old in sorted(votes, key=lambda pair: (-votes[pair], key[pair[0]] != key[pair[1]], pair)):
            places = {(new, source[old]), (old, source[new])}
            if key[new] == key[old]:
                self.groups.join(new, old)
            elif self.groups.can_join(new, old) and not places <= placed:
                pair = self._side[new], self._side[old]
                repeated = len(shared[frozenset([key[new], key[old]])]) >= FEWEST_SHARED_SERIES
                if not repeated or self._are_two(new, old):
                    self.doubts.append(pair)
                    continue
                self.groups.join(new, old)
                self.renames.append(pair)
            placed |= places

    def join_by_name(self) -> None:
        """Among several teams of its name, a mention joins the one that was active then."""
        for namesakes in self.groups.in_question():
            known: list[int] = []
            for mention in namesakes:
                if any(self.groups[mention] is self.groups[other] for other in known):
                    continue
                fitting = [other for other in known if self.groups.can_join(mention, other)]
                fitting = [other for other in fitting if not self.groups.told_apart(mention, other)]
                if len(fitting) > 1:
                    away = {other: self._time_away(mention, other) for other in fitting}
                    fitting = [other for other in fitting if away[other] == min(away.values())]
                if len(fitting) == 1:
                    self.groups.join(fitting[0], mention)
                else:
                    known.append(mention)
                    self.doubts += [(self._side[mention], self._side[other]) for other in fitting]

    def doubt_spellings(self) -> None:
        """Names in two sources that differ only in accents, spaces or punctuation."""
        if len(set(self._source)) == 1:
            return
        earliest: dict[str, int] = {}
        for mention, key in enumerate(self._key):
            # Decomposed, an accent is punctuation.
            letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", key)))
            other = earliest.setdefault(letters or key, mention)
            differs = self._key[other] != key and self._source[other] != self._source[mention]
            if (
                differs
                and self.groups.can_join(mention, other)
                and not self.groups.told_apart(mention, other)
            ):
                self.doubts.append((self._side[mention], self._side[other]))

    def _sides(self, mention: int) -> Ints:
        return np.concatenate([self._sides_of[member] for member in self.groups[mention].members])

    def _are_two(self, first: int, second: int) -> bool:
        """Whether the names have played each other in any source, or the teams two others at one time."""
        if frozenset([self._key[first], self._key[second]]) in self._met:
            return True
        ours, theirs = self._sides(first), self._sides(second)
        starts = [
            {
                (self._date[side], self._key[self._mention[side ^ 1]])
                for side in sides[~np.isin(self._match[sides], self._match[others])]
            }
            for sides, others in ((ours, theirs), (theirs, ours))
        ]
        only_ours, only_theirs = ({date for date, _ in one - other} for one, other in (starts, starts[::-1]))
        return not only_ours.isdisjoint(only_theirs)

    @cached_property
    def _met(self) -> set[frozenset[str]]:
        return {frozenset([self._key[a], self._key[b]]) for a, b in self._mention.reshape(-1, 2).tolist()}

    def _time_away(self, mention: int, other: int) -> float:
        """How far the mention's matches lie outside the other's career."""
        dates, career = self._date[self._sides_of[mention]], self._date[self._sides(other)]
        return float(np.abs(dates - dates.clip(career.min(), career.max())).mean())
