"""What a player's background says about his skill, before looking at his stats.

    expected skill = coefficients @ (traits - the active players' mean traits)

The traits are the log of his number of maps, and his share of maps in each role. Teams keep their good
players and give the best aimers the duelist's seat, so both carry information.
"""

from dataclasses import dataclass

import numpy as np

from sabr.arrays import Floats, Ints
from sabr.game import ROLES
from sabr.players.career.record import with_room
from sabr.players.career.ridge import Ridge, blank_ridge, refit
from sabr.players.observations import Observations

# Ridge penalties in rounds: for log maps, then for each role's share.
PENALTY = np.array([36_000.0, *[4_000.0] * len(ROLES)])
# Everyone starts with this many maps in each role, so that a debutant's traits are defined.
STARTING_MAPS = 1.0
ACTIVITY_HALF_LIFE = 3.0  # months


@dataclass(frozen=True)
class Background:
    maps: Floats  # (players, roles)
    activity: Floats  # (players,) a fading count of maps
    ridge: Ridge

    def expected_skill(self, player: Ints) -> Floats:
        return self.ridge.predict(_traits(self.maps, self.activity)[player])


def blank_background() -> Background:
    return Background(np.zeros((0, len(ROLES))), np.zeros(0), blank_ridge(len(PENALTY)))


def update_background(
    background: Background, months: int, rows: Observations, adjusted: Floats, rounds: Floats
) -> tuple[Background, Floats]:
    """Add a month's rows, and give the skill expected of each from the traits he had when the month began."""
    players = max(len(background.maps), int(rows.player.max()) + 1)
    played = np.bincount(rows.player * len(ROLES) + rows.role, minlength=players * len(ROLES))
    played = played.reshape(players, len(ROLES))
    maps = with_room(background.maps, players)
    activity = with_room(background.activity, players) * 0.5 ** (months / ACTIVITY_HALF_LIFE) + played.sum(
        axis=1
    )
    design = _traits(maps, activity)[rows.player]
    ridge = refit(background.ridge, months, design, adjusted, rounds, PENALTY)
    return Background(maps + played, activity, ridge), ridge.predict(design)


def _traits(maps: Floats, activity: Floats) -> Floats:
    by_role = maps + STARTING_MAPS
    total = by_role.sum(axis=1, keepdims=True)
    traits = np.hstack([np.log(total), by_role / total])
    return traits - activity @ traits / activity.sum()
