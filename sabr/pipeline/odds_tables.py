"""What odds and swaps are made from, so that a page needs no model to give them."""

import numpy as np

from sabr.arrays import Floats
from sabr.game import LINEUP_SIZE, ROLES
from sabr.pipeline.labels import player_labels, team_labels
from sabr.pipeline.run import Run
from sabr.pipeline.table import PLAYER, TEAM, Values, table
from sabr.schema import number, text
from sabr.teams.odds import current_strengths
from sabr.teams.stream import NOBODY


@table(
    "team",
    TEAM,
    rating=number("The team's rating."),
    own_variance=number("The variance of its error, less what it shares with other teams."),
)
def strengths(run: Run) -> Values:
    found = current_strengths(run.team_ratings)
    labels = team_labels(run.league, np.arange(len(found.rating)))
    return {**labels, "rating": found.rating, "own_variance": found.own_variance}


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
    role, impact, sd = impact_by_code(run)
    labels = player_labels(run.league, np.arange(len(impact)))
    return {**labels, "role": np.array(ROLES)[role], "impact": impact, "impact_sd": sd}


def impact_by_code(run: Run) -> tuple[np.ndarray, Floats, Floats]:
    """Each player's role, Impact and its sd on the run's day, if the team model rates players."""
    rows, players, pool = run.observations, run.team_ratings.players, run.pool(run.day)
    role = np.zeros(len(run.league.players[1]), dtype=np.int64)
    role[rows.player] = rows.role
    role[pool.player] = pool.role
    worth, sd = np.full((2, len(role)), np.nan)
    worth[: len(players.worth)], sd[: len(players.worth)] = players.worth, players.worth_sd
    ranked = pool.player[pool.ranked]
    means = np.bincount(role[ranked], worth[ranked], len(ROLES)) / np.maximum(
        np.bincount(role[ranked], minlength=len(ROLES)), LINEUP_SIZE
    )
    return role, worth - means[role], sd
