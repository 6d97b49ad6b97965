"""Scores under other headers than ours: Score 1 and Score 2, or "13-9" in one cell."""

import re

import numpy as np
import pandas as pd

from sabr.arrays import Flags
from sabr.sources.frames import name_keys
from sabr.sources.headers import Headers
from sabr.sources.layout import MAP, RESULT, ROUNDS
from sabr.sources.scores import MOST_MAPS_WON
from sabr.sources.tables import Table

SCORE = r"^(?:(?:[WLDT]|[Ww]in|[Ll]oss)\W+(?=\d))?(.*?)(?:\s*[-–—:x]\s*(.*))?$"
_TWO_NUMBERS = re.compile(r".*\d ?[-–—:x] ?\d")
_LOST = re.compile(r"(?i)(l|loss|lost|lose|defeat)\b")


def with_scores(table: Table, headers: Headers) -> Table:
    """The size of the numbers says whether they count maps or rounds."""
    pairs = [
        (headers[f"{stem}1"], headers[f"{stem}2"])
        for stem in ("rounds", "score")
        if {f"{stem}1", f"{stem}2"} <= headers.keys()
    ]
    for name in ("score", "result"):
        if name in headers and table.where(headers[name], _TWO_NUMBERS.match).any():
            table, halves = table.split(headers[name], SCORE, ("left", "right"))
            pairs.append((halves["left"], halves["right"]))

    for pair in pairs:
        left, right = map(table.texts, pair)
        ours, theirs = (pd.to_numeric(side, errors="coerce") for side in (left, right))
        on_maps = not headers.keys().isdisjoint((*MAP, "player"))
        names = ROUNDS if on_maps and np.maximum(ours, theirs).median() > MOST_MAPS_WON else RESULT
        if not headers.keys().isdisjoint(names):
            continue
        headers |= dict(zip(names, pair, strict=True))
        turned = _is_second_team(table, headers)
        if not (ours < theirs).any():
            turned = _has_lost(table, headers) if "result" in headers else turned
        table = table.with_columns({pair[0]: left.mask(turned, right), pair[1]: right.mask(turned, left)})
    return table


def _is_second_team(table: Table, headers: Headers) -> Flags:
    if "team1" not in headers or "team" not in headers:
        return np.zeros(len(table.cells), dtype=bool)
    return (name_keys(table.texts(headers["team"])) != name_keys(table.texts(headers["team1"]))).to_numpy()


def _has_lost(table: Table, headers: Headers) -> Flags:
    """Many write the higher score first, and say elsewhere who won."""
    lost = table.where(headers["result"], _LOST.match)
    if "opponent" in headers:
        lost |= name_keys(table.texts(headers["result"])) == name_keys(table.texts(headers["opponent"]))
    return np.asarray(lost)
