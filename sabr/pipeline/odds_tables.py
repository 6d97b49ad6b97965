"""What odds and swaps are made from, so that a page needs no model to give them."""

import numpy as np

from sabr.arrays import Flags, Floats, Ints, group_means, last_rows
from sabr.game import LINEUP_SIZE, ROLES
from sabr.pipeline.labels import player_labels, team_labels
from sabr.pipeline.run import Run
from sabr.pipeline.table import PLAYER, TEAM, Values, table
from sabr.schema import number, text
from sabr.teams.fit import POINTS_PER_ROUND, RATING_SCALE
from sabr.teams.odds import current_strengths
from sabr.teams.stream import NOBODY

# A role with fewer ranked players is filled up with average ones, so nobody is compared only with themselves.
_FEWEST_PEERS = 10


@table(
    "team",
    TEAM,
    rating=number("The team's rating."),
    own_variance=number("The variance of its error, less what it shares with other teams."),
    vacant_impact=number("The Impact of the unknown stand-in that the rating assumes in an empty seat."),
)
def strengths(run: Run) -> Values:
    found = current_strengths(run.team_ratings)
    labels = team_labels(run.league, np.arange(len(found.rating)))
    vacant = run.team_ratings.players.vacant
    vacant = vacant - _pool_averages(run)[run.team_pools] if len(vacant) else 0 * found.rating
    return {**labels, "rating": found.rating, "own_variance": found.own_variance, "vacant_impact": vacant}


@table("team and shared error, team by team", loading=number("The points that one sd of that error adds."))
def shared_errors(run: Run) -> Values:
    return {"loading": run.team_ratings.shared.ravel()}


@table("starter of a team's latest line-up", PLAYER, team_id=TEAM["team_id"])
def lineups(run: Run) -> Values:
    lineup = run.team_ratings.players.lineup
    team, seat = np.nonzero(lineup != NOBODY)
    return {**player_labels(run.league, lineup[team, seat]), "team_id": run.league.teams[1].take(team)}


@table(
    "player, active or not",
    PLAYER,
    role=text("The role that the player has played most of late."),
    impact=number("Rounds a map that the player adds over an average ranked starter in the same role."),
    impact_sd=number("The sd of its error."),
)
def impacts(run: Run) -> Values:
    role, impact, sd = run.once(impact_by_code)
    labels = player_labels(run.league, np.arange(len(impact)))
    return {**labels, "role": np.array(ROLES)[role], "impact": impact, "impact_sd": sd}


def impact_by_code(run: Run) -> tuple[Ints, Floats, Floats]:
    """Each player's role, Impact and its sd on the run's day, if the team model rates players."""
    rows, window, pool = run.observations, run.window(run.day), run.player_pools
    role = rows.role[last_rows(rows.player)]
    role[window.player] = window.role
    (worth, sd), ranked = run.once(_worths), run.once(_ranked)
    impact, peers = worth - _pool_averages(run)[pool], pool * len(ROLES) + role
    role_mean = np.bincount(peers, impact * ranked) / np.maximum(np.bincount(peers, ranked), _FEWEST_PEERS)
    return role, impact - role_mean[peers], sd


def _worths(run: Run) -> Floats:
    """Each player's worth and its sd. One who never started is a fifth of the team, and least sure."""
    rows, players = run.observations, run.team_ratings.players
    found = np.full((2, len(run.player_pools)), np.nan)
    found[:, : len(players.worth)] = players.worth, players.worth_sd
    if len(players.worth):
        unrated = np.isnan(found[0])
        strength = rows.team_strength[last_rows(rows.player)[unrated]] * RATING_SCALE / POINTS_PER_ROUND
        found[0, unrated], found[1, unrated] = strength / LINEUP_SIZE, np.nanmax(players.worth_sd)
    return found


def _ranked(run: Run) -> Flags:
    """By player code. In a pool that ranks nobody, everyone counts."""
    window, pool = run.window(run.day), run.player_pools
    ranked = np.isin(np.arange(len(pool)), window.player[window.ranked])
    return ranked | (np.bincount(pool, ranked)[pool] == 0)


def _pool_averages(run: Run) -> Floats:
    worth = np.where(run.once(_ranked), run.once(_worths)[0], np.nan)
    return group_means(run.player_pools, worth, run.team_pools.max() + 1, empty=0.0)
