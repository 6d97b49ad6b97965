"""Where a player or a team stands in its pool: intervals, ranks, and a player's place within a role."""

from collections.abc import Iterator
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd

from sabr import display
from sabr.arrays import Z90, Flags, Floats, Ints
from sabr.game import ROLES
from sabr.rankings.anchor import AXES

SCORES = (*AXES, "hindsight")
RANK_DRAWS = 400
# In a pool this large the others' errors average out, and a quarter of the draws will do.
LARGE_POOL = 1000
# A team is ranked with a third as many series as the busiest in its pool, within these limits.
SERIES_TO_RANK = (3, 6)
BUSIEST_SHARE = 1 / 3


def score(name: str, points: Any, sd: Any) -> dict[str, Any]:
    """The clipped score and its 90% interval, with the unclipped score and its sd."""
    ends = {"": points, "_low": points - Z90 * sd, "_high": points + Z90 * sd}
    clipped = {name + suffix: display.clip(values) for suffix, values in ends.items()}
    return clipped | {f"{name}_raw": points, f"{name}_sd": sd}


def with_intervals(scores: pd.DataFrame) -> pd.DataFrame:
    """Work out each score and its interval again, from `<score>_raw` and `<score>_sd`."""
    for name in SCORES:
        scores = scores.assign(**score(name, scores[f"{name}_raw"], scores[f"{name}_sd"]))
    return scores


def ranks(points: Floats, ranked: Flags, pool: Ints) -> Floats:
    """1 for the best ranked of each pool, and NaN for the unranked."""
    order = np.flatnonzero(ranked)[np.lexsort((-points[ranked], pool[ranked]))]
    places = np.full(len(points), np.nan)
    places[order] = np.arange(len(order)) - np.searchsorted(pool[order], pool[order]) + 1
    return places


def rank_intervals(points: Floats, sd: Floats, shared: Floats, ranked: Flags, pool: Ints) -> Floats:
    """The 5% and 95% points of each rank, over seeded draws from the joint posterior.

    Each player's own errors are the normal's quantiles, shuffled, so that few draws are enough.
    """
    intervals = np.full((len(points), 2), np.nan)
    for members in _groups(pool, ranked):
        peers, random = members[ranked[members]], np.random.default_rng(0)
        draws = RANK_DRAWS if len(peers) < LARGE_POOL else RANK_DRAWS // 4
        quantiles = [NormalDist().inv_cdf((draw + 0.5) / draws) for draw in range(draws)]
        errors = random.permuted(np.tile(quantiles, (len(peers), 1)), axis=1).T
        errors *= np.sqrt(np.maximum(1 - (shared[peers] ** 2).sum(axis=1), 0))
        errors = random.standard_normal((draws, shared.shape[1])) @ shared[peers].T + errors
        places = np.empty(errors.shape, dtype=np.int32)
        order = np.argsort(-(points[peers] + sd[peers] * errors), axis=1)
        np.put_along_axis(places, order, np.arange(1, len(peers) + 1, dtype=np.int32), axis=1)
        intervals[peers] = np.sort(places.T)[:, [draws // 20, -1 - draws // 20]]
    return intervals


def within_role(quality: Floats, utility: Floats, role: Ints, ranked: Flags, pool: Ints) -> Floats:
    """Two rows: the quality percentile among the role's ranked players, and utility on their own scale."""
    percentile, role_utility = both = np.full((2, len(role)), np.nan)
    for members in _groups(pool * len(ROLES) + role, ranked):
        peers = members[ranked[members]]
        below = [
            np.searchsorted(np.sort(quality[peers]), quality[members], side) for side in ("left", "right")
        ]
        percentile[members] = 100 * np.mean(below, axis=0) / len(peers)
        role_utility[members] = display.clip(display.to_points(utility[members], utility[peers]))
    return both


def team_scores(rating: Floats, active: Flags, pool: Ints) -> Floats:
    """0 to 100, where 50 is the average active team of the pool."""
    scores = np.full(len(rating), np.nan)
    for members in _groups(pool, active):
        scores[members] = display.clip(display.to_points(rating[members], rating[members[active[members]]]))
    return scores


def has_enough_series(series: Ints, pool: Ints) -> Flags:
    """By team. The bar is lower in data that is thin throughout, which would otherwise rank nobody."""
    fewest, most = SERIES_TO_RANK
    busiest = pd.Series(series).groupby(pool).transform("max").to_numpy()
    return series >= np.clip(BUSIEST_SHARE * busiest, min(fewest, BUSIEST_SHARE * series.max()), most)


def _groups(group: Ints, wanted: Flags) -> Iterator[Ints]:
    """The members of each group that has a wanted one."""
    order, codes = np.argsort(group, kind="stable"), np.unique(group[wanted])
    starts, stops = (np.searchsorted(group[order], codes, side) for side in ("left", "right"))
    return (order[start:stop] for start, stop in zip(starts, stops, strict=True))
