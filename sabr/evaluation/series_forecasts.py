"""Scoring pre-match forecasts of series, beside map-share Elo and a coin flip."""

import numpy as np
import pandas as pd

from sabr.arrays import Flags, Floats
from sabr.evaluation.bootstrap import estimate_and_interval, resampling_weights
from sabr.game import INTERNATIONAL
from sabr.league import League
from sabr.teams.glicko.formulas import expected_score
from sabr.teams.stream import NO_REGION, MatchStream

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


def across_regions(league: League, stream: MatchStream) -> Flags:
    """Whether the sides have different homes. Home is the region in which a team played most maps."""
    hosted = league.series["event_region"].mask(lambda regions: regions.isin(["", INTERNATIONAL]))
    host = pd.factorize(hosted)[0].repeat(2) if hosted.notna().any() else stream.region.ravel()
    played = np.zeros((int(stream.team.max()) + 1, int(host.max()) + 2))
    np.add.at(
        played, (stream.team.ravel(), host + 1), stream.maps_won.sum(axis=1).repeat(2) * (host != NO_REGION)
    )
    home = played.argmax(axis=1)[stream.team]
    return (home[:, 0] != home[:, 1]) & (home > 0).all(axis=1)


def score_forecasts(
    forecasts: dict[str, Floats], won: Flags, scopes: dict[str, Flags]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Scores and calibration by scope. `gap` is a model's Brier score less that of the first model."""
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
            scores.append(
                (scope, model, len(chance), errors.mean(), -np.log(given).mean(), right.mean(), *gap)
            )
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
