"""One run of the four layers on what was known on one day. Each step is computed when first asked for."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from types import ModuleType
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from sabr import display
from sabr.arrays import Floats, Ints, end_of, to_days
from sabr.errors import SabrError
from sabr.league import League
from sabr.matches import pmr, team_maps
from sabr.memo import Memo
from sabr.pipeline.models import load_model
from sabr.players.fit import Period, PlayerFit
from sabr.players.observations import Observations, observe
from sabr.rankings.anchor import Anchor, anchor_of
from sabr.rankings.pools import Links, find_links
from sabr.rankings.windows import Attendance, Calendar, Window, window_ends, window_start
from sabr.settings import Settings
from sabr.teams.fit import RATING_SCALE, START_RATING, TeamRatings
from sabr.teams.stream import MatchStream, match_stream, regions_at_the_time

Progress = Callable[[float, str], None]
Value = TypeVar("Value")


@dataclass(frozen=True)
class MapInputs:
    """Layer 4's input: each player-map row, as the window that ends with its month saw it."""

    overall: Floats
    baseline_maps: Ints
    skill: Floats  # the player's effects, composed for quality
    composite: pmr.Composite


@dataclass
class Run:
    league: League  # already cut at `day`
    day: pd.Timestamp
    settings: Settings
    memo: Memo
    _done: dict[tuple, Any] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def on(cls, league: League, day: pd.Timestamp | None, settings: Settings, memo: Memo) -> "Run":
        """Later matches are cut off here, so no layer can see them. Without a day, it is the last match's."""
        known = league if day is None else league.until(day)
        if day is not None and known.series.empty:
            first = league.series["date"].iloc[0].date()
            raise SabrError(f"Nothing was known on {day.date()}: the first match is on {first}.")
        return cls(known, day or league.last_day, settings, memo)

    def under(self, settings: Settings) -> "Run":
        """The same matches with other settings."""
        other = replace(self, settings=settings)
        other.stream, other.links = self.stream, self.links
        return other

    @property
    def window_model(self) -> "Run":
        """The same matches by the published method, unless this run's players are rated by it already."""
        if self.settings.player_layer == Settings().player_layer:
            return self
        return self.once(Run.under, Settings(min_maps=self.settings.min_maps))

    def once(self, step: Callable[..., Value], *arguments: Any) -> Value:
        """`step(run, *arguments)`, for a step that several tables share."""
        if (key := (step, *arguments)) not in self._done:
            self._done[key] = step(self, *arguments)
        return self._done[key]

    # Layer 1

    @cached_property
    def stream(self) -> MatchStream:
        return match_stream(self.league)

    @cached_property
    def region_names(self) -> pd.Index:
        """By region code. No region, which is -1, lands on the empty name at the end."""
        return pd.Index([*regions_at_the_time(self.league)[1], ""], dtype="str")

    @cached_property
    def team_ratings(self) -> TeamRatings:
        model = load_model("teams", self.settings.team_layer)
        return model.rate(self.stream, end_of(self.day), self.settings.for_teams(), self.memo)

    # Layer 2

    @cached_property
    def observations(self) -> Observations:
        return observe(self.league, (self.team_ratings.before - START_RATING) / RATING_SCALE)

    @cached_property
    def player_model(self) -> ModuleType:
        return load_model("players", self.settings.player_layer)

    @cached_property
    def months(self) -> int:
        """The length of a window."""
        return self.player_model.pool_months(self.settings)

    @cached_property
    def ends(self) -> pd.DatetimeIndex:
        return window_ends(self.league.series["date"], self.day, self.months)

    def period(self, end: pd.Timestamp) -> Period:
        return Period(to_days(window_start(end, self.months)), to_days(end.replace(day=1)), end_of(end))

    def fit(self, end: pd.Timestamp) -> PlayerFit:
        ends = tuple(self.ends) if end in self.ends else (end,)
        return self.once(Run._rate_players, ends)[ends.index(end)]

    def fits(self, progress: Progress | None = None) -> Iterator[tuple[pd.Timestamp, PlayerFit]]:
        for done, end in enumerate(self.ends):
            if progress:
                progress(done / len(self.ends), f"Rating the matches up to {end:%B %Y}")
            yield end, self.fit(end)

    def _rate_players(self, ends: Sequence[pd.Timestamp]) -> Sequence[PlayerFit]:
        periods, settings = [self.period(end) for end in ends], self.settings.for_players()
        return self.player_model.rate(
            self.observations, self.team_ratings.levels, periods, settings, self.memo
        )

    # Layer 3

    @cached_property
    def links(self) -> Links:
        rows = self.observations
        return find_links(self.stream.day, self.stream.team, rows.series, rows.player, rows.team)

    @cached_property
    def team_pools(self) -> Ints:
        return self.links.team_pools(end_of(self.day))

    @cached_property
    def player_pools(self) -> Ints:
        return self.team_pools[self.links.first_team]

    @cached_property
    def calendar(self) -> Calendar:
        rows = self.observations
        attendance = Attendance(
            day=rows.day,
            player=rows.player,
            role=rows.role,
            has_stat=np.ascontiguousarray(~np.isnan(rows.stats.T)),
            player_pools=self.links.player_pools,
            months=self.months,
            min_maps=self.settings.min_maps,
            complete_maps_only=self.player_model.RANKS_COMPLETE_MAPS_ONLY,
        )
        return Calendar(self.ends, cache(attendance.window), self.settings.anchor)

    def window(self, end: pd.Timestamp) -> Window:
        return self.calendar.window(end)

    @cached_property
    def anchor(self) -> Anchor:
        return self.anchor_at(self.calendar.anchor)

    def anchor_at(self, end: pd.Timestamp) -> Anchor:
        return anchor_of(self.window(end), self.fit(end).mean)

    def yardstick(self, end: pd.Timestamp) -> Anchor:
        """What one window's effects are scored against."""
        if self.settings.ranking_version == "v3":
            return self.anchor.rescaled_on(self.fit(end).mean[self.window(end).ranked])
        return self.anchor

    # Layer 4

    def composite(self, axis: int) -> pmr.Composite:
        """Every row's residuals, composed for quality (0) or utility (1)."""
        residual, noise = zip(*((fit.residual, fit.sampling_variance) for _, fit in self.fits()), strict=True)
        return pmr.compose(np.concatenate(residual), np.concatenate(noise), self.anchor.composition[axis])

    @cached_property
    def map_inputs(self) -> MapInputs:
        months = []
        for end, fit in self.fits():
            window, place = self.window(end), np.empty(len(self.league.players[1]), dtype=np.int64)
            place[window.player] = np.arange(len(window.player))
            member = place[self.observations.player[window.rows.stop - len(fit.residual) : window.rows.stop]]
            overall = display.clip(self.yardstick(end).points(fit.mean)[:, 0])
            skill = fit.mean @ self.anchor.composition[0]
            months.append((overall[member], window.maps[member], skill[member]))
        overall, maps, skill = map(np.concatenate, zip(*months, strict=True))
        return MapInputs(overall, maps, skill, self.composite(0))

    def rate_maps(self, version: str) -> pmr.MapRatings:
        rows, role = self.map_inputs, self.observations.role
        group = role if self.settings.signal_by_role else np.zeros_like(role)
        return pmr.rate_maps(rows.overall, rows.composite, group, self.anchor.score_sd[0], version)

    @cached_property
    def rated_maps(self) -> pd.DataFrame:
        """One row for each player-map row. `team_map` is twice the map's row, plus the side."""
        rows, ratings = self.map_inputs, self.rate_maps(self.settings.pmr_version)
        columns = {
            "series": self.observations.series,
            "team_map": 2 * self.observations.game + self.league.player_maps["side"].to_numpy(np.int64),
            "player": self.observations.player,
            "residual": rows.composite.residual,
            "overall": np.where(np.isnan(ratings.pmr_raw), np.nan, rows.overall),
            "pmr": display.clip(ratings.pmr_raw),
            "performance": pmr.performance(rows.skill, rows.composite.residual),
        }
        return pd.DataFrame(columns | vars(ratings), copy=False)

    @cached_property
    def margins(self) -> team_maps.Margins:
        maps = self.league.maps
        series = maps["series"].to_numpy(np.int64)
        return team_maps.model_margins(
            margin=(maps["team_rounds"] - maps["opponent_rounds"]).to_numpy(float),
            day=self.stream.day[series],
            gap=np.subtract(*self.team_ratings.before[series].T),
            team=self.stream.team[series],
            arena=pd.factorize(maps["map"])[0],
            pick=maps["pick"].to_numpy(float),
        )
