"""The Method page's words, with the study that each figure redraws."""

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd

from sabr.ui import markup
from sabr.ui.charts import studies
from sabr.ui.panel import show
from sabr.ui.sections import method_captions as captions


class Figure(NamedTuple):
    title: str
    study: str
    caption: Callable[[pd.DataFrame], str]
    draw: Callable[[pd.DataFrame], None]


def _cadence(rows: pd.DataFrame) -> None:
    layout = [
        markup.text_column("Team layer", "layer"),
        markup.figure_column("Beta", "beta", ".2f"),
        markup.figure_column("Brier", "brier", ".3f"),
        markup.figure_column("Right", "accuracy", ".1%"),
    ]
    show(markup.table(rows, layout))


def _margin_features(rows: pd.DataFrame) -> None:
    about = "The share of the margin's variance explained, on the last 30% of maps."
    layout = [
        markup.text_column("Feature", "feature"),
        markup.figure_column("Held-out R²", "held_out_r2", ".4f", help=about),
        markup.Column("Helps", lambda row: "Yes" if row.helps else "No", "number"),
    ]
    show(markup.table(rows, layout))


TEXTS = {
    "Teams": """
**Layer 1 rates teams, so that the other layers know how strong each opponent was.**

In the *career model* a team is as strong as its five players, so a transfer moves it at once. It learns from
round margins and box scores together. When teams of two leagues meet, the result moves both leagues, and
that is how all come to be on one scale.

The *window model* uses Glicko: a win takes points from the loser, more of them when it was a surprise or when
little is known. Regions rarely meet, so each rating is pulled toward its region's mean, keeping a share
*beta* of the gap.
""",
    "Players": """
**Layer 2 asks how much of each stat is the player.** Damage, KAST, kills, first kills and assists are each
split into opponents, team-mates, agent, map, player and luck. With few maps, a player stays near average and
the range stays wide. The career model follows all stats together, month by month, and forgets slowly. The
window model takes each stat alone, on three months.

**Layer 3 turns five stats into two numbers.** *Quality* is the direction in which players differ most, and
*Utility*, their style, is the next. Both are fixed on one recent window, the *anchor*, so that every date is
on the same scale.
""",
    "Matches": """
**Layer 4 rates single maps.** *Performance* says how well a map was played, whoever played it, and picks the
MVP. The *per-match rating* (PMR) starts from the player's own baseline and moves by how far the map went from
what was expected. Short maps are noisier, so they move it less. A star's bad map can still have a PMR of 80,
so read the change beside it. Both describe one map: neither measures form.

A team gets two ratings a map: its *result* against the expected margin, and its players' *mean PMR*.
""",
    "Limits": """
**The ratings see box scores and results, and nothing else.** They do not measure:

- **calling the game**, or preparation. A good in-game leader often rates too low;
- abilities that earn no assist: a smoke, a stall, a piece of information;
- who takes the hard positions, who is given the good gun, and who plays for whom;
- the round's economy or stakes. A kill in a lost round counts like any other;
- communication, temperament, or how a player would fit another team.

Regions meet only a few times a year, so comparisons across them are the least certain. A range that is wide
means what it says: most neighbours on a leaderboard cannot be told apart.
""",
}

# By part and topic.
FIGURES: dict[str, dict[str, list[Figure]]] = {
    "Teams": {
        "Team layers": [
            Figure("Which layer forecasts best", "cadence", captions.cadence, _cadence),
            Figure("How hard Glicko should shrink", "beta-grid", captions.beta_grid, studies.beta_grid),
        ],
        "Distributions": [
            Figure(
                "Team ratings", "team-distributions", captions.team_distributions, studies.team_distributions
            ),
            Figure(
                "The 0-100 score", "team-distributions", lambda _: "Active teams only.", studies.team_scores
            ),
        ],
    },
    "Players": {
        "The two axes": [
            Figure("What Quality and Utility are made of", "loadings", captions.loadings, studies.loadings),
            Figure("Do the ratings last?", "stability", captions.stability, studies.stability),
        ],
        "Agreement": [
            Figure(
                "Agreement with VLR rating", "vlr-agreement", captions.vlr_agreement, studies.vlr_agreement
            ),
        ],
    },
    "Matches": {
        "Versions": [
            Figure(
                "Three versions of PMR", "pmr-calibration", captions.pmr_calibration, studies.pmr_calibration
            ),
        ],
        "Noise": [
            Figure("Longer maps count for more", "shrinkage", captions.shrinkage, studies.shrinkage),
            Figure(
                "Signal and noise in one map", "shrinkage", captions.variance_split, studies.variance_split
            ),
        ],
        "Form": [
            Figure(
                "Does a good map carry over?",
                "serial-correlation",
                captions.serial_correlation,
                studies.serial_correlation,
            ),
        ],
        "Team maps": [
            Figure(
                "Result against players",
                "result-performance",
                captions.result_performance,
                studies.result_performance,
            ),
            Figure("What predicts a margin", "margin-features", captions.margin_features, _margin_features),
        ],
    },
}


def draw_figure(figure: Figure, rows: pd.DataFrame) -> None:
    if rows.empty:
        show(markup.heading(figure.title), markup.note("There is too little data for this figure."))
        return
    show(markup.heading(figure.title, figure.caption(rows)))
    figure.draw(rows)
