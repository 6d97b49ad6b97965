"""Walking through the months: fit the context, adjust the maps, and update everyone's skill."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from sabr.arrays import Floats, Ints
from sabr.memo import Memo
from sabr.players.career.background import Background, blank_background, update_background
from sabr.players.career.context import Context, blank_context, update_context, widen
from sabr.players.career.evidence import Evidence, gather
from sabr.players.career.kalman import Skills, follow, no_skills
from sabr.players.career.learning import Dynamics, learn
from sabr.players.career.measures import RATED, measure
from sabr.players.career.record import Record, add_month, blank_record
from sabr.players.observations import Observations

LEARN_EVERY = 6  # months


@dataclass(frozen=True)
class Baseline:
    """The running sums after the maps of `month`. They do not depend on the learned covariances."""

    month: int
    context: Context
    background: Background
    record: Record


@dataclass(frozen=True)
class Careers:
    baseline: Baseline
    dynamics: Dynamics
    skills: Skills


def careers_until(stop: float, rows: Observations, own_team_control: bool, memo: Memo) -> Careers:
    """The state after `rows`, which must not be empty. Dates in one half-year share the costly part."""
    boundary = learning_boundary(stop, rows)
    past = memo(learn_and_follow, rows.between(-np.inf, boundary), own_team_control)
    recent = rows.between(boundary, np.inf)
    if not len(recent):
        return past
    baseline, history = _adjust(past.baseline, recent)
    return Careers(baseline, past.dynamics, follow(past.skills, history, past.dynamics))


def learning_boundary(stop: float, rows: Observations) -> float:
    """The start of the half-year if half of the rows lie before it, else of the month, else `stop`."""
    month = month_before(stop)
    for boundary in first_day(np.array([month - month % LEARN_EVERY, month])):
        if 2 * np.searchsorted(rows.day, boundary) >= len(rows):
            return float(boundary)
    return stop


def learn_and_follow(rows: Observations, own_team_control: bool) -> Careers:
    blank = Baseline(
        month_of(rows.day[0]), blank_context(own_team_control), blank_background(), blank_record()
    )
    baseline, history = _adjust(blank, rows)
    dynamics = learn(history)
    return Careers(baseline, dynamics, follow(no_skills(), history, dynamics))


def month_of(day: float) -> int:
    """Months since January 1970."""
    return int(np.datetime64(int(np.floor(day)), "D").astype("datetime64[M]").astype(np.int64))


def month_before(stop: float) -> int:
    """The month of the last day before the midnight `stop`."""
    return month_of(np.ceil(stop) - 1)


def first_day(months: Ints) -> Floats:
    return months.astype("datetime64[M]").astype("datetime64[D]").astype(float)


def _adjust(baseline: Baseline, rows: Observations) -> tuple[Baseline, list[Evidence]]:
    history = []
    months = np.arange(month_of(rows.day[0]), month_of(rows.day[-1]) + 2)
    for start, stop in pairwise(first_day(months)):
        if len(in_month := rows.between(start, stop)):
            baseline, evidence = _adjust_month(baseline, in_month)
            history.append(evidence)
    return baseline, history


def _adjust_month(baseline: Baseline, rows: Observations) -> tuple[Baseline, Evidence]:
    """Take one month's maps relative to what setting and background predict, as fitted up to its end."""
    month = month_of(rows.day[0])
    elapsed = month - baseline.month
    measures, rounds = measure(rows), np.nan_to_num(rows.rounds)

    context = widen(baseline.context, rows)
    design = context.design(rows)
    context = update_context(context, elapsed, design, measures, rounds)
    adjusted = measures - context.ridge.predict(design)
    background, expected = update_background(baseline.background, elapsed, rows, adjusted, rounds)

    raw = (measures - context.level)[:, :RATED]
    record = add_month(baseline.record, rows.player, raw, context.parts(design), rounds)
    evidence = gather(month, rows.player, adjusted - expected, rounds)
    return Baseline(month, context, background, record), evidence
