"""The constants of the career model of players. Its covariances and agent priors are in `sabr.baselines`.

Tuned: by how well ratings up to 2024-12-31 foretold the next three months, or the next season, then rounded.
`python -m benchmarks.ablation` measures what each part adds.
"""

from dataclasses import dataclass

# Of a map's round margin, measured on tier 1. It widens the range of a player's next map.
MARGIN_SD = 5.9


@dataclass(frozen=True)
class Parameters:
    # Skill about the player's level, and form, which lasts a month
    skill_months: float = 200.0  # skill fades by 1/e in this time; tuned
    form_share: float = 0.15  # the variance of form over that of skill; tuned
    least_skill: float = 1e-4  # no mix of stats is known in advance: a floor, against one round's noise

    # How much of a team's strength is its players' skill. The rest, such as tactics, stays with the team.
    skill_share: float = 0.85  # simulated, and tuned
    # The prior mean of skill lies this far from the level of a player's lobbies toward their worth.
    worth_share: float = 0.45  # tuned
    # A map counts half when its lobby lies this many rounds a player from the usual one.
    unusual_lobby: float = 1.5  # tuned
    habit_share: float = (
        0.5  # how much of the usual part of agents to allow for where they are unknown; tuned
    )

    # Agents and maps
    prior_maps: float = 50.0  # what the built-in baselines weigh; tuned
    context_half_life: float = 12.0  # months; tuned
    crowd: int = 40  # fewer players in a month cannot tell an agent from those who play it; as for the PCA
    record_half_life: float = 6.0  # months, in the plain averages that explain a rating; a season
