"""A Kalman filter for the teams and players, given the shared effects g.

A member's mean is kept as a linear function of g, loadings . g with g[0] = 1 (an augmented filter), so this
filter needs no value of g, and can take at once all the series that share no member. Members keep their
covariance with those they last played beside and drop the rest, which makes the cost linear.
"""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from sabr.arrays import Floats, Ints
from sabr.game import LINEUP_SIZE
from sabr.teams.career.box_scores import contrasts_of, read_box_scores
from sabr.teams.career.dials import Dials
from sabr.teams.career.evidence import Evidence, direct_loadings
from sabr.teams.career.odds import blurred_scale, logistic
from sabr.teams.career.squads import SQUAD_SIZE, by_wave

_SEATS = np.arange(SQUAD_SIZE)
_SIDE_SIGN = np.array([1.0, -1.0])[:, None, None]


@dataclass(frozen=True)
class Members:
    """What each member's latest series left known of him. All zeros is the prior."""

    day: Floats  # (members,)
    squad: Ints  # (members,) which appearance of a squad that was, from 1
    seat: Ints  # (members,)
    loadings: Floats  # (members, effects, trials)
    explained: Floats  # (members, seats, trials) prior less posterior covariance with each seat of that squad

    @staticmethod
    def unknown(count: int, effects: int, trials: int) -> "Members":
        squad, seat = np.zeros((2, count), dtype=np.int64)
        loadings, explained = np.zeros((count, effects, trials)), np.zeros((count, SQUAD_SIZE, trials))
        return Members(np.zeros(count), squad, seat, loadings, explained)


@dataclass(frozen=True)
class Surprises:
    """What each series says about g: residual . g ~ N(0, 1 / weight).

    The `after` fields are of the first trial. The others have a trials axis.
    """

    before: Floats  # (series, 2, effects) the summed loadings of a squad's members
    variance_before: Floats  # (series, 2) of their sum, given g
    residual: Floats  # (series, effects)
    weight: Floats  # (series,)
    after: Floats  # (series, 2, 2, effects) of the team's form and of its players
    variance_after: Floats  # (series, 2)


def recall(known: Members, squads: Ints, day: Floats, dials: Dials) -> tuple[Floats, Floats]:
    """Squads' loadings (..., seats, effects, trials) and covariance (..., seats, seats, trials) on a day."""
    return _recall(known, squads, day, *_seat_priors(dials))


def filter_members(known: Members, evidence: Evidence, dials: Dials) -> Surprises:
    """Update `known` in place: each member moves by Cov(member, lead) / Var(margin) x the residual.

    The box scores then share the squad's strength out among its players.
    """
    prior, memory = _seat_priors(dials)
    count, (_, effects, trials) = len(evidence.day), known.loadings.shape
    direct = direct_loadings(evidence.traits_before, evidence.region, effects)
    direct_lead = (direct[:, 0] - direct[:, 1])[..., None]
    contrasts = contrasts_of(evidence.box_lead, evidence.box_maps, dials)
    appearance = known.squad.max() + 1 + np.arange(2 * count).reshape(count, 2, 1)
    found = Surprises(
        before=np.empty((count, 2, effects, trials)),
        variance_before=np.empty((count, 2, trials)),
        residual=np.empty((count, effects, trials)),
        weight=np.empty((count, trials)),
        after=np.empty((count, 2, 2, effects)),
        variance_after=np.empty((count, 2)),
    )
    for rows in by_wave(evidence.wave):
        squads, day = evidence.members[rows], evidence.day[rows, None, None]
        loadings, covariance = _recall(known, evidence.sources[rows], day, prior, memory)
        with_squad = _over_seats(covariance)
        found.before[rows] = total = _over_seats(loadings)
        found.variance_before[rows] = variances = _over_seats(with_squad)
        variance = variances[:, 0] + variances[:, 1]
        residual = total[:, 1] - total[:, 0] - direct_lead[rows]
        residual[:, 0], precision = _measure(evidence, rows, -residual[:, 0], variance, dials)
        found.residual[rows] = residual
        found.weight[rows] = weight = precision / (1 + precision * variance)
        gain = (with_squad * weight[:, None, None])[:, :, :, None]
        loadings += gain * (_SIDE_SIGN * residual[:, None])[:, :, None]
        covariance -= gain * with_squad[:, :, None]
        read_box_scores(loadings, covariance, contrasts, rows)
        known.loadings[squads], known.explained[squads] = loadings, prior - covariance
        known.day[squads], known.squad[squads], known.seat[squads] = day, appearance[rows], _SEATS
        found.after[rows] = np.add.reduceat(loadings[..., 0], [0, 1], axis=2)
        found.variance_after[rows] = covariance[..., 0].copy().sum(axis=(2, 3))
    return found


def _seat_priors(dials: Dials) -> tuple[Floats, Floats]:
    """The seats' prior covariance (seats, seats, trials), and their memory in days (seats, trials)."""
    seats = [1, LINEUP_SIZE, LINEUP_SIZE]
    spread = np.repeat([dials.form_spread, dials.unseen_spread, dials.seen_spread], seats, axis=0)
    memory = np.repeat([dials.form_memory, dials.player_memory, dials.player_memory], seats, axis=0)
    return np.eye(SQUAD_SIZE)[..., None] * spread**2, memory


def _recall(
    known: Members, squads: Ints, day: Floats, prior: Floats, memory: Floats
) -> tuple[Floats, Floats]:
    fade = np.exp(np.minimum(known.day[squads] - day, 0)[..., None] / memory)
    last = known.squad[squads]
    pair = SQUAD_SIZE * squads[..., None] + known.seat[squads][..., None, :]
    explained = known.explained.reshape(-1, prior.shape[-1]).take(pair, axis=0)
    explained[last[..., None] != last[..., None, :]] = 0
    explained *= fade[..., None, :] * fade[..., None, :, :]
    return known.loadings[squads] * fade[..., None, :], np.subtract(prior, explained, out=explained)


def _over_seats(values: Floats) -> Floats:
    """The sum over axis 2, strictly in order: NumPy's own rounds differently when there is only one trial."""
    return reduce(np.add, (values[:, :, seat] for seat in range(SQUAD_SIZE)))


def _measure(
    evidence: Evidence, rows: Ints, lead: Floats, variance: Floats, dials: Dials
) -> tuple[Floats, Floats]:
    """How far each result exceeds the expected lead, in strength, and the precision of that measurement.

    Without round scores, the share of maps is linearised about its expectation p, as in Glicko:
    the excess is scale (share - p) / (p (1 - p)), with precision maps p (1 - p) / scale^2.
    """
    margin, maps = evidence.margin[rows, None], evidence.maps[rows, None]
    stretch = dials.stretch_at(evidence.obscurity[rows])
    excess, precision = margin / stretch - lead, maps * (stretch / dials.map_noise) ** 2
    unscored = np.isnan(margin)
    if not unscored.any():
        return excess, precision
    scale = blurred_scale(dials.odds_scale / stretch, variance)
    chance = logistic(lead / scale)
    slope = np.maximum(chance * (1 - chance), 1e-6) / scale
    by_maps = (evidence.map_lead[rows, None] + 0.5 - chance) / slope
    return np.where(unscored, by_maps, excess), np.where(unscored, maps * slope / scale, precision)
