"""The whole history, in stages that each use settings learned only from the series before them.

A stage ends when the number of series has doubled, or after a year. Its walk starts from the first series,
rates its own, and yields the next stage's settings.
"""

from dataclasses import dataclass

from sabr.arrays import Floats
from sabr.memo import Memo
from sabr.teams.career.dials import PRIOR_LOG_MEAN, dials_of
from sabr.teams.career.evidence import Evidence
from sabr.teams.career.learning import improved, trials_around
from sabr.teams.career.ledger import Ledger, join_ledgers, ledger_of
from sabr.teams.career.walk import Belief, Trace, join, walk

_FIRST_STAGE = 128
_LONGEST_STAGE_DAYS = 365.0
# The unfinished last stage is remembered at this many points, so a new match repeats little of it.
_RESTS = 8


@dataclass(frozen=True)
class Stage:
    ledger: Ledger
    next_log_dials: Floats


@dataclass(frozen=True)
class History:
    ledger: Ledger
    # Of the last stage:
    log_dials: Floats
    belief: Belief
    trace: Trace


def finish_stage(evidence: Evidence, start: int, log_dials: Floats) -> Stage:
    trace = walk(evidence, trials_around(log_dials)).trace
    return Stage(ledger_of(trace, evidence, start, dials_of(log_dials)), improved(log_dials, evidence, trace))


def replay(evidence: Evidence, memo: Memo) -> History:
    count, start, stop = len(evidence.day), 0, _FIRST_STAGE
    log_dials, ledgers = PRIOR_LOG_MEAN, []
    while stop < count:
        stage = memo(finish_stage, evidence.rows(0, stop), start, log_dials)
        ledgers.append(stage.ledger)
        log_dials, start = stage.next_log_dials, stop
        stop = min(2 * start, int(evidence.day.searchsorted(evidence.day[start] + _LONGEST_STAGE_DAYS)))
    stride = max(start, _FIRST_STAGE) // _RESTS
    rest = (count - 1) // stride * stride
    settled = [memo(walk, evidence.rows(0, rest), log_dials)] if rest else []
    latest = walk(evidence.rows(rest, count), log_dials, settled[0].belief if settled else None)
    trace = join([part.trace for part in (*settled, latest)])
    ledgers.append(ledger_of(trace, evidence, start, dials_of(log_dials)))
    return History(join_ledgers(ledgers), log_dials, latest.belief, trace)
