"""The rest of a simulated scoreboard, drawn so that it agrees with the box scores and the rounds."""

import numpy as np
import pandas as pd

from sabr.arrays import Floats, Ints
from sabr.game import LINEUP_SIZE
from sabr.league import DETAILS
from sabr.sources.simulated.box_scores import share_out

# The chance that so many of a player's kills fell in one round.
MULTI_KILLS = {
    "five_kills": (5, 0.005),
    "four_kills": (4, 0.05),
    "three_kills": (3, 0.2),
    "two_kills": (2, 0.45),
}
# The chance that a round won was one player's clutch, against one to five opponents.
CLUTCHES = (0.02, 0.009, 0.002, 0.0004, 0.0001)
PLANTED_BEFORE_ELIMINATION = 0.8
# A stat's gap between attack and defence, as a share of the stat, when attack went one sd better.
COUNTS = {"kills": 0.35, "deaths": -0.15, "assists": 0.1, "first_kills": 0.4, "first_deaths": -0.3}
SIDE_GAP = COUNTS | {"adr": 0.3, "acs": 0.3, "vlr_rating": 0.35, "kast": 0.12, "headshot_share": 0.1}


def draw_details(
    random: np.random.Generator, rounds: pd.DataFrame, player: Ints, box_score: dict[str, Floats]
) -> pd.DataFrame:
    """For the maps that have rounds. `player` and the stats are shaped (maps, sides, seats)."""
    game, games = pd.factorize(rounds["game"])
    stats = {name: values[games] for name, values in box_score.items()}
    shape = stats["kills"].shape

    def rounds_won(which: pd.Series) -> Floats:
        return np.bincount(2 * game + rounds["winner"], which, 2 * len(games)).reshape(-1, 2, 1).astype(float)

    on_attack, on_defence = (rounds_won(rounds["winner_side"] == side) for side in ("attack", "defence"))
    defuses, detonations = (rounds_won(rounds["outcome"] == outcome) for outcome in ("defuse", "detonation"))
    late_plants = random.binomial((on_attack - detonations).astype(int), PLANTED_BEFORE_ELIMINATION)
    aim = random.normal(27, 4, player.max() + 1)[player[games]]
    stats["headshot_share"] = np.round(np.clip(random.normal(aim, 6), 5, 60))
    details = {
        "headshot_share": stats["headshot_share"],
        "plants": share_out(
            random, detonations + late_plants + defuses[:, ::-1], random.exponential(size=shape)
        ),
        "defuses": share_out(random, defuses, random.exponential(size=shape)),
    }
    kills_left = stats["kills"].astype(int)
    for name, (size, chance) in MULTI_KILLS.items():
        details[name] = random.binomial(kills_left // size, chance)
        kills_left -= size * details[name]
    for opponents, chance in enumerate(CLUTCHES, start=1):
        chances = np.minimum(on_attack + on_defence, stats["kills"]).astype(int)
        details[f"clutches_1v{opponents}"] = random.binomial(chances, chance)

    attacking, defending = on_attack + on_defence[:, ::-1], on_defence + on_attack[:, ::-1]
    details |= _by_side(random, stats, attacking, defending)
    row = 2 * LINEUP_SIZE * games.to_numpy()[:, None] + np.arange(2 * LINEUP_SIZE)
    return pd.DataFrame({"row": row.ravel()} | {name: 1.0 * details[name].ravel() for name in DETAILS})


def _by_side(
    random: np.random.Generator, stats: dict[str, Floats], attacking: Floats, defending: Floats
) -> dict[str, Floats]:
    """Counts add up to the map's, and rates average to it over the rounds of each side."""
    share = attacking / (attacking + defending)
    luck = np.clip(random.standard_normal(stats["kills"].shape), -2, 2)
    split: dict[str, Floats] = {}
    for name, values in stats.items():
        room = np.minimum(values, 4 * (100 - values)) if name == "kast" else values
        gap, digits = luck * SIDE_GAP[name] * room, 2 * (name == "vlr_rating")
        attack, defence = values + (1 - share) * gap, values - share * gap
        if name in COUNTS:
            attack = np.minimum(np.floor(attack * share + random.random(attack.shape)), values)
            if name != "kills":  # The others come once a round at most.
                attack = np.clip(attack, values - defending, attacking)
            defence = values - attack
        split |= {f"{name}_attack": np.round(attack, digits), f"{name}_defence": np.round(defence, digits)}
    return split
