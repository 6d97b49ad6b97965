"""Walking through the series in order: the members' filter a month at a time, then the shared effects'."""

from dataclasses import dataclass, fields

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
    belief, parts = Belief(members, Effects(squads.day[0, 0], np.zeros(0), nothing), 0, np.zeros(0)), []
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


def _walk_month(belief: Belief, squads: Squads, p: Parameters) -> History:
    """The members change in place."""
    members, shared, count = belief.members, belief.effects, len(squads.day)
    before, after = np.empty((2, count, 2, SQUAD_SIZE, len(shared.mean)))
    decay, residual = np.empty((count, 2, len(shared.mean))), np.empty((count, len(shared.mean)))
    variance_after, (gap_variance, precision) = np.empty((count, 2)), np.empty((2, count))
    number = 2 * belief.series + 1 + np.arange(2 * count).reshape(-1, 2)
    order = np.argsort(wave := waves(squads.member), kind="stable")
    in_order = squads[order]
    for span in runs(wave[order]):
        rows, playing = order[span], in_order[span]
        state, decay[rows] = kalman.predict(members, playing, p)
        before[rows], gap_variance[rows] = state.mean, state.covariance.sum(axis=(1, 2, 3))
        state, residual[rows], precision[rows] = kalman.update_on_result(state, playing, shared.mean, p)
        state = kalman.update_on_box_scores(state, playing, p)
        after[rows], variance_after[rows] = state.mean, state.covariance.sum(axis=(2, 3))
        kalman.store(members, playing, state, number[rows], p)

    strength_before, strength = kalman.strength(before), kalman.strength(after)
    centres = (belief.series * belief.centre + strength.mean(axis=1).cumsum(axis=0)) / (number[:, 1:] / 2)
    mean, drift = np.empty_like(residual), effects.priors(len(shared.mean), p)[2]
    for rows in runs(day := np.floor(squads.day[:, 0])):
        shared = effects.predict(shared, max(day[rows.start], shared.day), drift)
        mean[rows] = shared.mean
        gap_variance[rows] += effects.variance_of(strength_before[rows, 0] - strength_before[rows, 1], shared)
        variance_after[rows] += effects.variance_of(strength[rows] - centres[rows, None], shared)
        shared = effects.update(shared, residual[rows], precision[rows])

    worths = (np.einsum("s...e,se->s...", loadings, mean) for loadings in (before, after, decay))
    belief = Belief(members, shared, belief.series + count, centres[-1])
    return History(belief, Trace(*worths, variance_after, gap_variance), _levels(belief))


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
