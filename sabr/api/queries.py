"""The pages' small questions of the results. Users' text only ever travels as a parameter."""

from collections.abc import Sequence

import pandas as pd

from sabr.api.search import PLAIN_LETTERS, Closeness, closest, find_teams
from sabr.pipeline.ratings import Ratings
from sabr.store.results import Results

MAX_SEARCH_WORDS, MAX_TEAMS_A_WORD = 8, 3
# A team is a former one once it has played on for this long without the player, or after this long idle.
LEFT_OUT, IDLE = pd.Timedelta(days=21), pd.Timedelta(days=270)


def find_series(ratings: Ratings, text: str, limit: int) -> pd.DataFrame:
    """By any mix of teams, their tags, event, stage, date and id, newest first."""
    searched = _folded(
        "concat_ws(' ', team, 'vs', opponent, event, stage, match_id, strftime(date, '%Y-%m-%d %B'))"
    )
    tests, parameters = ["true"], []
    for word in text.split()[:MAX_SEARCH_WORDS]:
        found = closest(find_teams(ratings, word))
        teams = found["team_id"][found["closeness"] <= Closeness.WORD_START].tolist()
        # The word must begin a word, or `loud` would find Cloud9.
        begins = f"contains(' ' || {searched}, ' ' || {_folded('?')})"
        tests.append(f"({begins} OR list_has_any(?::VARCHAR[], [team_id::VARCHAR, opponent_id::VARCHAR]))")
        parameters += [word, teams[:MAX_TEAMS_A_WORD]]
    sql = f"SELECT * FROM series WHERE {' AND '.join(tests)} ORDER BY rowid DESC LIMIT ?"
    return ratings.results.query(["series"], sql, [*parameters, limit])


def departed(ratings: Ratings) -> set[str]:
    """The ids of players whose last team is a former one."""

    def find() -> set[str]:
        people, day = ratings.table("people"), ratings.table("summary")["last_day"].iloc[0]
        played = people["last_played"]
        left_out = played.groupby(people["team_id"]).transform("max") - played > LEFT_OUT
        return set(people["player_id"][left_out | (day - played > IDLE)])

    return ratings.once("departed", find)


def events_between(results: Results, start: pd.Timestamp, end: pd.Timestamp, limit: int) -> list[str]:
    """The largest that overlap the dates, newest first."""
    sql = """
        SELECT event FROM (
            SELECT * FROM events WHERE "end" >= ? AND start <= ? ORDER BY series DESC, event LIMIT ?
        ) ORDER BY "end" DESC, event
    """
    return results.query(["events"], sql, [start, end, limit])["event"].tolist()


def players_who_played(
    results: Results, column: str, value: str, start: pd.Timestamp, end: pd.Timestamp
) -> pd.Series:
    """Ids of those with a map on this agent, or at this event, between the dates."""
    sql = f"""
        SELECT DISTINCT player_id FROM player_maps
        WHERE date >= ? AND date < ? + INTERVAL 1 DAY AND "{column}" = ?
    """
    return results.query(["player_maps"], sql, [start, end, value])["player_id"]


def recent_quality(results: Results, players: Sequence[str], since: pd.Timestamp) -> pd.DataFrame:
    """Solid trajectory points, for sparklines."""
    sql = """
        SELECT player_id, quality FROM trajectories
        WHERE as_of >= ? AND solid AND player_id IN (SELECT unnest(?::VARCHAR[])) ORDER BY as_of
    """
    return results.query(["trajectories"], sql, [since, list(players)])


def risers(
    results: Results, earlier: pd.Timestamp, later: pd.Timestamp, among: int, limit: int
) -> pd.DataFrame:
    """The largest gains in Quality of those ranked on both dates, and now `among` the largest pool's best."""
    sql = """
        SELECT now.*, before.quality AS quality_before, now.quality_raw - before.quality_raw AS change
        FROM trajectories now JOIN trajectories before USING (player_id)
        WHERE before.as_of = ? AND now.as_of = ? AND NOT before.provisional AND NOT now.provisional
            AND now.pool = 1 AND now.rank <= ? AND now.quality_raw > before.quality_raw
        ORDER BY change DESC, player_id LIMIT ?
    """
    return results.query(["trajectories"], sql, [earlier, later, among, limit])


def latest_lineup(results: Results, team_id: str) -> pd.DataFrame:
    """The team's rows on the last map for which it has any."""
    sql = """
        SELECT * FROM player_maps WHERE team_id = ?
        QUALIFY rank() OVER (ORDER BY date DESC, match_id DESC, map_number DESC) = 1 ORDER BY player
    """
    return results.query(["player_maps"], sql, [team_id])


def _folded(expression: str) -> str:
    return f"translate(lower(strip_accents({expression})), '{PLAIN_LETTERS[0]}', '{PLAIN_LETTERS[1]}')"
