"""Splitting typed rows into series, maps and player rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from sabr.arrays import Flags
from sabr.league import BOX_SCORE, DETAILS
from sabr.sources.checks.agreement import facing_one_way, one_row_each, with_one_date
from sabr.sources.checks.lines import as_lines
from sabr.sources.checks.map_numbers import on_their_maps, without_strays
from sabr.sources.checks.written_scores import with_checked_scores, without_half_scores
from sabr.sources.frames import group_codes, is_known, name_keys, only
from sabr.sources.layout import MAP, MATCH, OPTIONAL, PLAYER, RESULT, ROUNDS
from sabr.sources.reading import REPEATED, Reading
from sabr.sources.rows import with_columns

_SERIES = [*MATCH[1:], *OPTIONAL, "veto", *RESULT]
_TWICE = "already has another row on this map. If these are two players, give each a player_id"


@dataclass(frozen=True)
class Grains:
    """`series` is a position in `series` and `game` one in `maps`. Side 0 is the series' `team`.

    `unread` flags the series and maps whose score was set aside.
    """

    series: pd.DataFrame
    maps: pd.DataFrame
    players: pd.DataFrame

    def any_map(self, flags: Any) -> Flags:
        """Which series have a flagged map."""
        return np.bincount(self.maps["series"], flags, len(self.series)) > 0

    def only(self, series: np.ndarray, maps: np.ndarray) -> "Grains":
        """The flagged series, and of those the flagged maps."""
        maps = maps & series[self.maps["series"]]
        kept_maps, players = only(self.maps, maps), only(self.players, maps[self.players["game"]])
        return Grains(
            only(self.series, series).reset_index(drop=True),
            kept_maps.assign(series=(np.cumsum(series) - 1)[kept_maps["series"]]).reset_index(drop=True),
            players.assign(game=(np.cumsum(maps) - 1)[players["game"]]).reset_index(drop=True),
        )


def split_grains(rows: pd.DataFrame, reading: Reading) -> Grains:
    """Each row may be of any grain, and written from either team's side."""
    rows = _with_players(rows.reset_index(drop=True), reading)
    lines, line_of_row = as_lines(rows, reading)
    for check in (with_checked_scores, facing_one_way, with_one_date, without_strays):
        lines = check(lines, reading)

    owner = lines["series"].to_numpy()
    series = one_row_each(lines, owner, _SERIES, "match", reading)
    series = without_half_scores(series, RESULT, np.bincount(owner, lines["lost_result"]) > 0, reading)

    lines = on_their_maps(lines, reading)
    game = group_codes(lines["series"], lines["map_number"])
    maps = one_row_each(lines, game, ["series", *MAP, "pick"], "map", reading)
    maps = without_half_scores(maps, ROUNDS, np.bincount(game, lines["lost_rounds"]) > 0, reading)

    game_of_line, side_of_line = seats = np.full((2, line_of_row.max(initial=-1) + 1), -1)
    seats[:, lines.index] = np.where(lines["has_players"], [game, lines["side"]], -1)
    players = rows[rows.columns.intersection([*PLAYER, *DETAILS, "file", "row"])]
    players = players.assign(game=game_of_line[line_of_row], side=side_of_line[line_of_row])
    return Grains(series, maps, _one_row_a_player(only(players, players["game"].to_numpy() >= 0), reading))


def _with_players(rows: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """A source of several grains has gaps in the players' columns, and one of results has none of them."""
    gaps = [name for name in rows.columns.intersection(PLAYER) if rows[name].dtype == "str"]
    rows = with_columns(rows, gaps if "player" in rows else ["player"])
    has_stats = rows[rows.columns.intersection(BOX_SCORE)].notna().to_numpy().any(axis=1)
    reading.set_aside(rows, has_stats & ~is_known(rows["player"]), "player", "must say whose stats these are")
    return rows


def _one_row_a_player(players: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """The first row stays. Namesakes on opposite teams are two players."""
    names, distinct = pd.factorize(players["player"])
    who = 2 * pd.factorize(name_keys(pd.Series(distinct, dtype="str")))[0][names] + players["side"].to_numpy()
    if "player_id" in players:
        ids = players["player_id"]
        who = np.where(is_known(ids), -1 - pd.factorize(ids)[0], who)
    seat = players["game"].to_numpy() * 4 * (len(players) + 1) + who
    ordered = np.sort(seat)
    if not len(shared := ordered[1:][np.diff(ordered) == 0]):
        return players
    suspect = pd.Series(seat).isin(shared).to_numpy()
    again, repeated = np.zeros((2, len(players)), dtype=bool)
    again[suspect] = pd.Index(seat[suspect]).duplicated()
    repeated[suspect] = players[suspect].drop(columns=["file", "row"]).duplicated()
    reading.set_aside(players, repeated, "player", REPEATED)
    reading.set_aside(players, again & ~repeated, "player", _TWICE)
    reading.skipped["repeated row"] += int(repeated.sum())
    return players[~again]
