"""The Method page's words, with the study that each part redraws."""

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd

from sabr.ui import markup
from sabr.ui.charts import studies
from sabr.ui.panel import show


class Figure(NamedTuple):
    """`about` may name columns of the study's first row in braces."""

    title: str
    about: str
    study: str
    draw: Callable[[pd.DataFrame], None]


def _cadence(rows: pd.DataFrame) -> None:
    layout = [
        markup.text_column("Team layer", "layer"),
        markup.figure_column("Beta", "beta", ".2f"),
        markup.figure_column("Brier", "brier", ".3f"),
        markup.figure_column("Accuracy", "accuracy", ".1%"),
    ]
    show(markup.table(rows, layout))


def _margin_features(rows: pd.DataFrame) -> None:
    layout = [
        markup.text_column("Feature", "feature"),
        markup.figure_column(
            "Held-out R²", "held_out_r2", ".4f", help="The share of the margin's variance explained."
        ),
        markup.Column("Kept", lambda row: "Yes" if row.kept else "No", "number"),
    ]
    show(markup.table(rows, layout))


# Each part has its text, and its figures by topic.
PARTS: dict[str, tuple[str, dict[str, list[Figure]]]] = {
    "Teams": (
        """
**Layer 1 rates teams, so that the others know how strong each opponent was.** The window model uses Glicko:
a win takes points from the loser, more of them when it was a surprise or when little is known. Doubt grows
with idle time and roster changes. Regions rarely meet, so each rating is pulled toward its region's mean,
keeping a share *beta* (0.72) of the gap. The career model instead adds up a region, a team and five
players, and learns from round margins, so a transfer moves it at once. Both hand on only the rating from
*before* each match.
""",
        {
            "Shrinkage": [
                Figure(
                    "How hard to shrink",
                    "Glicko's error on the first 70% of series and on the rest. Lower is better.",
                    "beta-grid",
                    studies.beta_grid,
                ),
                Figure(
                    "Rating period and layer",
                    "On the last 30% of series, with beta fitted on the earlier ones or left at 1.",
                    "cadence",
                    _cadence,
                ),
            ],
            "Distributions": [
                Figure(
                    "Ratings before and after shrinking",
                    "Shrinking narrows the spread.",
                    "team-distributions",
                    studies.team_distributions,
                ),
                Figure("The 0-100 score", "Active teams only.", "team-distributions", studies.team_scores),
            ],
        },
    ),
    "Players": (
        """
**Layer 2 asks how much of each stat is the player.** Damage, KAST, kills, first kills and assists are each
split into opponent, own team, agent, map, player and luck. With few maps, a player stays near average and
his range stays wide. The window model does this for each stat on three months. The career model follows all
stats together, month by month, and forgets slowly.

**Layer 3 turns five stats into two numbers.** *Quality* is the direction in which players differ most, and
*Utility* is the next (principal components PC1 and PC2). Both are fixed on one recent window, the *anchor*,
so that every date is on the same scale.
""",
        {
            "The two axes": [
                Figure(
                    "What Quality and Utility are made of",
                    "Each stat's weight at the anchor.",
                    "loadings",
                    studies.loadings,
                ),
                Figure(
                    "Do the ratings last?",
                    "Neighbouring windows share most of their maps, which flatters them.",
                    "stability",
                    studies.stability,
                ),
            ],
            "Agreement": [
                Figure(
                    "Agreement with VLR rating",
                    "Rank correlation {spearman:.2f} on the current leaderboard.",
                    "vlr-agreement",
                    studies.vlr_agreement,
                ),
            ],
        },
    ),
    "Matches": (
        """
**Layer 4 rates single maps.** The *per-match rating* (PMR) starts from the player's own baseline and moves
by how far the map went from what was expected of him. Short maps are noisier, so they move it less. A
star's bad map can still read 80, so look at the change beside it. *Performance* leaves the baseline out and
asks only how well he played; it picks the MVP. PMR describes a map. It does not measure form, and the share
of a map that it keeps is not a share of skill. Utility is too noisy to rate on one map.

A team gets two ratings a map: its *result* against the expected margin, and the mean of its *players*.
""",
        {
            "Versions": [
                Figure(
                    "Three versions of PMR",
                    "The first ran off the scale, the second fixed the scale, and the third shrinks.",
                    "pmr-calibration",
                    studies.pmr_calibration,
                ),
            ],
            "Noise": [
                Figure(
                    "Longer maps count for more",
                    "The shrinkage factor, lambda.",
                    "shrinkage",
                    studies.shrinkage,
                ),
                Figure(
                    "Signal and noise in one map",
                    "Much of “the rest” is damage and kills moving together.",
                    "shrinkage",
                    studies.variance_split,
                ),
            ],
            "Form": [
                Figure(
                    "Does a good map carry over?",
                    "With 95% ranges, clustered by player and month. His baseline is fitted on the same "
                    "maps, which pushes every point a little below zero.",
                    "serial-correlation",
                    studies.serial_correlation,
                ),
            ],
            "Team maps": [
                Figure(
                    "Result against players",
                    "Correlation {pearson:.2f}. The dots are a sample.",
                    "result-performance",
                    studies.result_performance,
                ),
                Figure(
                    "What predicts a margin",
                    "A feature stays only if it helps on maps it has not seen.",
                    "margin-features",
                    _margin_features,
                ),
            ],
        },
    ),
    "Limits": (
        """
**The ratings see box scores and results, and nothing else.** They do not measure:

- **in-game leading**, calling or preparation. A good leader often rates below his worth;
- utility that earns no assist: a smoke, a stall, a piece of information;
- who takes the hard positions, who is given the good gun, and who plays for whom;
- the round's economy or stakes. A kill in a lost round counts like any other;
- communication, temperament, or how a player would fit another team.

Regions meet only a few times a year, so comparisons across them are the least certain. A range that is wide
means what it says: most neighbours on a leaderboard cannot be told apart.
""",
        {},
    ),
}


def draw_figure(figure: Figure, rows: pd.DataFrame) -> None:
    if rows.empty:
        show(markup.heading(figure.title), markup.note("There is too little data for this figure."))
        return
    first = rows.iloc[0]
    about = "" if "{" in figure.about and first.isna().any() else figure.about.format_map(first)
    show(markup.heading(figure.title, about))
    figure.draw(rows)
