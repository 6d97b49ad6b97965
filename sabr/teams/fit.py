"""What layer 1 gives. A model's file defines `rate(stream, now, settings, memo) -> TeamRatings`."""

from dataclasses import dataclass, field

import numpy as np

from sabr.arrays import Floats, Ints
from sabr.game import LINEUP_SIZE
from sabr.levels import Levels, no_levels

START_RATING = 1500.0
# A gap of this many points is odds of ten to one in a best-of-three.
RATING_SCALE = 400.0
# And this many are a round of margin a map.
POINTS_PER_ROUND = 80.0


@dataclass(frozen=True)
class Players:
    """What a model that rates teams by their players knows of those, in rounds of margin a map."""

    lineup: Ints  # (teams, 5) the latest starters who have not since played elsewhere, padded with NOBODY
    worth: Floats  # (players,) by player code, and NaN for one who has never started a series
    worth_sd: Floats
    vacant: Floats  # (teams,) the worth of whoever would fill each of its empty seats


def no_players() -> Players:
    return Players(np.zeros((0, LINEUP_SIZE), dtype=np.int64), *np.zeros((3, 0)))


@dataclass(frozen=True)
class TeamRatings:
    """Ratings in Elo-like points. `raw` is before regional shrinkage, for the models that have any.

    Nothing in a series' row may depend on a later series, and only the two `after` columns on its result.
    """

    # (series, 2)
    before: Floats
    after: Floats
    raw_before: Floats
    raw_after: Floats
    sd_after: Floats
    # How far the raw rating moved since the team's previous series through line-up changes, and through
    # time alone. The rest of the move came from other teams' results.
    transfer: Floats
    decay: Floats
    # (series,) that the first team wins the series
    win_probability: Floats
    # (teams,) by team code, at the moment `now`
    current: Floats
    raw_current: Floats
    sd_current: Floats
    decay_current: Floats
    # (teams, k) the part of the errors that teams have in common: see `Strengths`
    shared: Floats = field(default_factory=lambda: np.zeros((0, 0)))
    players: Players = field(default_factory=no_players)
    levels: Levels = field(default_factory=no_levels)
