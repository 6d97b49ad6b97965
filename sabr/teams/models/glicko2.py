"""Glicko-2 (Glickman, 2012): Glicko-1 with a volatility that widens the deviation before each update."""

import math

import numpy as np

from sabr.memo import Memo
from sabr.settings import Settings
from sabr.teams.fit import TeamRatings
from sabr.teams.glicko import formulas
from sabr.teams.glicko.formulas import Games, Q, Standing
from sabr.teams.glicko.periods import rate_in_periods
from sabr.teams.stream import MatchStream

TITLE = "Glicko-2, per match"
TAU = 0.5
MAX_STEPS = 100


def rate(stream: MatchStream, now: float, settings: Settings, memo: Memo) -> TeamRatings:
    return rate_in_periods(stream, now, settings, memo, update, period=np.arange(len(stream.day)))


def update(standing: Standing, games: Games) -> Standing:
    gradient, information = formulas.evidence(standing.rating, games)
    surprise, variance = Q * gradient / information, Q**2 / information
    volatility = _volatility(standing.volatility, surprise, variance + (Q * standing.deviation) ** 2)
    widened = Standing(standing.rating, math.hypot(standing.deviation, volatility / Q), volatility)
    return formulas.update(widened, games)


def _volatility(previous: float, surprise: float, variance: float) -> float:
    """Solve Glickman's step 5 for x = log(volatility^2). Small tau makes it a contraction."""
    x = prior = 2 * math.log(previous)
    for _ in range(MAX_STEPS):
        total = variance + math.exp(x)
        x, last = prior + TAU**2 * math.exp(x) * (surprise**2 - total) / (2 * total**2), x
        if abs(x - last) < 1e-9:
            return math.exp(x / 2)
    raise ArithmeticError("Glicko-2's volatility did not converge.")
