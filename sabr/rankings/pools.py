"""Pools: the teams, with their players, that a chain of matches connects.

Nothing says how two pools compare, so each is ranked apart. A series connects its two teams, and a player
connects the teams that they have played for.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sabr.arrays import Floats, Ints

MAIN_POOL = 1
RECENT_DAYS = 365


@dataclass(frozen=True)
class Links:
    series_day: Floats
    series_teams: Ints  # (series, 2)
    first_team: Ints  # by player code
    day: Floats  # when each link was made
    teams: Ints  # (links, 2) just enough links to connect, on any day, what was connected by then

    def team_pools(self, stop: float) -> Ints:
        """By team code. Pools count from 1, by how many series they played in the year to their latest."""
        from scipy.sparse import csgraph

        size, made = self.series_teams.max() + 1, self.day < stop
        groups, group = csgraph.connected_components(_graph(self.teams[made], made[made], size), False)
        played = np.searchsorted(self.series_day, stop)
        recent = np.searchsorted(self.series_day, self.series_day[played - 1] - RECENT_DAYS)
        # Teams that have not played yet come last, so that they take no pool's number.
        series = [
            np.bincount(group[self.series_teams[first:played, 0]], minlength=groups) for first in (0, recent)
        ]
        return np.argsort(np.lexsort(-np.array(series)))[group] + MAIN_POOL

    def player_pools(self, stop: float) -> Ints:
        """By player code."""
        return self.team_pools(stop)[self.first_team]


def find_links(series_day: Floats, series_teams: Ints, series: Ints, player: Ints, team: Ints) -> Links:
    """From the series, and the series, player and team of each player-map row."""
    from scipy.sparse import csgraph  # Pages that only read do without SciPy.

    size = series_teams.max() + 1
    joined = _firsts(player * size + team)
    first_team = team[joined[_firsts(player[joined])]]
    made_in = np.concatenate([np.arange(len(series_day)), series[joined]])
    pairs = np.vstack([series_teams, np.column_stack([first_team[player[joined]], team[joined]])])
    in_order = np.argsort(made_in, kind="stable")
    kept = in_order[_firsts(pairs[in_order] @ [size, 1])]
    # A spanning forest of the earliest links. A weight of zero would mean no link.
    forest = csgraph.minimum_spanning_tree(_graph(pairs[kept], made_in[kept] + 1, size)).tocoo()
    day = series_day[forest.data.astype(np.int64) - 1]
    return Links(series_day, series_teams, first_team, day, np.column_stack(forest.coords))


def _firsts(keys: Ints) -> Ints:
    """Where each key first occurs."""
    return np.flatnonzero(~pd.Index(keys).duplicated())


def _graph(pairs: Ints, weights: np.ndarray, size: int) -> object:
    from scipy.sparse import csr_array

    return csr_array((weights, pairs.T.astype(np.int32)), (size, size))
