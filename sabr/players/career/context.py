"""What the setting of a map adds to each measure.

    measure = intercept + slopes * strengths + team-mates' roles + role + agent + map

The role term gives a new agent the level of its role until it has maps of its own. Team-mates' roles
matter because chances are shared: a second duelist takes first kills from everyone else.
"""

from dataclasses import dataclass, replace

import numpy as np

from sabr.arrays import Floats
from sabr.game import ROLES
from sabr.players.career.measures import RATED, sides
from sabr.players.career.ridge import Ridge, blank_ridge, refit
from sabr.players.observations import Observations

# Ridge penalties, as rounds of evidence that a coefficient is zero.
INTERCEPT_ROUNDS, SLOPE_ROUNDS, ROLE_ROUNDS, AGENT_OR_MAP_ROUNDS = 1.0, 20.0, 70.0, 600.0
MATE_ROUNDS = 4000.0

OPPONENT, TEAM, FIRST_MATE = 1, 2, 3
FIRST_ROLE = FIRST_MATE + len(ROLES)
FIRST_AGENT = FIRST_ROLE + len(ROLES)


@dataclass(frozen=True)
class Context:
    """The columns are the intercept, the two slopes, team-mates' roles, his role, agents and maps."""

    own_team_control: bool
    first_map: int
    ridge: Ridge

    @property
    def average_effects(self) -> Floats:
        """What each column adds in the league's average setting, shaped (MEASURES, columns)."""
        column_sums = self.ridge.gram[:, 0]
        return column_sums / np.maximum(column_sums[:, :1], np.finfo(float).tiny) * self.ridge.coefficients

    @property
    def level(self) -> Floats:
        """The measures of an average player in an average setting."""
        return self.average_effects.sum(axis=1)

    def design(self, rows: Observations) -> Floats:
        design = np.zeros((len(rows), self.ridge.columns))
        design[:, 0], design[:, OPPONENT] = 1, rows.opponent_strength
        if self.own_team_control:
            design[:, TEAM] = rows.team_strength
        design[:, FIRST_MATE:FIRST_ROLE] = _mates_in_each_role(rows)
        row = np.arange(len(rows))
        for column in (FIRST_ROLE + rows.role, FIRST_AGENT + rows.agent, self.first_map + rows.map):
            design[row, column] = 1
        return design

    def parts(self, design: Floats) -> Floats:
        """What opponents, team, agent and map add to the rated measures, shaped (rows, 4, 5).

        Each is counted from the league's average setting. Team-mates' roles count under the agent.
        """
        edges = [OPPONENT, TEAM, FIRST_MATE, self.first_map]
        source = np.searchsorted(edges, np.arange(self.ridge.columns), side="right") - 1
        belongs = source[:, None] == np.arange(len(edges))
        by_source = belongs[:, :, None] * self.ridge.coefficients[:RATED].T[:, None]
        added = (design @ by_source.reshape(len(source), -1)).reshape(-1, len(edges), RATED)
        return added - (self.average_effects[:RATED] @ belongs).T


def blank_context(own_team_control: bool) -> Context:
    return Context(own_team_control, FIRST_AGENT, blank_ridge(FIRST_AGENT))


def widen(context: Context, rows: Observations) -> Context:
    """Add empty columns for the agents and maps that `rows` bring."""
    first_map, columns = context.first_map, context.ridge.columns
    agents = max(FIRST_AGENT + int(rows.agent.max()) + 1 - first_map, 0)
    maps = max(first_map + int(rows.map.max()) + 1 - columns, 0)
    if not agents + maps:
        return context
    ridge = context.ridge.with_empty_columns([first_map] * agents + [columns] * maps)
    return replace(context, first_map=first_map + agents, ridge=ridge)


def update_context(
    context: Context, months: int, design: Floats, measures: Floats, rounds: Floats
) -> Context:
    """The context with one more month's rows, `months` after the last."""
    penalty = np.full(context.ridge.columns, AGENT_OR_MAP_ROUNDS)
    penalty[:FIRST_MATE] = [INTERCEPT_ROUNDS, SLOPE_ROUNDS, SLOPE_ROUNDS]
    penalty[FIRST_MATE:FIRST_ROLE], penalty[FIRST_ROLE:FIRST_AGENT] = MATE_ROUNDS, ROLE_ROUNDS
    return replace(context, ridge=refit(context.ridge, months, design, measures, rounds, penalty))


def _mates_in_each_role(rows: Observations) -> Floats:
    side, own = sides(rows), np.eye(len(ROLES))[rows.role]
    in_side = np.bincount(side * len(ROLES) + rows.role, minlength=len(rows) * len(ROLES))
    return in_side.reshape(-1, len(ROLES))[side] - own
