"""What layer 2 reads: one row a player and map, in playing order, as arrays."""

from dataclasses import dataclass, fields

import numpy as np
import pandas as pd

from sabr.arrays import Floats, Ints, to_days
from sabr.game import ROLES, role_of
from sabr.league import League


@dataclass(frozen=True)
class Observations:
    """Codes count up in order of first appearance. A missing stat is NaN."""

    day: Floats  # days since 1970
    series: Ints
    game: Ints
    team: Ints
    player: Ints
    agent: Ints
    role: Ints  # position in ROLES
    map: Ints
    rounds: Floats
    team_strength: Floats  # (pre-match rating - 1500) / 400
    opponent_strength: Floats
    stats: Floats  # (rows, 5) in the order of STATS, per round; KAST is a share
    extras: Floats  # (rows, 3) deaths and first deaths per round, and ACS

    def __len__(self) -> int:
        return len(self.day)

    def between(self, start: float, stop: float) -> "Observations":
        """The rows from `start` up to but not including `stop`, without copying."""
        span = slice(*np.searchsorted(self.day, [start, stop]))
        return Observations(**{field.name: getattr(self, field.name)[span] for field in fields(self)})


def observe(league: League, strength: Floats) -> Observations:
    """Join the box scores to `strength`, the two sides' scaled pre-match ratings in each series."""
    rows, series = league.player_maps, league.series_of_row
    game, side = rows["game"].to_numpy(np.int64), rows["side"].to_numpy(np.int64)
    rounds = league.maps["rounds"].to_numpy(float)[game]
    agent, agents = pd.factorize(rows["agent"])

    def column(name: str) -> Floats:
        return rows[name].to_numpy(float)

    # Without a round count no stat of the row can be weighed.
    counted = np.where(np.isnan(rounds), np.nan, 1.0)
    rates = [column(name) / rounds for name in ("kills", "first_kills", "assists")]
    return Observations(
        day=to_days(league.series["date"]).to_numpy(float)[series],
        series=series,
        game=game,
        team=league.teams[0][series, side],
        player=league.players[0],
        agent=agent.astype(np.int64),
        role=np.array([ROLES.index(role_of(name)) for name in agents], dtype=np.int64)[agent],
        map=pd.factorize(league.maps["map"])[0].astype(np.int64)[game],
        rounds=rounds,
        team_strength=strength[series, side],
        opponent_strength=strength[series, 1 - side],
        stats=np.column_stack([column("adr") * counted, column("kast") / 100 * counted, *rates]),
        extras=np.column_stack(
            [column("deaths") / rounds, column("first_deaths") / rounds, column("acs") * counted]
        ),
    )
