"""How simulated players differ. The spreads and correlations are rounded from tier-1 VCT."""

import numpy as np

from sabr.arrays import Floats

# The seven traits: the five rated stats, then deaths and first deaths. All are on the link scale.
RATED_TRAITS = ("adr", "kast", "kpr", "fkpr", "apr")
SKILL_SD = np.array([0.062, 0.085, 0.066, 0.095, 0.09, 0.036, 0.10])
SKILL_CORRELATION = np.array(
    [
        [1.00, 0.60, 0.94, 0.48, 0.14, -0.12, -0.17],
        [0.60, 1.00, 0.63, 0.06, 0.35, -0.65, -0.50],
        [0.94, 0.63, 1.00, 0.43, 0.00, -0.23, -0.25],
        [0.48, 0.06, 0.43, 1.00, 0.03, 0.23, 0.55],
        [0.14, 0.35, 0.00, 0.03, 1.00, -0.09, 0.07],
        [-0.12, -0.65, -0.23, 0.23, -0.09, 1.00, 0.55],
        [-0.17, -0.50, -0.25, 0.55, 0.07, 0.55, 1.00],
    ]
)
# A player who is one sd better all round.
ONE_LEVEL = SKILL_CORRELATION[0] * SKILL_SD
# What one sd of KPR skill adds to a team's log-odds of winning a round.
ROUND_EDGE = 0.035
SEASON_TO_SEASON = 0.88


def draw_skills(random: np.random.Generator, players: int, seasons: int) -> Floats:
    """Each player's traits in each season, shaped (seasons, players, 7)."""
    skill = correlated_normal(random, SKILL_CORRELATION, (seasons, players)) * SKILL_SD
    for season in range(1, seasons):
        skill[season] = (
            SEASON_TO_SEASON * skill[season - 1] + np.sqrt(1 - SEASON_TO_SEASON**2) * skill[season]
        )
    return skill


def round_edge(skill: Floats) -> Floats:
    return ROUND_EDGE * skill[..., 2] / SKILL_SD[2]


def correlated_normal(random: np.random.Generator, correlation: Floats, shape: tuple[int, ...]) -> Floats:
    return random.standard_normal((*shape, len(correlation))) @ np.linalg.cholesky(correlation).T
