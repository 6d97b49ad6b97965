"""Lines: what rows say of their match and map. Neighbours that differ only in the player share one."""

import numpy as np
import pandas as pd

from sabr.arrays import Flags, Ints
from sabr.sources.frames import group_codes, is_known, matching, name_keys, only
from sabr.sources.layout import MAP, MATCH, OPTIONAL, RESULT, ROUNDS, SIDES
from sabr.sources.reading import REPEATED, Reading
from sabr.sources.rows import with_columns

_CONTEXT = [*MATCH, *OPTIONAL, "veto", *RESULT, *MAP, "picked_by", "pick"]
_STOCK_TEAM = r"(team ?[12ab]|tb[ad])?"


def as_lines(rows: pd.DataFrame, reading: Reading) -> tuple[pd.DataFrame, Ints]:
    """The lines, and each row's line as a value of their index.

    A line has the `file` and `row` of its first row, `span` (how many rows) and `has_players`.
    """
    has_player = is_known(rows["player"])
    first = _starts_of_runs(rows, has_player)
    line_of_row = np.cumsum(first) - 1
    lines = with_columns(rows.loc[first, rows.columns.intersection([*_CONTEXT, "file", "row"])], _CONTEXT)
    lines = lines.reset_index(drop=True).assign(span=np.bincount(line_of_row), has_players=has_player[first])
    return _without_repeats(lines.assign(pick=_picks(lines)), reading), line_of_row


def _starts_of_runs(rows: pd.DataFrame, has_player: Flags) -> Flags:
    same = (np.diff(rows["row"]) == 1) & has_player[1:] & has_player[:-1]
    for name in rows.columns.intersection([*_CONTEXT, "file"]):
        values = rows[name].array
        same &= (values[1:] == values[:-1]) | (values[1:].isna() & values[:-1].isna())
    return np.concatenate([[True], ~same])[: len(rows)]


def _without_repeats(lines: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """Players' rows are compared in box_scores.py. These are the others."""
    repeated = ~lines["has_players"].to_numpy() & is_known(lines["match_id"]) & is_known(lines["date"])
    repeated &= ~reading.has_set_aside(lines, ["player"])
    for names in (["match_id", "map_number"], [*_CONTEXT, "file"]):
        suspects = lines.loc[repeated, names]
        repeated[repeated] = suspects.duplicated(keep="first" if "file" in names else False)
    reading.set_aside(lines, repeated, "match_id", REPEATED)
    reading.skipped["repeated row"] += int(repeated.sum())
    return only(lines, ~repeated)


def in_their_series(lines: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """The lines that name a match, each with that match's number as `series`."""
    placed = is_known(lines["match_id"])
    loose = lines[~placed]
    stock = np.all([matching(loose[side], _STOCK_TEAM) for side in SIDES], axis=0)
    has_content = loose["has_players"] | (loose[[*RESULT, *ROUNDS]] > 0).any(axis=1)
    wrong = has_content | ~stock & loose["date"].notna()
    reading.set_aside(loose, wrong, "match_id", "must name the match")
    reading.skipped["placeholder row"] += int((~wrong & is_known(loose["team"])).sum())
    return only(lines, placed).assign(series=group_codes(lines["match_id"][placed]))


def _picks(lines: pd.DataFrame) -> np.ndarray:
    """1 where `team` picked the map, and -1 where `opponent` did."""
    written = lines["picked_by"]
    if not is_known(written).any():
        return lines["pick"].to_numpy(float)
    picker = name_keys(written)
    picked = [
        picker.isin([side, word]) | (picker == name_keys(lines[side])) | (written == lines[f"{side}_id"])
        for side, word in zip(SIDES, ("us", "them"), strict=True)
    ]
    return np.select([picker == "", *picked], [lines["pick"], 1, -1], np.nan)
