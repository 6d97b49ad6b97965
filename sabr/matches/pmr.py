"""Per-match player ratings: a map's residual, shrunk by its noise and added to the player's rating.

    pmr = overall + 15 * lambda * residual / sd(residual),   lambda = signal / (signal + sampling variance)

Version 1.1 has lambda = 1, and version 1 also divides by the sd between players (report, section 6).
"""

from dataclasses import dataclass

import numpy as np

from sabr import display
from sabr.arrays import Flags, Floats, Ints

# With fewer rows than this, the signal is not measured but set so that lambda is the report's mean.
MIN_ROWS_TO_MEASURE = 200
USUAL_LAMBDA = 0.6


@dataclass(frozen=True)
class Composite:
    """The residuals of each row's stats as one. NaN where the row has none of them."""

    residual: Floats
    noise: Floats  # its sampling variance
    unknown: Floats  # the variance of what the row's missing stats would have added

    @property
    def measured(self) -> Flags:
        """The rows that set the scale: the complete ones, if there are enough."""
        complete = self.unknown == 0
        return complete if complete.sum() >= MIN_ROWS_TO_MEASURE else ~np.isnan(self.residual)


@dataclass(frozen=True)
class MapRatings:
    pmr_raw: Floats
    pmr_sd: Floats
    shrinkage: Floats  # lambda


def compose(residual: Floats, sampling_variance: Floats, weights: Floats) -> Composite:
    """The stats into one component. The sampling variances are summed as if independent, as published.

    A missing stat takes its expected value given the others, the residuals being jointly normal.
    """
    noise, used = _filled_with_means(sampling_variance) @ weights**2, np.flatnonzero(weights)
    residual, weights = residual.take(used, axis=1), weights[used]
    total, unknown = residual @ weights, np.zeros(len(residual))
    partial = np.flatnonzero(np.isnan(total))
    covariance = _covariance(residual, partial)
    pattern = np.isnan(residual[partial]) @ 2 ** np.arange(len(used))
    for code in np.unique(pattern):
        rows = partial[pattern == code]
        has = ~np.isnan(residual[rows[0]])
        slopes = np.linalg.solve(covariance[has][:, has], covariance[has] @ weights)
        total[rows] = residual[rows][:, has] @ slopes if has.any() else np.nan
        unknown[rows] = weights @ covariance @ weights - slopes @ covariance[has] @ weights
    if not len(used):
        total[:] = np.nan
    return Composite(total, noise, np.where(np.isnan(total), np.nan, np.maximum(unknown, 0)))


def signal_variance(residual: Floats, noise: Floats) -> float:
    """The residuals' variance less their mean sampling variance, and never below zero."""
    if len(residual) >= MIN_ROWS_TO_MEASURE:
        return max(float(residual.var() - noise.mean()), 0)
    return float(noise.sum() / max(len(noise), 1)) * USUAL_LAMBDA / (1 - USUAL_LAMBDA)


def shrinkage(rows: Composite, group: Ints) -> Floats:
    """Lambda, with one signal variance for each group."""
    measured, signal = rows.measured, np.zeros(group.max(initial=0) + 1)
    for code in np.flatnonzero(np.bincount(group)):
        members = measured & (group == code)
        members = members if members.any() else measured
        signal[code] = signal_variance(rows.residual[members], rows.noise[members])
    weight = signal[group] / np.maximum(signal[group] + rows.noise, 1e-12)
    return np.where(np.isnan(rows.residual), np.nan, weight)


def to_ratings(overall: Floats, rows: Composite, weight: Floats, unit: float) -> MapRatings:
    """Equation 10 and its posterior sd, where `unit` of residual is 15 points."""
    slope = display.POINTS_PER_SD / unit
    sd = slope * np.sqrt(weight * rows.noise + weight**2 * rows.unknown)
    return MapRatings(overall + slope * weight * rows.residual, sd, weight)


def rate_maps(overall: Floats, rows: Composite, group: Ints, player_sd: float, version: str) -> MapRatings:
    weight = shrinkage(rows, group) if version == "v1.2" else np.where(np.isnan(rows.residual), np.nan, 1.0)
    return to_ratings(overall, rows, weight, player_sd if version == "v1" else _residual_sd(rows))


def performance(output: Floats) -> Floats:
    """How well a map was played, by whomever: effects plus unshrunk residuals, on a scale of their own."""
    return display.clip(display.to_points(output, output))


def _residual_sd(rows: Composite) -> float:
    residual, noise = rows.residual[measured := rows.measured], rows.noise[measured]
    if 0 < len(residual) < MIN_ROWS_TO_MEASURE:
        return float(np.sqrt(signal_variance(residual, noise) + noise.mean())) or np.inf
    return display.spread(residual)


def _covariance(residual: Floats, partial: Ints) -> Floats:
    """From the complete rows, pulled toward independence by one row a stat so that a few will do."""
    complete, stats = np.delete(residual, partial, axis=0), residual.shape[1]
    variance = np.nansum(residual[partial] ** 2, axis=0) + np.einsum("rs,rs->s", complete, complete) + 1e-6
    variance /= np.maximum((~np.isnan(residual[partial])).sum(axis=0) + len(complete), 1)
    return (complete.T @ complete + stats * np.diag(variance)) / (len(complete) + stats)


def _filled_with_means(values: Floats) -> Floats:
    if not (missing := np.isnan(values)).any():
        return values
    means = np.nansum(values, axis=0) / np.maximum((~missing).sum(axis=0), 1)
    return np.where(missing, means, values)
