"""What an analyst wants before a match: its score, its veto, and how each team plays each map."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sabr.arrays import sigmoid
from sabr.events.veto_paths import veto_paths
from sabr.events.vetoes import KINDS, MAX_POOL, PICK
from sabr.game import ROUNDS_A_HALF
from sabr.pipeline.ratings import Ratings

MAX_STEPS = MAX_POOL
RECENT = pd.Timedelta(days=180)
# In log-odds. Without it, sweeps would be too rare; docs/events.md has the figures.
FORM_SD = 0.6
PISTOL_ROUNDS = [1, ROUNDS_A_HALF + 1]


@dataclass(frozen=True)
class Veto:
    """The teams take turns, `team` first. The last step is the map that remains."""

    actions: list[str]
    chances: pd.DataFrame  # a row a step, a column a map of the active pool
    played: pd.Series  # each map's chance of being played


def score_chances(win_probability: float, best_of: int, form_sd: float = FORM_SD) -> pd.DataFrame:
    """Each series score, from a sweep for to a sweep against: `team_maps`, `opponent_maps` and `chance`.

    A map's log-odds are an edge, found so that it gives these odds, plus form that lasts for the series.
    """
    needed = best_of // 2 + 1
    conceded = np.arange(needed)
    orders = np.array([math.comb(needed - 1 + maps, maps) for maps in conceded])
    form, weights = np.polynomial.hermite_e.hermegauss(9)

    def wins(edge: np.ndarray) -> np.ndarray:
        map_chance = sigmoid(np.add.outer(edge, form_sd * form))[..., None]
        return weights / weights.sum() @ (orders * map_chance**needed * (1 - map_chance) ** conceded)

    edges = np.linspace(-6, 6, 601)
    edge = np.array(np.interp(win_probability, wins(edges).sum(axis=1), edges))
    return pd.DataFrame(
        {
            "team_maps": [*[needed] * needed, *conceded[::-1]],
            "opponent_maps": [*conceded, *[needed] * needed],
            "chance": [*wins(edge), *wins(-edge)[::-1]],
        }
    )


def veto(
    ratings: Ratings, team_id: str, opponent_id: str, scores: pd.DataFrame, fixed: Mapping[int, str]
) -> Veto | None:
    """None if the data has no vetoes. `fixed` sets steps, counted from 0; what cannot be is left out."""
    habits = ratings.table("veto_habits")
    if habits.empty:
        return None
    pool = pd.Index(habits["map"].unique())

    def appeal(side_id: str, column: str) -> np.ndarray:
        found = habits.loc[habits["team_id"] == side_id, column].to_numpy()
        return found.reshape(len(KINDS), -1) if len(found) else np.zeros((len(KINDS), len(pool)))

    sides = [(team_id, opponent_id), (opponent_id, team_id)]
    step_of = {pool.get_loc(name): step for step, name in fixed.items() if name in pool and step < len(pool)}
    length = scores["team_maps"] + scores["opponent_maps"]
    paths = veto_paths(
        np.array([appeal(own, "own") + appeal(other, "against") for own, other in sides]),
        length.max(),
        {step: index for index, step in step_of.items()},
    )
    reached = [scores["chance"][length > maps].sum() for maps in range(len(paths.in_series))]
    return Veto(
        [*("pick" if kind == PICK else "ban" for kind in paths.kinds), "remains"],
        pd.DataFrame(paths.chance, columns=pool).sort_index(axis=1),
        pd.Series(reached @ paths.in_series, pool).sort_index(),
    )


def recent_records(ratings: Ratings, team_ids: list[str], day: pd.Timestamp) -> pd.DataFrame:
    """By team and map: recent maps, and attack, defence and pistol rounds, each won and played."""
    sql = """
        WITH played AS (
            SELECT match_id, map_number, team_id, map, team_rounds > opponent_rounds AS won FROM team_maps
            WHERE team_id IN ($1, $2) AND date >= $3 AND map <> '' AND team_rounds IS NOT NULL
        ),
        sided AS (
            SELECT team_id, map, winner_id = team_id AS won, list_contains($4, round) AS pistol,
                (nullif(winner_side, '') = 'attack') = (winner_id = team_id) AS attack
            FROM played JOIN rounds USING (match_id, map_number, map)
        )
        FROM (
            SELECT team_id, map, count(*) FILTER (won) AS maps_won, count(*) AS maps FROM played GROUP BY ALL
        )
        LEFT JOIN (
            SELECT team_id, map,
                count(*) FILTER (attack AND won) AS attack_won, count(*) FILTER (attack) AS attack,
                count(*) FILTER (NOT attack AND won) AS defence_won, count(*) FILTER (NOT attack) AS defence,
                count(*) FILTER (pistol AND won) AS pistol_won, count(*) FILTER (pistol) AS pistol
            FROM sided GROUP BY ALL
        ) USING (team_id, map)
    """
    parameters = [*team_ids, day - RECENT, PISTOL_ROUNDS]
    return ratings.results.query(["team_maps", "rounds"], sql, parameters).fillna(0)


def compositions(ratings: Ratings, team_ids: list[str], day: pd.Timestamp) -> pd.DataFrame:
    """Each team's recent sets of agents on each map, latest first, with who last played each agent."""
    sql = """
        WITH fielded AS (
            SELECT team_id, map, max(rowid) AS latest, max(date) AS date,
                list(agent ORDER BY agent) AS agents, list(player ORDER BY agent, player) AS players
            FROM player_maps WHERE team_id IN (?, ?) AND date >= ? AND agent <> '' AND map <> ''
            GROUP BY team_id, map, match_id, map_number
        )
        SELECT team_id, map, agents, arg_max(players, latest) AS players, max(date) AS date, count(*) AS times
        FROM fielded GROUP BY team_id, map, agents ORDER BY max(latest) DESC
    """
    return ratings.results.query(["player_maps"], sql, [*team_ids, day - RECENT])
