"""The report's figures about teams, redrawn from any data."""

from dataclasses import replace

import numpy as np
import pandas as pd

from sabr.arrays import Flags, Floats
from sabr.evaluation.histogram import histogram
from sabr.pipeline import match_tables, team_tables
from sabr.pipeline.models import load_model, model_names
from sabr.pipeline.run import Run
from sabr.settings import Settings
from sabr.teams.glicko.shrinkage import BETA_GRID

TRAINING_SHARE = 0.7
SAMPLED_MAPS = 1000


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
    """Histograms of raw and adjusted ratings, and of the active teams' 0-100 scores."""
    teams = team_tables.teams(run)
    edges = np.linspace(teams["rating_raw"].min() - 1, teams["rating_raw"].max() + 1, 13)
    parts = [
        histogram(pool[column].to_numpy(), edges).assign(pool=name, scale=scale)
        for name, pool in {"All teams": teams, "Active teams": teams[teams["active"]]}.items()
        for scale, column in {"Raw": "rating_raw", "Adjusted": "rating"}.items()
    ]
    scores = histogram(teams.loc[teams["active"], "score"].to_numpy(), np.linspace(0, 100, 21))
    return pd.concat([*parts, scores.assign(pool="Active teams", scale="Score")], ignore_index=True)


def margin_features(run: Run) -> pd.DataFrame:
    """What predicts a map's round margin, and whether it earned its place on held-out maps."""
    return run.margin_model.features


def result_against_performance(run: Run) -> pd.DataFrame:
    """A seeded sample of the maps that have both ratings, with the correlation and shares of them all."""
    maps = match_tables.team_maps(run)[["result_rating", "performance_rating", "quadrant"]].dropna()
    maps["quadrant_share"] = maps["quadrant"].map(maps["quadrant"].value_counts(normalize=True))
    maps["pearson"] = maps[["result_rating", "performance_rating"]].corr().iloc[0, 1]
    return maps.sample(min(len(maps), SAMPLED_MAPS), random_state=0, ignore_index=True)


def _forecasts_by_beta(run: Run, layer: str) -> Floats:
    """A forecast's log-odds are linear in beta, so two runs give the whole grid."""
    ends = (replace(run, settings=Settings(team_layer=layer, beta=beta)) for beta in (0, 1))
    shrunk, raw = (np.log(1 / end.team_ratings.win_probability - 1) for end in ends)
    return 1 / (1 + np.exp(shrunk + np.outer(BETA_GRID, raw - shrunk)))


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
