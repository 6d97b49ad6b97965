"""Rows repeat what they say of their match and map. Where they differ, most of them are right."""

import numpy as np
import pandas as pd

from sabr.arrays import Flags, Ints, last_rows
from sabr.sources.cells import as_text
from sabr.sources.frames import group_codes, is_known, name_keys
from sabr.sources.layout import RESULT, ROUNDS
from sabr.sources.reading import Reading

_OWN_SIDE = ". Each row gives the score from its own team's side"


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
    known, value = is_known(rows[name]), pd.factorize(rows[name])[0]
    chosen = commonest(group, value, rows["span"].to_numpy() * known)
    differs = known & (value != value[chosen[group]])
    if differs.any() and rows[name].dtype == "str":
        keys = name_keys(rows[name]).array
        differs &= keys != keys.take(chosen[group])
    return chosen, differs


def one_row_each(
    rows: pd.DataFrame, group: Ints, names: list[str], what: str, reading: Reading
) -> pd.DataFrame:
    """Each group's values, with the file and row of its last line. Cells that disagree are set aside."""
    last = last_rows(group)
    merged = {name: rows[name].array.take(last) for name in ("match_id", "file", "row")}
    for name in names:
        if not is_known(rows[name]).any():
            merged[name] = rows[name].array[: len(last)]
            continue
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
