"""What is known of a squad apart from its results. The model learns what each trait is worth."""

import numpy as np

from sabr.arrays import Floats, Ints
from sabr.teams.stream import MatchStream
from sabr.teams.strength.squads import SQUAD_SIZE, by_wave

# The prior sd, in rounds, of the worth of: box scores, rookies, a new team, and a late arrival.
TRAIT_SPREADS = np.array([1.5, 1.5, 1.5, 1.5])
# Each series keeps this share of a player's earlier box scores, which start as this many average maps.
_BOX_SCORE_KEPT, _PRIOR_MAPS = 0.98, 15.0
# Newness is halved after this many series.
_SETTLING_SERIES = 10.0
# Teams first seen this many days after the store's first match came up from below.
_FOUNDING_DAYS = 60.0
_SERIES, _LEAD, _MAPS, _LATE = range(4)


def squad_traits(records: Floats) -> Floats:
    """(..., traits) from the (..., 6, 4) records of a squad's members."""
    players, team = records[..., 1:, :], records[..., 0, :]
    newness = _SETTLING_SERIES / (_SETTLING_SERIES + records[..., _SERIES])
    box_scores = (players[..., _LEAD] / (players[..., _MAPS] + _PRIOR_MAPS)).sum(axis=-1)
    return np.stack([box_scores, newness[..., 1:].mean(axis=-1), newness[..., 0], team[..., _LATE]], axis=-1)


def track_traits(stream: MatchStream, members: Ints, waves: Ints) -> tuple[Floats, Floats, Floats]:
    """Each squad's traits before and after each series, and each member's record at the end.

    The last record is a blank one, for anybody who has not played.
    """
    records = np.zeros((members.max() + 2, 4))
    teams, debut = np.unique(members[..., 0], return_index=True)
    records[teams, _LATE] = stream.day[debut // 2] > stream.day[0] + _FOUNDING_DAYS
    gains = np.zeros((len(members), 2, SQUAD_SIZE, 4))
    gains[..., _SERIES] = 1
    gains[:, :, 1:, _LEAD], gains[:, :, 1:, _MAPS] = stream.lead, stream.lead_maps
    has_result = stream.maps_won.sum(axis=1)[:, None, None, None] > 0
    kept = np.where(has_result, [1, _BOX_SCORE_KEPT, _BOX_SCORE_KEPT, 1], 1)
    gains *= has_result
    before = np.empty_like(gains)
    for rows in by_wave(waves):
        playing = members[rows]
        before[rows] = so_far = records[playing]
        records[playing] = kept[rows] * so_far + gains[rows]
    return squad_traits(before), squad_traits(kept * before + gains), records
