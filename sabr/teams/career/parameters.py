"""The constants of the career model of teams. Strength and worth are in rounds of margin a map.

Tuned: by walk-forward forecasts up to 2024-12-31, of tier 1 and of all tiers, and then rounded.
Simulated: by the recovery of planted levels and the coverage of intervals in simulated leagues.
`python -m benchmarks.ablation` measures what each part adds.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Parameters:
    # Evidence
    map_noise: float = 5.6  # sd of a map's margin about its forecast, measured on tier 1
    win_scale: float = 5.0  # a lead of x wins (1 + tanh(x / this)) / 2 of the maps; tuned
    box_noise: float = 2.0  # sd of one map's box-score lead about the true one; tuned

    # A team's form, and a player's worth about their level. Each fades by 1/e in its memory.
    form_spread: float = 0.9  # tuned
    form_days: float = 24.0  # tuned
    player_spread: float = 0.65  # tuned
    nameless_spread: float = 1.0  # wider, as nobody sees these seats change hands; tuned
    player_days: float = 2500.0  # tuned
    level_rate: float = 0.04  # how far a player's level moves to each opponent's mean; tuned

    # A debutant starts at a weighted mean of the known team-mates (1 each), opponents and league.
    opponent_weight: float = 0.4  # tuned
    league_weight: float = 5.0  # tuned
    founding_days: float = 100.0  # who debuts later than this came up from below; a stage of a season

    # The shared effects, for each player: prior mean, prior sd, and the sd of a year's drift.
    rookie: tuple[float, float, float] = (-0.12, 0.1, 0.05)  # tuned
    new_team: tuple[float, float, float] = (-1.8, 0.3, 0.1)  # once for the team; tuned
    league: tuple[float, float, float] = (0.0, 0.6, 0.06)  # simulated
    region: tuple[float, float, float] = (0.0, 0.12, 0.07)  # tuned
