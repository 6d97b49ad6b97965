"""The technical report's figures, each beside the same figure from the stored data."""

from collections.abc import Callable

import numpy as np
import pandas as pd

# The figure, its published value, and the study, row filter and column that give ours.
FIGURES = (
    (
        "Best beta on the training split",
        0.72,
        "cadence",
        "layer == @PER_MATCH and shrinkage == 'fitted'",
        "beta",
    ),
    ("Test Brier, monthly, beta 1", 0.2328, "cadence", "layer == @MONTHLY and shrinkage == 'none'", "brier"),
    (
        "Test Brier, per match, fitted",
        0.2202,
        "cadence",
        "layer == @PER_MATCH and shrinkage == 'fitted'",
        "brier",
    ),
    ("Test accuracy, monthly", 0.6182, "cadence", "layer == @MONTHLY and shrinkage == 'fitted'", "accuracy"),
    (
        "Test accuracy, per match",
        0.6433,
        "cadence",
        "layer == @PER_MATCH and shrinkage == 'fitted'",
        "accuracy",
    ),
    ("Variance explained by quality", 0.4995, "loadings", "stat == 'adr'", "quality_explained"),
    ("Variance explained by utility", 0.2424, "loadings", "stat == 'adr'", "utility_explained"),
    ("Quality's ADR loading", 0.544, "loadings", "stat == 'adr'", "quality"),
    ("Spearman with VLR rating", 0.74, "vlr-agreement", "", "spearman"),
    ("ADR stability, a month apart", 0.81, "stability", "stat == 'adr' and pairing == @NEXT", "spearman"),
    ("KAST stability, a month apart", 0.77, "stability", "stat == 'kast' and pairing == @NEXT", "spearman"),
    ("ADR stability, no shared maps", np.nan, "stability", "stat == 'adr' and pairing != @NEXT", "spearman"),
    (
        "KAST stability, no shared maps",
        np.nan,
        "stability",
        "stat == 'kast' and pairing != @NEXT",
        "spearman",
    ),
    ("PMR v1: sd about overall", 81.7, "pmr-calibration", "version == 'v1'", "sd"),
    ("PMR v1.1: sd about overall", 15.0, "pmr-calibration", "version == 'v1.1'", "sd"),
    ("PMR v1.2: sd about overall", 8.84, "pmr-calibration", "version == 'v1.2'", "sd"),
    ("PMR v1: share clipped", 0.552, "pmr-calibration", "version == 'v1'", "clipped"),
    ("PMR v1.1: share clipped", 0.046, "pmr-calibration", "version == 'v1.1'", "clipped"),
    ("PMR v1.2: share clipped", 0.021, "pmr-calibration", "version == 'v1.2'", "clipped"),
    ("Quality residual variance", 73.9, "shrinkage", "axis == 'quality'", "total_variance"),
    ("Quality sampling variance", 29.9, "shrinkage", "axis == 'quality'", "sampling_variance"),
    ("Mean lambda, quality", 0.60, "shrinkage", "axis == 'quality'", "mean_shrinkage"),
    ("Lambda at 13 rounds", 0.56, "shrinkage", "axis == 'quality' and rounds == 13", "shrinkage"),
    ("Lambda at 28 rounds", 0.63, "shrinkage", "axis == 'quality' and rounds == 28", "shrinkage"),
    ("Mean lambda, utility", 0.01, "shrinkage", "axis == 'utility'", "mean_shrinkage"),
    ("Rounds of margin per rating point", 0.01156, "margin-features", "feature == 'Rating gap'", "slope"),
    ("R2 of margin on rating gap", 0.118, "margin-features", "feature == 'Rating gap'", "held_out_r2"),
    ("Result against performance, r", 0.44, "result-performance", "", "pearson"),
    ("AR(1), all pairs", 0.047, "serial-correlation", "axis == 'quality' and gap == 'All pairs'", "rho"),
    ("AR(1), same day", 0.075, "serial-correlation", "axis == 'quality' and gap == 'Same day'", "rho"),
    ("AR(1), utility", -0.006, "serial-correlation", "axis == 'utility' and gap == 'All pairs'", "rho"),
)
NAMES = {"PER_MATCH": "Glicko-1, per match", "MONTHLY": "Glicko-1, monthly", "NEXT": "A month apart"}


def beside_published(study: Callable[[str], pd.DataFrame]) -> pd.DataFrame:
    rows = []
    for figure, published, name, where, column in FIGURES:
        table = study(name)
        found = table.query(where, local_dict=NAMES) if where and len(table) else table
        rows.append((figure, published, found[column].iloc[0] if len(found) else np.nan, name))
    return pd.DataFrame(rows, columns=["figure", "published", "ours", "study"])
