"""The constants of the career model of players. Its covariances and agent priors are in `sabr.baselines`.

Tuned: by how well ratings up to 2024-12-31 foretold the next three months, or the next season, then rounded.
`python -m benchmarks.ablation` measures what each part adds.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Parameters:
    # Skill about the player's level, and form, which lasts a month
    skill_months: float = 120.0  # skill fades by 1/e in this time; tuned
    form_share: float = 0.15  # the variance of form over that of skill; tuned
    least_skill: float = 1e-4  # no mix of stats is known in advance: a floor, against one round's noise

    # The prior mean of skill lies this far from the level of a player's lobbies toward their worth.
    worth_share: float = 0.3  # tuned
    # A map counts half when its lobby lies this many rounds a player from the usual one.
    unusual_lobby: float = 0.7  # tuned
    habit_share: float = 1.0  # where agents are unknown, how much of their usual part to allow for; as fitted

    # Agents and maps
    prior_maps: float = 50.0  # what the built-in baselines weigh; tuned
    context_half_life: float = 12.0  # months; tuned
    crowd: int = 40  # fewer players in a month cannot tell an agent from those who play it; as for the PCA
    record_half_life: float = 6.0  # months, in the plain averages that explain a rating; a season
