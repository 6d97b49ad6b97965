"""Splitting typed rows into series, maps and player rows, and refusing rows that contradict each other."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sabr.arrays import Ints
from sabr.league import BOX_SCORE
from sabr.sources.cells import as_text
from sabr.sources.frames import (
    group_codes,
    is_known,
    last_known,
    name_keys,
    sides_out_of_order,
    swap_sides,
)
from sabr.sources.layout import MATCH, OPTIONAL, PLAYER, RESULT, ROUNDS
from sabr.sources.rows import refuse

SAME_MATCH_WITHIN = pd.Timedelta(days=2)
_PLACE = ["file", "row"]
# Five enemies, two revives.
_MOST_KILLS_A_ROUND = 7


@dataclass(frozen=True)
class Grains:
    """`series` is a position in `series` and `game` one in `maps`. Side 0 is the series' `team`."""

    series: pd.DataFrame
    maps: pd.DataFrame
    players: pd.DataFrame

    def only(self, series: np.ndarray, maps: np.ndarray) -> "Grains":
        """The flagged series, and of those the flagged maps."""
        maps = maps & series[self.maps["series"]]
        kept_maps, players = self.maps[maps], self.players[maps[self.players["game"]]]
        return Grains(
            self.series[series].reset_index(drop=True),
            kept_maps.assign(series=(np.cumsum(series) - 1)[kept_maps["series"]]).reset_index(drop=True),
            players.assign(game=(np.cumsum(maps) - 1)[players["game"]]).reset_index(drop=True),
        )


def split_grains(rows: pd.DataFrame, skipped: Counter[str]) -> Grains:
    """Each row may be of any grain, and written from either team's side."""
    rows = _placed_rows(rows)
    rows = rows.assign(side=0, pick=_picks(rows))
    rows = swap_sides(rows, sides_out_of_order(rows))
    rows["series"] = group_codes(rows["match_id"])
    rows["date"] = _start_of_series(rows)
    series = _one_row_each(rows, rows["series"].to_numpy(), [*MATCH, *OPTIONAL, *RESULT], "match")

    rows = rows[rows["map_number"].notna()]
    rows = rows.assign(game=group_codes(rows["series"], rows["map_number"]))
    maps = _one_row_each(
        rows, rows["game"].to_numpy(), ["series", "map_number", "map", *ROUNDS, "pick"], "map"
    )

    players = rows.loc[is_known(rows["player"]), ["game", "side", *PLAYER, *_PLACE]]
    return Grains(series, maps, _distinct_players(players, skipped))


def check_box_scores(grains: Grains) -> None:
    players = grains.players
    rounds = (grains.maps["team_rounds"] + grains.maps["opponent_rounds"]).to_numpy()[players["game"]]
    for name in ("first_kills", "first_deaths"):
        refuse(players, players[name] > rounds, name, "is more than the map's rounds")
    too_many = players["kills"] > _MOST_KILLS_A_ROUND * rounds
    refuse(players, too_many, "kills", "is more than the map's rounds allow")
    refuse(players, players["first_kills"] > players["kills"], "first_kills", "is more than the kills")


def _placed_rows(rows: pd.DataFrame) -> pd.DataFrame:
    """Drop blank rows, and insist on the cells that say where a row belongs."""

    def any_known(*names: str) -> np.ndarray:
        return np.any([is_known(rows[name]) for name in names], axis=0)

    kept = any_known(*MATCH, "player", "map")
    refuse(rows, kept & ~any_known("match_id"), "match_id", "must name the match")
    unnumbered = ~any_known("map_number") & any_known(*ROUNDS, "player")
    refuse(rows, kept & unnumbered, "map_number", "must say which map this is")
    nameless = ~any_known("player") & any_known(*BOX_SCORE)
    refuse(rows, kept & nameless, "player", "must say whose stats these are")
    return rows[kept]


def _picks(rows: pd.DataFrame) -> np.ndarray:
    picker = name_keys(rows["picked_by"])

    def picked(side: str) -> pd.Series:
        return (
            (picker == side) | (picker == name_keys(rows[side])) | (rows["picked_by"] == rows[f"{side}_id"])
        )

    return np.select([picker == "", picked("team"), picked("opponent")], [rows["pick"], 1, -1], np.nan)


def _start_of_series(rows: pd.DataFrame) -> pd.Series:
    start = rows.groupby("series")["date"].transform("min")
    reason = "is days after other rows with this match_id. Give each match an id of its own"
    refuse(rows, rows["date"] - start > SAME_MATCH_WITHIN, "date", reason)
    return start


def _one_row_each(rows: pd.DataFrame, group: Ints, names: list[str], what: str) -> pd.DataFrame:
    merged = last_known(rows[names + _PLACE], group)
    for name in names:
        written = rows[name]
        if not is_known(merged[name]).any():
            continue
        agreed = pd.Series(merged[name].array.take(group), rows.index)
        differs = is_known(written) & (written != agreed)
        if differs.any() and written.dtype == "str":
            differs &= name_keys(written) != name_keys(agreed)
        if differs.any():
            same = rows[group == group[np.argmax(differs)]]
            _refuse_disagreement(same[is_known(same[name])], name, what)
    return merged


def _refuse_disagreement(rows: pd.DataFrame, name: str, what: str) -> None:
    """Blame the rarest value, under the column that the file wrote it in."""
    rarity = rows[name].map(rows[name].value_counts()).to_numpy()
    odd = rows.iloc[[len(rows) - 1 - np.argmin(rarity[::-1])]]
    other = rows[rows[name] != odd[name].iloc[0]].iloc[0]
    found = "another team" if name == "pick" else repr(as_text(other[name]))
    swapped = odd["side"].to_numpy(bool)
    if name == "pick":
        name = "picked_by"
    elif swapped[0] and name.startswith(("team", "opponent")):
        name = name.replace("team", "opponent") if "team" in name else name.replace("opponent", "team")
    reason = f"disagrees with row {other['row']}, where the same {what} (id {other['match_id']}) has {found}"
    refuse(swap_sides(odd, swapped), np.ones(1, bool), name, reason)


def _distinct_players(players: pd.DataFrame, skipped: Counter[str]) -> pd.DataFrame:
    who = players["player_id"].where(is_known(players["player_id"]), " " + name_keys(players["player"]))
    seat = pd.Series(group_codes(players["game"], who))
    if seat.is_unique:
        return players.reset_index(drop=True)
    repeated = players.drop(columns=_PLACE).duplicated().to_numpy()
    reason = "has two different rows on one map. If these are two players, give each a player_id"
    refuse(players, seat.duplicated().to_numpy() & ~repeated, "player", reason)
    skipped["repeated row"] += int(repeated.sum())
    return players[~repeated].reset_index(drop=True)
