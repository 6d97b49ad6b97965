"""Who played in each claim, as numbers."""

from functools import cached_property

import numpy as np
import pandas as pd

from sabr.arrays import Flags, Ints, last_rows
from sabr.sources.frames import name_keys
from sabr.store.identity.groups import Lists
from sabr.store.ledger import Ledger, expand_runs
from sabr.store.said import stint_keys

Circle = tuple[set[int], set[int]]


class Rosters:
    """For each player row: its `claim`, `map` number, `side` (2 * claim + side) and `stint`.

    For each stint: its row of `stints` (source, stint, id, pin, name, key and what `name_table` needs),
    and the codes of its `name` and its `team`.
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
        # A stint's latest official match if it has one, else its latest scrim.
        official = (claims["kind"] != "scrim").to_numpy()
        latest = np.zeros(len(keys), np.int64)
        np.maximum.at(latest, self.stint, (claims["recency"].to_numpy() + len(claims) * official)[self.claim])
        self.stints = stints.assign(
            source=source[last],
            key=name_keys(stints["name"]),
            given=stints["id"] != "",
            official=latest >= len(claims),
            recency=latest,
            legacy=claims["legacy"].to_numpy()[self.claim[last]],
        )
        self.stints["pin"] = _pins_of(self.stints, pins) if len(pins) else ""
        self.name = pd.factorize(self.stints["key"])[0]

    def circle(self, stints: list[int]) -> Circle:
        """Their team-mates and opposing teams (as negative codes); and those with the opposing players."""
        sides = np.unique(np.concatenate([self._sides_of[stint] for stint in stints]))
        starts = self._first_rows[sides // 2]
        which, rows = expand_runs(starts, self._first_rows[sides // 2 + 1] - starts)
        names, own = self.name[self.stint[rows]], set(self.name[stints].tolist())
        mates, faced = names[self.side[rows] == sides[which]], -1 - self._team_of_side[sides ^ 1]
        return {*mates.tolist(), *faced.tolist()} - own, {*names.tolist(), *faced.tolist()} - own

    def share_a_map(self, stints: Flags) -> bool:
        rows = stints[self.stint]
        return not pd.MultiIndex.from_arrays([self.claim[rows], self.map[rows]]).is_unique

    @cached_property
    def spans(self) -> Ints:
        """Each stint's first and last date."""
        dates = pd.Series(self.claims["date"].to_numpy(np.int64)[self.claim])
        return dates.groupby(self.stint).agg(["min", "max"]).to_numpy()

    @cached_property
    def _sides_of(self) -> Lists:
        return Lists(self.stint, self.side)

    @cached_property
    def _first_rows(self) -> Ints:
        return self.claim.searchsorted(np.arange(len(self.claims) + 1))


def _pins_of(stints: pd.DataFrame, pins: pd.DataFrame) -> pd.Series:
    """By the stint itself, else by its name in its source."""
    name = ["source", "id", "key"]
    by_stint = stints[[*name, "stint"]].merge(pins, how="left")["pin"]
    by_name = stints[name].merge(pins.drop_duplicates(name), how="left")["pin"]
    return by_stint.fillna(by_name).fillna("")
