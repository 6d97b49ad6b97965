"""Other ways in which people lay out the same facts. Each function gives a table that is nearer our layout.

`headers` maps our columns, and the helpers of headers.py, to the table's headers. It is changed in place.
"""

import re

import numpy as np
import pandas as pd

from sabr.sources.cells import is_blank
from sabr.sources.frames import name_keys
from sabr.sources.layout import MAP, OPTIONAL, RESULT, ROUNDS, SIDES
from sabr.sources.reading import Reading
from sabr.sources.scores import MOST_MAPS_WON
from sabr.sources.tables import Table

Headers = dict[str, str]

SCORE = r"^(?:(?:[WLDT]|[Ww]in|[Ll]oss)\W+(?=\d))?\(?(.*?)(?:\s*[-–—:x]\s*(.*?))?\)?$"
_KDA = r"^(.*?)(?:\s*[-/]\s*(.*?)\s*[-/]\s*(.*))?$"
_CLOCK = r"(?i)([01]?\d|2[0-3]):[0-5]\d(:00)? ?[a-z. +\d]*"


def in_our_columns(table: Table, headers: Headers) -> Table:
    for habit in (_with_kda, _with_both_teams, _with_scores, _with_time):
        table = habit(table, headers)
    return table


def filled_down(table: Table, headers: Headers, reading: Reading) -> Table:
    """The match, map and team written only where they change, as merged cells come out in a CSV file."""
    if not {"match_id", "date"} <= headers.keys() or headers.keys().isdisjoint((*MAP, "player")):
        return table
    content = ~table.where(headers[next(name for name in ("player", *MAP) if name in headers)], is_blank)
    continued = table.where(headers["date"], "".__eq__) & content
    if 3 * continued.sum() < content.sum() or not continued.any():
        return table

    def is_written(*names: str) -> np.ndarray:
        return np.any([table.where(headers[name], bool) for name in names if name in headers], axis=0)

    ids = table.texts(headers["match_id"]).replace("", None).ffill()
    match = is_written("date") | (ids != ids.shift())
    game = match | is_written(*MAP[:2])
    levels = {
        ("match_id", "date", *OPTIONAL, "veto"): match,
        (*MAP[:2], "picked_by"): game,
        (*SIDES, "team1", "team2", *RESULT, "team_id", "opponent_id"): match | is_written("team"),
        (*ROUNDS, "score", "score1", "score2"): game | is_written("team"),
    }
    filled = {
        headers[name]: table.texts(headers[name])
        .replace("", None)
        .groupby(np.cumsum(starts))
        .ffill()
        .where(content, table.texts(headers[name]))
        for names, starts in levels.items()
        for name in names
        if name in headers
    }
    reading.notes.append(f"{table.origin}: empty match, map and team cells were filled from the row above.")
    return table.with_columns(filled)


def _with_kda(table: Table, headers: Headers) -> Table:
    """Kills, deaths and assists in one cell: 18/14/7."""
    header, names = headers.pop("kda", None), ("kills", "deaths", "assists")
    if (
        header is None
        or "kills" in headers
        or not table.where(header, re.compile(r"\d.*[-/].*[-/]").match).any()
    ):
        return table
    table, parts = table.split(header, _KDA, names)
    headers |= parts
    return table


def _with_both_teams(table: Table, headers: Headers) -> Table:
    """Team 1 and Team 2 in place of team and opponent, or only each player's own team."""
    first, second = headers.pop("team1", None), headers.pop("team2", None)
    if "opponent" in headers:
        return table
    if first and second and "team" not in headers:
        if "player" not in headers:
            headers |= {"team": first, "opponent": second}
        return table
    if not {"match_id", "team"} <= headers.keys():
        return table
    own = table.texts(headers["team"])
    if first and second:
        headers["team1"] = first
        pair = table.texts(first), table.texts(second)
    else:
        teams = own.replace("", None).groupby(table.texts(headers["match_id"]))
        two = teams.transform("nunique") == 2
        if two.mean() < 0.5:
            return table
        pair = teams.transform("min").where(two), teams.transform("max").where(two)
    other = pair[1].where(
        name_keys(own) == name_keys(pair[0]), pair[0].where(name_keys(own) == name_keys(pair[1]))
    )
    headers["opponent"] = header = f"{headers['team']} (other)"
    return table.with_columns({header: other})


def _with_scores(table: Table, headers: Headers) -> Table:
    """Score 1 and Score 2, or "13-9" in one cell. Their size says whether they count maps or rounds."""
    team1, whole, result, *pair = (
        headers.pop(name, None) for name in ("team1", "score", "result", "score1", "score2")
    )
    if not headers.keys().isdisjoint((*RESULT, *ROUNDS)):
        return table
    if not all(pair):
        written = [
            name
            for name in (whole, result)
            if name and table.where(name, re.compile(r".*\d ?[-–—:x] ?\d").match).any()
        ]
        if not written:
            return table
        table, parts = table.split(written[0], SCORE, ("left", "right"))
        pair = list(parts.values())
    ours, theirs = (table.texts(str(header)) for header in pair)
    numbers = [pd.to_numeric(side, errors="coerce") for side in (ours, theirs)]
    turned = np.zeros(len(ours), dtype=bool)
    if team1:
        turned = name_keys(table.texts(headers["team"])) != name_keys(table.texts(team1))
    if result:
        # Many write the higher score first, and say elsewhere who won.
        lost = table.where(result, re.compile(r"(?i)(l|loss|lost|lose|defeat)\b").match)
        if "opponent" in headers:
            lost |= name_keys(table.texts(result)) == name_keys(table.texts(headers["opponent"]))
        turned = np.where(lost, numbers[0] > numbers[1], turned)
    by_map = not headers.keys().isdisjoint((*MAP, "player")) and np.maximum(*numbers).median() > MOST_MAPS_WON
    headers |= dict(zip(ROUNDS if by_map else RESULT, map(str, pair), strict=True))
    return table.with_columns(
        {str(pair[0]): ours.mask(turned, theirs), str(pair[1]): theirs.mask(turned, ours)}
    )


def _with_time(table: Table, headers: Headers) -> Table:
    """The time of day in a column of its own. One of that name may hold how long the map took."""
    header = headers.pop("time", None)
    if (
        header is None
        or "date" not in headers
        or table.where(headers["date"], re.compile(r".*\d:\d").match).any()
    ):
        return table
    clock = table.where(header, re.compile(_CLOCK).fullmatch)
    dates = table.texts(headers["date"])
    if 10 * clock.sum() < 9 * np.sum(~table.where(header, is_blank)) or dates.str.fullmatch(r"\d{5}").any():
        return table
    timed = clock & ~table.where(headers["date"], is_blank)
    return table.with_columns({headers["date"]: dates.mask(timed, dates + " " + table.texts(header))})
