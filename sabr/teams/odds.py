"""From ratings to the chance of winning, whichever model made them."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from sabr.arrays import Floats, sigmoid
from sabr.teams.fit import RATING_SCALE, TeamRatings

# How steeply the chance of a best-of-1, 3, 5, 7 and 9 rises with the gap, against that of a best-of-three.
_STEEPNESS = np.array([(2 * half + 1) * math.comb(2 * half, half) / 4**half for half in range(5)]) / 1.5


def win_chance(gap: Any, variance: Any = 0.0, best_of: Any = 3) -> Floats:
    """The chance of a side that leads by `gap` points, averaged over the gap's variance (Glickman, 1999).

    A draw counts as half a win, which makes an even format the same as one a map shorter.
    """
    steepness = _STEEPNESS[np.clip((np.asarray(best_of) - 1) // 2, 0, len(_STEEPNESS) - 1)]
    scale = RATING_SCALE / math.log(10) / steepness
    return sigmoid(gap / np.sqrt(scale**2 + 3 * variance / math.pi**2))


@dataclass(frozen=True)
class Strengths:
    """Some teams' ratings. Teams of one league share the doubt about its level, which cancels between them.

    The errors' covariance is diag(own_variance) + shared @ shared.T.
    """

    rating: Floats  # (teams,)
    own_variance: Floats  # (teams,)
    shared: Floats  # (teams, k)

    def __getitem__(self, teams: Any) -> "Strengths":
        return Strengths(self.rating[teams], self.own_variance[teams], self.shared[teams])

    @property
    def sd(self) -> Floats:
        return np.sqrt(self.own_variance + (self.shared**2).sum(axis=-1))

    def gap_to(self, others: "Strengths") -> tuple[Floats, Floats]:
        """The lead in points and its variance, team by team or for one against many."""
        apart = ((self.shared - others.shared) ** 2).sum(axis=-1)
        return self.rating - others.rating, self.own_variance + others.own_variance + apart

    def chance_against(self, others: "Strengths", best_of: Any = 3) -> Floats:
        return win_chance(*self.gap_to(others), best_of)

    def draw(self, draws: int, random: np.random.Generator) -> Floats:
        """(draws, teams) possible true ratings. Between two of them the chance is `win_chance(gap)`."""
        own = random.standard_normal((draws, len(self.rating))) * np.sqrt(self.own_variance)
        return self.rating + own + random.standard_normal((draws, self.shared.shape[1])) @ self.shared.T


def current_strengths(ratings: TeamRatings) -> Strengths:
    """By team code."""
    shared = ratings.shared.reshape(len(ratings.current), ratings.shared.shape[1])
    return Strengths(ratings.current, ratings.sd_current**2 - (shared**2).sum(axis=1), shared)
