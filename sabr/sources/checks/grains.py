"""Splitting typed rows into series, maps and player rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from sabr.arrays import Flags
from sabr.league import BOX_SCORE, DETAILS
from sabr.sources.checks.agreement import one_row_each
from sabr.sources.checks.lines import as_lines, in_their_series
from sabr.sources.checks.lost_maps import with_lost_maps
from sabr.sources.checks.map_numbers import on_their_maps, with_last_maps, without_strays
from sabr.sources.checks.same_match import facing_one_way, with_one_date
from sabr.sources.checks.written_scores import with_checked_scores, without_half_scores
from sabr.sources.frames import group_codes, is_known, only
from sabr.sources.layout import MAP, MATCH, OPTIONAL, PLAYER, RESULT, ROUNDS
from sabr.sources.reading import Reading
from sabr.sources.rows import with_columns

_SERIES = [*MATCH[1:], *OPTIONAL, "veto", *RESULT]


@dataclass(frozen=True)
class Grains:
    """`series` is a position in `series` and `game` one in `maps`. Side 0 is the series' `team`.

    `unread` flags the series and maps whose score was set aside. Until box_scores.py drops them, rows of
    `players` that are on no map have the `game` -1: that table is too large to copy at every step.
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
        kept_maps = only(self.maps, maps)
        new_game = np.append(np.where(maps, np.cumsum(maps) - 1, -1), -1)
        return Grains(
            only(self.series, series).reset_index(drop=True),
            kept_maps.assign(series=(np.cumsum(series) - 1)[kept_maps["series"]]).reset_index(drop=True),
            self.players.assign(game=new_game[self.players["game"]]),
        )


def split_grains(rows: pd.DataFrame, reading: Reading) -> Grains:
    """Each row may be of any grain, and written from either team's side."""
    rows = _with_players(rows.reset_index(drop=True), reading)
    written, line_of_row = as_lines(rows, reading)
    lines = in_their_series(written, reading)
    for check in (with_checked_scores, facing_one_way, with_one_date, without_strays, with_last_maps):
        lines = check(lines, reading)

    owner = lines["series"].to_numpy()
    series = one_row_each(lines, owner, _SERIES, "match", reading)
    series = without_half_scores(series, RESULT, np.bincount(owner, lines["lost_result"]) > 0, reading)

    lines = on_their_maps(lines, reading)
    game = group_codes(lines["series"], lines["map_number"])
    maps = one_row_each(lines, game, ["series", *MAP, "pick"], "map", reading)
    maps = without_half_scores(maps, ROUNDS, np.bincount(game, lines["lost_rounds"]) > 0, reading)
    has_players = np.bincount(lines["series"], lines["has_players"], len(series)) > 0
    maps = with_lost_maps(maps, series, written.drop(lines.index), has_players, reading)

    game_of_line, side_of_line = seats = np.full((2, line_of_row.max(initial=-1) + 1), -1)
    seats[:, lines.index] = np.where(lines["has_players"], [game, lines["side"]], -1)
    players = rows[rows.columns.intersection([*PLAYER, *DETAILS, "file", "row"])]
    players = players.assign(game=game_of_line[line_of_row], side=side_of_line[line_of_row])
    return Grains(series, maps, players)


def _with_players(rows: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """A source of several grains has gaps in the players' columns, and one of results has none of them."""
    gaps = [name for name in rows.columns.intersection(PLAYER) if rows[name].dtype == "str"]
    rows = with_columns(rows, gaps if "player" in rows else ["player"])
    has_stats = rows[rows.columns.intersection(BOX_SCORE)].notna().to_numpy().any(axis=1)
    reading.set_aside(rows, has_stats & ~is_known(rows["player"]), "player", "must say whose stats these are")
    return rows
