"""Who played in a window, how much, and in which role."""

from dataclasses import dataclass

import numpy as np

from sabr.arrays import Flags, Ints, last_rows
from sabr.game import ROLES


@dataclass(frozen=True)
class Pool:
    """One entry a player, by ascending code."""

    player: Ints
    maps: Ints  # those that count for a rank
    maps_played: Ints
    role: Ints  # the one he played on most maps
    last_row: Ints  # of the whole league's rows
    ranked: Flags


def pool_of(player: Ints, role: Ints, counts: Flags, rows: slice, min_maps: int) -> Pool:
    played = np.bincount(player[rows])
    codes = np.flatnonzero(played)
    member = (np.cumsum(played > 0) - 1)[player[rows]]
    by_role = np.bincount(member * len(ROLES) + role[rows], minlength=len(codes) * len(ROLES))
    last_row = rows.start + last_rows(member)
    maps = np.bincount(member[counts[rows]], minlength=len(codes))
    return Pool(
        codes, maps, played[codes], by_role.reshape(-1, len(ROLES)).argmax(axis=1), last_row, maps >= min_maps
    )
