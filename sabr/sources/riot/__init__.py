"""Reading files from Riot's match API. Each map comes out as a match of its own, between two line-ups.

The store works out the teams and the series, since that takes every import together.
"""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from sabr.errors import SabrError
from sabr.game import LINEUP_SIZE, ROUNDS_A_HALF
from sabr.sources import limits
from sabr.sources.batch import Batch, make_batch
from sabr.sources.reading import Reading, first_few
from sabr.sources.riot.match import Match, other_mode, parse_match
from sabr.sources.riot.rows import player_rows, round_rows

FEWEST_PLAYERS = 3
MOST_ROUNDS_MISSED = 2
_NOT_JSON, _NOT_A_MATCH = "not readable as JSON", "not a match from Riot's API"
_MALFORMED = (KeyError, TypeError, ValueError, AttributeError, OverflowError)


class NotRiotError(SabrError):
    """None of the JSON files is from the match API."""


def riot_batch(files: list[tuple[Path, str]], reading: Reading) -> Batch:
    """Read (path, origin) pairs. The last folder in an origin names the event."""
    chosen: dict[str, tuple[str, int, Match]] = {}
    for file, place, match in _matches(files, reading):
        if fault := _fault(match):
            _skip(reading, file, place, *fault)
        elif match.match_id in chosen:
            _skip(reading, file, place, "matchId", f"as in {chosen[match.match_id][0]}", "repeated map")
        else:
            chosen[match.match_id] = (file, place, match)
    if not chosen:
        problems = reading.listed()
        lines = "".join(f"\n{row.file}: {row.reason} ({row.value})" for row in problems[:20].itertuples())
        error = NotRiotError if set(problems["reason"]) <= {_NOT_A_MATCH, _NOT_JSON} else SabrError
        raise error(f"{reading.origin} holds no Riot match that can be rated.{lines}")

    rows = pd.DataFrame([row for found in chosen.values() for row in player_rows(*found)])
    left_early = rows["rounds_missed"] > MOST_ROUNDS_MISSED
    reading.set_aside(rows, left_early, "player", "missed part of the map")
    rounds = pd.DataFrame([row for *_, match in chosen.values() for row in round_rows(match)])
    _note_odd_maps(reading, list(chosen.values()))
    rows = rows[~left_early].drop(columns="rounds_missed").reset_index(drop=True)
    return make_batch(reading, rows.astype({"date": "datetime64[us]"}), rounds if len(rounds) else None)


def _matches(files: list[tuple[Path, str]], reading: Reading) -> Iterator[tuple[str, int, Match]]:
    """Each standard match, with its file and its place there: a file holds one match or a list of them."""
    for path, file in files:
        limits.check_file_size(file, path.stat().st_size)
        try:
            content = json.loads(path.read_bytes())
        except (ValueError, RecursionError) as error:
            _skip(reading, file, 1, "", str(error), _NOT_JSON)
            continue
        for place, one in enumerate(content if isinstance(content, list) and content else [content], start=1):
            try:
                if not (isinstance(one, dict) and "matchInfo" in one):
                    _skip(reading, file, place, "matchInfo", "no matchInfo", _NOT_A_MATCH)
                elif mode := other_mode(one):
                    _skip(reading, file, place, "gameMode", mode, "another game mode")
                else:
                    yield file, place, parse_match(one)
            except _MALFORMED as error:
                what = f"no valid {error}" if isinstance(error, KeyError) else str(error)
                _skip(reading, file, place, "", what, "not laid out as Riot's match API describes")


def _fault(match: Match) -> tuple[str, str, str] | None:
    """Why a map cannot be rated: the field, its value and the reason."""
    won = Counter(one.winner for one in match.rounds)
    score = f"{won[0]}-{won[1]}"
    if (
        not match.completed
        or not match.rounds
        or (match.winner is None and len(match.rounds) < 2 * ROUNDS_A_HALF)
    ):
        return "isCompleted", score, "remade or left unfinished"
    if match.surrendered and len(match.rounds) < ROUNDS_A_HALF:
        return "roundResult", score, "surrendered in the first half"
    if not match.surrendered and [won[0], won[1]] != match.score:
        return (
            "roundResults",
            f"{score} against {match.score[0]}-{match.score[1]}",
            "rounds differ from the score",
        )
    if not FEWEST_PLAYERS <= min(match.sizes) <= max(match.sizes) <= LINEUP_SIZE:
        return "players", "{} against {}".format(*match.sizes), "not a match between two teams"
    return None


def _skip(reading: Reading, file: str, place: int, column: str, value: Any, reason: str) -> None:
    reading.skipped[reason] += 1
    cell = pd.DataFrame({"file": [file], "row": [place], column: [str(value)[:200]]})
    reading.set_aside(cell, [True], column, reason)


def _note_odd_maps(reading: Reading, found: list[tuple[str, int, Match]]) -> None:
    remarks = {
        "Kept with a side of fewer than five": lambda match: min(match.sizes) < LINEUP_SIZE,
        "Surrendered, so kept with a winner and stats but no round score": lambda match: match.surrendered,
        "Played in a public queue, so kept as scrims": lambda match: match.public,
    }
    for remark, applies in remarks.items():
        if files := [file for file, _, match in found if applies(match)]:
            reading.notes.append(f"{remark}: {first_few(files, 5)}.")
