"""Glicko-1 with the calendar month as its rating period."""

from sabr.arrays import to_months
from sabr.memo import Memo
from sabr.settings import Settings
from sabr.teams.fit import TeamRatings
from sabr.teams.glicko import formulas
from sabr.teams.glicko.periods import rate_in_periods
from sabr.teams.stream import MatchStream

TITLE = "Glicko-1, monthly"


def rate(stream: MatchStream, now: float, settings: Settings, memo: Memo) -> TeamRatings:
    return rate_in_periods(stream, now, settings, memo, formulas.update, period=to_months(stream.day))
