"""From a walk to ratings in points, with the reasons why each moved."""

from dataclasses import dataclass, fields

import numpy as np

from sabr.arrays import Floats, Ints
from sabr.teams.ratings import START_RATING
from sabr.teams.strength.dials import Dials
from sabr.teams.strength.evidence import Evidence, direct_loadings
from sabr.teams.strength.members import seat_priors
from sabr.teams.strength.shared import dot, shared_fade
from sabr.teams.strength.squads import NEVER, previous_appearance
from sabr.teams.strength.walk import Trace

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
    days = np.maximum(day - evidence.day[series], 0)
    shared, members = trace.shared_after[series], trace.members_after[series, side]
    then = trace.loadings_after[series, side]
    team_and_player_memory = seat_priors(dials)[1][:2]
    faded = then + (np.expm1(-days[..., None, None] / team_and_player_memory) * members).sum(axis=-2)
    return points(faded, shared * shared_fade(days, shared.shape[-1], dials)[..., 0]) - points(then, shared)


def ledger_of(trace: Trace, evidence: Evidence, start: int, dials: Dials) -> Ledger:
    """The rows from `start` on, of a walk that began at the first series."""
    previous = previous_appearance(evidence.members[..., 0])[start:]
    series, side = np.divmod(previous, 2)
    day, shared = evidence.day[start:, None], trace.shared_before[start:, None]
    decay = decay_since(trace, evidence, previous, day, dials)
    lineups = np.sort(evidence.members, axis=-1)
    changed = (lineups[start:] != lineups[series, side]).any(axis=-1) & (previous != NEVER)
    # The old squad as it would stand today, in today's region.
    days = np.maximum(day - evidence.day[series], 0)[..., None, None]
    unchanged = (np.exp(-days / seat_priors(dials)[1][:2]) * trace.members_after[series, side]).sum(axis=-2)
    unchanged += direct_loadings(
        evidence.traits_after[series, side], evidence.region[start:], shared.shape[-1]
    )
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
