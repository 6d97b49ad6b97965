"""A store that holds one team's matches: whose it is, and how its players have changed."""

import numpy as np
import pandas as pd

from sabr.api.selection import Selection, ask
from sabr.arrays import ONE_DAY, Z90
from sabr.pipeline.ratings import Ratings, open_ratings

OWN_SHARE = 0.9  # of the series, which leaves room for a stray row or a misspelt name
MONTH = pd.Timedelta(days=30)
TREND_MAPS = 10
MIN_MAPS_TO_JUDGE = 3
WATCHED = ("performance", "adr", "kpr", "kast", "fkpr")


def own_team(ratings: Ratings) -> pd.Series | None:
    """The row of `teams` that is in nearly every series of the whole store, whatever the as-of date."""
    whole = open_ratings(ratings.dataset, ratings.settings)
    found = ratings.rows("teams", team_id=whole.once("own team", lambda: _followed(whole)))
    return found.iloc[0] if len(found) else None


def months(team_id: str, day: pd.Timestamp) -> tuple[Selection, Selection]:
    """The 30 days that end on `day`, and the 30 before them."""
    latest, before = (Selection(end - MONTH + ONE_DAY, end, team_id=team_id) for end in (day, day - MONTH))
    return latest, before


def changes(ratings: Ratings, latest: Selection, before: Selection) -> pd.DataFrame:
    """By player and `stat` of WATCHED: `value`, `maps`, the `change`, and whether that is `clear` of luck.

    It is clear if both periods have `enough` maps and it is beyond its 90% margin, which comes from how much
    the player's maps vary.
    """
    now, then = (_per_stat(ratings, selection) for selection in (latest, before))
    both = now.merge(then, "left", ["player_id", "player", "stat"], suffixes=("", "_before"))
    change = both["value"] - both["value_before"]
    error = np.sqrt(both["variance"] / both["maps"] + both["variance_before"] / both["maps_before"])
    enough = (both[["maps", "maps_before"]] >= MIN_MAPS_TO_JUDGE).all(axis=1)
    return both.assign(
        change=change, z=change / error, enough=enough, clear=enough & (change.abs() > Z90 * error)
    )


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


def _followed(ratings: Ratings) -> list[str]:
    """At most one id. Of two regulars it is the one with more players' rows, or that scrims name first."""
    teams, series = ratings.table("teams"), ratings.table("summary")["series"].iloc[0]
    regulars = teams.loc[teams["series"] >= OWN_SHARE * series, "team_id"].tolist()
    if len(regulars) < 2:
        return regulars
    rows = ratings.rows("player_maps")["team_id"].value_counts().reindex(regulars, fill_value=0)
    if rows.max() >= 2 * rows.min():
        return [rows.idxmax()]
    return [ratings.rows("series")["team_id"].mode()[0]] if ratings.dataset.share_of_scrims == 1 else []


def _per_stat(ratings: Ratings, selection: Selection) -> pd.DataFrame:
    sql = f"""
        SELECT player_id, player, stat, count(*) AS maps, weighted_avg(value, rounds) AS value,
            var_samp(value) AS variance
        FROM (SELECT *, kills / rounds AS kpr, first_kills / rounds AS fkpr FROM lines)
        UNPIVOT (value FOR stat IN ({", ".join(WATCHED)})) GROUP BY ALL ORDER BY player_id, stat
    """
    return ask(ratings, selection, sql)
