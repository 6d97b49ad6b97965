"""The published team model: Glicko-1 with one rating period a series."""

import numpy as np

from sabr.memo import Memo
from sabr.settings import Settings
from sabr.teams.fit import TeamRatings
from sabr.teams.glicko import formulas
from sabr.teams.glicko.periods import rate_in_periods
from sabr.teams.stream import MatchStream

TITLE = "Glicko-1, per match"


def rate(stream: MatchStream, now: float, settings: Settings, memo: Memo) -> TeamRatings:
    return rate_in_periods(stream, now, settings, memo, formulas.update, period=np.arange(len(stream.day)))
