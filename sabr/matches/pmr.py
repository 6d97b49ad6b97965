"""Per-match player ratings: a map's residual, shrunk by its noise and added to the player's rating.

    pmr = overall + 15 * lambda * residual / sd(residual),   lambda = signal / (signal + sampling variance)

Version 1.1 has lambda = 1, and version 1 also divides by the sd between players (report, section 6).
"""

from dataclasses import dataclass

import numpy as np

from sabr import display
from sabr.arrays import Floats, Ints


@dataclass(frozen=True)
class MapRatings:
    """NaN where a stat is missing."""

    pmr_raw: Floats
    pmr_sd: Floats
    shrinkage: Floats  # lambda


def compose(residual: Floats, sampling_variance: Floats, composition: Floats) -> tuple[Floats, Floats]:
    """Five stats into one component. The variances are summed as if independent, as published."""
    return (residual * composition).sum(axis=1), (sampling_variance * composition**2).sum(axis=1)


def signal_variance(residual: Floats, noise: Floats) -> float:
    """The residuals' variance less their mean sampling variance, and never below zero."""
    known = ~np.isnan(residual)
    return max(float(residual[known].var() - noise[known].mean()), 0) if known.any() else 0.0


def shrinkage(residual: Floats, noise: Floats, group: Ints) -> Floats:
    """Lambda, with one signal variance for each group."""
    signal = np.empty(len(residual))
    for code in np.flatnonzero(np.bincount(group)):
        members = group == code
        signal[members] = signal_variance(residual[members], noise[members])
    return np.where(np.isnan(residual), np.nan, signal / np.maximum(signal + noise, 1e-12))


def to_ratings(overall: Floats, residual: Floats, noise: Floats, weight: Floats, unit: float) -> MapRatings:
    """Equation 10 and its posterior sd, where `unit` of residual is 15 points."""
    slope = display.POINTS_PER_SD / unit
    return MapRatings(overall + slope * weight * residual, slope * np.sqrt(weight * noise), weight)


def rate_maps(
    overall: Floats, residual: Floats, noise: Floats, group: Ints, player_sd: float, version: str
) -> MapRatings:
    unshrunk = np.where(np.isnan(residual), np.nan, 1.0)
    weight = shrinkage(residual, noise, group) if version == "v1.2" else unshrunk
    return to_ratings(
        overall, residual, noise, weight, player_sd if version == "v1" else display.spread(residual)
    )


def performance(skill: Floats, residual: Floats) -> Floats:
    """How well he played, whoever he is: effects plus unshrunk residuals, on a 0-100 scale of their own."""
    return display.clip(display.to_points(skill + residual, skill + residual))
