"""Table columns that mean the same on every page."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from markupsafe import Markup

from sabr import display
from sabr.arrays import Z90
from sabr.ui import gauges, markup, words
from sabr.ui.markup import Column
from sabr.ui.view import View

RANK = Column("#", lambda row: words.number(row.rank), "rank number")
ROLE = Column("Role", lambda row: markup.tag(row.role), "extra")
REGION = Column("Region", lambda row: markup.tag(row.region), "extra")
MAPS = markup.figure_column("Maps", "maps")
QUALITY = Column(
    "Quality", lambda row: gauges.interval(row.quality, row.quality_low, row.quality_high), "wide"
)
IMPACT = Column("Impact", lambda row: _impact(row), "number")
FORM = markup.grade_column("Form", "form")
UTILITY = Column(
    "Utility",
    lambda row: words.number(row.utility) + " " + markup.small(words.span(row.utility_low, row.utility_high)),
    "number extra",
)
PERFORMANCE = markup.grade_column("Performance", "performance")
BASELINE = markup.figure_column("Baseline", "overall", style="extra")
PMR_CHANGE = Column("Change", lambda row: markup.change(pmr_change(row)), "number extra")
PMR = Column("PMR", lambda row: gauges.interval(row.pmr, *pmr_range(row)), "wide")
KDA = Column("K / D / A", lambda row: kills_deaths_assists(row), "number")


def player(view: View) -> Column:
    """With the team that the row's maps were played for."""
    return Column("Player", lambda row: view.player(row) + markup.small(view.team(row)))


def player_today(view: View) -> Column:
    """For rows of `people` or the leaderboard, whose team may be a former one."""
    return Column("Player", lambda row: view.player(row) + markup.small(view.team_of(row)))


def team(view: View) -> Column:
    def cell(row: pd.Series) -> Markup:
        thin = markup.badge("Provisional", "quiet") if getattr(row, "provisional", False) else ""
        return view.team(row) + markup.small(markup.tag(row.region), thin)

    return Column("Team", cell)


def team_rating(teams: pd.DataFrame) -> Column:
    """All bars on one scale, centred on these teams."""
    margin = Z90 * teams["rating_sd"]
    scale = rating_scale(teams["rating"] - margin, teams["rating"] + margin)

    def cell(row: pd.Series) -> str:
        return gauges.interval(
            row.rating, row.rating - Z90 * row.rating_sd, row.rating + Z90 * row.rating_sd, scale
        )

    return Column("Rating", cell, "wide")


def rating_scale(lows: pd.Series, highs: pd.Series) -> Sequence[float]:
    return lows.min() - 1, highs.max() + 1


def map_played(view: View) -> Column:
    """The score, the map and the opponent, linking to that map."""

    def cell(row: pd.Series) -> str:
        score = f"{words.score(row.team_rounds, row.opponent_rounds)} vs {row.opponent}".strip()
        return view.series(score, row) + markup.small(row.map, words.day(row.date))

    return Column("Map", cell)


def series_played(view: View, row: pd.Series, *more: object) -> Markup:
    """For a row of `team_history`: the score and the opponent, linking to that series."""
    score = f"{words.score(row.team_maps, row.opponent_maps)} vs {row.opponent}".strip()
    return view.series(score, row) + markup.small(*more, words.day(row.date))


def pmr_range(row: pd.Series) -> tuple[float, float]:
    return display.clip(row.pmr_raw - Z90 * row.pmr_sd), display.clip(row.pmr_raw + Z90 * row.pmr_sd)


def pmr_change(row: pd.Series) -> float:
    """Between the rounded figures, so that what is shown adds up."""
    return float(np.round(row.pmr) - np.round(row.overall))


def kills_deaths_assists(row: pd.Series) -> str:
    return " / ".join(words.number(count) for count in (row.kills, row.deaths, row.assists))


def _impact(row: pd.Series) -> str:
    if pd.isna(row.impact):
        return words.MISSING
    return markup.change(row.impact, "+.2f") + markup.small(
        words.span(row.impact_low, row.impact_high, "+.1f")
    )
