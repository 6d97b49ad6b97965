"""What is known of a squad apart from its results. The model learns what each trait is worth.

Newness: the mean over the team and its five players of 10 / (10 + series played).
Late arrival: 1 for a team that was not there when the data began, and so probably came up from below.

Obscurity adds no strength. It marks the open circuits, where gaps are wider than among established teams.
"""

import numpy as np

from sabr.arrays import Flags, Floats, Ints
from sabr.teams.career.squads import ROLL_CALL, by_wave
from sabr.teams.stream import MatchStream

TRAITS = ("newness", "late arrival")
_SETTLING_SERIES = 10.0
_FOUNDING_DAYS = 60.0
_YOUTH_DAYS = 365.0
# The columns of a member's record.
_SERIES, _LATE = range(2)


def squad_traits(records: Floats) -> Floats:
    """(..., traits) from the (..., seats, 2) records of a squad's members."""
    newness = _SETTLING_SERIES / (_SETTLING_SERIES + records[..., ROLL_CALL, _SERIES])
    return np.stack([newness.mean(axis=-1), records[..., 0, _LATE]], axis=-1)


def obscurity_of(age: Floats, is_player: Flags) -> Floats:
    """The mean over two squads of exp(-team's age in years) + its share of stand-ins.

    `age` is (..., 2) in days since the team's first series, and `is_player` is (..., 2, seats).
    """
    return (np.exp(-np.maximum(age, 0) / _YOUTH_DAYS) + (~is_player[..., 1:]).mean(axis=-1)).mean(axis=-1)


def debut_days(stream: MatchStream) -> Floats:
    """By team code."""
    debut = np.full(stream.team.max() + 1, np.inf)
    np.minimum.at(debut, stream.team.ravel(), stream.day.repeat(2))
    return debut


def track_traits(
    stream: MatchStream, members: Ints, sources: Ints, waves: Ints
) -> tuple[Floats, Floats, Floats]:
    """Each squad's traits before and after each series, and each member's record at the end.

    The last record is a blank one, for anybody who has not played.
    """
    records = np.zeros((members.max() + 2, 2))
    records[members[..., 0], _LATE] = debut_days(stream)[stream.team] > stream.day[0] + _FOUNDING_DAYS
    members, sources = members[..., ROLL_CALL], sources[..., ROLL_CALL]
    gains = np.zeros((len(members), 1, 1, 2))
    gains[:, 0, 0, _SERIES] = stream.maps_won.sum(axis=1) > 0
    before = np.empty((*members.shape, 2))
    for rows in by_wave(waves):
        before[rows] = so_far = records[sources[rows]]
        records[members[rows]] = so_far + gains[rows]
    return squad_traits(before), squad_traits(before + gains), records
