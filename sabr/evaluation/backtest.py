"""Walk-forward accuracy: every forecast and rating is made from what was known at the time."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sabr.arrays import ONE_DAY
from sabr.cache import shared_cache
from sabr.errors import SabrError
from sabr.evaluation.event_forecasts import score_events
from sabr.evaluation.player_forecasts import BoxScores, league_bias, score_ratings, within_projection
from sabr.evaluation.series_forecasts import across_regions, home_regions, map_share_elo, score_forecasts
from sabr.pipeline.dataset import Dataset
from sabr.pipeline.run import Progress, Run
from sabr.rated_stats import STATS
from sabr.settings import Settings

WARM_UP = pd.DateOffset(months=18)
MIN_SCORED = pd.DateOffset(months=3)


@dataclass(frozen=True)
class Backtest:
    since: str
    until: str
    simulated: bool
    teams: pd.DataFrame
    calibration: pd.DataFrame
    players: pd.DataFrame
    bias: pd.DataFrame
    coverage: pd.DataFrame
    vetoes: pd.DataFrame
    titles: pd.DataFrame
    event_calibration: pd.DataFrame


def run_backtest(
    dataset: Dataset,
    models: tuple[tuple[str, Settings], ...],
    since: pd.Timestamp | None,
    until: pd.Timestamp | None,
    progress: Progress | None = None,
) -> Backtest:
    """Score from `since`, on the data up to and including `until`. Gaps are against the first model."""

    def run_on(day: pd.Timestamp | None, settings: Settings) -> Run:
        return Run.on(dataset.timeline(settings.scrims), day, settings, shared_cache())

    runs = {name: run_on(until, settings) for name, settings in models}
    first = runs[models[0][0]]
    league, stream = first.league, first.stream
    since = since or _default_start(league.series["date"].iloc[0].normalize(), league.last_day)
    if since > league.last_day:
        raise SabrError(
            f"There is nothing to score from {since.date()}: the last match is on {league.last_day.date()}."
        )
    if len({len(run.league.series) for run in runs.values()}) > 1:
        raise SabrError("A backtest compares models on the same matches, so `scrims` must be off.")

    forecasts = {name: run.team_ratings.win_probability for name, run in runs.items()}
    forecasts |= {"Map-share Elo": map_share_elo(stream), "Coin flip": np.full(len(stream.day), 0.5)}
    scored = (league.series["date"] >= since).to_numpy() & (stream.outcome != 0.5)
    home = home_regions(first)
    across = across_regions(home, *stream.team.T)
    scopes = {"All series": scored, "Within regions": scored & ~across, "Across regions": scored & across}
    teams, calibration = score_forecasts(forecasts, stream.outcome == 1, scopes)

    players = _score_players(first, dict(models), run_on, since, home, progress)
    period = str(since.date()), str(league.last_day.date())
    return Backtest(
        *period, league.simulated, teams, calibration, *players, **vars(score_events(first, since))
    )


def _score_players(
    whole: Run,
    models: dict[str, Settings],
    run_on: Callable[[pd.Timestamp, Settings], Run],
    since: pd.Timestamp,
    home: pd.Series,
    progress: Progress | None,
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """R2, league bias and coverage, from the ratings as they stood at each month's end."""
    box_scores, ledgers, months, hits = BoxScores.of(whole), [], [], []
    start = max(since - ONE_DAY, whole.league.series["date"].iloc[0].normalize())
    ends = pd.date_range(start, whole.league.last_day, freq="ME")
    for done, end in enumerate(ends):
        month = box_scores.months(end, 0, 1)
        leagues_meet = across_regions(home, month["team"], month["opponent"]).any()
        has_pool = end >= since and len(box_scores.regulars(end)) > 0
        if not (leagues_meet or has_pool):
            continue
        if progress:
            progress(done / len(ends), f"Replaying {end:%B %Y}")
        qualities = {}
        for name, settings in models.items():
            then = run_on(end, settings)
            fit, ranked = then.fit(end), then.window(end).ranked
            qualities[name] = pd.Series(then.yardstick(end, fit).points(fit.mean)[:, 0], fit.player)
            if leagues_meet:
                months.append(box_scores.next_month(end, qualities[name], home).assign(model=name))
            if has_pool:
                inside = within_projection(whole, end, fit.player[ranked], fit.projection[ranked])
                hits.append(inside.assign(model=name))
        if has_pool:
            ledgers.append(box_scores.ledgers(end, qualities))
    return score_ratings(ledgers), league_bias(months), _coverage(hits)


def _default_start(first_day: pd.Timestamp, last_day: pd.Timestamp) -> pd.Timestamp:
    """The first New Year after 18 months of warm-up or, on less data, the halfway day."""
    new_year = pd.offsets.YearBegin().rollforward(first_day + WARM_UP)
    return (
        new_year
        if new_year + MIN_SCORED <= last_day
        else (first_day + (last_day - first_day) / 2).normalize()
    )


def _coverage(hits: list[pd.DataFrame]) -> pd.DataFrame:
    rows = pd.concat(hits) if hits else pd.DataFrame(columns=["model", *STATS])
    by_stat = rows.melt("model", var_name="stat").groupby(["model", "stat"], sort=False)["value"]
    return by_stat.agg(maps="count", coverage="mean").reset_index()
