"""Rows repeat what they say of their match and map. Where they differ, most of them are right."""

from difflib import SequenceMatcher

import numpy as np
import pandas as pd

from sabr.arrays import Flags, Ints
from sabr.game import LINEUP_SIZE
from sabr.sources.cells import as_text
from sabr.sources.frames import group_codes, is_known, name_keys, sides_out_of_order, swap_sides
from sabr.sources.layout import RESULT, ROUNDS, SAME_MATCH_WITHIN, SIDES
from sabr.sources.reading import Reading

_MISSPELT = 0.8
_OWN_SIDE = ". Each row gives the score from its own team's side"
_OWN_ID = "Give each match an id of its own"


def commonest(group: Ints, value: Ints, votes: Ints) -> Ints:
    """For each group, the first row that has its commonest value. Rows with no votes count only if alone."""
    chosen = np.full(group.max(initial=-1) + 1, len(group))
    np.minimum.at(chosen, group, np.arange(len(group)))
    voters = np.flatnonzero(votes)[::-1]
    chosen[group[voters]] = voters
    if (differs := (votes > 0) & (value != value[chosen[group]])).any():
        rows = np.flatnonzero(np.isin(group, group[differs]))[::-1]
        choice = group_codes(group[rows], value[rows])
        rows = rows[np.argsort(np.bincount(choice, votes[rows])[choice] + (votes[rows] > 0), kind="stable")]
        chosen[group[rows]] = rows
    return chosen


def agreed(rows: pd.DataFrame, group: Ints, name: str) -> tuple[Ints, Flags]:
    """The row that holds each group's value in one column, and which rows say otherwise."""
    known = is_known(rows[name])
    value, distinct = pd.factorize(rows[name]) if known.any() else (np.zeros_like(group), pd.Index([]))
    if distinct.dtype == "str":
        value = pd.factorize(distinct.str.lower())[0][value]
    chosen = commonest(group, value, rows["span"].to_numpy() * known)
    return chosen, known & (value != value[chosen[group]])


def one_row_each(
    rows: pd.DataFrame, group: Ints, names: list[str], what: str, reading: Reading
) -> pd.DataFrame:
    """Each group's values, with the file and row of its last line. Cells that disagree are set aside."""
    last = len(group) - 1 - commonest(group[::-1], np.zeros_like(group), np.zeros_like(group))
    merged = {name: rows[name].array.take(last) for name in ("match_id", "file", "row")}
    for name in names:
        chosen, differs = agreed(rows, group, name)
        merged[name] = rows[name].array.take(chosen)
        if differs.any():
            _blame_cells(rows[differs], rows.iloc[chosen[group[differs]]], name, what, reading)
    return pd.DataFrame(merged)


def _blame_cells(odd: pd.DataFrame, usual: pd.DataFrame, name: str, what: str, reading: Reading) -> None:
    """Under the column that the file wrote each in."""
    found = ["another team" if name == "pick" else repr(as_text(value)) for value in usual[name]]
    turned = odd["side"].to_numpy(bool)
    mirrored = (turned != usual["side"].to_numpy(bool)) & (name in (*RESULT, *ROUNDS))
    reasons = np.array(
        [
            f"disagrees with row {row}, where the same {what} has {value}" + hint * _OWN_SIDE
            for row, value, hint in zip(usual["row"], found, mirrored.tolist(), strict=True)
        ]
    )
    for rows, column in ((~turned, name), (turned, _other_side(name))):
        if name == "pick":
            reading.set_aside(odd, rows, "picked_by", reasons[rows])
        else:
            reading.set_aside(odd, rows, column, reasons[rows], odd.loc[rows, name])


def _other_side(name: str) -> str:
    return name.replace("team", "opponent") if name.startswith("team") else name.replace("opponent", "team")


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
