"""Building ratings and taking tables out of them."""

from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import Any

import pandas as pd

from sabr.errors import SabrError
from sabr.pipeline.catalog import EXPORTS
from sabr.pipeline.dataset import current_dataset
from sabr.pipeline.ratings import Ratings, open_ratings
from sabr.pipeline.run import Progress
from sabr.presets import DEFAULT_MODEL
from sabr.rankings.drift import without_drift
from sabr.rankings.standing import with_intervals
from sabr.settings import choose_settings

Day = str | date


def load_ratings(
    model: str = DEFAULT_MODEL, as_of: Day | None = None, settings: Path | str | None = None, **changes: Any
) -> Ratings:
    """The ratings of the stored data. `settings` is a TOML file, and keywords change single settings."""
    chosen = choose_settings(model, settings, **changes)
    return open_ratings(current_dataset(), chosen, None if as_of is None else parse_day(as_of))


def build(model: str = DEFAULT_MODEL, *, progress: Progress | None = None, **changes: Any) -> Ratings:
    """Run the four layers now and store their results."""
    ratings = load_ratings(model, **changes)
    ratings.store(progress)
    return ratings


def export(
    table: str,
    model: str = DEFAULT_MODEL,
    as_of: Day | Iterable[Day] | None = None,
    *,
    include_unranked: bool = False,
    drift: bool = False,
    **changes: Any,
) -> pd.DataFrame:
    """One of EXPORTS, as known at the end of each `as_of` day, or else now."""
    if table not in EXPORTS:
        raise SabrError(f"There is no table called {table!r}. Choose from {', '.join(EXPORTS)}.")
    if drift and table != "trajectories":
        raise SabrError("Drift correction applies only to the table `trajectories`.")
    given = [as_of] if isinstance(as_of, str | date) else [] if as_of is None else as_of
    days = list(dict.fromkeys(map(parse_day, given)))
    parts = []
    for day in days or [None]:
        ratings = load_ratings(model, day, **changes)
        part = _exported(ratings, table, include_unranked, drift)
        if len(days) > 1 and table not in ("players", "teams"):
            part = part.assign(known_on=day)
        parts.append(marked(part, ratings))
    return pd.concat(parts, ignore_index=True)


def marked(table: pd.DataFrame, ratings: Ratings) -> pd.DataFrame:
    """Simulated results say so in every row."""
    return table.assign(simulated=True) if ratings.dataset.simulated else table


def parse_day(day: Day) -> pd.Timestamp:
    try:
        moment = pd.Timestamp(date.fromisoformat(day.strip()) if isinstance(day, str) else day)
    except (ValueError, TypeError):
        moment = pd.NaT
    if moment is pd.NaT or not 1970 <= moment.year <= 2200:
        raise SabrError(f"{day!r} is not a date that SABR can use. Write it like 2026-04-30.")
    return (moment.tz_convert(None) if moment.tz else moment).normalize()


def _exported(ratings: Ratings, name: str, include_unranked: bool, drift: bool) -> pd.DataFrame:
    table = EXPORTS[name]
    stored = "leaderboard_on_day" if name == "players" and ratings.as_of else table.name
    rows = ratings.results.columns(stored, list(table.columns) if drift else table.exported)
    if drift:
        rows = with_intervals(without_drift(rows))[table.exported]
    if "provisional" not in rows:
        return rows
    rows = rows.sort_values(["as_of", "provisional", "pool", "rank"], kind="stable")
    return rows if include_unranked else rows[~rows["provisional"]].drop(columns="provisional")
