"""Walking through the months: fit the context, adjust the maps, and update everyone's skill."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from sabr.arrays import Floats, Ints
from sabr.memo import Memo
from sabr.players.joint.context import Context, blank_context, refit, widen
from sabr.players.joint.evidence import Evidence, gather
from sabr.players.joint.kalman import Skills, follow, no_skills
from sabr.players.joint.learning import Dynamics, learn
from sabr.players.joint.measures import RATED, measure
from sabr.players.joint.record import Record, add_month, blank_record
from sabr.players.observations import Observations

LEARN_EVERY = 6  # months


@dataclass(frozen=True)
class Careers:
    """All that is known after the maps of `month`."""

    month: int
    context: Context
    record: Record
    dynamics: Dynamics
    skills: Skills


def careers_until(stop: float, rows: Observations, own_team_control: bool, memo: Memo) -> Careers:
    """The state after `rows`, which must not be empty. Dates in one half-year share the costly part."""
    boundary = learning_boundary(stop, rows)
    past = memo(learn_and_follow, rows.between(-np.inf, boundary), own_team_control)
    recent = rows.between(boundary, np.inf)
    if not len(recent):
        return past
    context, record, history = _adjust(recent, own_team_control, past.context, past.record, past.month)
    skills = follow(past.skills, history, past.dynamics)
    return Careers(history[-1].month, context, record, past.dynamics, skills)


def learning_boundary(stop: float, rows: Observations) -> float:
    """The start of the half-year if half of the rows lie before it, else of the month, else `stop`."""
    month = month_before(stop)
    for boundary in first_day(np.array([month - month % LEARN_EVERY, month])):
        if 2 * np.searchsorted(rows.day, boundary) >= len(rows):
            return float(boundary)
    return stop


def learn_and_follow(rows: Observations, own_team_control: bool) -> Careers:
    start = month_of(rows.day[0])
    context, record, history = _adjust(rows, own_team_control, blank_context(), blank_record(), start)
    dynamics = learn(history)
    return Careers(history[-1].month, context, record, dynamics, follow(no_skills(), history, dynamics))


def month_of(day: float) -> int:
    """Months since January 1970."""
    return int(np.datetime64(int(np.floor(day)), "D").astype("datetime64[M]").astype(np.int64))


def month_before(stop: float) -> int:
    """The month of the last day before the midnight `stop`."""
    return month_of(np.ceil(stop) - 1)


def first_day(months: Ints) -> Floats:
    return months.astype("datetime64[M]").astype("datetime64[D]").astype(float)


def _adjust(
    rows: Observations, own_team_control: bool, context: Context, record: Record, last_month: int
) -> tuple[Context, Record, list[Evidence]]:
    """Take each month's maps relative to the context as it stood at that month's end."""
    context, history = widen(context, rows), []
    months = np.arange(month_of(rows.day[0]), month_of(rows.day[-1]) + 2)
    for month, (start, stop) in zip(months.tolist(), pairwise(first_day(months)), strict=False):
        maps = rows.between(start, stop)
        if not len(maps):
            continue
        measures, design, rounds = measure(maps), context.design(maps), np.nan_to_num(maps.rounds)
        context = refit(context, design, measures, rounds, month - last_month, own_team_control)
        raw = (measures - context.level)[:, :RATED]
        record = add_month(record, maps.player, raw, context.parts(design), rounds)
        history.append(gather(month, maps.player, measures - design @ context.coefficients.T, rounds))
        last_month = month
    return context, record, history
