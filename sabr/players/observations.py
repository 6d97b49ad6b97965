"""What layer 2 reads: one row a player and map, in playing order, as arrays."""

from dataclasses import dataclass, fields, replace

import numpy as np
import pandas as pd

from sabr.arrays import Floats, Ints, to_days
from sabr.baselines import baseline_rows
from sabr.game import ROLES, role_of
from sabr.league import League
from sabr.measures import RATED, margins_of, rates_of


@dataclass(frozen=True)
class Observations:
    """Codes count up in order of first appearance. A missing stat is NaN."""

    day: Floats  # days since 1970
    series: Ints
    game: Ints
    side: Ints  # 0 or 1
    team: Ints
    player: Ints
    agent: Ints
    baseline: Ints  # the agent's row of the built-in baselines, or -1
    role: Ints  # position in ROLES
    map: Ints
    rounds: Floats
    team_strength: Floats  # (pre-match rating - 1500) / 400
    opponent_strength: Floats
    margin: Floats  # of the player's team on the map, in rounds
    rates: Floats  # (rows, measures) in the order of MEASURES, per round; KAST is a share

    @property
    def stats(self) -> Floats:
        """(rows, stats) the rates that are rated."""
        return self.rates[:, :RATED]

    def __len__(self) -> int:
        return len(self.day)

    def __getitem__(self, rows: slice | Ints) -> "Observations":
        return Observations(*(getattr(self, field.name)[rows] for field in fields(self)))

    def between(self, start: float, stop: float) -> "Observations":
        """The rows from `start` up to but not including `stop`, without copying."""
        return self[slice(*np.searchsorted(self.day, [start, stop]))]

    def against(self, strength: Floats) -> "Observations":
        """With `strength`, the two sides' scaled pre-match ratings in each series."""
        slot, flat = 2 * self.series + self.side, strength.ravel()
        return replace(self, team_strength=flat[slot], opponent_strength=flat[slot ^ 1])


def observe(league: League) -> Observations:
    """The box scores, between teams of equal strength. No row depends on a later one."""
    rows, series = league.player_maps, league.series_of_row
    game, side = rows["game"].to_numpy(np.int64), rows["side"].to_numpy(np.int64)
    rounds, rates = rates_of(league)
    agent, agents = pd.factorize(rows["agent"])
    return Observations(
        day=to_days(league.series["date"]).to_numpy(float)[series],
        series=series,
        game=game,
        side=side,
        team=league.teams[0][series, side],
        player=league.players[0],
        agent=agent.astype(np.int64),
        baseline=baseline_rows(agents)[agent],
        role=np.array([ROLES.index(role_of(name)) for name in agents], dtype=np.int64)[agent],
        map=pd.factorize(league.maps["map"])[0].astype(np.int64)[game],
        rounds=rounds,
        team_strength=np.zeros(len(rows)),
        opponent_strength=np.zeros(len(rows)),
        margin=margins_of(league)[game] * (1 - 2 * side),
        rates=rates,
    )
