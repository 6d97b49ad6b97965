"""One run of the layers on what was known on one day. Each step is computed when first asked for."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cache
from types import ModuleType
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from sabr.arrays import Floats, Ints, end_of, to_days
from sabr.errors import SabrError
from sabr.league import League
from sabr.memo import Memo
from sabr.pipeline.models import load_model
from sabr.pipeline.once import Once, once_property
from sabr.pipeline.timeline import Timeline
from sabr.players.fit import Period, PlayerFit
from sabr.players.observations import Observations
from sabr.rankings.anchor import Anchor, anchor_of
from sabr.rankings.windows import Attendance, Calendar, Window, window_ends, window_start
from sabr.settings import Settings
from sabr.teams.fit import RATING_SCALE, START_RATING, TeamRatings
from sabr.teams.stream import MatchStream

Progress = Callable[[float, str], None]
Value = TypeVar("Value")


@dataclass(frozen=True)
class Scores:
    """What is kept of each window's fit, which would take several times the memory."""

    effect: Floats  # (players, stats)
    effect_sd: Floats
    points: Floats  # (players, 3) quality, utility, and quality in hindsight
    sd: Floats
    residual: Floats  # (rows of the window's last month, stats)
    sampling_variance: Floats


@dataclass
class Run:
    timeline: Timeline  # already cut at `day`
    day: pd.Timestamp
    settings: Settings
    memo: Memo
    _once: Once = field(default_factory=Once, init=False, repr=False)

    @classmethod
    def on(cls, timeline: Timeline, day: pd.Timestamp | None, settings: Settings, memo: Memo) -> "Run":
        """Later matches are cut off here, so no layer can see them. Without a day, it is the last match's."""
        known = timeline if day is None else timeline.until(day)
        if day is not None and known.league.series.empty:
            first = timeline.league.series["date"].iloc[0].date()
            raise SabrError(f"Nothing was known on {day.date()}: the first match is on {first}.")
        return cls(known, day or timeline.league.last_day, settings, memo)

    def once(self, step: Callable[..., Value], *arguments: Any) -> Value:
        """`step(run, *arguments)`, for a step that several tables share."""
        return self._once((step, *arguments), lambda: step(self, *arguments))

    @property
    def league(self) -> League:
        return self.timeline.league

    @property
    def stream(self) -> MatchStream:
        return self.timeline.stream

    @property
    def region_names(self) -> pd.Index:
        return self.timeline.region_names

    @property
    def window_model(self) -> "Run":
        """The same matches by the published method, unless this run's players are rated by it already."""
        published = Settings(min_maps=self.settings.min_maps)
        if self.settings.player_layer == published.player_layer:
            return self
        return self._once("window model", lambda: replace(self, settings=published))

    # Layer 1

    @once_property
    def team_ratings(self) -> TeamRatings:
        model = load_model("teams", self.settings.team_layer)
        return model.rate(self.stream, end_of(self.day), self.settings.for_teams(), self.memo)

    # Layer 2

    @once_property
    def observations(self) -> Observations:
        return self.timeline.rows.against((self.team_ratings.before - START_RATING) / RATING_SCALE)

    @once_property
    def player_model(self) -> ModuleType:
        return load_model("players", self.settings.player_layer)

    @once_property
    def months(self) -> int:
        """The length of a window."""
        return self.player_model.pool_months(self.settings)

    def period(self, end: pd.Timestamp) -> Period:
        return Period(to_days(window_start(end, self.months)), to_days(end.replace(day=1)), end_of(end))

    def fit(self, end: pd.Timestamp, explained: bool = True) -> PlayerFit:
        return self._fit_period(replace(self.period(end), explained=explained))

    @once_property
    def _fit_period(self) -> Callable[[Period], PlayerFit]:
        levels, settings = self.team_ratings.levels, self.settings.for_players()
        return self.player_model.rate(self.observations, levels, settings, self.memo)

    # Layer 3

    @once_property
    def ends(self) -> pd.DatetimeIndex:
        return window_ends(self.league.series["date"], self.day, self.months)

    @once_property
    def team_pools(self) -> Ints:
        return self.timeline.links.team_pools(end_of(self.day))

    @once_property
    def player_pools(self) -> Ints:
        return self.team_pools[self.timeline.links.first_team]

    @once_property
    def calendar(self) -> Calendar:
        rows = self.timeline.rows
        attendance = Attendance(
            day=rows.day,
            player=rows.player,
            role=rows.role,
            has_stat=np.ascontiguousarray(~np.isnan(rows.stats.T)),
            player_pools=self.timeline.links.player_pools,
            months=self.months,
            min_maps=self.settings.min_maps,
            complete_maps_only=self.player_model.RANKS_COMPLETE_MAPS_ONLY,
        )
        return Calendar(self.ends, cache(attendance.window), self.settings.anchor)

    def window(self, end: pd.Timestamp) -> Window:
        return self.calendar.window(end)

    @once_property
    def anchor(self) -> Anchor:
        end = self.calendar.anchor
        return anchor_of(self.window(end), self.fit(end, explained=False).mean)

    def yardstick(self, end: pd.Timestamp, fit: PlayerFit) -> Anchor:
        """What one window's effects are scored against."""
        if self.settings.ranking_version == "v3":
            return self.anchor.rescaled_on(fit.mean[self.window(end).ranked])
        return self.anchor

    def scores(self, end: pd.Timestamp) -> Scores:
        return self.once(Run._score, end)

    def all_scores(self, progress: Progress | None = None) -> Iterator[tuple[pd.Timestamp, Scores]]:
        """Two windows are fitted at a time, unless a sampler wants the cores."""
        threads = ThreadPoolExecutor(2)
        scores = (map if self.settings.engine == "nuts" else threads.map)(self.scores, self.ends)
        try:
            for done, end in enumerate(self.ends):
                if progress:
                    progress(done / len(self.ends), f"Rating the matches up to {end:%B %Y}")
                yield end, next(scores)
        finally:
            threads.shutdown(cancel_futures=True)

    def _score(self, end: pd.Timestamp) -> Scores:
        fit = self.fit(end, explained=False)
        yardstick = self.yardstick(end, fit)
        looks_back = len(fit.hindsight) > 0
        hindsight = yardstick.points(fit.hindsight if looks_back else fit.mean)
        hindsight_sd = yardstick.points_sd(fit.hindsight_covariance if looks_back else fit.covariance)
        return Scores(
            effect=fit.mean,
            effect_sd=np.sqrt(np.einsum("pss->ps", fit.covariance)),
            points=np.column_stack([yardstick.points(fit.mean), hindsight[:, 0]]),
            sd=np.column_stack([yardstick.points_sd(fit.covariance), hindsight_sd[:, 0]]),
            residual=fit.residual,
            sampling_variance=fit.sampling_variance,
        )
