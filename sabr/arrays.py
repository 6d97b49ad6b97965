"""Array types and helpers, and the calendar as numbers."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Record = TypeVar("Record")

EPOCH = pd.Timestamp("1970-01-01")
ONE_DAY = pd.Timedelta(days=1)
# Half the width of a 90% normal interval, in standard deviations.
Z90 = 1.6448536269514722


def to_days(moments: Any) -> Any:
    """A timestamp, or a column of them, as fractional days since 1970."""
    return (moments - EPOCH) / ONE_DAY


def utc_now() -> pd.Timestamp:
    """Without a zone, as every stored date is."""
    return pd.Timestamp.now("UTC").tz_localize(None)


def end_of(day: pd.Timestamp) -> float:
    """The midnight that closes a UTC day. Everything known on that day lies strictly before it."""
    return float(to_days(day.normalize() + ONE_DAY))


def last_rows(group: Ints) -> Ints:
    """The position of each group's last row."""
    rows = np.zeros(group.max(initial=-1) + 1, dtype=np.int64)
    np.maximum.at(rows, group, np.arange(len(group)))
    return rows


def to_months(days: Any) -> Any:
    """Days since 1970 as whole calendar months since January 1970."""
    return np.floor(days).astype("datetime64[D]").astype("datetime64[M]").astype(np.int64)


def sigmoid(logit: Any) -> Any:
    return 1 / (1 + np.exp(-logit))


def chance_above_zero(mean: Any, sd: Any) -> Any:
    """Of a normal variable."""
    return np.vectorize(math.erfc, otypes=[float])(-mean / np.maximum(sd, 1e-12) / math.sqrt(2)) / 2


def group_means(group: Ints, values: Floats, groups: int = 0, empty: float = np.nan) -> Floats:
    """Each group's mean over the rows that have a value. `values` may have further axes."""
    if values.ndim > 1:
        return np.stack([group_means(group, part, groups, empty) for part in values.swapaxes(0, 1)], axis=1)
    groups = max(groups, group.max(initial=-1) + 1)
    if (missing := np.isnan(values)).any():
        group, values = group[~missing], values[~missing]
    count = np.bincount(group, minlength=groups)
    return np.where(count > 0, np.bincount(group, values, groups) / np.maximum(count, 1), empty)


def runs(values: np.ndarray) -> list[slice]:
    """The stretches of equal neighbouring values."""
    starts = np.flatnonzero(np.diff(values, prepend=np.nan))
    return [slice(start, stop) for start, stop in pairwise([*starts.tolist(), len(values)])]


def joined(parts: Sequence[Record]) -> Record:
    """Dataclasses of arrays, end to end."""
    return type(parts[0])(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))
