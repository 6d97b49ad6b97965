"""How good the ratings are: backtests, the report's studies, and the check against NUTS."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from sabr.api.ratings import Day, load_ratings, marked, parse_day
from sabr.cache import shared_cache
from sabr.errors import SabrError
from sabr.evaluation import match_studies, player_studies, team_studies
from sabr.evaluation.backtest import Backtest as Backtest
from sabr.evaluation.backtest import run_backtest
from sabr.evaluation.published import beside_published
from sabr.pipeline import window_tables
from sabr.pipeline.dataset import Dataset, current_dataset
from sabr.pipeline.models import load_model, model_names
from sabr.pipeline.ratings import Ratings, open_ratings
from sabr.pipeline.run import Progress, Run
from sabr.presets import DEFAULT_MODEL, MODEL_TITLES
from sabr.rated_stats import STATS
from sabr.settings import Settings, choose_settings

STUDIES: dict[str, Callable[[Run], pd.DataFrame]] = {
    "beta-grid": team_studies.beta_grid,
    "cadence": team_studies.cadence,
    "team-distributions": team_studies.team_distributions,
    "loadings": window_tables.loadings,
    "stability": player_studies.stability,
    "vlr-agreement": player_studies.vlr_agreement,
    "pmr-calibration": match_studies.pmr_calibration,
    "shrinkage": match_studies.shrinkage_by_rounds,
    "serial-correlation": match_studies.serial_correlation,
    "margin-features": team_studies.margin_features,
    "result-performance": team_studies.result_against_performance,
}


def backtest(
    since: Day | None = None,
    until: Day | None = None,
    *,
    settings: Path | str | None = None,
    model: str = DEFAULT_MODEL,
    progress: Progress | None = None,
    dataset: Dataset | None = None,
) -> Backtest:
    """Walk-forward accuracy of both presets, the baselines and, if given, `model` as `settings` change it."""
    models = [(title, choose_settings(name)) for name, title in MODEL_TITLES.items()]
    models += [("Your settings", choose_settings(model, settings))] if settings else []
    span = [None if day is None else parse_day(day) for day in (since, until)]
    return shared_cache()(run_backtest, dataset or current_dataset(), tuple(models), *span, progress=progress)


def study(name: str, model: str = DEFAULT_MODEL, as_of: Day | None = None, **changes: Any) -> pd.DataFrame:
    """One of STUDIES, or "published" for each of the report's figures beside ours."""
    ratings = load_ratings(model, as_of, **changes)
    return marked(study_of(ratings, name), ratings)


def study_of(ratings: Ratings, name: str) -> pd.DataFrame:
    if name == "published":
        return beside_published(lambda part: study_of(ratings, part))
    if name not in STUDIES:
        raise SabrError(f"There is no study called {name!r}. Choose from {', '.join(STUDIES)} or published.")
    return shared_cache()(_run_study, name, ratings.dataset, ratings.settings, ratings.as_of).copy(deep=False)


def team_layers() -> dict[str, str]:
    """The title of each, by its `team_layer` setting."""
    return {name: load_model("teams", name).TITLE for name in model_names("teams")}


def check_nuts(
    as_of: Day | None = None,
    stats: Sequence[str] = tuple(STATS),
    *,
    progress: Progress | None = None,
    **changes: Any,
) -> pd.DataFrame:
    """Sample one window with NUTS: the current one, or the one that ends on `as_of`. This takes minutes."""
    from sabr.evaluation.nuts_check import check_against_nuts

    if unknown := set(stats) - set(STATS):
        raise SabrError(f"There is no stat called {min(unknown)!r}. Choose from {', '.join(STATS)}.")
    ratings = load_ratings("window", as_of, **changes | {"player_layer": "window"})
    end = ratings.as_of or ratings.run.calendar.current
    return marked(check_against_nuts(ratings.run, end, stats, progress or (lambda done, text: None)), ratings)


def _run_study(name: str, dataset: Dataset, settings: Settings, as_of: pd.Timestamp | None) -> pd.DataFrame:
    return STUDIES[name](open_ratings(dataset, settings, as_of).run)
