"""Scoring pre-match forecasts of series, beside map-share Elo and a coin flip."""

import numpy as np
import pandas as pd

from sabr.arrays import Flags, Floats, Ints
from sabr.evaluation.bootstrap import estimate_and_interval, resampling_weights
from sabr.game import INTERNATIONAL
from sabr.pipeline.run import Run
from sabr.teams.glicko.formulas import expected_score
from sabr.teams.stream import MatchStream

ELO_K = 48
CALIBRATION_BINS = 5
SCORES = ["scope", "model", "series", "brier", "log_loss", "accuracy", "gap", "gap_low", "gap_high"]
CALIBRATION = ["scope", "model", "forecast", "observed", "series"]


def map_share_elo(stream: MatchStream) -> Floats:
    ratings, forecasts = [0.0] * (int(stream.team.max()) + 1), []
    for (first, second), (won, lost) in zip(stream.team.tolist(), stream.maps_won.tolist(), strict=True):
        forecasts.append(expected_score(ratings[first] - ratings[second]))
        step = ELO_K * (won / (won + lost) - forecasts[-1]) if won + lost else 0
        ratings[first] += step
        ratings[second] -= step
    return np.array(forecasts)


def home_regions(run: Run) -> pd.Series:
    """By team code: the region in which it played most maps, or nothing."""
    stream, hosted = run.stream, run.league.series["event_region"].replace(INTERNATIONAL, "")
    region = hosted.repeat(2) if (hosted != "").any() else run.region_names[stream.region.ravel()]
    maps = pd.Series(stream.maps_won.sum(axis=1).repeat(2)).groupby([stream.team.ravel(), region.array]).sum()
    most = maps.rename_axis(["team", "region"]).sort_values(kind="stable").reset_index().query("region != ''")
    return most.groupby("team")["region"].last().reindex(range(stream.team.max() + 1))


def across_regions(home: pd.Series, team: Ints, opponent: Ints) -> Flags:
    codes = pd.factorize(home)[0]
    return (codes[team] != codes[opponent]) & (np.minimum(codes[team], codes[opponent]) >= 0)


def score_forecasts(
    forecasts: dict[str, Floats], won: Flags, scopes: dict[str, Flags]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Scores and calibration by scope. `gap` is a model's Brier score less that of the first model."""
    from sklearn.metrics import brier_score_loss, log_loss  # Slow to import, and most pages never need it.

    scores, calibration = [], []
    for scope, chosen in scopes.items():
        if not chosen.any():
            continue
        weights, outcome = resampling_weights(int(chosen.sum())), won[chosen]
        weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1)
        leader = (next(iter(forecasts.values()))[chosen] - outcome) ** 2
        for model, forecast in forecasts.items():
            chance = forecast[chosen]
            errors, given = (chance - outcome) ** 2, np.where(outcome, chance, 1 - chance)
            right = (np.sign(given - 0.5) + 1) / 2
            gap = estimate_and_interval(weights @ (errors - leader))
            losses = (loss(outcome, chance, labels=[False, True]) for loss in (brier_score_loss, log_loss))
            scores.append((scope, model, len(chance), *losses, right.mean(), *gap))
            calibration += [
                (scope, model, *point) for point in _calibration(np.maximum(given, 1 - given), right)
            ]
    return pd.DataFrame(scores, columns=SCORES), pd.DataFrame(calibration, columns=CALIBRATION)


def _calibration(favourite: Floats, right: Floats) -> list[tuple[float, float, int]]:
    """How often the favourite won, in equal groups from the closest matches to the most one-sided."""
    groups = np.array_split(
        np.argsort(favourite, kind="stable"), CALIBRATION_BINS if np.ptp(favourite) else 1
    )
    return [(favourite[group].mean(), right[group].mean(), len(group)) for group in groups if len(group)]
