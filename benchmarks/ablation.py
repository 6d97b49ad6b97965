"""What each part of the career models adds: `python -m benchmarks.ablation [VARIANT ...]`.

Each variant changes some parameters, and is scored on real data up to 2024, the period on which they were
chosen. The data's folder is SABR_REAL_DATA.
"""

import os
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd

import sabr
from sabr.evaluation.backtest import run_backtest
from sabr.evaluation.player_forecasts import MIN_MAPS, BoxScores, output_of
from sabr.memo import no_memo
from sabr.pipeline.dataset import Dataset, current_dataset
from sabr.pipeline.run import Run
from sabr.players.models import career as players
from sabr.settings import choose_settings
from sabr.teams.models import career as teams

SINCE, UNTIL = pd.Timestamp("2023-06-01"), pd.Timestamp("2024-12-31")
FILES = {
    "tier 1": ["vct-player-maps.csv", "vct-map-results.csv"],
    "series": ["all-tier-series.csv"],
    "all tiers": ["all-tier-player-maps.parquet"],
}
REGULAR_MAPS = 15
OFF, NEVER = (0.0, 0.0, 0.0), 1e9
VARIANTS: dict[str, dict[str, Any]] = {
    "The models": {},
    "No form": {"form_spread": 0.0},
    "No box scores in worth": {"box_noise": NEVER},
    "No rookie effect": {"rookie": OFF},
    "No new-team effect": {"new_team": OFF},
    "No league or region effects": {"league": OFF, "region": OFF},
    "Debutants ignore their lobby": {"league_weight": NEVER},
    "Levels never move": {"level_rate": 0.0},
    "Skill ignores layer 1": {"skill_share": 0.0},
    "Prior from the level alone": {"worth_share": 0.0},
    "No duelist edge": {"duelist_edge": 0.0},
    "Whole margin left in": {"margin_share": 0.0},
    "Leads never level off": {"longest_lead": NEVER},
    "No crowding": {"crowding": 0.0},
    "Built-in baselines only": {"prior_maps": NEVER},
}


def run_on(dataset: Dataset, day: pd.Timestamp | None = None) -> Run:
    return Run.on(dataset.timeline(), day, choose_settings(), no_memo)


def tier_one(dataset: Dataset) -> dict[str, float]:
    found = run_backtest(dataset, (("Career", choose_settings()),), SINCE, UNTIL)
    return {"Tier 1: Brier": found.teams["brier"].iloc[0], "R² in context": found.players["r2"].iloc[0]}


def series_alone(dataset: Dataset) -> dict[str, float]:
    run = run_on(dataset, UNTIL)
    scored = (run.league.series["date"] >= SINCE).to_numpy() & (run.stream.outcome != 0.5)
    return {"Series: Brier": np.mean((run.team_ratings.win_probability - run.stream.outcome)[scored] ** 2)}


def next_season(dataset: Dataset) -> pd.Series:
    """The output of tier 1's regulars in 2023, by handle."""
    run = run_on(dataset, pd.Timestamp("2023-12-31"))
    rows = BoxScores.of(run).rows
    by_handle = output_of(rows).groupby(run.league.names_by_code["player"].str.lower()[rows["player"]])
    return by_handle.mean()[by_handle.size() >= REGULAR_MAPS]


def all_tiers(dataset: Dataset, output: pd.Series) -> dict[str, float]:
    """Where ratings from every tier put those who went on to play tier 1."""
    run = run_on(dataset)
    fit, maps = run.fit(run.day), run.window(run.day).maps
    handles = run.league.names_by_code["player"].str.lower()[fit.player]
    rated = pd.DataFrame({"quality": run.anchor.points(fit.mean)[:, 0], "maps": maps}, handles)
    quality = rated[maps >= MIN_MAPS].sort_values("maps")["quality"].groupby(level=0).last()
    rank = quality.rank(ascending=False).reindex(output.index)
    return {"Median rank": rank.median(), "Top 100": (rank <= 100).sum(), "R²": quality.corr(output) ** 2}


def changed(model: Any, changes: dict[str, Any]) -> Any:
    own = {name: value for name, value in changes.items() if hasattr(model.PARAMETERS, name)}
    return patch.object(model, "PARAMETERS", replace(model.PARAMETERS, **own))


def main(names: list[str]) -> None:
    folder, data = Path(os.environ["SABR_REAL_DATA"]), {}
    with TemporaryDirectory() as scratch:
        for name, files in FILES.items():
            os.environ["SABR_HOME"] = str(Path(scratch, name))
            sabr.import_files([folder / file for file in files])
            data[name] = current_dataset()
        output, scores = next_season(data["tier 1"]), {}
        for name in names:
            with changed(teams, VARIANTS[name]), changed(players, VARIANTS[name]):
                scores[name] = tier_one(data["tier 1"]) | series_alone(data["series"])
                scores[name] |= all_tiers(data["all tiers"], output)
    print(pd.DataFrame(scores).T.round(4).to_string())


if __name__ == "__main__":
    main(sys.argv[1:] or list(VARIANTS))
