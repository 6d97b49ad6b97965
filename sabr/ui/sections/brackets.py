"""Brackets and groups. Choosing a team in a coming series fixes that result in the address."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from sabr.api import events
from sabr.api.events import BYE, LIVES, Phase, Round, Series
from sabr.api.matchups import Strengths
from sabr.ui import markup, url, words
from sabr.ui.markup import Column, element
from sabr.ui.view import View

FORMAT_NAMES = events.FORMATS | {
    "triple": "Triple elimination",
    "round-robin": "League table",
    "swiss": "Teams with the same record meet",
}
MAX_FIXED = 200
# An event with more series than this shows one phase at a time.
MAX_DRAWN = 80
MAX_LISTED = 120


def fixed_results() -> events.Fixed:
    """The address's winners and losers. The same pair may meet twice."""
    return tuple(zip(*map(st.query_params.get_all, ("winner", "loser")), strict=False))[:MAX_FIXED]


@dataclass(frozen=True)
class Drawing:
    view: View
    field: pd.DataFrame
    fixed: list[Series]
    stored: pd.DataFrame | None = None  # the rows behind `Series.row`

    def event(self, phases: list[Phase]) -> Markup:
        """The latest phase first."""
        if len(phases) < 2 or sum(len(phase.series) for phase in phases) <= MAX_DRAWN:
            return markup.join(map(self.phase, phases[::-1]))
        numbered = {str(number): phase for number, phase in enumerate(phases, start=1)}
        links = [
            (phase.name or f"Phase {key}", self.view.changed(phase=key)) for key, phase in numbered.items()
        ]
        return markup.chips(links) + self.phase(numbered.get(url.one("phase"), phases[-1]))

    def phase(self, phase: Phase) -> Markup:
        about = FORMAT_NAMES.get(phase.format, "The format is not recognised, so these are listed by round")
        if any(series.simulated and min(series.pair) >= 0 for series in phase.series):
            about += ". Choose the winner of a coming series to see what it would change"
        if not phase.format:
            rounds = events.grouped(phase.series, lambda series: f"{series.stage.round} {series.stage.group}")
            parts = [markup.heading(name, level=3) + self._listed(held) for name, held in rounds.items()]
        else:
            groups = [self._group(phase.format, name, group) for name, group in phase.groups.items()]
            parts = groups if phase.format in LIVES else [markup.grid(*groups, least="29rem")]
        if phase.format == "round-robin":
            parts.append(self._listed([series for series in phase.series if not series.played][:MAX_LISTED]))
        return element("section", markup.heading(phase.name or "Draw", f"{about}."), *parts, kind="phase")

    def _group(self, format: str, name: str, group: list[Series]) -> Markup:
        title = markup.heading(f"Group {name}" if len(name) < 3 else name, level=3) if name else Markup()
        if format == "round-robin":
            return title + self._standings(group)
        lanes = events.lanes(group, linked=format != "swiss")
        drawn = (element("div", *map(self._round, rounds), kind="lane") for rounds in lanes)
        return title + element(
            "div", *drawn, kind=f"bracket {format}", style=f"--rounds:{max(map(len, lanes))}"
        )

    def _standings(self, group: list[Series]) -> Markup:
        if not any(series.played for series in group):
            return Markup()
        table = events.standings(group)
        layout = [
            Column("#", lambda row: row.place, "rank number"),
            Column("Team", lambda row: self.view.team(self._teams[row.team])),
            markup.figure_column("Won", "won"),
            *[markup.figure_column("Drawn", "drawn")] * bool(table["drawn"].any()),
            markup.figure_column("Lost", "lost"),
            markup.change_column("Map difference", "map_difference"),
        ]
        return markup.table(table.assign(place=table.index + 1), layout)

    def _listed(self, held: list[Series]) -> Markup:
        return element("div", *map(self._series, held), kind="series-cards")

    def _round(self, drawn: Round) -> Markup:
        cells = (
            element("div", self._series(series), kind="cell")
            if series and BYE not in series.pair
            else element("div", kind="cell empty")
            for series in drawn.cells
        )
        body = element("div", *cells, kind=f"cells feeders-{drawn.feeders}")
        return element("div", element("p", drawn.name, kind="eyebrow"), body, kind="round")

    def _series(self, series: Series) -> Markup:
        row = self._rows[series.row] if series.row >= 0 else None
        caption = [words.day(row.date)] if row else []
        caption += [f"Bo{series.best_of}", *series.stage.round.replace(")", "").split(" (")[1:]]
        if series.played and row:
            scores = f"{row.team_maps:.0f}", f"{row.opponent_maps:.0f}"
            sides = (self._side(series, side, scores[side]) for side in (0, 1))
            href = self.view.href("match", match=row.match_id)
            return element("a", markup.small(*caption), *sides, kind="series top", href=href)
        if not all(0 <= team < len(self._teams) for team in series.pair):
            return element(
                "div",
                markup.small(*caption),
                self._side(series, 0),
                self._side(series, 1),
                kind="series open",
            )
        team, opponent = (self._teams[code].team_id for code in series.pair)
        href = self.view.href("matchup", team=team, opponent=opponent, best_of=series.best_of)
        chance = float(
            self._strengths[series.team].chance_against(self._strengths[series.opponent], series.best_of)
        )
        figures = [words.chance(chance), words.chance(1 - chance)] if series.winner < 0 else ["", ""]
        if series.winner >= 0:
            figures[series.pair.index(series.winner)] = "✓"
        sides = (
            self._side(series, side, figures[side], self._fixing(series, side) * series.simulated)
            for side in (0, 1)
        )
        return element(
            "div", markup.small(*caption, markup.link("Preview", href)), *sides, kind="series coming"
        )

    def _side(self, series: Series, side: int, figure: str = "", href: str = "") -> Markup:
        team = series.pair[side]
        name = self._teams[team].team if 0 <= team < len(self._teams) else ""
        outcome = "" if series.winner < 0 else "won" if series.winner == team else "lost"
        content = element("span", name or "To be decided", kind="" if name else "muted"), element("b", figure)
        return element("a" if href else "div", *content, kind=f"side {outcome}", href=href)

    def _fixing(self, series: Series, side: int) -> str:
        """The address in which this side wins, or no longer does. Any fixed rematch is forgotten."""
        at = next((at for at, fixed in enumerate(self.fixed) if fixed is series), len(self.fixed))
        kept = self.fixed[:at] + [later for later in self.fixed[at:] if set(later.pair) != set(series.pair)]
        if series.winner != series.pair[side]:
            kept.append(series._replace(winner=series.pair[side]))
        winners = [self._teams[fixed.winner].team_id for fixed in kept]
        return self.view.changed(winner=winners, loser=[self._teams[fixed.loser].team_id for fixed in kept])

    @cached_property
    def _teams(self) -> list[Any]:
        return list(self.field[["team_id", "team"]].itertuples())

    @cached_property
    def _strengths(self) -> Strengths:
        return events.field_strengths(self.view.career, self.field)

    @cached_property
    def _rows(self) -> list[Any]:
        columns = ["match_id", "date", "team_maps", "opponent_maps"]
        return [] if self.stored is None else list(self.stored[columns].itertuples())
