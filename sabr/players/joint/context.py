"""What opponents, team, agent and map add to a measure: a ridge regression that forgets old months.

    measure = intercept + slopes * strengths + role + agent + map

A row weighs its rounds, halved for every HALF_LIFE months of age. The role term gives a new agent the level
of its role until it has maps of its own.
"""

from dataclasses import dataclass

import numpy as np

from sabr.arrays import Floats
from sabr.game import ROLES
from sabr.players.joint.measures import MEASURES, RATED
from sabr.players.observations import Observations

HALF_LIFE = 12.0
# Ridge penalties, as rounds of evidence that a coefficient is zero.
INTERCEPT_ROUNDS, SLOPE_ROUNDS, ROLE_ROUNDS, LEVEL_ROUNDS = 1.0, 20.0, 70.0, 600.0

OPPONENT, TEAM, FIRST_ROLE = 1, 2, 3
FIRST_AGENT = FIRST_ROLE + len(ROLES)


@dataclass(frozen=True)
class Context:
    """The regression's running sums and their solution. Columns: intercept, slopes, roles, agents, maps."""

    agents: int
    gram: Floats  # (MEASURES, columns, columns): X'WX over the rows that have each measure
    moment: Floats  # (MEASURES, columns): X'Wy
    coefficients: Floats  # (MEASURES, columns)

    @property
    def first_map(self) -> int:
        return FIRST_AGENT + self.agents

    @property
    def average_effects(self) -> Floats:
        """What each column adds in the league's average setting, shaped (MEASURES, columns)."""
        average = self.gram[:, 0] / np.maximum(self.gram[:, 0, :1], np.finfo(float).tiny)
        return average * self.coefficients

    @property
    def level(self) -> Floats:
        """The measures of an average player in an average setting."""
        return self.average_effects.sum(axis=1)

    def design(self, rows: Observations) -> Floats:
        design = np.zeros((len(rows), self.moment.shape[1]))
        design[:, 0] = 1
        design[:, OPPONENT], design[:, TEAM] = rows.opponent_strength, rows.team_strength
        row = np.arange(len(rows))
        for column in (FIRST_ROLE + rows.role, FIRST_AGENT + rows.agent, self.first_map + rows.map):
            design[row, column] = 1
        return design

    def parts(self, design: Floats) -> Floats:
        """What opponents, team, agent and map add to the rated measures, shaped (rows, 4, 5).

        Each is counted from the league's average setting.
        """
        edges = [OPPONENT, TEAM, FIRST_ROLE, self.first_map]
        source = np.searchsorted(edges, np.arange(design.shape[1]), side="right") - 1
        belongs = source[:, None] == np.arange(len(edges))
        by_source = belongs[:, :, None] * self.coefficients[:RATED].T[:, None]
        added = (design @ by_source.reshape(len(source), -1)).reshape(-1, len(edges), RATED)
        return added - (self.average_effects[:RATED] @ belongs).T


def blank_context() -> Context:
    zeros = np.zeros((MEASURES, FIRST_AGENT))
    return Context(0, np.zeros((MEASURES, FIRST_AGENT, FIRST_AGENT)), zeros, zeros)


def widen(context: Context, rows: Observations) -> Context:
    """Add empty columns for the agents and maps that `rows` bring."""
    columns = context.moment.shape[1]
    agents = max(int(rows.agent.max(initial=-1)) + 1 - context.agents, 0)
    maps = max(int(rows.map.max(initial=-1)) + 1 - (columns - context.first_map), 0)
    if not agents + maps:
        return context
    places = [context.first_map] * agents + [columns] * maps
    return Context(
        agents=context.agents + agents,
        gram=np.insert(np.insert(context.gram, places, 0, axis=1), places, 0, axis=2),
        moment=np.insert(context.moment, places, 0, axis=1),
        coefficients=np.insert(context.coefficients, places, 0, axis=1),
    )


def refit(
    context: Context, design: Floats, measures: Floats, rounds: Floats, months: int, own_team_control: bool
) -> Context:
    """Age the sums by `months`, add the new rows, and solve (X'WX + penalty) b = X'Wy for each measure."""
    fade = 0.5 ** (months / HALF_LIFE)
    missing = np.isnan(measures)
    weighted = design * np.sqrt(rounds)[:, None]
    gram = fade * context.gram + weighted.T @ weighted
    # Few rows lack a measure, so taking those out is cheaper than one product for each measure.
    for index in np.flatnonzero(missing.any(axis=0)):
        lacking = weighted[missing[:, index]]
        gram[index] = (
            fade * context.gram[index] if len(lacking) == len(weighted) else gram[index] - lacking.T @ lacking
        )
    moment = fade * context.moment + (np.where(missing, 0, measures) * rounds[:, None]).T @ design

    penalty = np.full(design.shape[1], LEVEL_ROUNDS)
    penalty[:FIRST_AGENT] = [INTERCEPT_ROUNDS, SLOPE_ROUNDS, SLOPE_ROUNDS, *[ROLE_ROUNDS] * len(ROLES)]
    if not own_team_control:
        gram[:, TEAM] = gram[:, :, TEAM] = moment[:, TEAM] = 0
    coefficients = np.linalg.solve(gram + np.diag(penalty), moment[..., None])[..., 0]
    return Context(context.agents, gram, moment, coefficients)
