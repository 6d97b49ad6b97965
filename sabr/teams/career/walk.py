"""One walk through a stretch of series with fixed settings: both filters, and the forecasts they make."""

from dataclasses import dataclass, fields

import numpy as np

from sabr.arrays import Floats
from sabr.teams.career.dials import Dials, dials_of
from sabr.teams.career.evidence import FIRST_REGION, Evidence, direct_loadings
from sabr.teams.career.members import Members, filter_members
from sabr.teams.career.odds import win_chance
from sabr.teams.career.shared import Shared, dot, filter_shared, variance_of

# The shared filter keeps a covariance for each series. Taking this many numbers at a time bounds its memory.
_BLOCK_NUMBERS = 1_000_000


@dataclass(frozen=True)
class Belief:
    members: Members
    shared: Shared


@dataclass(frozen=True)
class Trace:
    """What a walk saw at each series: the forecasts of every trial, and the rest for the first."""

    lead: Floats  # (series, trials) the first team's expected margin
    lead_variance: Floats
    win_chance: Floats
    shared_before: Floats  # (series, effects)
    shared_after: Floats
    loadings_before: Floats  # (series, 2, effects) strength = loadings . shared
    loadings_after: Floats
    members_after: Floats  # (series, 2, 2, effects) the parts of that from its form, and its players
    variance_after: Floats  # (series, 2)


@dataclass(frozen=True)
class Walk:
    belief: Belief
    trace: Trace


def walk(evidence: Evidence, log_dials: Floats, start: Belief | None = None) -> Walk:
    """Filter the series, from the prior or from where an earlier walk with these settings ended."""
    dials = dials_of(log_dials)
    belief = _with_room_for(evidence, start, dials)
    block = max(_BLOCK_NUMBERS // belief.shared.covariance.size, 1)
    traces = []
    for first in range(0, len(evidence.day), block):
        belief, trace = _step(belief, evidence.rows(first, first + block), dials)
        traces.append(trace)
    return Walk(belief, join(traces))


def join(traces: list[Trace]) -> Trace:
    """End to end. An earlier trace may know fewer regions, and is padded with zeros."""

    def joined(parts: list[Floats]) -> Floats:
        return np.concatenate([_grown(part, (len(part), *parts[-1].shape[1:])) for part in parts])

    return Trace(*(joined([getattr(trace, field.name) for trace in traces]) for field in fields(Trace)))


def _step(belief: Belief, evidence: Evidence, dials: Dials) -> tuple[Belief, Trace]:
    found = filter_members(belief.members, evidence, dials)
    before, after = filter_shared(belief.shared, evidence.day, found.residual, found.weight, dials)
    effects = before.mean.shape[1]
    loadings = found.before + direct_loadings(evidence.traits_before, evidence.region, effects)[..., None]
    gap = loadings[:, 0] - loadings[:, 1]
    stretch = dials.stretch_at(evidence.obscurity)
    lead = stretch * dot(gap, before.mean)
    lead_variance = stretch**2 * (found.variance_before.sum(axis=1) + variance_of(gap, before.covariance))
    loadings_after = found.after.sum(axis=2) + direct_loadings(
        evidence.traits_after, evidence.region, effects
    )
    through_shared = variance_of(loadings_after[..., None], after.covariance[:, None, ..., :1])[..., 0]
    trace = Trace(
        lead=lead,
        lead_variance=lead_variance,
        win_chance=win_chance(lead, lead_variance, evidence.best_of[:, None], dials.odds_scale),
        shared_before=before.mean[..., 0].copy(),
        shared_after=after.mean[..., 0].copy(),
        loadings_before=loadings[..., 0].copy(),
        loadings_after=loadings_after,
        members_after=found.after,
        variance_after=found.variance_after + through_shared,
    )
    return Belief(belief.members, after.part(slice(-1, None))), trace


def _with_room_for(evidence: Evidence, start: Belief | None, dials: Dials) -> Belief:
    """A copy of the starting belief that also holds, at their prior, the members and regions to come."""
    count, effects = int(evidence.members.max()) + 1, FIRST_REGION + int(evidence.region.max()) + 1
    if start is not None:
        count, effects = max(count, len(start.members.day)), max(effects, start.shared.mean.shape[1])
    # One spare member stands for anybody who has not played.
    members = Members.unknown(count + 1, effects, len(dials.map_noise))
    shared = Shared.unknown(evidence.day[0], effects, dials)
    if start is not None:
        for new, old in ((members, start.members), (shared, start.shared)):
            for field in fields(new):
                _overlay(getattr(new, field.name), getattr(old, field.name))
    return Belief(members, shared)


def _overlay(large: Floats, small: Floats) -> Floats:
    large[tuple(slice(size) for size in small.shape)] = small
    return large


def _grown(part: Floats, shape: tuple[int, ...]) -> Floats:
    return part if part.shape == shape else _overlay(np.zeros(shape), part)
