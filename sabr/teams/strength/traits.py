"""What is known of a squad apart from its results. The model learns what each trait is worth.

Box scores: the sum of the five players' impacts. A player's impact is the shrunk mean over his maps of
(his lead over his team-mates + their mean impact), so it stays comparable when he changes team.
Newness: the mean over the six members of 10 / (10 + series played).
Late arrival: 1 for a team that was not there when the data began, and so probably came up from below.
"""

import numpy as np

from sabr.arrays import Floats, Ints
from sabr.game import LINEUP_SIZE
from sabr.teams.stream import MatchStream
from sabr.teams.strength.squads import SQUAD_SIZE, by_wave

TRAITS = ("box scores", "newness", "late arrival")
# Each series keeps this share of a player's earlier box scores, which start as this many average maps.
_BOX_SCORE_KEPT, _PRIOR_MAPS = 0.98, 15.0
_SETTLING_SERIES = 10.0
_FOUNDING_DAYS = 60.0
# The columns of a member's record.
_SERIES, _IMPACT, _MAPS, _LATE = range(4)


def squad_traits(records: Floats) -> Floats:
    """(..., traits) from the (..., 6, 4) records of a squad's members."""
    newness = _SETTLING_SERIES / (_SETTLING_SERIES + records[..., _SERIES])
    return np.stack([_summed_impact(records), newness.mean(axis=-1), records[..., 0, _LATE]], axis=-1)


def track_traits(
    stream: MatchStream, members: Ints, sources: Ints, waves: Ints
) -> tuple[Floats, Floats, Floats]:
    """Each squad's traits before and after each series, and each member's record at the end.

    The last record is a blank one, for anybody who has not played.
    """
    records = np.zeros((members.max() + 2, 4))
    teams, debut = np.unique(members[..., 0], return_index=True)
    records[teams, _LATE] = stream.day[debut // 2] > stream.day[0] + _FOUNDING_DAYS
    gains = np.zeros((len(members), 2, SQUAD_SIZE, 4))
    gains[..., _SERIES] = 1
    gains[:, :, 1:, _IMPACT], gains[:, :, 1:, _MAPS] = stream.lead, stream.lead_maps
    has_result = stream.maps_won.sum(axis=1)[:, None, None, None] > 0
    kept = np.where(has_result, [1, _BOX_SCORE_KEPT, _BOX_SCORE_KEPT, 1], 1)
    gains *= has_result
    before = np.empty_like(gains)
    for rows in by_wave(waves):
        before[rows] = so_far = records[sources[rows]]
        gained = gains[rows]
        gained[..., _IMPACT] += gained[..., _MAPS] * (_summed_impact(so_far) / LINEUP_SIZE)[..., None]
        gains[rows] = gained
        records[members[rows]] = kept[rows] * so_far + gained
    return squad_traits(before), squad_traits(kept * before + gains), records


def _summed_impact(records: Floats) -> Floats:
    return (records[..., _IMPACT] / (records[..., _MAPS] + _PRIOR_MAPS)).sum(axis=-1)
