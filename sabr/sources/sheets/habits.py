"""Other ways in which people lay out the same facts.

Each habit gives a table that is nearer our layout, and adds the columns that it finds to `headers`.
"""

import re

import numpy as np
import pandas as pd

from sabr.arrays import Flags
from sabr.sources.cells import is_blank
from sabr.sources.frames import name_keys
from sabr.sources.headers import Headers
from sabr.sources.layout import MAP, OPTIONAL, RESULT, ROUNDS, SIDES, TOTALS_ROW
from sabr.sources.reading import Reading
from sabr.sources.sheets.score_columns import with_scores
from sabr.sources.tables import Table

_KDA = r"^(.*?)(?:\s*[-/]\s*(.*?)\s*[-/]\s*(.*))?$"
_CLOCK = re.compile(r"(?i)([01]?\d|2[0-3]):[0-5]\d(:00)? ?[a-z. +\d]*")
_HAS_TIME = re.compile(r".*\d:\d|\d{5,}([.,]\d+)?$")
_SCRIM = re.compile(r"(?i)scrim|prac")
_SUMMARY = re.compile(rf"(?i){TOTALS_ROW}|\W*")
_NUMBERED_MAP = re.compile(r"(?i)((map|game) ?#?)?\d?")


def in_our_columns(table: Table, headers: Headers, reading: Reading) -> Table:
    table = _filled_down(table, headers, reading)
    for habit in (_with_map_numbers, _with_kda, _with_both_teams, with_scores, _with_time, _with_kind):
        table = habit(table, headers)
    return table


def _filled_down(table: Table, headers: Headers, reading: Reading) -> Table:
    """The match, map and team written only where they change, as merged cells come out in a CSV file."""

    def written(*names: str) -> Flags:
        return np.any([table.where(headers[name], bool) for name in names if name in headers], axis=0)

    finest = next((name for name in ("player", *MAP) if name in headers), None)
    if not finest or not {"match_id", "date"} <= headers.keys() or written("date").all():
        return table
    content = ~table.where(headers[finest], _SUMMARY.fullmatch)
    continued = content & ~written("date")
    habitual = 3 * continued.sum() > content.sum()
    if not habitual and (finest == "player" or not np.any(continued & ~written("match_id"))):
        return table

    ids = table.texts(headers["match_id"]).replace("", None).ffill()
    match = written("date") | (ids != ids.shift())
    game = match | written(*MAP[:2])
    starts = {
        **dict.fromkeys(("match_id", "date", *OPTIONAL, "veto", "type", "team1", "team2"), match),
        **dict.fromkeys((*MAP[:2], "picked_by"), game),
        **dict.fromkeys((*SIDES, *RESULT, "team_id", "opponent_id"), match | written("team")),
        **dict.fromkeys((*ROUNDS, "score", "score1", "score2", "result"), game | written("team")),
    }
    filled = {}
    for name in starts.keys() & headers.keys():
        texts = table.texts(headers[name])
        filled[headers[name]] = texts.mask(
            content, texts.replace("", None).groupby(np.cumsum(starts[name])).ffill()
        )
    reading.notes.append(f"{table.origin}: empty match, map and team cells were filled from the row above.")
    return table.with_columns(filled)


def _with_map_numbers(table: Table, headers: Headers) -> Table:
    """A Map column that holds "Map 1" or 1 in place of names."""
    header = headers.get("map")
    if header and "map_number" not in headers and table.where(header, _NUMBERED_MAP.fullmatch).all():
        headers["map_number"] = headers.pop("map")
    return table


def _with_kda(table: Table, headers: Headers) -> Table:
    """Kills, deaths and assists in one cell: 18/14/7. A column of that name may hold a ratio."""
    header = headers.get("kda")
    if not header or "kills" in headers or not table.where(header, re.compile(r"\d.*[-/].*[-/]").match).any():
        return table
    table, parts = table.split(header, _KDA, ("kills", "deaths", "assists"))
    headers |= parts
    return table


def _with_both_teams(table: Table, headers: Headers) -> Table:
    """Team 1 and Team 2 or Winner and Loser in place of team and opponent, or only each player's team."""
    if headers.keys().isdisjoint((*SIDES, "player")):
        for names in (("result", "loser"), ("team1", "team2")):
            if set(names) <= headers.keys():
                headers |= {side: headers[name] for side, name in zip(SIDES, names, strict=True)}
    if "opponent" in headers or not {"match_id", "team"} <= headers.keys():
        return table

    own = table.texts(headers["team"])
    if {"team1", "team2"} <= headers.keys():
        first, second = table.texts(headers["team1"]), table.texts(headers["team2"])
    else:
        # A slip in one row does not make a third team.
        match = table.texts(headers["match_id"])
        rows = own.groupby([match, name_keys(own)]).transform("size")
        teams = own.where((own != "") & (2 * rows > rows.groupby(match).transform("max"))).groupby(match)
        first, second = teams.transform("min"), teams.transform("max")
        if (first != second).mean() < 0.5:
            return table
    headers["opponent"] = f"{headers['team']} (other)"
    key = name_keys(own)
    other = second.where(key == name_keys(first), first.where(key == name_keys(second)))
    return table.with_columns({headers["opponent"]: other.where(first != second)})


def _with_time(table: Table, headers: Headers) -> Table:
    """The time of day in a column of its own. One of that name may hold how long the map took."""
    if not {"date", "time"} <= headers.keys():
        return table
    date, time = headers["date"], headers["time"]
    clock = table.where(time, _CLOCK.fullmatch)
    timed_already = table.where(date, _HAS_TIME.match)
    if timed_already.any() or 10 * clock.sum() < 9 * np.sum(~table.where(time, is_blank)):
        return table
    dates = table.texts(date)
    return table.with_columns(
        {date: dates.mask(clock & ~table.where(date, is_blank), dates + " " + table.texts(time))}
    )


def _with_kind(table: Table, headers: Headers) -> Table:
    """A Type column that marks scrims among league games, finals and so on."""
    if (
        "kind" in headers
        or "type" not in headers
        or not (scrim := table.where(headers["type"], _SCRIM.search)).any()
    ):
        return table
    headers["kind"] = headers["type"]
    texts = table.texts(headers["type"])
    return table.with_columns(
        {
            headers["type"]: texts.mask(
                texts != "", pd.Series(np.where(scrim, "scrim", "official"), texts.index)
            )
        }
    )
