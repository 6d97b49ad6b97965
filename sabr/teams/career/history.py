"""Walking through the series in order: the members' filter a month at a time, then the shared effects'."""

from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np

from sabr.arrays import Floats, joined, runs, to_months
from sabr.game import LINEUP_SIZE
from sabr.levels import Levels
from sabr.memo import Memo
from sabr.teams.career import effects, kalman
from sabr.teams.career.effects import Effects
from sabr.teams.career.kalman import Members
from sabr.teams.career.parameters import Parameters
from sabr.teams.career.squads import SQUAD_SIZE, Squads, waves
from sabr.teams.stream import NOBODY

# The walk is remembered this often, so another day or date repeats little of it.
_CHECKPOINT_MONTHS = 3
_RECENT_DAYS = 400


@dataclass(frozen=True)
class Belief:
    members: Members
    effects: Effects
    series: int
    # The mean strength of all squads so far. Results only show gaps, so errors are counted from it.
    centre: Floats


@dataclass(frozen=True)
class Trace:
    """What the walk saw at each series, in rounds."""

    before: Floats  # (series, 2, 6) each member's worth
    after: Floats
    decay: Floats  # (series, 2)
    variance_after: Floats  # (series, 2)
    gap_variance: Floats  # (series,) before it


@dataclass(frozen=True)
class History:
    belief: Belief
    trace: Trace
    levels: Levels


def replay(squads: Squads, p: Parameters, memo: Memo) -> History:
    whole, nothing = np.zeros(0, dtype=np.int64), np.zeros((0, 0))
    members = Members(nothing, nothing, np.zeros((0, SQUAD_SIZE)), whole, whole, np.zeros(0), whole)
    shared = Effects(np.floor(squads.day[0, 0]), np.zeros(0), nothing)
    belief, parts = Belief(members, shared, 0, np.zeros(0)), []
    for rows in runs(to_months(squads.day[:, 0]) // _CHECKPOINT_MONTHS):
        parts.append(memo(walk, belief, squads[rows], p))
        belief = parts[-1].belief
    return _joined(parts)


def walk(belief: Belief, squads: Squads, p: Parameters) -> History:
    belief, parts = with_room_for(squads, belief, p), []
    for rows in runs(to_months(squads.day[:, 0])):
        parts.append(_walk_month(belief, squads[rows], p))
        belief = parts[-1].belief
    return _joined(parts)


def with_room_for(squads: Squads, belief: Belief, p: Parameters) -> Belief:
    """A copy that also holds these squads' members and regions."""
    rows = max(int(squads.member.max()) + 1 - len(belief.members.day), 0)
    count = max(effects.FIRST_REGION + min(int(squads.region.max()) + 1, effects.REGIONS), len(belief.centre))
    columns = count - len(belief.centre)

    def grown(name: str) -> np.ndarray:
        array = getattr(belief.members, name)
        return np.pad(array, [(0, rows), (0, columns * (name in ("mean", "level")))][: array.ndim])

    members = Members(*(grown(field.name) for field in fields(Members)))
    shared = effects.widened(belief.effects, count, p)
    return Belief(members, shared, belief.series, np.pad(belief.centre, (0, columns)))


class _Loadings(NamedTuple):
    """What the members' filter found at each series. Means are still loadings on the effects."""

    before: Floats  # (series, 2, 6, effects)
    after: Floats
    decay: Floats  # (series, 2, effects)
    residual: Floats  # (series, effects) the expected margin less the real one
    precision: Floats  # (series,) of that
    variance_before: Floats  # (series, 2) of each strength, given the effects
    variance_after: Floats


def _filter_members(belief: Belief, squads: Squads, p: Parameters) -> _Loadings:
    """Predict, update and store, a wave of series at a time. The belief's members change in place."""
    order = np.argsort(wave := waves(squads.member), kind="stable")
    number, squads, found = 2 * (belief.series + order[:, None]) + np.arange(1, 3), squads[order], []
    for rows in runs(wave[order]):
        playing = squads[rows]
        prior, decay = kalman.predict(belief.members, playing, p)
        state, residual, precision = kalman.update_on_result(prior, playing, belief.effects.mean, p)
        state = kalman.update_on_box_scores(state, playing, p)
        kalman.store(belief.members, playing, state, number[rows], p)
        found.append((prior.mean, state.mean, decay, residual, precision, prior.variance, state.variance))
    return _Loadings(*(np.concatenate(parts)[order.argsort()] for parts in zip(*found, strict=True)))


def _walk_month(belief: Belief, squads: Squads, p: Parameters) -> History:
    """Filter the members, and then the shared effects day by day, which turns loadings into numbers."""
    found, shared, count = _filter_members(belief, squads, p), belief.effects, len(squads.day)
    before, after = kalman.strength(found.before), kalman.strength(found.after)
    so_far = belief.series + 1 + np.arange(count)[:, None]
    centres = (belief.series * belief.centre + after.mean(axis=1).cumsum(axis=0)) / so_far
    gap_variance, variance_after = found.variance_before.sum(axis=1), found.variance_after
    means = np.empty_like(found.residual)
    for rows in runs(day := np.floor(squads.day[:, 0])):
        shared = effects.predict(shared, day[rows.start], p)
        means[rows] = shared.mean
        gap_variance[rows] += effects.variance_of(before[rows, 0] - before[rows, 1], shared)
        variance_after[rows] += effects.variance_of(after[rows] - centres[rows, None], shared)
        shared = effects.update(shared, found.residual[rows], found.precision[rows])

    def in_rounds(loadings: Floats) -> Floats:
        return np.einsum("s...e,se->s...", loadings, means)

    trace = Trace(
        in_rounds(found.before), in_rounds(found.after), in_rounds(found.decay), variance_after, gap_variance
    )
    belief = Belief(belief.members, shared, belief.series + count, centres[-1])
    return History(belief, trace, _levels(belief))


def _levels(belief: Belief) -> Levels:
    members, shared = belief.members, belief.effects
    recent = (members.player != NOBODY) & (members.squad > 0) & (members.day > shared.day - _RECENT_DAYS)
    level = members.level.compress(recent, axis=0)
    of_squad = np.maximum((members.covariance @ kalman.STARTERS_MEAN)[recent], 0)
    return Levels(
        month=np.full(len(level), to_months(shared.day)),
        player=members.player[recent],
        worth=(members.mean @ shared.mean)[recent],
        level=level @ shared.mean,
        variance=of_squad + effects.variance_of(level - belief.centre / LINEUP_SIZE, shared),
    )


def _joined(parts: list[History]) -> History:
    trace, levels = joined([part.trace for part in parts]), joined([part.levels for part in parts])
    return History(parts[-1].belief, trace, levels)
