"""Who could take a seat: what a scout filters players by, and what each would bring."""

from dataclasses import dataclass

import pandas as pd

from sabr.api import matchups, queries
from sabr.arrays import chance_above_zero
from sabr.game import INTERNATIONAL
from sabr.pipeline.ratings import Ratings
from sabr.rankings.comparison import EFFECTS, most_alike

# No source states a tier. An event is tier 1 if this share of its play is by teams that were at an
# international event that year or the year before.
TIER_1_SHARE = 0.25
# A player plays an agent, or a role, that they had on this share of their last year's maps.
AGENT_SHARE, ROLE_SHARE = 0.05, 0.15


@dataclass(frozen=True)
class Wanted:
    """What a candidate must be. Empty values ask for nothing."""

    role: str | None = None
    agents: tuple[str, ...] = ()
    country: str | None = None
    region: str | None = None
    tier_1: bool | None = None
    min_opposition: int = 0
    active_since: pd.Timestamp | None = None
    min_maps: int = 0
    without_team: bool = False
    upgrades: bool = False


def profiles(ratings: Ratings) -> pd.DataFrame:
    """Everyone by id, as in the 12 months up to their last map.

    Beside the table `people`: the Impacts, `recent_maps`, the `agents` (most played first) and
    `roles` that they play, their opponents' mean rating (`opposition`), whether most maps were `tier_1`,
    and whether they have `departed` from their last team.
    """
    return ratings.once("profiles", lambda: _profiles(ratings))


def matching(players: pd.DataFrame, wanted: Wanted) -> pd.DataFrame:
    """Those rows of `rosters.for_seat`."""
    kept = (players["recent_maps"] >= wanted.min_maps) & players["gain"].notna()
    for column in ("role", "country", "region", "tier_1"):
        if (value := getattr(wanted, column)) is not None:
            kept &= players[column] == value
    if wanted.min_opposition:
        kept &= players["opposition"] >= wanted.min_opposition
    if wanted.active_since:
        kept &= players["last_played"] >= wanted.active_since
    if wanted.without_team:
        kept &= players["departed"]
    if wanted.upgrades:
        kept &= players["gain"] > 0
    players = players[kept]
    return (
        players.loc[list(map(set(wanted.agents).issubset, players["agents"]))] if wanted.agents else players
    )


def ranked(ratings: Ratings, players: pd.DataFrame, order: str, holder_id: str | None) -> pd.DataFrame:
    """Rows of `rosters.for_seat` with the `chance` of a real gain, by "gain", "chance" or "likeness"."""
    players = players.assign(chance=chance_above_zero(players["gain"], players["gain_sd"]))
    if order == "likeness":
        players["likeness"] = _likeness(ratings, holder_id).reindex(players.index)
    return players.sort_values([order, "gain"], ascending=False)


def _likeness(ratings: Ratings, player_id: str | None) -> pd.Series:
    """By id, from everyone's latest adjusted stats, however old. Empty if this player never had any."""
    sql = f"""
        SELECT DISTINCT ON (player_id) player_id, {", ".join(EFFECTS)} FROM trajectories
        ORDER BY player_id, as_of DESC
    """
    latest = ratings.results.query(["trajectories"], sql).set_index("player_id", drop=False)
    if player_id not in latest.index:
        return pd.Series(dtype=float)
    alike = most_alike(latest.loc[player_id], latest, ratings.table("loadings")["pool_sd"])
    return -alike.set_index("player_id")["distance"]


def _profiles(ratings: Ratings) -> pd.DataFrame:
    sql = f"""
        WITH abroad AS (
            SELECT DISTINCT team_id, year(date) + later AS season FROM team_history, range(2) AS years (later)
            WHERE match_id IN (SELECT match_id FROM series WHERE event_region = ?)
        ),
        tier_1 AS (
            SELECT event FROM team_history
            LEFT JOIN abroad ON abroad.team_id = team_history.team_id AND season = year(date)
            GROUP BY 1 HAVING count(season) >= {TIER_1_SHARE} * count(*)
        ),
        picks AS (
            SELECT player_id, agent, player_maps.role, count(*) AS maps, sum(opponent_rating) AS opposition,
                count(*) FILTER (event IN (FROM tier_1)) AS tier_1_maps,
                count(*) / sum(count(*)) OVER (PARTITION BY player_id) AS share
            FROM player_maps JOIN people USING (player_id) WHERE date > last_played - INTERVAL 1 YEAR
            GROUP BY player_id, agent, player_maps.role
        )
        SELECT player_id, sum(maps)::BIGINT AS recent_maps, sum(opposition) / sum(maps) AS opposition,
            2 * sum(tier_1_maps) > sum(maps) AS tier_1,
            ifnull(list(agent ORDER BY maps DESC, agent) FILTER (agent <> '' AND share >= {AGENT_SHARE}), [])
                AS agents,
            list(DISTINCT role) FILTER (role_share >= {ROLE_SHARE}) AS roles
        FROM (SELECT *, sum(share) OVER (PARTITION BY player_id, role) AS role_share FROM picks) GROUP BY 1
    """
    recent = ratings.results.query(["player_maps", "people", "series", "team_history"], sql, [INTERNATIONAL])
    people, impacts = ratings.table("people"), matchups.impacts(ratings)
    people = people.drop(columns=impacts.columns, errors="ignore").merge(recent).join(impacts, on="player_id")
    people = people.set_index("player_id", drop=False).rename_axis(None)
    return people.assign(departed=people.index.isin(queries.departed(ratings)))
