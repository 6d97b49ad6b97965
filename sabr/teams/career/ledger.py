"""From a walk to ratings in points, with the reasons why each moved."""

from dataclasses import dataclass, fields

import numpy as np

from sabr.arrays import Floats, Ints
from sabr.teams.appearances import previous_appearance
from sabr.teams.career.dials import Dials
from sabr.teams.career.evidence import Evidence, direct_loadings
from sabr.teams.career.shared import dot, shared_fade
from sabr.teams.career.squads import NEVER
from sabr.teams.career.walk import Trace
from sabr.teams.fit import START_RATING

# At this rate a gap of 400 points is odds of about ten to one in a best-of-three.
POINTS_PER_ROUND = 75.0


@dataclass(frozen=True)
class Ledger:
    """The per-series columns of `TeamRatings`."""

    before: Floats
    after: Floats
    sd_after: Floats
    transfer: Floats
    decay: Floats
    win_probability: Floats


def points(loadings: Floats, shared: Floats) -> Floats:
    """The strength loadings . shared, as rating points above the starting rating."""
    return POINTS_PER_ROUND * dot(loadings[..., None], shared[..., None])[..., 0]


def decay_since(trace: Trace, evidence: Evidence, appearance: Ints, day: Floats, dials: Dials) -> Floats:
    """How far time alone has moved a squad's rating by `day`, since an appearance given as a flat index."""
    series, side = np.divmod(appearance, 2)
    days, shared = np.maximum(day - evidence.day[series], 0), trace.shared_after[series]
    left_alone = _left_alone(trace, evidence, appearance, day, evidence.region[series, side], dials)
    faded_shared = shared * shared_fade(days, shared.shape[-1])[..., 0]
    return points(left_alone, faded_shared) - points(trace.loadings_after[series, side], shared)


def ledger_of(trace: Trace, evidence: Evidence, start: int, dials: Dials) -> Ledger:
    """The rows from `start` on, of a walk that began at the first series.

    A transfer is worth the new squad's rating less what the old squad's would be that day.
    """
    previous = previous_appearance(evidence.members[..., 0]).reshape(-1, 2)[start:]
    day, shared = evidence.day[start:, None], trace.shared_before[start:, None]
    decay = decay_since(trace, evidence, previous, day, dials)
    old_squad = evidence.members[np.divmod(previous, 2)]
    changed = (np.sort(evidence.sources[start:]) != np.sort(old_squad)).any(axis=-1) & (previous != NEVER)
    unchanged = _left_alone(trace, evidence, previous, day, evidence.region[start:], dials)
    return Ledger(
        before=START_RATING + points(trace.loadings_before[start:], shared),
        after=START_RATING + points(trace.loadings_after[start:], trace.shared_after[start:, None]),
        sd_after=POINTS_PER_ROUND * np.sqrt(trace.variance_after[start:]),
        transfer=np.where(changed, points(trace.loadings_before[start:] - unchanged, shared), 0),
        decay=np.where(previous == NEVER, 0, decay),
        win_probability=trace.win_chance[start:, 0].copy(),
    )


def join_ledgers(ledgers: list[Ledger]) -> Ledger:
    return Ledger(
        *(np.concatenate([getattr(part, field.name) for part in ledgers]) for field in fields(Ledger))
    )


def _left_alone(
    trace: Trace, evidence: Evidence, appearance: Ints, day: Floats, region: Ints, dials: Dials
) -> Floats:
    """The loadings of an appearance's squad on a later day, if none of its members had played since."""
    series, side = np.divmod(appearance, 2)
    days = np.maximum(day - evidence.day[series], 0)[..., None, None]
    fade = np.exp(-days / np.array([dials.form_memory, dials.player_memory]))
    members = (fade * trace.members_after[series, side]).sum(axis=-2)
    return members + direct_loadings(evidence.traits_after[series, side], region, members.shape[-1])
