"""What each figure of the Method page shows, said from its own numbers."""

import pandas as pd

from sabr.rated_stats import STATS
from sabr.ui import words


def beta_grid(rows: pd.DataFrame) -> str:
    best = rows.loc[rows.groupby("split", sort=False)["brier"].idxmin(), "beta"]
    lowest = " and ".join(f"{beta:.2f}" for beta in best)
    return (
        "The window model's error on the first 70% of series (training) and on the rest (test). "
        f"It is lowest at a beta of {lowest}. The dotted line is the report's choice."
    )


def cadence(rows: pd.DataFrame) -> str:
    best = rows.loc[rows["brier"].idxmin(), "layer"]
    return f"On the last 30% of series, with beta fitted on the earlier ones or left at 1. Best here: {best}."


def team_distributions(rows: pd.DataFrame) -> str:
    if (rows["scale"] == "Raw").any():
        return "Raw, and adjusted by pulling each team toward its region's mean."
    return "This model pulls no team toward its region, so each has just one rating."


def loadings(rows: pd.DataFrame) -> str:
    first = rows.iloc[0]
    if first.built_in_loadings:
        return "This data has too few players or stats to fit the weights, so they are professionals'."
    quality, utility = (STATS[rows["stat"][rows[axis].idxmax()]].label for axis in ("quality", "utility"))
    return f"At the anchor, {words.day(first.anchor)}. Heaviest in Quality: {quality}. In Utility: {utility}."


def stability(rows: pd.DataFrame) -> str:
    mean = rows.groupby("pairing")["spearman"].mean()
    said = f"A month apart, ratings share most of their maps and agree at {mean.get('A month apart', 1):.2f}."
    if "No shared maps" not in mean:
        return said
    return f"{said} With the next three months' maps alone, they agree at {mean['No shared maps']:.2f}."


def vlr_agreement(rows: pd.DataFrame) -> str:
    return f"Rank correlation {words.number(rows['spearman'].iloc[0], '.2f')} on the current leaderboard."


def pmr_calibration(rows: pd.DataFrame) -> str:
    clipped = rows.groupby("version", sort=False)["clipped"].first()
    shares = ", ".join(f"{share:.0%} in {version}" for version, share in clipped.items())
    return f"Maps that run off the 0-100 scale: {shares}."


def shrinkage(rows: pd.DataFrame) -> str:
    return f"On average, PMR keeps {rows['mean_shrinkage'].iloc[0]:.0%} of a map's surprise in Quality."


def variance_split(rows: pd.DataFrame) -> str:
    noise = min(rows["sampling_variance"].iloc[0] / rows["total_variance"].iloc[0], 1)
    return (
        f"The luck of a few rounds makes {noise:.0%} of the surprise in Quality. "
        "Much of the rest is damage and kills moving together."
    )


def serial_correlation(rows: pd.DataFrame) -> str:
    first = rows.iloc[0]
    verdict = (
        "A good map tends to be followed by another"
        if first.low > 0
        else "A good map tends to be followed by a worse one, as the baseline is fitted on both"
        if first.high < 0
        else "There is no sign that it does"
    )
    rho, span = words.number(first.rho, "+.2f"), words.span(first.low, first.high, "+.2f")
    return f"{verdict}. In Quality, the correlation is {rho}, with a 95% range of {span}."


def result_performance(rows: pd.DataFrame) -> str:
    return f"Correlation {words.number(rows['pearson'].iloc[0], '.2f')}. The dots are a sample of maps."


def margin_features(rows: pd.DataFrame) -> str:
    helpful = ", ".join(rows.loc[rows["helps"], "feature"].str.lower()) or "nothing"
    return f"Each row adds one feature to those above. On unseen maps, what helps beyond luck is: {helpful}."
