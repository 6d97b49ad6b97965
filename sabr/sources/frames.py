"""Operations on tables of matches that reading a file and combining files both need."""

import re
from typing import Any

import numpy as np
import pandas as pd

from sabr.arrays import Flags, Ints, last_rows

_SIDED = [
    (f"team{suffix}", f"opponent{suffix}")
    for suffix in ("", "_id", "_region", "_country", "_maps", "_rounds", "_key")
]


def is_known(values: pd.Series) -> Flags:
    return (values != "" if values.dtype in ("str", "category") else values.notna()).to_numpy(bool)


def as_plain(values: pd.Series) -> pd.Series:
    """Text of either type as "str". This is several times faster than astype on categories."""
    if values.dtype != "category":
        return values.astype("str")
    return pd.Series(values.cat.categories.array.take(values.cat.codes.to_numpy()), values.index)


def matching(texts: pd.Series, pattern: str) -> Flags:
    """Which texts match a pattern in full, ignoring case. Each distinct text is tried once."""
    codes, distinct = pd.factorize(texts)
    matches = re.compile(pattern, re.IGNORECASE).fullmatch
    return np.array([bool(matches(text)) for text in distinct.tolist()], dtype=bool)[codes]


def group_codes(*keys: Any) -> Ints:
    """Equal codes for rows whose keys are all equal, counting up in order of first appearance."""
    codes, size = np.zeros(len(keys[0]), dtype=np.int64), 1
    for key in keys:
        part, values = pd.factorize(key, use_na_sentinel=False)
        if size * len(values) >= 2**63:
            codes, size = pd.factorize(codes)[0], len(codes)
        codes, size = codes * len(values) + part, size * len(values)
    return codes if len(keys) == 1 else pd.factorize(codes)[0].astype(np.int64)


def only(frame: pd.DataFrame, kept: Flags) -> pd.DataFrame:
    """The flagged rows, without a copy if that is all of them."""
    return frame if kept.all() else frame[kept]


def last_known(frame: pd.DataFrame, group: Ints) -> pd.DataFrame:
    """One row a group, with the last value that is known in each column."""
    last = last_rows(group)
    if len(last) == len(frame):
        return frame.iloc[last].reset_index(drop=True)
    columns = {}
    for name, values in frame.items():
        known = np.flatnonzero(is_known(values))
        rows = np.full(len(last), -1)
        np.maximum.at(rows, group[known], known)
        columns[name] = values.array.take(np.where(rows < 0, last, rows))
    return pd.DataFrame(columns)


def swap_sides(frame: pd.DataFrame, swap: Flags) -> pd.DataFrame:
    """The flagged rows as seen from the opponent's side."""
    if not swap.any():
        return frame
    changes = {}
    for ours, theirs in _SIDED:
        if ours in frame and not frame[ours].equals(frame[theirs]):
            changes[ours] = frame[ours].mask(swap, frame[theirs])
            changes[theirs] = frame[theirs].mask(swap, frame[ours])
    if "pick" in frame:
        changes["pick"] = frame["pick"].mask(swap, 0 - frame["pick"])
    for name in {"side", "winner"} & set(frame):
        changes[name] = frame[name].mask(swap, 1 - frame[name])
    return frame.assign(**changes)


def name_keys(names: pd.Series) -> pd.Series:
    """Names as they are compared."""
    return names.str.lower()


def sides_out_of_order(frame: pd.DataFrame) -> Flags:
    """Where the opponent sorts before the team, by name and then by id."""
    team, opponent = name_keys(frame["team"]), name_keys(frame["opponent"])
    return ((team > opponent) | (team == opponent) & (frame["team_id"] > frame["opponent_id"])).to_numpy(bool)


def digests(series: pd.DataFrame, *parts: tuple[pd.DataFrame, Any]) -> Ints:
    """A hash of each series and its rows in other tables, each given with their positions in `series`."""
    total = _row_hashes(series)
    for rows, owner in parts:
        np.add.at(total, np.asarray(owner, dtype=np.int64), _row_hashes(rows))
    return total.view(np.int64)


def _row_hashes(frame: pd.DataFrame) -> np.ndarray:
    """Unknown values add nothing, so an empty column is the same as none."""
    total = np.zeros(len(frame), dtype=np.uint64)
    for name, values in frame.items() if len(frame) else ():
        if not (known := is_known(values)).any():
            continue
        if values.dtype.kind in "biufM":
            bits = pd.util.hash_array(values.to_numpy(), categorize=False)
        else:
            codes, distinct = pd.factorize(values)
            bits = pd.util.hash_array(distinct.to_numpy(object), categorize=False)[codes]
        odd = pd.util.hash_array(np.array([name], dtype=object))[0] | np.uint64(1)
        bits += odd
        bits *= odd
        np.add(total, bits, out=total, where=known)
    return pd.util.hash_array(total, categorize=False)
