"""Records, streaks and agent pick rates, from the stat finder's filters."""

from dataclasses import replace

import pandas as pd

from sabr.api.selection import Selection, ask
from sabr.api.totals import BOX_SCORE, PLAYED, listed
from sabr.pipeline.ratings import Ratings

# What a player's record is counted over: the column that tells two apart, and the fewest maps that count.
SPANS = {"map": ("rowid", 1), "series": ("match_id", 2), "event": ("nullif(event, '')", 5)}
MIN_ROUNDS = 10  # Otherwise the records of a side would be halves of one or two rounds.
NEWCOMER_SERIES = 3


def best(ratings: Ratings, selection: Selection, span: str, measure: str, limit: int) -> pd.DataFrame:
    """The highest values of one of BOX_SCORE by a player on a map, in a series or at an event.

    Each comes with its `maps`, `rounds`, `kills` and `deaths`, and the labels of its first map.
    """
    key, least = SPANS[span]
    figures = PLAYED | {name: BOX_SCORE[name] for name in ("kills", "deaths", measure)}
    order = f"leaders.{measure} DESC, leaders.kills / leaders.rounds DESC, first_row"
    sql = f"""
        , leaders AS (
            FROM (
                SELECT min(rowid) AS first_row, {listed(figures)}
                FROM lines WHERE {key} IS NOT NULL GROUP BY {key} {", player_id" * (span != "map")}
            ) leaders WHERE maps >= {least} AND rounds >= {MIN_ROUNDS} AND {measure} IS NOT NULL
            ORDER BY {order} LIMIT {limit:d}
        )
        SELECT leaders.*, player_id, player, team_id, team, opponent, match_id, map_number, map, event, date,
            team_rounds, opponent_rounds
        FROM lines JOIN leaders ON rowid = first_row ORDER BY {order}
    """
    return ask(ratings, selection, sql)


def peaks(ratings: Ratings, selection: Selection, limit: int) -> pd.DataFrame:
    """The top of each ranked player's career curve, among the months in which they played a selected map."""
    curve = ", ".join(
        f"coalesce(hindsight{end}, quality{end}) AS quality{end}" for end in ("", "_low", "_high")
    )
    sql = f"""
        , months AS (
            SELECT as_of, player_id, player, team_id, team, role, quality_raw, {curve} FROM trajectories
            WHERE solid AND (player_id, date_trunc('month', as_of)) IN (
                SELECT player_id, date_trunc('month', date) FROM lines
            )
        )
        FROM months
        QUALIFY row_number() OVER (PARTITION BY player_id ORDER BY quality DESC, quality_raw DESC) = 1
        ORDER BY quality DESC, quality_raw DESC, player_id LIMIT {limit:d}
    """
    return ask(ratings, selection, sql, "trajectories")


def upsets(ratings: Ratings, selection: Selection, limit: int) -> pd.DataFrame:
    """The series won against the longest odds. The odds of a newcomer's first series are only a guess."""
    sql = f"""
        , debuts AS (
            SELECT match_id FROM team_history
            QUALIFY row_number() OVER (PARTITION BY team_id ORDER BY rowid) <= {NEWCOMER_SERIES}
        )
        FROM results WHERE team_maps > opponent_maps AND win_probability < 0.5
            AND match_id NOT IN (FROM debuts)
        ORDER BY win_probability, position LIMIT {limit:d}
    """
    return _ask_of_teams(ratings, selection, "team_history", sql)


def streaks(ratings: Ratings, selection: Selection, unit: str, limit: int) -> pd.DataFrame:
    """The longest runs of wins among the selected series or maps. One that has not ended is `unbroken`."""
    table, score = ("team_history", "maps") if unit == "series" else ("team_maps", "rounds")
    sql = f"""
        , marked AS (
            SELECT *, team_{score} > opponent_{score} AS won,
                count(*) FILTER (NOT won) OVER (PARTITION BY team_id ORDER BY position) AS setbacks,
                count(*) FILTER (NOT won) OVER (PARTITION BY team_id) AS all_setbacks
            FROM results WHERE team_{score} + opponent_{score} > 0
        )
        SELECT team_id, any_value(team) AS team, count(*) AS wins, min(date) AS first_day,
            max(date) AS last_day, setbacks = any_value(all_setbacks) AS unbroken
        FROM marked WHERE won GROUP BY team_id, setbacks HAVING wins > 1
        ORDER BY wins DESC, last_day DESC, team_id LIMIT {limit:d}
    """
    return _ask_of_teams(ratings, selection, table, sql)


def pick_rates(ratings: Ratings, selection: Selection) -> pd.DataFrame:
    """By month and agent: `picks`, among the `line_ups` whose agents are known, and their `pick_rate`."""
    sql = """
        , named AS (SELECT *, date_trunc('month', date)::TIMESTAMP AS month FROM lines WHERE agent <> '')
        SELECT month, agent, picks, line_ups, picks / line_ups AS pick_rate
        FROM (SELECT month, agent, count(*) AS picks FROM named GROUP BY ALL)
        JOIN (SELECT month, count(DISTINCT (match_id, map_number, team_id)) AS line_ups FROM named GROUP BY 1)
        USING (month) ORDER BY month, agent
    """
    return ask(ratings, replace(selection, agent=None, side=None), sql)


def _ask_of_teams(ratings: Ratings, selection: Selection, table: str, sql: str) -> pd.DataFrame:
    """Run SQL that reads `results`: the selected rows of a table with one row a team and series, or map."""
    by_map = table == "team_maps"
    test, parameters = replace(
        selection, player_id=None, agent=None, map=selection.map if by_map else None
    ).where()
    if selection.map and not by_map:
        test += " AND match_id IN (SELECT match_id FROM team_maps WHERE map = ?)"
        parameters.append(selection.map)
    if selection.player_id or selection.agent:
        key = "match_id, team_id, map_number" if by_map else "match_id, team_id"
        test += f" AND ({key}) IN (SELECT {key} FROM lines)"
    results = f", results AS (SELECT *, rowid AS position FROM {table} WHERE {test})"
    return ask(
        ratings, replace(selection, side=None), f"{results} {sql}", table, "team_maps", more=parameters
    )
