"""Scoring player ratings by how much of the next three months they explain, beside box-score averages."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sabr.arrays import Floats, Ints, end_of, group_means
from sabr.baselines import OPPONENTS_WEIGHT
from sabr.evaluation.bootstrap import estimate_and_interval, resampling_weights
from sabr.evaluation.series_forecasts import across_regions
from sabr.pipeline.run import Run
from sabr.rated_stats import STATS

MIN_MAPS = 10
MIN_POOL = 40
MIN_MOVERS = 10
SCOPES = ("In context", "All players", "Changed team")
TARGETS = ("Next output", "Next VLR rating")
SCORES = ["scope", "target", "model", "player_dates", "r2", "gap", "gap_low", "gap_high"]
BIAS = ["model", "league", "series", "bias", "bias_se"]


@dataclass(frozen=True)
class BoxScores:
    """The rows that have every stat and an agent, in playing order."""

    rows: pd.DataFrame

    @classmethod
    def of(cls, run: Run) -> "BoxScores":
        seen, facts = run.observations, run.league.player_maps
        rows = pd.DataFrame(seen.stats, columns=list(STATS)).assign(
            **{
                name: getattr(seen, name)
                for name in ("day", "series", "game", "side", "player", "team", "agent")
            },
            opponent=run.stream.team[seen.series, 1 - seen.side],
            vlr=facts["vlr_rating"],
        )
        return cls(rows[(facts["agent"] != "") & ~np.isnan(seen.stats).any(axis=1)])

    def months(self, end: pd.Timestamp, first: int, last: int) -> pd.DataFrame:
        """From `first` to `last` whole months after the month that closes on `end`."""
        limits = [end_of(end + pd.offsets.MonthEnd(months)) for months in (first, last)]
        return self.rows.iloc[slice(*self.rows["day"].searchsorted(limits))]

    def regulars(self, end: pd.Timestamp) -> Ints:
        """Players with enough maps on both sides of the date, if there are enough of them."""
        before, after = (
            np.flatnonzero(np.bincount(self.months(end, *span)["player"]) >= MIN_MAPS)
            for span in ((-3, 0), (0, 3))
        )
        both = np.intersect1d(before, after)
        return both if len(both) >= MIN_POOL else both[:0]

    def ledgers(self, end: pd.Timestamp, qualities: dict[str, pd.Series]) -> dict[str, pd.DataFrame]:
        """By scope, and then by regular: these ratings, the baselines, and what happened next."""
        quarter, year, future = self.months(end, -3, 0), self.months(end, -12, 0), self.months(end, 0, 3)
        regulars = self.regulars(end)
        baselines = {
            "Agent-adjusted average, 12 months": output_of(year).groupby(year["player"]).mean(),
            "VLR rating, 12 months": year.groupby("player")["vlr"].mean(),
            "VLR rating, 3 months": quarter.groupby("player")["vlr"].mean(),
        }
        alone = {name: quality.clip(0, 100) for name, quality in qualities.items()} | baselines
        edges = {name: _edge(future, rating) for name, rating in (qualities | baselines).items()}
        happened = dict(zip(TARGETS, (output_of(future), future["vlr"]), strict=True))
        in_context = pd.DataFrame(edges | happened).groupby(future["player"]).mean().loc[regulars]
        everyone = in_context.assign(**alone)
        moved = _usual_team(year).loc[regulars] != _usual_team(future).loc[regulars]
        ledgers = {"In context": in_context, "All players": everyone}
        return ledgers | ({"Changed team": everyone[moved]} if moved.sum() >= MIN_MOVERS else {})

    def next_month(self, end: pd.Timestamp, quality: pd.Series, home: pd.Series) -> pd.DataFrame:
        """Each row's edge and output, and its team's league if the opponents are from another."""
        rows = self.months(end, 0, 1)
        league = rows["team"].map(home).where(across_regions(home, rows["team"], rows["opponent"]))
        return rows[["series"]].assign(edge=_edge(rows, quality), output=output_of(rows), league=league)


def league_bias(months: list[pd.DataFrame]) -> pd.DataFrame:
    """By how many points of Quality each league's players beat their edge against other leagues."""
    if not months:
        return pd.DataFrame(columns=BIAS)
    rows = pd.concat(months, ignore_index=True).dropna(subset=["edge", "output"])
    slope = {
        model: own["output"].cov(own["edge"]) / own["edge"].var() for model, own in rows.groupby("model")
    }
    rows["miss"] = rows["output"] / rows["model"].map(slope) - rows["edge"]
    by_series = rows.groupby(["model", "league", "series"], sort=False)["miss"].mean()
    bias = by_series.groupby(["model", "league"], sort=False).agg(series="size", bias="mean", bias_se="sem")
    return bias.reset_index()


def score_ratings(ledgers: list[dict[str, pd.DataFrame]]) -> pd.DataFrame:
    """Signed R2 within each date, averaged by players. `gap` is the first model's R2 less this one's.

    The bootstrap resamples players, since one player's dates overlap.
    """
    if not ledgers:
        return pd.DataFrame(columns=SCORES)
    players = pd.Index(np.unique(np.concatenate([date[SCOPES[0]].index for date in ledgers])))
    weights, models = resampling_weights(len(players)), ledgers[0][SCOPES[0]].columns.drop(list(TARGETS))
    scores = []
    for scope in SCOPES:
        dates = [date[scope] for date in ledgers if scope in date]
        for target in TARGETS:
            leader = None
            for model in models:
                pairs = [date[[model, target]].dropna() for date in dates]
                if not (size := sum(map(len, pairs))):
                    continue
                r2 = np.zeros(len(weights)) + sum(
                    len(pair)
                    / size
                    * _signed_r2(pair.to_numpy(), weights[:, players.get_indexer(pair.index)])
                    for pair in pairs
                )
                leader = r2 if leader is None else leader
                scores.append((scope, target, model, size, r2[0], *estimate_and_interval(leader - r2)))
    return pd.DataFrame(scores, columns=SCORES)


def within_projection(run: Run, end: pd.Timestamp, players: Ints, projection: Floats) -> pd.DataFrame:
    """For each of `players` who played in the next three months: was the next map inside its range?"""
    future = run.observations.between(end_of(end), end_of(end + pd.offsets.MonthEnd(3)))
    played, first = np.unique(future.player, return_index=True)
    _, rated, next_map = np.intersect1d(players, played, return_indices=True)
    stats, low, high = future.stats[first[next_map]], projection[rated, 0], projection[rated, 2]
    return pd.DataFrame(
        np.where(np.isnan(stats + low), np.nan, (low <= stats) & (stats <= high)), columns=list(STATS)
    )


def output_of(rows: pd.DataFrame) -> pd.Series:
    """Each row's stats against others on the same agent. The weights are fixed, so no model can move them."""
    relative = rows[list(STATS)] - rows.groupby("agent")[list(STATS)].transform("mean")
    return relative.dot([stat.output_weight for stat in STATS.values()] / relative.std())


def _edge(rows: pd.DataFrame, rating: pd.Series) -> pd.Series:
    """Each row's rating less that of the others on the map. An unrated player counts as average."""
    own = rows["player"].map(rating)
    own, side = own.fillna(own.mean()), (2 * rows["game"] + rows["side"]).to_numpy()
    size, mean = np.bincount(side)[side], group_means(side, own.to_numpy(), side.max() + 2)
    mates = (size * mean[side] - own) / (size - 1)
    return own - OPPONENTS_WEIGHT * mean[side ^ 1] - (1 - OPPONENTS_WEIGHT) * mates


def _usual_team(rows: pd.DataFrame) -> pd.Series:
    counts = rows.groupby(["player", "team"]).size().sort_values(kind="stable")
    return counts.reset_index().groupby("player")["team"].last()


def _signed_r2(pair: Floats, weights: Floats) -> Floats:
    x, y = pair.T
    moments = (
        weights @ np.column_stack([x, y, x * x, y * y, x * y]) / np.maximum(weights.sum(axis=1), 1)[:, None]
    )
    mean_x, mean_y, xx, yy, xy = moments.T
    covariance = xy - mean_x * mean_y
    return covariance * np.abs(covariance) / np.maximum((xx - mean_x**2) * (yy - mean_y**2), 1e-12)
