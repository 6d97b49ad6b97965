"""The dashboard's vocabulary, and how it writes numbers and dates."""

import math
import re
from typing import Any

import numpy as np
import pandas as pd

from sabr.home import dashboard_folder

GLOSSARY = dashboard_folder() / "docs" / "glossary.md"
MISSING = "–"
MODEL_QUESTIONS = {
    "career": "The career model learns from every map ever played, and puts all leagues on one scale.",
    "window": "The 3-month window is the published report's method. It rates players on three months of maps "
    "and teams with Glicko, and is unreliable across regions.",
}
# The manual's glossary is also the help text of every column and tile that has a term's name.
HELP = {
    term: meaning
    for terms, meaning in re.findall(
        r"^\| \*\*(.+?)\*\* \| (.+) \|$", GLOSSARY.read_text(encoding="utf-8"), re.MULTILINE
    )
    for term in terms.split(", ")
}
# The only labels of a team's map that say more than its score does.
NOTABLE_MAPS = {"Strategic win": "Strategic wins", "Heroic loss": "Heroic losses"}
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


def range_90(low: Any, high: Any, spec: str = ".0f") -> str:
    return f"90% range {span(low, high, spec)}"


def score(ours: Any, theirs: Any) -> str:
    """Nothing if the data has no result, which a series stores as 0–0."""
    return span(ours, theirs) if ours + theirs > 0 else ""


def chance(probability: float) -> str:
    """Never 0% or 100%, which no model can know."""
    return MISSING if pd.isna(probability) else f"{min(max(probability, 0.01), 0.99):.0%}"


def share(probability: float) -> str:
    """Of a place or a veto's step, which unlike a series' odds can be none or all."""
    if round(probability, 9) in (0, 1):
        return "100%" if probability > 0.5 else MISSING
    return "<1%" if probability < 0.005 else chance(probability)


def day(moment: pd.Timestamp) -> str:
    return f"{moment.day} {moment:%b %Y}"


def period(start: pd.Timestamp, end: pd.Timestamp) -> str:
    return f"{day(start)} to {day(end)}"


def counted(amount: Any, noun: str) -> str:
    return f"{int(amount):,} {noun}{'' if amount == 1 or noun.endswith('s') else 's'}"


def effect(stat: str, value: float) -> str:
    """An effect in everyday units. Near the usual 72%, a logit is 20 points of KAST."""
    return f"{number(20 * value, '+.1f')} pts" if stat == "kast" else number(math.expm1(value), "+.0%")


def rounded_to_sum(steps: Any, digits: int = 1) -> np.ndarray:
    """Round the running total rather than each step, so that what is shown adds up."""
    return np.diff(np.cumsum(np.asarray(steps, dtype=float)).round(digits), prepend=0)
