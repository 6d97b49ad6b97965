"""The constants of the career model of players. Its covariances and agent priors are in `sabr.baselines`.

Tuned: by how well ratings up to 2024-12-31 foretold tier 1's next three months, and ratings from all tiers
its next season, then rounded. Simulated: by the recovery of planted levels in simulated leagues.
`python -m benchmarks.ablation` measures what each part adds.
"""

from dataclasses import dataclass

# Where agents are unknown, this share of the usual spread between players' agents is allowed for; tuned.
HABIT_SHARE = 0.4


@dataclass(frozen=True)
class Parameters:
    # The prior mean of skill, in rounds a map
    skill_share: float = 0.8  # of a team's strength; the rest, such as tactics, is nobody's; simulated
    worth_share: float = 0.3  # how far it lies from a player's level toward their worth; tuned
    duelist_edge: float = 0.2  # teams give that seat to their best aim; tuned
    role_rounds: float = 100.0  # until a role is a habit; five maps

    # Skill about that mean, and form, which lasts a month
    main_share: float = 0.6  # of the variance on skill's main axis is left by that mean; tuned
    skill_months: float = 200.0  # skill fades by 1/e in this time; tuned
    prior_drift: float = 0.09  # sd of a month's real change in that mean; about layer 1's drift of worth
    form_share: float = 0.15  # the variance of form over that of skill; tuned
    least_skill: float = 0.0015  # the least variance on any axis, over that of a round of luck; tuned

    # Evidence
    margin_share: float = 0.5  # how far layer 1's view of the two teams replaces a map's own margin; tuned
    longest_lead: float = 1.1  # over the prior mean, that a month can show, in rounds a map; tuned
    crowding: float = 0.15  # the share of a team-mate's agent effect that a player loses; tuned
    prior_maps: float = 25.0  # what the built-in baselines weigh against the data's own; tuned
    context_half_life: float = 6.0  # months, for agents and maps; tuned
    crowd: int = 40  # fewer players in a month cannot tell an agent from those who play it; as for the PCA

    # Explaining a rating, and the range of the next map
    record_half_life: float = 6.0  # months, in the plain averages; a season
    scatter_months: int = 3  # from which a map's scatter is measured; the report's window
