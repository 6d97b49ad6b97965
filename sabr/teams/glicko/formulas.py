"""The formulas that Glicko-1 and Glicko-2 share (Glickman, 1995), in rating points."""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from sabr.arrays import Floats
from sabr.teams.fit import RATING_SCALE, START_RATING

Q = math.log(10) / RATING_SCALE
START_DEVIATION = 350.0

Number = TypeVar("Number", float, Floats)


class Standing(NamedTuple):
    rating: float = START_RATING
    deviation: float = START_DEVIATION
    volatility: float = 0.06


# An opponent as the period opened, and the score against it from 0 to 1.
Games = Sequence[tuple[Standing, float]]


def attenuation(variance: Number) -> Number:
    """g: how much a rating gap is discounted for its uncertainty."""
    return (1 + 3 * Q**2 * variance / math.pi**2) ** -0.5


def expected_score(gap: Number) -> Number:
    return 1 / (1 + 10 ** (-gap / RATING_SCALE))


def evidence(rating: float, games: Games) -> tuple[float, float]:
    """The gradient and the information of the games' log likelihood at `rating`."""
    gradient = information = 0.0
    for opponent, score in games:
        g = attenuation(opponent.deviation**2)
        expected = expected_score(g * (rating - opponent.rating))
        gradient += Q * g * (score - expected)
        information += (Q * g) ** 2 * expected * (1 - expected)
    return gradient, information


def update(standing: Standing, games: Games) -> Standing:
    """Glicko-1: RD'^2 = 1 / (1 / RD^2 + information) and r' = r + RD'^2 * gradient."""
    gradient, information = evidence(standing.rating, games)
    variance = 1 / (standing.deviation**-2 + information)
    return Standing(standing.rating + variance * gradient, math.sqrt(variance), standing.volatility)
