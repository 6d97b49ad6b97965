"""The career model of teams: strength = form + the five starters, from margins and box scores."""

from dataclasses import replace

import numpy as np

from sabr.arrays import Floats, Ints
from sabr.game import LINEUP_SIZE
from sabr.memo import Memo
from sabr.settings import Settings
from sabr.teams.appearances import previous_appearance
from sabr.teams.career import effects, kalman
from sabr.teams.career.history import Belief, Trace, replay, with_room_for
from sabr.teams.career.parameters import Parameters
from sabr.teams.career.squads import SQUAD_SIZE, STARTERS, Squads, squads_of
from sabr.teams.fit import POINTS_PER_ROUND, START_RATING, Players, TeamRatings
from sabr.teams.odds import win_chance
from sabr.teams.stream import NOBODY, MatchStream

TITLE = "Career"
PARAMETERS = Parameters()


def rate(stream: MatchStream, now: float, settings: Settings, memo: Memo) -> TeamRatings:
    """Regions are part of the model, so raw and adjusted ratings are equal."""
    p = PARAMETERS
    played, fielded = squads_of(stream, now, p)
    history = replay(played, p, memo)
    trace, belief = history.trace, with_room_for(fielded, history.belief, p)
    shared = effects.predict(belief.effects, now, p)
    state, decay = kalman.predict(belief.members, fielded, p)
    worth, strength = state.mean[:, 0] @ shared.mean, state.mean[:, 0].sum(axis=1)
    own_variance = state.variance[:, 0]
    # A square root of the effects' covariance turns loadings into errors that teams share.
    values, vectors = np.linalg.eigh(shared.covariance)
    loadings = (strength - belief.centre) @ vectors * np.sqrt(np.maximum(values, 0))

    before, after, current = (_rating(members) for members in (trace.before, trace.after, worth))
    player_worth, player_sd = _players(replace(belief, effects=shared), p)
    lineup = fielded.player[:, 0, STARTERS]
    # NOBODY is the lowest code, so this is an empty seat wherever there is one.
    vacant = np.take_along_axis(worth[:, STARTERS], lineup.argmin(axis=1)[:, None], axis=1)[:, 0]
    return TeamRatings(
        before=before,
        after=after,
        raw_before=before,
        raw_after=after,
        sd_after=POINTS_PER_ROUND * np.sqrt(trace.variance_after),
        transfer=POINTS_PER_ROUND * _transfers(trace, played, previous_appearance(stream.team)),
        decay=POINTS_PER_ROUND * trace.decay,
        win_probability=win_chance(
            before[:, 0] - before[:, 1], POINTS_PER_ROUND**2 * trace.gap_variance, stream.best_of
        ),
        current=current,
        raw_current=current,
        sd_current=POINTS_PER_ROUND * np.sqrt(own_variance + (loadings**2).sum(axis=1)),
        decay_current=POINTS_PER_ROUND * decay[:, 0] @ shared.mean,
        shared=POINTS_PER_ROUND * loadings,
        players=Players(lineup, player_worth, player_sd, vacant),
        levels=history.levels,
    )


def _rating(members: Floats) -> Floats:
    return START_RATING + POINTS_PER_ROUND * members.sum(axis=-1)


def _transfers(trace: Trace, squads: Squads, previous: Ints) -> Floats:
    """The worth of those who joined, less the leavers' worth after the team's previous series."""
    old, old_worth = (each.reshape(-1, SQUAD_SIZE)[previous] for each in (squads.member, trace.after))
    stayed = squads.source.reshape(-1, SQUAD_SIZE, 1) == old[:, None]
    joined = (trace.before.reshape(old.shape) * ~stayed.any(axis=2)).sum(axis=1)
    return np.where(previous < 0, 0, joined - (old_worth * ~stayed.any(axis=1)).sum(axis=1)).reshape(-1, 2)


def _players(belief: Belief, p: Parameters) -> Floats:
    """Each player's worth and its sd on the day of the belief's effects."""
    members, shared = belief.members, belief.effects
    named = np.flatnonzero((members.player != NOBODY) & (members.squad > 0))
    fade, level = np.exp((members.day[named] - shared.day) / p.player_days), members.level[named]
    mean = level + fade[:, None] * (members.mean[named] - level)
    variance = fade**2 * members.covariance[named, members.seat[named]] + (1 - fade**2) * p.player_spread**2
    variance += effects.variance_of(mean - belief.centre / LINEUP_SIZE, shared)
    found = np.full((2, members.player[named].max(initial=-1) + 1), np.nan)
    found[:, members.player[named]] = mean @ shared.mean, np.sqrt(variance)
    return found
