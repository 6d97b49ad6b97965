"""Sheets that give each map an attack row and a defence row, with or without a row for both."""

import pandas as pd

from sabr.game import ROUNDS_TO_WIN
from sabr.league import BOX_SCORE, DETAILS
from sabr.sources.frames import group_codes
from sabr.sources.layout import ROUNDS
from sabr.sources.reading import Reading

_RATES = ("adr", "kast", "acs", "vlr_rating", "headshot_share")
_LINEUP = ("match_id", "map_number", "map", "team")


def whole_maps(rows: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """One row a player and map, with the halves' figures in its _attack and _defence columns."""
    side, rows = rows["side"], rows.drop(columns="side")
    seat = _codes(rows, *_LINEUP, "player", "player_id")
    # A column that never splits a map only says on which side a team started.
    if not (side.groupby(seat).nunique() > 1).any():
        return rows

    figures = rows[rows.columns.intersection([*BOX_SCORE, *DETAILS, *ROUNDS])]
    is_part = (side != "") & ~pd.Series(group_codes(seat, side), rows.index).duplicated()
    halves = {
        f"{name}_{half}": figures[name].where(side == half).groupby(seat).transform("first")
        for half in ("attack", "defence")
        for name in figures
        if f"{name}_{half}" in DETAILS
    }
    lacks_total = (side != "").groupby(seat).transform("all") & ~seat.duplicated()
    if lacks_total.any():
        totals = _totals(
            figures[is_part], seat[is_part], _codes(rows.assign(side=side), *_LINEUP, "side")[is_part]
        )
        rows.loc[lacks_total, figures.columns] = totals.loc[seat[lacks_total]].to_numpy()
        reading.notes.append(
            f"{reading.origin}: attack and defence rows were added up, with rates weighted by length."
        )
    return rows.assign(**halves)[(side == "") | lacks_total]


def _codes(rows: pd.DataFrame, *names: str) -> pd.Series:
    return pd.Series(group_codes(*(rows[name] for name in names if name in rows)), rows.index)


def _totals(parts: pd.DataFrame, seat: pd.Series, half: pd.Series) -> pd.DataFrame:
    """A half's length is its own score's sum, or else in proportion to its team's kills and deaths."""
    scores = parts.reindex(columns=list(ROUNDS))
    fights = parts.reindex(columns=["kills", "deaths"]).sum(axis=1).groupby(half).transform("sum")
    own_score = scores.max(axis=1) < ROUNDS_TO_WIN
    length = scores.sum(axis=1).where(own_score, fights.clip(lower=1))
    share = length / length.groupby(seat).transform("sum")
    # Every row may repeat the map's score, which no single half can reach.
    once = own_score | ~seat.duplicated()
    weights = {**dict.fromkeys(_RATES, share), **dict.fromkeys(ROUNDS, once)}
    weighted = parts.assign(**{name: parts[name] * weights[name] for name in weights if name in parts})
    return weighted.groupby(seat).sum(skipna=False).round(6)
