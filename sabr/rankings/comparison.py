"""Questions about rows of a leaderboard: who is better, who is alike, and why a rating is what it is."""

import numpy as np
import pandas as pd

from sabr.arrays import Floats, chance_above_zero
from sabr.rated_stats import STATS

EFFECTS = [f"{stat}_effect" for stat in STATS]
SHARED_DIRECTIONS = 8


def main_directions(shared: Floats) -> Floats:
    """The few directions in which players' errors most move together, padded with zeros."""
    padded = np.pad(shared, ((0, 0), (0, max(SHARED_DIRECTIONS - shared.shape[1], 0))))
    return padded @ np.linalg.eigh(padded.T @ padded)[1][:, -SHARED_DIRECTIONS:]


def chances_better(players: pd.DataFrame) -> pd.DataFrame:
    """The probability that the row's true quality exceeds the column's, from their joint posterior."""
    points, sd = players["quality_raw"].to_numpy(), players["quality_sd"].to_numpy()
    loading = players.filter(regex=r"^shared_\d+$").to_numpy() * sd[:, None]
    variance = sd[:, None] ** 2 + sd**2 - 2 * loading @ loading.T
    chances = chance_above_zero(points[:, None] - points, np.sqrt(np.maximum(variance, 0)))
    np.fill_diagonal(chances, np.nan)
    return pd.DataFrame(chances, players["player_id"], players["player_id"].to_numpy())


def most_alike(player: pd.Series, candidates: pd.DataFrame, stat_sd: pd.Series) -> pd.DataFrame:
    """Candidates, nearest first, by the root mean square gap of their effects in anchor sds."""
    gaps = (candidates[EFFECTS].to_numpy() - player[EFFECTS].to_numpy(float)) / stat_sd.to_numpy()
    alike = candidates.assign(distance=np.sqrt((gaps**2).mean(axis=1)))
    return alike[alike["player_id"] != player["player_id"]].sort_values("distance", ignore_index=True)


def waterfall(player: pd.Series) -> pd.Series:
    """Steps in quality points, from the unadjusted stats to the rating. They sum to it exactly."""
    steps = {
        "Raw stats": player["quality_unadjusted"],
        "Opponents": player["adjustment_opponents"],
        "Own team": player["adjustment_team"],
        "Agents": player["adjustment_agent"],
        "Maps": player["adjustment_map"],
    }
    steps["Shrinkage"] = player["quality_raw"] - sum(steps.values())
    if player["quality"] != player["quality_raw"]:
        steps["End of scale"] = player["quality"] - player["quality_raw"]
    return pd.Series(steps, name="points").rename_axis("step")
