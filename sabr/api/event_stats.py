"""How an event went: its players, and the agents and maps that were chosen."""

import pandas as pd

from sabr.pipeline.ratings import Ratings


def players(ratings: Ratings, event: str) -> pd.DataFrame:
    """Those with a third as many maps as the busiest player, from the furthest above their baseline down."""
    sql = """
        SELECT player_id, last(player ORDER BY rowid) AS player, last(team_id ORDER BY rowid) AS team_id,
            last(team ORDER BY rowid) AS team, count(*) AS maps, avg(overall) AS overall,
            avg(pmr_raw - overall) AS change
        FROM player_maps WHERE event = ? AND pmr_raw IS NOT NULL GROUP BY player_id
        QUALIFY 3 * count(*) >= max(count(*)) OVER () ORDER BY change DESC, player_id
    """
    return ratings.results.query(["player_maps"], sql, [event])


def agents(ratings: Ratings, event: str) -> pd.DataFrame:
    """`pick_rate` is the share of line-ups that had the agent."""
    sql = """
        WITH picks AS (FROM player_maps WHERE event = ? AND agent <> '')
        SELECT agent, count(*) AS picks, mode(map ORDER BY map) AS map,
            count(*) / (SELECT count(DISTINCT (match_id, map_number, team_id)) FROM picks) AS pick_rate
        FROM picks GROUP BY agent ORDER BY picks DESC, agent
    """
    return ratings.results.query(["player_maps"], sql, [event])


def maps(ratings: Ratings, event: str) -> pd.DataFrame:
    """How often each map was played, picked and banned. Picks come from the vetoes where there are any."""
    sql = """
        WITH matches AS (SELECT match_id FROM series WHERE event = ?),
        played AS (
            SELECT map, count(*) // 2 AS played, count_if(picked) AS picks
            FROM team_maps SEMI JOIN matches USING (match_id) WHERE map <> '' GROUP BY map
        ),
        vetoed AS (
            SELECT map, count_if(action = 'pick') AS picks, count_if(action = 'ban') AS bans
            FROM vetoes SEMI JOIN matches USING (match_id) GROUP BY map
        )
        SELECT map, coalesce(played, 0) AS played, greatest(vetoed.picks, played.picks)::DOUBLE AS picks,
            bans::DOUBLE AS bans
        FROM played FULL JOIN vetoed USING (map) ORDER BY played DESC, map
    """
    return ratings.results.query(["series", "team_maps", "vetoes"], sql, [event])
