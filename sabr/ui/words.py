"""The dashboard's vocabulary, and how it writes numbers and dates."""

import math
from typing import Any

import numpy as np
import pandas as pd

MISSING = "–"
STAT_NAMES = {"adr": "Damage", "kast": "KAST", "kpr": "Kills", "fkpr": "First kills", "apr": "Assists"}
STAT_FORMATS = {"adr": ".0f", "kast": ".0%", "kpr": ".2f", "fkpr": ".2f", "apr": ".2f"}
MODEL_QUESTIONS = {
    "window": "How well has he played lately? Rates the past three months only.",
    "career": "How good is he, and what comes next? Learns from the whole career.",
}
HELP = {
    "Quality": "Overall level, adjusted for opponents, agent and map: the first principal component "
    "(PC1) of five stats. 50 is the average ranked player and 15 points are one standard "
    "deviation. The band is the 90% range.",
    "Utility": "Style, not level: the second principal component (PC2). High means assists and survival; "
    "low means first kills.",
    "Role utility": "Utility against ranked players of the same role. Far from 50 is unusual for it.",
    "Likely rank": "His true rank lies in this range with 90% probability.",
    "In role": "The share of ranked players in his role with a lower Quality.",
    "Trend": "Quality over the past 12 months, with gaps where he did not play.",
    "VLR": "Mean vlr.gg rating over the same maps, for reference. It is not an input.",
    "PMR": "Per-match rating: his own baseline, moved by how this map went against expectation.",
    "Performance": "How well he played, whoever he is, adjusted for opponents, agent and map. "
    "50 is an average map and 15 points are one standard deviation.",
    "ADR": "Average damage per round.",
    "KAST": "The share of rounds with a kill, an assist, survival or a traded death.",
    "K / D / A": "Kills, deaths and assists.",
    "Rating": "Elo-like points. The band is the 90% range.",
    "Score": "The rating on a 0-100 scale, where 50 is the average active team.",
    "Result": "The round margin against what was expected. 50 is exactly as expected.",
    "Players": "The mean per-match rating of the team's players.",
    "Brier": "The mean squared error of the forecasts. Lower is better, and a coin flip scores 0.25.",
    "Log loss": "Like the Brier score, but harsher on confident mistakes. Lower is better.",
    "R²": "The share of the differences between players that the rating foresaw. Higher is better.",
}
NO_PLAYER_STATS = (
    "There are no player ratings, because this data holds match results but no player stats. "
    "Teams and matches are rated; add player rows on the Data page."
)


def number(value: Any, spec: str = ".0f") -> str:
    if pd.isna(value) or math.isinf(value):
        return MISSING
    written = format(value, spec)
    return (
        written.replace("-", "−") if any(digit in written for digit in "123456789") else written.lstrip("+-")
    )


def span(low: Any, high: Any, spec: str = ".0f") -> str:
    joint = " to " if "+" in spec else "–"
    return MISSING if pd.isna(low) else f"{number(low, spec)}{joint}{number(high, spec)}"


def chance(probability: float) -> str:
    """Never 0% or 100%, which no model can know."""
    return f"{min(max(probability, 0.01), 0.99):.0%}"


def day(moment: pd.Timestamp) -> str:
    return f"{moment.day} {moment:%b %Y}"


def counted(amount: Any, noun: str) -> str:
    return f"{int(amount):,} {noun}{'' if amount == 1 or noun.endswith('s') else 's'}"


def effect(stat: str, value: float) -> str:
    """An effect in everyday units. Near the usual 72%, a logit is 20 points of KAST."""
    return f"{number(20 * value, '+.1f')} pts" if stat == "kast" else number(math.expm1(value), "+.0%")


def rounded_to_sum(steps: Any, digits: int = 1) -> np.ndarray:
    """Round the running total rather than each step, so that what is shown adds up."""
    return np.diff(np.cumsum(np.asarray(steps, dtype=float)).round(digits), prepend=0)
