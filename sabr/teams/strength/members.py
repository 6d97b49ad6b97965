"""A Kalman filter for the teams and players, given the shared effects g.

A member's mean is kept as a linear function of g, loadings . g with g[0] = 1 (an augmented filter), so this
filter needs no value of g, and can take at once all the series that share no member. Members keep their
covariance with those they last played beside and drop the rest, which makes the cost linear.
"""

from dataclasses import dataclass

import numpy as np

from sabr.arrays import Floats, Ints
from sabr.game import LINEUP_SIZE
from sabr.teams.strength.dials import Dials
from sabr.teams.strength.evidence import Evidence, direct_loadings
from sabr.teams.strength.odds import blurred_scale, logistic
from sabr.teams.strength.squads import SQUAD_SIZE, by_wave

_SEATS = np.arange(SQUAD_SIZE)
_SIDE_SIGN = np.array([1.0, -1.0])[:, None, None]


@dataclass(frozen=True)
class Members:
    """What each member's latest series left known of him. All zeros is the prior."""

    day: Floats  # (members,)
    squad: Ints  # (members,) which appearance of a squad that was, from 1
    seat: Ints  # (members,)
    loadings: Floats  # (members, effects, trials)
    explained: Floats  # (members, 6, trials) prior less posterior covariance with each seat of that squad

    @staticmethod
    def unknown(count: int, effects: int, trials: int) -> "Members":
        squad, seat = np.zeros((2, count), dtype=np.int64)
        loadings, explained = np.zeros((count, effects, trials)), np.zeros((count, SQUAD_SIZE, trials))
        return Members(np.zeros(count), squad, seat, loadings, explained)


@dataclass(frozen=True)
class Surprises:
    """What each series says about g: residual . g ~ N(0, 1 / weight). All but `after` have a trials axis."""

    before: Floats  # (series, 2, effects) the summed loadings of a squad's members
    variance_before: Floats  # (series, 2) of their sum, given g
    residual: Floats  # (series, effects)
    weight: Floats  # (series,)
    after: Floats  # (series, 2, 2, effects) of the team itself and of its players, for the first trial


def seat_priors(dials: Dials) -> tuple[Floats, Floats]:
    """(6, trials) each seat's prior variance, and its memory in days."""
    variance = np.array([dials.team_spread, *[dials.player_spread] * LINEUP_SIZE]) ** 2
    return variance, np.array([dials.team_memory, *[dials.player_memory] * LINEUP_SIZE])


def recall(known: Members, squads: Ints, day: Floats, memory: Floats) -> tuple[Floats, Floats]:
    """Squads' loadings (..., 6, effects, trials) and explained covariance (..., 6, 6, trials) on a day."""
    fade = np.exp(np.minimum(known.day[squads] - day, 0)[..., None] / memory)
    last = known.squad[squads]
    together = (last[..., None] == last[..., None, :])[..., None]
    explained = known.explained[squads[..., None], known.seat[squads][..., None, :]]
    explained *= together * fade[..., None, :] * fade[..., None, :, :]
    return known.loadings[squads] * fade[..., None, :], explained


def filter_members(known: Members, evidence: Evidence, dials: Dials) -> Surprises:
    """Update `known` in place: each member moves by Cov(member, lead) / Var(margin) x the residual."""
    prior_variance, memory = seat_priors(dials)
    count, (_, effects, trials) = len(evidence.day), known.loadings.shape
    direct = direct_loadings(evidence.traits_before, evidence.region, effects)
    direct_lead = (direct[:, 0] - direct[:, 1])[..., None]
    appearance = known.squad.max() + 1 + np.arange(2 * count).reshape(count, 2, 1)
    found = Surprises(
        before=np.empty((count, 2, effects, trials)),
        variance_before=np.empty((count, 2, trials)),
        residual=np.empty((count, effects, trials)),
        weight=np.empty((count, trials)),
        after=np.empty((count, 2, 2, effects)),
    )
    for rows in by_wave(evidence.wave):
        squads, day = evidence.members[rows], evidence.day[rows, None, None]
        loadings, explained = recall(known, evidence.sources[rows], day, memory)
        with_squad = prior_variance - explained.sum(axis=3)
        found.before[rows] = total = loadings.sum(axis=2)
        found.variance_before[rows] = variances = with_squad.sum(axis=2)
        variance = variances[:, 0] + variances[:, 1]
        residual = total[:, 1] - total[:, 0] - direct_lead[rows]
        residual[:, 0], precision = _measure(evidence, rows, -residual[:, 0], variance, dials)
        found.residual[rows] = residual
        found.weight[rows] = weight = precision / (1 + precision * variance)
        gain = (with_squad * weight[:, None, None])[:, :, :, None]
        loadings += gain * (_SIDE_SIGN * residual[:, None])[:, :, None]
        known.loadings[squads], known.explained[squads] = loadings, explained + gain * with_squad[:, :, None]
        known.day[squads], known.squad[squads], known.seat[squads] = day, appearance[rows], _SEATS
        found.after[rows] = np.add.reduceat(loadings[..., 0], [0, 1], axis=2)
    return found


def _measure(
    evidence: Evidence, rows: Ints, lead: Floats, variance: Floats, dials: Dials
) -> tuple[Floats, Floats]:
    """How far each result exceeds the expected lead, in rounds, and the precision of that measurement.

    Without round scores, the share of maps is linearised about its expectation p, as in Glicko:
    the excess is scale (share - p) / (p (1 - p)), with precision maps p (1 - p) / scale^2.
    """
    margin, maps = evidence.margin[rows, None], evidence.maps[rows, None]
    excess, precision = margin - lead, maps / dials.map_noise**2
    unscored = np.isnan(margin)
    if not unscored.any():
        return excess, precision
    scale = blurred_scale(dials.odds_scale, variance)
    chance = logistic(lead / scale)
    slope = np.maximum(chance * (1 - chance), 1e-6) / scale
    by_maps = (evidence.map_lead[rows, None] + 0.5 - chance) / slope
    return np.where(unscored, by_maps, excess), np.where(unscored, maps * slope / scale, precision)
