"""One run of the four layers on what was known on one day. Each step is computed when first asked for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from types import ModuleType
from weakref import WeakValueDictionary

import numpy as np
import pandas as pd

from sabr import display
from sabr.arrays import Flags, Floats, Ints, end_of, to_days
from sabr.errors import SabrError
from sabr.league import League
from sabr.matches import pmr
from sabr.matches.team_maps import MarginModel, fit_margins, map_specialisation
from sabr.memo import Memo
from sabr.pipeline.models import load_model
from sabr.players.fit import Period, PlayerFit, empty_fit
from sabr.players.observations import Observations, observe
from sabr.rankings.anchor import MIN_POOL, Anchor, fit_anchor
from sabr.rankings.pool import Pool, pool_of
from sabr.rankings.windows import are_full, latest, window_ends, window_start
from sabr.settings import Settings
from sabr.teams.fit import RATING_SCALE, START_RATING, TeamRatings
from sabr.teams.stream import MatchStream, match_stream, regions_at_the_time

Progress = Callable[[float, str], None]


@dataclass(frozen=True)
class MapResiduals:
    """Layer 4's input: each player-map row, as the window that ends with its month saw it."""

    overall: Floats
    baseline_maps: Ints
    skill: Floats  # his effects, composed in quality units
    residual: Floats  # (rows, 2) composed for quality and utility
    noise: Floats  # (rows, 2) their sampling variances


@dataclass
class Run:
    league: League  # already cut at `day`
    day: pd.Timestamp
    settings: Settings
    memo: Memo
    _pools: dict[pd.Timestamp, Pool] = field(default_factory=dict, init=False, repr=False)
    # Weak, so that the cache alone decides how many fits stay in memory.
    _fits: WeakValueDictionary[pd.Timestamp, PlayerFit] = field(
        default_factory=WeakValueDictionary, init=False, repr=False
    )

    @classmethod
    def on(cls, league: League, day: pd.Timestamp | None, settings: Settings, memo: Memo) -> "Run":
        """Later matches are cut off here, so no layer can see them. Without a day, it is the last match's."""
        known = league if day is None else league.until(day)
        if day is not None and known.series.empty:
            first = league.series["date"].iloc[0].date()
            raise SabrError(f"Nothing was known on {day.date()}: the first match is on {first}.")
        return cls(known, day or league.last_day, settings, memo)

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
        return self.memo(model.rate, self.stream, end_of(self.day), self.settings.for_teams(), self.memo)

    # Layer 2

    @cached_property
    def observations(self) -> Observations:
        return observe(self.league, (self.team_ratings.before - START_RATING) / RATING_SCALE)

    @cached_property
    def player_model(self) -> ModuleType:
        return load_model("players", self.settings.player_layer)

    def start_of(self, end: pd.Timestamp) -> pd.Timestamp:
        return window_start(end, self.player_model.pool_months(self.settings))

    def period(self, end: pd.Timestamp) -> Period:
        return _period(end, self.player_model.pool_months(self.settings))

    def rows_between(self, start: float, stop: float) -> slice:
        return slice(*np.searchsorted(self.observations.day, [start, stop]).tolist())

    def fit(self, end: pd.Timestamp) -> PlayerFit:
        if not len(self.pool(end).player):
            return empty_fit()
        if known := self._fits.get(end):
            return known
        period, model = self.period(end), self.player_model
        rows = self.observations.between(-np.inf if model.READS_WHOLE_HISTORY else period.start, period.stop)
        fit = self._fits[end] = self.memo(model.fit, rows, period, self.settings.for_players(), self.memo)
        return fit

    def fits(self, progress: Progress | None = None) -> Iterator[tuple[pd.Timestamp, PlayerFit]]:
        for done, end in enumerate(self.ends):
            if progress:
                progress(done / len(self.ends), f"Rating players up to {end:%B %Y}")
            yield end, self.fit(end)

    # Layer 3

    @cached_property
    def ends(self) -> pd.DatetimeIndex:
        months = self.player_model.pool_months(self.settings)
        first_match = self.league.series["date"].iloc[0]
        return pd.DatetimeIndex(window_ends(first_match, self.league.last_day, self.day, months))

    @cached_property
    def _counts_for_rank(self) -> Flags:
        missing = np.isnan(self.observations.stats)
        return missing.sum(axis=1) < (1 if self.player_model.RANKS_COMPLETE_MAPS_ONLY else missing.shape[1])

    def pool(self, end: pd.Timestamp) -> Pool:
        if end not in self._pools:
            period, rows = self.period(end), self.observations
            span = self.rows_between(period.start, period.stop)
            self._pools[end] = pool_of(
                rows.player, rows.role, self._counts_for_rank, span, self.settings.min_maps
            )
        return self._pools[end]

    @cached_property
    def full(self) -> Flags:
        return are_full(self.ends, np.array([self.pool(end).ranked.sum() for end in self.ends]))

    @cached_property
    def current_end(self) -> pd.Timestamp:
        """The window of the current leaderboard."""
        return latest(self.ends, self.full, np.array([len(self.pool(end).player) > 0 for end in self.ends]))

    @cached_property
    def anchor_end(self) -> pd.Timestamp:
        if self.settings.anchor is None:
            return latest(self.ends, self.full & self.ends.is_month_end, self.ends == self.current_end)
        pinned = pd.Timestamp(self.settings.anchor)
        if pinned > self.day:
            raise SabrError(
                f"The anchor, {pinned.date()}, is later than the ratings' date, {self.day.date()}."
            )
        if self.pool(pinned).ranked.sum() < MIN_POOL:
            raise SabrError(f"The window ending {pinned.date()} ranks too few players to be the anchor.")
        return pinned

    @cached_property
    def anchor(self) -> Anchor:
        return self.anchor_at(self.anchor_end)

    def anchor_at(self, end: pd.Timestamp) -> Anchor:
        effects, ranked = self.fit(end).mean, self.pool(end).ranked
        return self.memo(fit_anchor, effects[ranked] if ranked.sum() >= MIN_POOL else effects)

    def yardstick(self, end: pd.Timestamp, fit: PlayerFit) -> Anchor:
        """What one window's effects are scored against."""
        if self.settings.ranking_version == "v3":
            return self.anchor.rescaled_on(fit.mean[self.pool(end).ranked])
        return self.anchor

    # Layer 4

    @cached_property
    def map_residuals(self) -> MapResiduals:
        months, composition = [], self.anchor.composition
        for end, fit in self.fits():
            period, pool = self.period(end), self.pool(end)
            players = self.observations.player[self.rows_between(period.month_start, period.stop)]
            member = np.searchsorted(pool.player, players)
            residual, noise = zip(
                *(pmr.compose(fit.residual, fit.sampling_variance, axis) for axis in composition), strict=True
            )
            overall = display.clip(self.yardstick(end, fit).points(fit.mean)[:, 0])
            skill = fit.mean @ composition[0]
            months.append(
                (
                    overall[member],
                    pool.maps[member],
                    skill[member],
                    np.transpose(residual),
                    np.transpose(noise),
                )
            )
        return MapResiduals(*map(np.concatenate, zip(*months, strict=True)))

    def rate_maps(self, version: str) -> pmr.MapRatings:
        rows, role = self.map_residuals, self.observations.role
        group = role if self.settings.signal_by_role else np.zeros_like(role)
        return pmr.rate_maps(
            rows.overall, rows.residual[:, 0], rows.noise[:, 0], group, self.anchor.score_sd[0], version
        )

    @cached_property
    def rated_maps(self) -> pd.DataFrame:
        """One row for each player-map row."""
        rows, ratings = self.map_residuals, self.rate_maps(self.settings.pmr_version)
        columns = {
            "series": self.observations.series,
            "player": self.observations.player,
            "residual": rows.residual[:, 0],
            "overall": np.where(np.isnan(ratings.pmr_raw), np.nan, rows.overall),
            "pmr": display.clip(ratings.pmr_raw),
            "performance": pmr.performance(rows.skill, rows.residual[:, 0]),
        }
        return pd.DataFrame(columns | vars(ratings), copy=False)

    @cached_property
    def margin_model(self) -> MarginModel:
        maps = self.league.maps
        series = maps["series"].to_numpy(np.int64)
        margin = (maps["team_rounds"] - maps["opponent_rounds"]).to_numpy(float)
        features = {
            "Rating gap": np.subtract(*self.team_ratings.before[series].T),
            "Map specialisation": map_specialisation(
                self.stream.team[series], pd.factorize(maps["map"])[0], margin
            ),
            "Map pick": maps["pick"].to_numpy(float),
        }
        return fit_margins(margin, features)


@lru_cache(maxsize=1024)
def _period(end: pd.Timestamp, months: int) -> Period:
    return Period(to_days(window_start(end, months)), to_days(end.replace(day=1)), end_of(end))
