"""The Kalman filter of one series, given the shared effects. Leading axes are (series, 2)."""

from dataclasses import dataclass

import numpy as np

from sabr.arrays import Flags, Floats, Ints
from sabr.game import LINEUP_SIZE
from sabr.teams.career import effects
from sabr.teams.career.parameters import Parameters
from sabr.teams.career.squads import FORM, SQUAD_SIZE, Squads
from sabr.teams.stream import NO_REGION, NOBODY

_SIDE_SIGN = np.array([1.0, -1.0])
_IDENTITY = np.eye(SQUAD_SIZE)
_IS_FORM = np.arange(SQUAD_SIZE) == FORM
STARTERS_MEAN = ~_IS_FORM / LINEUP_SIZE


@dataclass(frozen=True)
class Members:
    """What each member's latest series left known. Only covariances within that squad are kept."""

    mean: Floats  # (members, effects)
    level: Floats  # (members, effects) what the mean fades toward
    covariance: Floats  # (members, 6) with each seat of that squad
    squad: Ints  # which squad that was, or 0 before a debut
    seat: Ints
    day: Floats
    player: Ints


@dataclass(frozen=True)
class State:
    mean: Floats  # (..., 6, effects)
    level: Floats  # (..., 6, effects)
    covariance: Floats  # (..., 6, 6)

    @property
    def variance(self) -> Floats:
        """Of each squad's strength."""
        return self.covariance.sum(axis=(2, 3))


def strength(mean: Floats) -> Floats:
    return np.ones(SQUAD_SIZE) @ mean


def predict(members: Members, squads: Squads, p: Parameters) -> tuple[State, Floats]:
    """The squads on their day, and how far time alone has moved each one's strength."""
    source, squad = squads.source, members.squad[squads.source]
    mean, level, known = members.mean.take(source, axis=0), members.level.take(source, axis=0), squad > 0
    together = (squad[..., None] == squad[..., None, :]) & known[..., None]
    _welcome(mean, level, together, squads, p)

    days = squads.day[..., None] - members.day[source]
    fade = known * np.exp(-days / np.where(_IS_FORM, p.form_days, p.player_days))
    spread = np.where(squads.player == NOBODY, p.nameless_spread, p.player_spread)
    fresh = np.where(_IS_FORM, p.form_spread, spread) ** 2 * (1 - fade**2)
    covariance = members.covariance.take(SQUAD_SIZE * source[..., None] + members.seat[source][..., None, :])
    covariance *= together * fade[..., None] * fade[..., None, :]
    decay = (1 - fade)[..., None] * (level - mean)
    state = State(mean + decay, level, covariance + _IDENTITY * fresh[..., None])
    return state, np.einsum("tsm,tsme->tse", known, decay)


def update_on_result(
    state: State, squads: Squads, shared: Floats, p: Parameters
) -> tuple[State, Floats, Floats]:
    """margin ~ N(strength - opponent's strength, noise). Also gives the residual and its precision."""
    residual = _SIDE_SIGN @ strength(state.mean)
    margin, precision = _margin(squads, residual @ shared, p)
    residual[:, effects.CONSTANT] -= margin
    with_gap = strength(state.covariance) * _SIDE_SIGN[:, None]
    precision = precision / (1 + precision * state.variance.sum(axis=1))
    gain = (with_gap * precision[:, None, None])[..., None]
    mean = state.mean - gain * residual[:, None, None]
    return State(mean, state.level, state.covariance - gain * with_gap[:, :, None]), residual, precision


def update_on_box_scores(state: State, squads: Squads, p: Parameters) -> State:
    """lead ~ N(worth - an unknown number that the squad shares, box_noise^2 / maps)."""
    if not squads.lead_maps.any():
        return state
    weight = squads.lead_maps[..., None] / p.box_noise**2
    share = weight / np.maximum(weight.sum(axis=2, keepdims=True), 1e-12)
    information = weight * (_IDENTITY - share.swapaxes(2, 3))
    covariance = effects.posterior_covariance(state.covariance, information)
    residual = state.mean.copy()
    residual[..., effects.CONSTANT] -= squads.lead
    return State(state.mean - covariance @ information @ residual, state.level, covariance)


def store(members: Members, squads: Squads, state: State, number: Ints, p: Parameters) -> None:
    """Keep what the series left known, and move each starter's level toward the opponents' mean."""
    member, level = squads.member, state.level
    opponents = (STARTERS_MEAN @ state.mean)[:, ::-1, None]
    members.mean[member], members.covariance[member] = state.mean, state.covariance
    members.level[member] = level + p.level_rate * ~_IS_FORM[:, None] * (opponents - level)
    members.squad[member], members.seat[member] = number[..., None], np.arange(SQUAD_SIZE)
    members.day[member], members.player[member] = squads.day[..., None], squads.player


def _margin(squads: Squads, lead: Floats, p: Parameters) -> tuple[Floats, Floats]:
    """The first team's margin and its precision. Maps won stand in for it, linearised at `lead`."""
    margin, maps = squads.margin[:, 0], squads.margin_maps[:, 0]
    if maps.all():
        return margin, maps / p.map_noise**2
    won, lost = squads.maps_won.T
    expected = np.tanh(np.clip(lead / p.win_scale, -2, 2))
    slope = (1 - expected**2) / p.win_scale
    from_maps = lead + ((won - lost) / np.maximum(won + lost, 1) - expected) / slope
    precision = np.where(maps > 0, maps / p.map_noise**2, (won + lost) * slope / p.win_scale)
    return np.where(maps > 0, margin, from_maps), precision


def _welcome(mean: Floats, level: Floats, together: Flags, squads: Squads, p: Parameters) -> None:
    """In place: give priors to debutants and new teams, and a region to starters who have none yet."""
    if (debut := ~together.diagonal(axis1=2, axis2=3) & ~_IS_FORM).any():
        mean[debut] = level[debut] = _debut_prior(mean, debut, squads, p)[np.nonzero(debut)[:2]]
    if (is_new := squads.is_new & squads.is_late).any():
        # A five who bring their whole squad with them are only a new name.
        kept_mates = np.maximum(together[is_new].sum(axis=2).max(axis=1) - 1, 0)
        level[is_new, FORM, effects.NEW_TEAM] = 1 - kept_mates / (LINEUP_SIZE - 1)
    joining = (debut | squads.settles[..., None] & ~_IS_FORM) & (squads.region != NO_REGION)[..., None]
    if joining.any():
        series, side, seat = np.nonzero(joining)
        region = effects.FIRST_REGION + squads.region[series, side] % effects.REGIONS
        for loadings in mean, level:
            placed = loadings[series, side, seat, effects.FIRST_REGION :].sum(axis=1)
            loadings[series, side, seat, region] += 1 - placed


def _debut_prior(mean: Floats, debut: Flags, squads: Squads, p: Parameters) -> Floats:
    """(..., effects) a debutant is like the others in the lobby, less what it means to be new."""
    total, count = LINEUP_SIZE * STARTERS_MEAN @ mean, LINEUP_SIZE - debut.sum(axis=2, keepdims=True)
    effect = np.eye(mean.shape[-1])
    league = effect[effects.FIRST_LEAGUE + squads.league % effects.LEAGUES]
    total = total + p.opponent_weight * total[:, ::-1] + p.league_weight * league
    count = count + p.opponent_weight * count[:, ::-1] + p.league_weight
    return total / count + squads.is_late[..., None] * effect[effects.ROOKIE]
