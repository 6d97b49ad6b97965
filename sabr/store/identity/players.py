"""Which stints are the same player. A stint is a name, with its id if any, at one team in one source."""

import numpy as np
import pandas as pd

from sabr.arrays import Ints
from sabr.sources.frames import group_codes
from sabr.store.identity.comparison import has_time
from sabr.store.identity.groups import Group, Groups, Identified, first_of
from sabr.store.identity.rosters import Circle, Rosters
from sabr.store.identity.stat_lines import twin_stints
from sabr.store.ledger import Ledger

# A team-mate or an opposing team in common gives four ties, and a player whom both have only faced gives one.
ENOUGH_TIES = 2


def identify_players(ledger: Ledger, rosters: Rosters) -> Identified:
    stints = rosters.stints
    if stints["given"].all():
        return Identified(stints)
    foes = _seen_apart(rosters)
    # Within a source a name is one player, unless the matches or the ids show that it has several holders.
    name = rosters.name
    labels = stints["id"].where(stints["id"] != "", stints["pin"])
    holders = pd.DataFrame({"name": name, "label": labels})[labels != ""].drop_duplicates()["name"]
    several = np.isin(name, np.r_[name[foes[:, 0]], holders[holders.duplicated()]], kind="table")
    together = group_codes(stints["source"].to_numpy(), np.where(several, -1 - np.arange(len(name)), name))

    players = _Players(rosters, Groups(stints, foes, together))
    for first, second in twin_stints(ledger, rosters):
        players.groups.join(first, second)
    for namesakes in players.groups.in_question():
        players.join_by_team(namesakes)
        players.join_by_ties(namesakes)
    return Identified(
        stints.assign(id=players.groups.ids(stints["official"].to_numpy())), doubts=players.doubts
    )


def _seen_apart(rosters: Rosters) -> Ints:
    """Pairs of stints of one name that are on one map together, or start at one time for two teams."""
    claims, claim, stint = rosters.claims, rosters.claim, rosters.stint
    timed = has_time(claims["date"])
    moment = group_codes(claims["source"], np.where(timed, claims["date"].to_numpy(np.int64), claims.index))
    seat = pd.factorize(moment[claim] * len(rosters.stints) + rosters.name[stint])[0]
    crowded = np.zeros(len(seat), bool)
    crowded[seat[stint != stint[first_of(seat)]]] = True
    at = np.flatnonzero(crowded[seat])
    rows = pd.DataFrame({"seat": seat[at], "stint": stint[at], "claim": claim[at], "map": rosters.map[at]})
    pairs = rows.merge(rows, on="seat").query("stint_x < stint_y")
    one_match = pairs["claim_x"] == pairs["claim_y"]
    other_team = rosters.team[pairs["stint_x"]] != rosters.team[pairs["stint_y"]]
    # Several names at once mean one squad under two team names, and a doubtful clock.
    squads = [pairs["claim_x"], pairs["claim_y"]]
    alone = pairs["seat"].groupby(squads).transform("nunique") == 1
    apart = other_team & (one_match | alone) | one_match & (pairs["map_x"] == pairs["map_y"])
    return pairs.loc[apart, ["stint_x", "stint_y"]].drop_duplicates().to_numpy(np.int64)


class _Players:
    def __init__(self, rosters: Rosters, groups: Groups) -> None:
        self.groups, self._rosters = groups, rosters
        self._source, self._team = rosters.stints["source"].tolist(), rosters.team.tolist()
        self._maps = np.bincount(rosters.stint).tolist()
        self._circles: dict[Group, tuple[int, Circle]] = {}
        self.doubts: list[tuple[int, int]] = []

    def join_by_team(self, namesakes: list[int]) -> None:
        at_team: dict[int, list[int]] = {}
        for stint in namesakes:
            known = at_team.setdefault(self._team[stint], [])
            if not any(self.groups[other] is self.groups[stint] for other in known):
                fitting = [other for other in known if self.groups.can_join(other, stint)]
                if not (len(fitting) == 1 and self.groups.join(fitting[0], stint)):
                    known.append(stint)

    def join_by_ties(self, namesakes: list[int]) -> None:
        """Each joins those that it has ties with, strongest first, and else a namesake of its own source."""
        groups = self.groups
        speakers = list({groups[stint]: stint for stint in reversed(namesakes)}.values())
        known: list[int] = []
        for stint in sorted(speakers, key=lambda it: (not groups[it].has_id, -self._size(it), it)):
            possible = [other for other in known if groups.can_join(other, stint)]
            if len(possible) == 1 and self._share_a_source(possible[0], stint):
                groups.join(possible[0], stint)
                continue
            ties = {other: self._ties(stint, other) for other in possible}
            ranked = sorted(ties, key=lambda other: -ties[other])
            rivals = (
                len(ranked) > 1 and ties[ranked[0]] == ties[ranked[1]] and not groups.can_join(*ranked[:2])
            )
            joined = [
                it for it in ranked if ties[it] >= ENOUGH_TIES and not rivals and groups.join(it, stint)
            ]
            joined += [it for it in ranked if self._share_a_source(it, stint) and groups.join(it, stint)]
            known = [other for other in known if other not in joined[1:]] + ([] if joined else [stint])
            if ranked and not joined:
                newer, older = sorted((stint, ranked[0]), key=lambda it: -self._source[it])
                self.doubts.append((newer, older))

    def _size(self, stint: int) -> int:
        return sum(self._maps[member] for member in self.groups[stint].members)

    def _share_a_source(self, first: int, second: int) -> bool:
        ours, theirs = ({self._source[it] for it in self.groups[one].members} for one in (first, second))
        return not ours.isdisjoint(theirs)

    def _ties(self, first: int, second: int) -> int:
        (close, met), (also_close, also_met) = (self._circle(self.groups[it]) for it in (first, second))
        # Whoever plays for other people in the same weeks needs more than faces in common.
        if close.isdisjoint(also_close) and self._overlap(first, second):
            return 0
        return sum(len(ours & theirs) for ours in (close, met) for theirs in (also_close, also_met))

    def _overlap(self, first: int, second: int) -> bool:
        ours, theirs = (self._rosters.spans[self.groups[it].members] for it in (first, second))
        return bool(((ours[:, :1] <= theirs[:, 1]) & (theirs[:, 0] <= ours[:, 1:])).any())

    def _circle(self, group: Group) -> Circle:
        """Groups only grow, so only the circles of new members are added."""
        counted, (close, met) = self._circles.get(group) or (0, (set(), set()))
        if counted < len(group.members):
            also_close, also_met = self._rosters.circle(group.members[counted:])
            close, met = close | also_close, met | also_met
            self._circles[group] = len(group.members), (close, met)
        return close, met
