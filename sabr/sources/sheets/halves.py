"""Sheets that give each map an attack row and a defence row, with or without a row for both."""

import numpy as np
import pandas as pd

from sabr.league import BOX_SCORE, DETAILS
from sabr.sources.frames import group_codes
from sabr.sources.layout import ROUNDS
from sabr.sources.reading import Reading

_SIDES = ("attack", "defence")
_RATES = ("adr", "kast", "acs", "vlr_rating", "headshot_share")


def whole_maps(rows: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """One row a player and map, with the halves' figures in its _attack and _defence columns."""
    side, rows = rows["side"], rows.drop(columns="side")

    def codes(*names: str) -> pd.Series:
        return pd.Series(group_codes(*(rows[name] for name in names if name in rows)), rows.index)

    game = codes("match_id", "map_number", "map")
    seat = codes("match_id", "map_number", "map", "team", "player", "player_id")
    # A column that never splits a map only says on which side a team started.
    if not (side.groupby(seat).nunique() > 1).any():
        return rows

    figures = [name for name in (*BOX_SCORE, *DETAILS, *ROUNDS) if name in rows]
    rounds = _rounds_in_half(rows, game, side)
    attack, defence = (
        rows[figures].assign(rounds=rounds).set_axis(seat)[(side == half).to_numpy()].groupby(level=0).first()
        .reindex(seat).set_axis(rows.index)
        for half in _SIDES
    )  # fmt: skip
    total = attack + defence
    for name in set(_RATES) & set(figures):
        total[name] = (attack[name] * attack["rounds"] + defence[name] * defence["rounds"]) / total["rounds"]
    if set(ROUNDS) <= set(figures):
        # Both rows may repeat the map's score, which no single half can reach.
        repeated = attack[list(ROUNDS)].max(axis=1).ge(13) & (attack == defence)[list(ROUNDS)].all(axis=1)
        total = total.assign(**{name: total[name].mask(repeated, attack[name]) for name in ROUNDS})

    added_up = (side != "").groupby(seat).transform("all") & ~seat.duplicated()
    if added_up.any():
        rows.loc[added_up, figures] = total.loc[added_up, figures].round(6)
        reading.notes.append(
            f"{reading.origin}: attack and defence rows were added up, with rates weighted by length."
        )
    halves = {
        f"{name}_{half}": figure[name]
        for half, figure in zip(_SIDES, (attack, defence), strict=True)
        for name in figures
        if f"{name}_{half}" in DETAILS
    }
    return rows.assign(**halves)[(side == "") | added_up]


def _rounds_in_half(rows: pd.DataFrame, game: pd.Series, side: pd.Series) -> pd.Series:
    """In proportion: by the halves' own scores, else by their kills and deaths, else equally."""
    half = [game, side, rows["team"]]
    fights = (
        rows.reindex(columns=["kills", "deaths"]).sum(axis=1).groupby(half).transform("sum").clip(lower=1)
    )
    scores = rows.reindex(columns=list(ROUNDS))
    return pd.Series(np.where(scores.max(axis=1) < 13, scores.sum(axis=1), fights), rows.index)
