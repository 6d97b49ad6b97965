"""Scoring player ratings by how much of the next three months they explain, beside box-score averages."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sabr.arrays import Floats, Ints, end_of
from sabr.evaluation.bootstrap import estimate_and_interval, resampling_weights
from sabr.pipeline.run import Run
from sabr.rated_stats import STATS

# The yardstick is fixed, so that no model can move it: tier-1 VCT's first component in spring 2026.
OUTPUT_WEIGHTS = np.array([0.57, 0.42, 0.57, 0.41, 0.09])
MIN_MAPS = 10
MIN_POOL = 40
MIN_MOVERS = 10
TARGETS = ("Next output", "Next VLR rating")
SCORES = ["scope", "target", "model", "player_dates", "r2", "gap", "gap_low", "gap_high"]


@dataclass(frozen=True)
class BoxScores:
    """The rows that have all five stats and an agent, in playing order."""

    rows: pd.DataFrame

    @classmethod
    def of(cls, run: Run) -> "BoxScores":
        seen, facts = run.observations, run.league.player_maps
        rows = pd.DataFrame(seen.stats, columns=list(STATS)).assign(
            day=seen.day, player=seen.player, team=seen.team, agent=seen.agent, vlr=facts["vlr_rating"]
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

    def ledger(self, end: pd.Timestamp) -> pd.DataFrame:
        """By regular: the baselines, what happened next, and whether he had changed team."""
        quarter, year, future = self.months(end, -3, 0), self.months(end, -12, 0), self.months(end, 0, 3)
        regulars = self.regulars(end)
        columns = {
            "Agent-adjusted average, 12 months": _output(year),
            "VLR rating, 12 months": year.groupby("player")["vlr"].mean(),
            "VLR rating, 3 months": quarter.groupby("player")["vlr"].mean(),
            TARGETS[0]: _output(future),
            TARGETS[1]: future.groupby("player")["vlr"].mean(),
            "moved": _usual_team(year).loc[regulars] != _usual_team(future).loc[regulars],
        }
        return pd.DataFrame({name: column.loc[regulars] for name, column in columns.items()})


def score_ratings(ledgers: list[pd.DataFrame]) -> pd.DataFrame:
    """Signed R2 within each date, averaged by players. `gap` is the first model's R2 less this one's.

    The bootstrap resamples players, since one player's dates overlap.
    """
    if not ledgers:
        return pd.DataFrame(columns=SCORES)
    players = pd.Index(np.unique(np.concatenate([ledger.index for ledger in ledgers])))
    weights = resampling_weights(len(players))
    models = [name for name in ledgers[0] if name not in (*TARGETS, "moved")]
    movers = [ledger[ledger["moved"]] for ledger in ledgers if ledger["moved"].sum() >= MIN_MOVERS]
    scores = []
    for scope, dates in {"All players": ledgers, "Changed team": movers}.items():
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
    """For each of `players` who played in the next three months: was his next map inside its range?"""
    future = run.observations.between(end_of(end), end_of(end + pd.offsets.MonthEnd(3)))
    played, first = np.unique(future.player, return_index=True)
    _, rated, next_map = np.intersect1d(players, played, return_indices=True)
    stats, low, high = future.stats[first[next_map]], projection[rated, 0], projection[rated, 2]
    return pd.DataFrame(
        np.where(np.isnan(stats + low), np.nan, (low <= stats) & (stats <= high)), columns=list(STATS)
    )


def _output(rows: pd.DataFrame) -> pd.Series:
    """Each player's mean weighted stats, measured against others on the same agent."""
    relative = rows[list(STATS)] - rows.groupby("agent")[list(STATS)].transform("mean")
    return relative.dot(OUTPUT_WEIGHTS / relative.std()).groupby(rows["player"]).mean()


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
