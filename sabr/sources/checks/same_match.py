"""The rows under one match id must have the same teams and date."""

from difflib import SequenceMatcher

import numpy as np
import pandas as pd

from sabr.arrays import Flags, Ints
from sabr.game import LINEUP_SIZE
from sabr.sources.checks.agreement import agreed, commonest
from sabr.sources.frames import is_known, name_keys, sides_out_of_order, swap_sides
from sabr.sources.layout import SAME_MATCH_WITHIN, SIDES
from sabr.sources.reading import Reading

_MISSPELT = 0.8
_OWN_ID = "Give each match an id of its own"


def facing_one_way(rows: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """Rows with the teams of their `series`, in one order. `side` is 1 where that turned a row round."""
    rows, series, swap = rows.assign(side=0), rows["series"].to_numpy(), sides_out_of_order(rows).copy()
    codes = pd.factorize(name_keys(pd.concat([rows[side] for side in SIDES])))[0].reshape(2, -1)
    pair = codes.min(axis=0) * codes.size + codes.max(axis=0)
    named = is_known(rows["team"]) & is_known(rows["opponent"])
    chosen = commonest(series, pair, rows["span"].to_numpy() * named)[series]
    odd = (pair != pair[chosen]) & named[chosen]
    if not odd.any():
        return swap_sides(rows, swap)

    teams = swap_sides(rows.iloc[chosen[odd]], swap[chosen[odd]])[list(SIDES)].to_numpy(object)
    written = rows.loc[odd, list(SIDES)].to_numpy(object)
    straight, crossed = (np.array(list(map(_likeness, written, order))) for order in (teams, teams[:, ::-1]))
    swap[odd] = crossed > straight
    meant = np.where(swap[odd, None], teams[:, ::-1], teams)
    lost = np.zeros_like(odd)
    lost[odd] = crossed == straight
    _blame_teams(rows[odd], pair[odd], teams, lost[odd], reading)
    rows.loc[odd, list(SIDES)] = meant
    return swap_sides(rows, swap)[~lost]


def _blame_teams(odd: pd.DataFrame, pair: Ints, teams: np.ndarray, lost: Flags, reading: Reading) -> None:
    """Blame the id where the rows are a match of their own, and otherwise the name that does not fit."""
    written = odd[list(SIDES)].to_numpy(object)
    rows_alike = odd["span"].groupby([odd["series"], pair]).transform("sum")
    own_match = lost & ((rows_alike > LINEUP_SIZE) | ~odd["has_players"]).to_numpy()
    team_fits = np.array(
        [ours[0].lower() in map(str.lower, both) for ours, both in zip(written, teams, strict=True)]
    )
    # A blank is no fault in a row that can do without it.
    blamed = {
        "team": ~own_match & ~team_fits & (lost | (written[:, 0] != "")),
        "opponent": ~own_match & team_fits & (lost | (written[:, 1] != "")),
    }
    for side, wrong in blamed.items():
        reasons = [f"does not fit this match id, which is {' vs '.join(both)}" for both in teams[wrong]]
        reading.set_aside(odd, wrong, side, reasons)
    reasons = [
        f"is the id of {' vs '.join(both)}, not of {' vs '.join(sorted(ours))}. {_OWN_ID}"
        for ours, both in zip(written[own_match], teams[own_match], strict=True)
    ]
    reading.set_aside(odd, own_match, "match_id", reasons)


def _likeness(written: np.ndarray, teams: np.ndarray) -> float:
    """0 unless each name that is written is that team's, or a slip or a longer form of it."""
    pairs = [(ours.lower(), theirs.lower()) for ours, theirs in zip(written, teams, strict=True) if ours]
    ratios = [
        _MISSPELT
        if f"({ours})" in theirs or f"({theirs})" in ours
        else SequenceMatcher(None, ours, theirs).ratio()
        for ours, theirs in pairs
    ]
    return sum(ratios) if min(ratios, default=0) >= _MISSPELT else 0.0


def with_one_date(rows: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """Every row takes the start of its series. A date that is days away is a slip, or another match."""
    series = rows["series"].to_numpy()
    chosen, differs = agreed(rows, series, "date")
    if not differs.any():
        return rows.assign(date=rows["date"].array.take(chosen[series]))
    usual = rows.iloc[chosen[series]]
    far = np.abs(rows["date"].to_numpy() - usual["date"].to_numpy()) > SAME_MATCH_WITHIN
    reasons = [f"is days from row {row}, which has the same match id. {_OWN_ID}" for row in usual["row"][far]]
    reading.set_aside(rows, far, "date", reasons)

    # Another match has an opening map of its own, with a whole line-up.
    opening = ~(rows["map_number"] > 1) * rows["span"].where(rows["has_players"], LINEUP_SIZE)
    twice = (
        np.minimum(*(np.bincount(series, opening * flags) for flags in (far, ~far)))[series] >= LINEUP_SIZE
    )
    return rows.assign(date=rows["date"].mask(far).groupby(series).transform("min"))[~(far & twice)]
