"""The report's figures about per-match ratings, redrawn from any data."""

from typing import get_args

import numpy as np
import pandas as pd

from sabr import display
from sabr.arrays import Floats, Ints, to_months
from sabr.evaluation.histogram import histogram
from sabr.matches import pmr
from sabr.pipeline.map_ratings import baselines, composite, rate_maps
from sabr.pipeline.run import Run
from sabr.rankings.anchor import AXES
from sabr.settings import PmrVersion

Z95 = 1.959964
MIN_MAPS_IN_GROUP = 5
GAPS = {"All pairs": (0, np.inf), "Same day": (0, 0), "1 to 7 days": (1, 7), "Over 7 days": (8, np.inf)}


def pmr_calibration(run: Run) -> pd.DataFrame:
    """For each version: the sd of PMR less overall, the share that clips, and a histogram of shown values."""
    parts = []
    for version in get_args(PmrVersion):
        ratings = rate_maps(run, version)
        raw = pd.Series(ratings.pmr_raw).dropna()
        shown = histogram(display.clip(ratings.pmr_raw), np.linspace(0, 100, 26))
        summary = {
            "sd": pd.Series(ratings.pmr_raw - run.once(baselines).overall).std(),
            "clipped": ((raw < 0) | (raw > 100)).mean(),
            "mean_pmr_sd": pd.Series(ratings.pmr_sd).mean(),
        }
        parts.append(shown.assign(version=version, **summary))
    return pd.concat(parts, ignore_index=True).dropna()


def shrinkage_by_rounds(run: Run) -> pd.DataFrame:
    """Mean lambda by the map's rounds, beside each axis's split of variance into signal and sampling."""
    parts = []
    for place, axis in enumerate(AXES):
        rows = run.once(composite, place)
        weight = pmr.shrinkage(rows, np.zeros(len(rows.noise), dtype=np.int64))
        maps = pd.DataFrame({"weight": weight, "residual": rows.residual, "noise": rows.noise})[rows.measured]
        by_rounds = maps.groupby(pd.Series(run.observations.rounds.round(), name="rounds"))["weight"]
        parts.append(
            by_rounds.agg(shrinkage="mean", rows="size")
            .reset_index()
            .assign(
                axis=axis,
                mean_shrinkage=maps["weight"].mean(),
                total_variance=maps["residual"].var(ddof=0),
                sampling_variance=maps["noise"].mean(),
                signal_variance=pmr.signal_variance(maps["residual"].to_numpy(), maps["noise"].to_numpy()),
            )
        )
    return pd.concat(parts, ignore_index=True)


def serial_correlation(run: Run) -> pd.DataFrame:
    """AR(1) of a player's consecutive residuals within one month, by the days between the two maps."""
    rows, residuals = run.observations, [run.once(composite, place).residual for place in range(len(AXES))]
    day, month = np.floor(rows.day), to_months(rows.day)
    rated = np.flatnonzero(~np.isnan(residuals[0]))
    _, group, size = np.unique((rows.player * 10_000 + month)[rated], return_inverse=True, return_counts=True)
    order = np.argsort(group, kind="stable")
    paired = (np.diff(group[order]) == 0) & (size[group[order[1:]]] >= MIN_MAPS_IN_GROUP)
    this, following, cluster = rated[order[:-1]][paired], rated[order[1:]][paired], group[order[1:]][paired]
    gap = day[following] - day[this]
    estimates = []
    for axis, values in zip(AXES, residuals, strict=True):
        for name, (shortest, longest) in GAPS.items():
            chosen = (shortest <= gap) & (gap <= longest)
            if len(np.unique(cluster[chosen])) > 2 and np.ptp(values[this[chosen]]) > 0:
                rho, se = clustered_slope(values[this[chosen]], values[following[chosen]], cluster[chosen])
                estimates.append((axis, name, int(chosen.sum()), rho, rho - Z95 * se, rho + Z95 * se))
    return pd.DataFrame(estimates, columns=["axis", "gap", "pairs", "rho", "low", "high"])


def clustered_slope(x: Floats, y: Floats, cluster: Ints) -> tuple[float, float]:
    """The least-squares slope and its cluster-robust standard error, with the G / (G - 1) correction."""
    x, y = x - x.mean(), y - y.mean()
    slope = x @ y / (x @ x)
    scores, clusters = np.bincount(cluster, x * (y - slope * x)), len(np.unique(cluster))
    return float(slope), float(np.sqrt(scores @ scores * clusters / (clusters - 1)) / (x @ x))
