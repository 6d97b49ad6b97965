"""A store that holds one team's matches: whose it is, and how its players have changed."""

import numpy as np
import pandas as pd

from sabr.api.selection import Selection, ask
from sabr.arrays import ONE_DAY, Z90
from sabr.pipeline.ratings import Ratings

MONTH = pd.Timedelta(days=30)
TREND_MAPS = 10
MIN_MAPS_TO_JUDGE = 3
WATCHED = ("performance", "adr", "kpr", "kast", "fkpr")


def own_team(ratings: Ratings) -> pd.Series | None:
    """The row of `teams` that is in every series. Of two, it is the one whose players the data follows."""
    teams = ratings.table("teams")
    always = teams[teams["series"] == ratings.table("summary")["series"].iloc[0]]
    if len(always) == 2:
        rows = ratings.rows("player_maps")["team_id"].value_counts().reindex(always["team_id"], fill_value=0)
        if rows.nunique() == 2:
            return always.iloc[rows.argmax()]
        # A sheet of scrims names its own team first.
        always = always[always["team_id"] == ratings.rows("series")["team_id"].iloc[0]]
        return always.iloc[0] if ratings.dataset.share_of_scrims == 1 else None
    return always.iloc[0] if len(always) else None


def months(team_id: str, day: pd.Timestamp) -> tuple[Selection, Selection]:
    """The 30 days that end on `day`, and the 30 before them."""
    latest, before = (Selection(end - MONTH + ONE_DAY, end, team_id=team_id) for end in (day, day - MONTH))
    return latest, before


def changes(ratings: Ratings, latest: Selection, before: Selection) -> pd.DataFrame:
    """By player and `stat` of WATCHED: `value`, `maps`, the `change`, and whether that is `clear` of luck.

    It is clear if it is beyond its 90% margin, which comes from how much the player's maps vary.
    """
    now, then = (_per_stat(ratings, selection) for selection in (latest, before))
    both = now.merge(then, "left", ["player_id", "player", "stat"], suffixes=("", "_before"))
    change = both["value"] - both["value_before"]
    error = np.sqrt(both["variance"] / both["maps"] + both["variance_before"] / both["maps_before"])
    enough = (both[["maps", "maps_before"]] >= MIN_MAPS_TO_JUDGE).all(axis=1)
    return both.assign(change=change, z=change / error, clear=enough & (change.abs() > Z90 * error))


def trends(ratings: Ratings, team_id: str) -> pd.DataFrame:
    """By player and day: mean `performance` over their last TREND_MAPS maps, once they have half as many."""
    sql = f"""
        SELECT player_id, player, date_trunc('day', date)::TIMESTAMP AS day,
            avg(performance) OVER recent AS performance
        FROM lines WHERE lines.performance IS NOT NULL
        WINDOW recent AS (
            PARTITION BY player_id ORDER BY date, match_id, map_number ROWS {TREND_MAPS - 1} PRECEDING
        )
        QUALIFY count(*) OVER recent >= {TREND_MAPS // 2} ORDER BY date, match_id, map_number, player_id
    """
    return ask(ratings, Selection(team_id=team_id), sql).drop_duplicates(["player_id", "day"], keep="last")


def _per_stat(ratings: Ratings, selection: Selection) -> pd.DataFrame:
    sql = f"""
        SELECT player_id, player, stat, count(*) AS maps, weighted_avg(value, rounds) AS value,
            var_samp(value) AS variance
        FROM (SELECT *, kills / rounds AS kpr, first_kills / rounds AS fkpr FROM lines)
        UNPIVOT (value FOR stat IN ({", ".join(WATCHED)})) GROUP BY ALL ORDER BY player_id, stat
    """
    return ask(ratings, selection, sql)
