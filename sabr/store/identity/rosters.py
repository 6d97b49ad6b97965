"""Who played in each claim, as numbers."""

from functools import cached_property

import numpy as np
import pandas as pd

from sabr.arrays import Ints, last_rows
from sabr.sources.frames import name_keys
from sabr.store.identity.groups import Lists
from sabr.store.ledger import Ledger, expand_runs
from sabr.store.said import stint_keys

Circle = tuple[set[int], set[int]]


class Rosters:
    """For each player row: its `claim`, `map` number, `side` (2 * claim + side) and `stint`.

    For each stint: its row of `stints` (source, stint, id, pin, name, key, country, apart, official), and
    the codes of its `name` and its `team`. pins: source, stint, pin.
    """

    def __init__(self, ledger: Ledger, claims: pd.DataFrame, team_ids: pd.Series, pins: pd.DataFrame) -> None:
        rows = ledger.said("said_players", claims["digest"], "stint", "side", "map_number")
        self.claims, self.claim, self.map = claims, rows["claim"].to_numpy(), rows["map_number"].to_numpy()
        self.side = 2 * self.claim + rows["side"].to_numpy()
        source, written = claims["source"].to_numpy()[self.claim], rows["stint"].to_numpy()
        self.stint, keys = pd.factorize(stint_keys(source, written))
        last = last_rows(self.stint)
        self._team_of_side = pd.factorize(team_ids)[0]
        self.team = self._team_of_side[self.side[last]]

        said = ledger.read("said_stints").rename(columns={"player": "name", "player_id": "id"})
        stints = said.take(pd.Index(said["stint"]).get_indexer(written[last])).reset_index(drop=True)
        official = (claims["kind"] != "scrim").to_numpy()[self.claim]
        self.stints = stints.assign(
            source=source[last],
            key=name_keys(stints["name"]),
            official=np.bincount(self.stint, official, len(keys)) > 0,
            pin=pins["pin"]
            .set_axis(stint_keys(pins["source"], pins["stint"]))
            .reindex(keys, fill_value="")
            .array,
        )
        self.name = pd.factorize(self.stints["key"])[0]
        self._circles: dict[int, Circle] = {}

    def circle(self, stints: list[int]) -> Circle:
        """Their team-mates and opposing teams (as negative codes), and all the players in their matches."""
        for stint in stints:
            if stint not in self._circles:
                self._circles[stint] = self._circle(stint)
        close, met = zip(*(self._circles[stint] for stint in stints), strict=True)
        return set().union(*close), set().union(*met)

    def _circle(self, stint: int) -> Circle:
        sides = self._sides_of[stint]
        starts = self._first_rows[sides // 2]
        which, rows = expand_runs(starts, self._first_rows[sides // 2 + 1] - starts)
        names, own = self.name[self.stint[rows]], {self.name[stint]}
        close = (
            names[self.side[rows] == sides[which]].tolist() + (-1 - self._team_of_side[sides ^ 1]).tolist()
        )
        return set(close) - own, set(names.tolist()) - own

    @cached_property
    def _sides_of(self) -> Lists:
        return Lists(self.stint, self.side)

    @cached_property
    def _first_rows(self) -> Ints:
        return self.claim.searchsorted(np.arange(len(self.claims) + 1))
