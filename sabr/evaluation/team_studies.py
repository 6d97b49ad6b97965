"""The report's figures about teams, redrawn from any data."""

from dataclasses import replace

import numpy as np
import pandas as pd

from sabr.arrays import Z90, Flags, Floats, sigmoid
from sabr.evaluation.histogram import histogram
from sabr.matches.team_maps import FEATURES
from sabr.pipeline import team_map_tables, team_tables
from sabr.pipeline.map_ratings import margins
from sabr.pipeline.models import load_model, model_names
from sabr.pipeline.run import Run
from sabr.settings import Settings
from sabr.teams.glicko.shrinkage import BETA_GRID

TRAINING_SHARE = 0.7
SAMPLED_MAPS = 1000
MIN_SCORED_MAPS = 100


def beta_grid(run: Run) -> pd.DataFrame:
    """Glicko-1's Brier score and accuracy at each beta, on the first 70% of series and on the rest."""
    forecasts = _forecasts_by_beta(run, Settings().team_layer)
    parts = [
        pd.DataFrame({"split": split, "beta": BETA_GRID, **_scores(run, forecasts, chosen)})
        for split, chosen in _time_split(run).items()
        if chosen.any()
    ]
    return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame()


def cadence(run: Run) -> pd.DataFrame:
    """Each team layer on the last 30% of series: unshrunk, and at the beta that fits the first 70%."""
    training, test = _time_split(run).values()
    rows = []
    for layer in model_names("teams") if training.any() and test.any() else []:
        forecasts = _forecasts_by_beta(run, layer)
        scores = pd.DataFrame({"beta": BETA_GRID, **_scores(run, forecasts, test)})
        choices = {"fitted": _scores(run, forecasts, training)["brier"].argmin(), "none": -1}
        if not np.ptp(forecasts, axis=0).max() > 1e-9:
            choices, scores["beta"] = {"none": -1}, np.nan
        title = load_model("teams", layer).TITLE
        rows += [{"layer": title, "shrinkage": name, **scores.iloc[row]} for name, row in choices.items()]
    return pd.DataFrame(rows)


def team_distributions(run: Run) -> pd.DataFrame:
    """Histograms of the ratings, raw too where the layer shrinks them, and of the active teams' scores."""
    teams = team_tables.teams(run)
    shrinks = teams["regional_pull"].any()
    scales = {"Raw": "rating_raw", "Adjusted": "rating"} if shrinks else {"Rating": "rating"}
    edges = np.linspace(teams["rating_raw"].min() - 1, teams["rating_raw"].max() + 1, 13)
    parts = [
        histogram(pool[column].to_numpy(), edges).assign(pool=name, scale=scale)
        for name, pool in {"All teams": teams, "Active teams": teams[teams["active"]]}.items()
        for scale, column in scales.items()
    ]
    scores = histogram(teams.loc[teams["active"], "score"].to_numpy(), np.linspace(0, 100, 21))
    return pd.concat([*parts, scores.assign(pool="Active teams", scale="Score")], ignore_index=True)


def margin_features(run: Run) -> pd.DataFrame:
    """Each feature's slope, and R² on the last 30% of maps as it is added to the features above it.

    It `helps` if the gain is beyond its 90% margin.
    """
    from sklearn.linear_model import LinearRegression
    from sklearn.metrics import r2_score

    maps = run.once(margins)
    scored = ~np.isnan(maps.margin)
    features, margin = maps.features[scored], maps.margin[scored]
    if len(margin) < MIN_SCORED_MAPS:
        return pd.DataFrame()
    split, scores, helps = int(TRAINING_SHARE * len(margin)), [], []
    actual = margin[split:]
    errors = actual**2
    for count in range(1, len(FEATURES) + 1):
        model = LinearRegression(fit_intercept=False).fit(features[:split, :count], margin[:split])
        expected = model.predict(features[split:, :count])
        # From both sides, since which team comes first is arbitrary.
        scores.append(r2_score(np.append(actual, -actual), np.append(expected, -expected)))
        gain, errors = errors - (actual - expected) ** 2, (actual - expected) ** 2
        helps.append(gain.mean() > Z90 * gain.std() / np.sqrt(len(gain)))
    slopes = LinearRegression(fit_intercept=False).fit(features, margin).coef_
    return pd.DataFrame({"feature": list(FEATURES), "slope": slopes, "held_out_r2": scores, "helps": helps})


def result_against_performance(run: Run) -> pd.DataFrame:
    """A seeded sample of the maps that have both ratings, with the correlation and shares of them all."""
    maps = team_map_tables.team_maps(run)[["result_rating", "performance_rating", "quadrant"]].dropna()
    maps["quadrant_share"] = maps["quadrant"].map(maps["quadrant"].value_counts(normalize=True))
    maps["pearson"] = maps[["result_rating", "performance_rating"]].corr().iloc[0, 1]
    return maps.sample(min(len(maps), SAMPLED_MAPS), random_state=0, ignore_index=True)


def _forecasts_by_beta(run: Run, layer: str) -> Floats:
    """A forecast's log-odds are linear in beta, so two runs give the whole grid."""
    ends = (replace(run, settings=Settings(team_layer=layer, beta=beta)) for beta in (0, 1))
    shrunk, raw = (np.log(1 / end.team_ratings.win_probability - 1) for end in ends)
    return sigmoid(-shrunk - np.outer(BETA_GRID, raw - shrunk))


def _time_split(run: Run) -> dict[str, Flags]:
    decided = run.stream.outcome != 0.5
    early = np.arange(len(decided)) < TRAINING_SHARE * len(decided)
    return {"Training": decided & early, "Test": decided & ~early}


def _scores(run: Run, forecasts: Floats, chosen: Flags) -> dict[str, Floats]:
    misses = np.abs(forecasts[:, chosen] - run.stream.outcome[chosen])
    return {
        "brier": (misses**2).mean(axis=1),
        "accuracy": (np.sign((0.5 - misses).round(9)).mean(axis=1) + 1) / 2,
    }
