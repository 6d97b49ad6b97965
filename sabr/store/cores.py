"""Recognising the nameless teams of Riot's match files by their cores of players.

They are worked out from all imports together and in playing order, so the order of importing does not matter.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from sabr.sources.layout import SIDES
from sabr.sources.riot.rows import CORE, LINEUP_ID, MATCH_ID

REMEMBERED_MAPS = 12


@dataclass(eq=False)
class _Team:
    id: str
    lineups: list[frozenset[str]] = field(default_factory=list)
    names: Counter[str] = field(default_factory=Counter)
    last_played: int = 0

    def overlap_with(self, lineup: frozenset[str]) -> tuple[int, int, int]:
        """The most players shared with a recent line-up, then what breaks ties."""
        shared = [len(lineup & past) for past in self.lineups[-REMEMBERED_MAPS:]]
        return max(shared), shared[-1], self.last_played


def with_core_teams(claims: pd.DataFrame, players: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, str]]:
    """The claims with teams in place of line-ups, and the id of each line-up's team.

    A team has the id of its first line-up and the name of its most used one.
    """
    nameless = claims[claims["match_id"].str.contains(MATCH_ID) & claims["team_id"].str.contains(LINEUP_ID)]
    if nameless.empty:
        return claims, {}
    seats = players[players["digest"].isin(nameless["digest"])]
    lineups: dict[tuple[str, str], set[str]] = defaultdict(set)
    ids = nameless.drop_duplicates("digest").set_index("digest").loc[seats["digest"]]
    lineup_ids = np.where(seats["side"] == 0, ids["team_id"], ids["opponent_id"])
    for match_id, lineup_id, player in zip(ids["match_id"], lineup_ids, seats["player_id"], strict=True):
        lineups[match_id, lineup_id].add(player)

    teams, team_of = _Teams(), {}
    maps = nameless.sort_values(["date", "match_id"]).drop_duplicates(["match_id", "team_id", "opponent_id"])
    for played in maps.itertuples():
        sides = {played.team_id: played.team, played.opponent_id: played.opponent}
        found = teams.meet({id: frozenset(lineups[played.match_id, id]) for id in sorted(sides)})
        for lineup_id, team in found.items():
            team.names[sides[lineup_id]] += 1
            team_of[played.match_id, lineup_id] = team.id

    claims, names = claims.copy(), teams.names()
    for side in SIDES:
        found_ids = [team_of[key] for key in zip(nameless["match_id"], nameless[f"{side}_id"], strict=True)]
        claims.loc[nameless.index, f"{side}_id"] = found_ids
        claims.loc[nameless.index, side] = [names[id] for id in found_ids]
    return claims, {lineup_id: id for (_, lineup_id), id in reversed(team_of.items())}


class _Teams:
    """The teams found so far."""

    def __init__(self) -> None:
        self.by_id: dict[str, _Team] = {}
        self.of_player: dict[str, set[_Team]] = defaultdict(set)
        self.clock = 0

    def meet(self, lineups: dict[str, frozenset[str]]) -> dict[str, _Team]:
        """The teams of a map's two line-ups. If a squad has split in two, the larger part keeps it."""
        options = [
            (team.overlap_with(lineup), id, team)
            for id, lineup in lineups.items()
            for team in {team for player in lineup for team in self.of_player[player]}
        ]
        found: dict[str, _Team] = {}
        for (shared, *_), id, team in sorted(options, key=lambda option: option[:2], reverse=True):
            if shared >= CORE and id not in found and team not in found.values():
                found[id] = team
        for id, lineup in lineups.items():
            team = found[id] = found.get(id) or self._new_team(id)
            self.clock += 1
            team.lineups.append(lineup)
            team.last_played = self.clock
            for player in lineup:
                self.of_player[player].add(team)
        return found

    def _new_team(self, id: str) -> _Team:
        # A team's first five can come together again after the team has moved on without them.
        while id in self.by_id:
            id += "+"
        return self.by_id.setdefault(id, _Team(id))

    def names(self) -> dict[str, str]:
        names, taken = {}, Counter[str]()
        for id, team in self.by_id.items():
            [(name, _)] = team.names.most_common(1)
            taken[name] += 1
            names[id] = name if taken[name] == 1 else f"{name} ({taken[name]})"
        return names
