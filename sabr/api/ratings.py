"""Building ratings and taking tables out of them."""

from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import Any

import pandas as pd

from sabr.errors import SabrError
from sabr.game import STATS
from sabr.pipeline.dataset import current_dataset
from sabr.pipeline.ratings import Ratings, open_ratings
from sabr.pipeline.run import Progress
from sabr.rankings.drift import without_drift
from sabr.rankings.standing import with_intervals
from sabr.settings import choose_settings

Day = str | date

_PLAYER = [
    *["as_of", "player_id", "player", "team", "region", "role", "maps", "rank"],
    *["quality", "quality_low", "quality_high", "utility", "utility_low", "utility_high"],
    *(f"{stat}_effect{part}" for stat in STATS for part in ("", "_sd")),
    *["quality_raw", "quality_sd", "utility_raw", "utility_sd"],
]
_BOARD = [
    *_PLAYER,
    *["rank_low", "rank_high", "role_percentile", "role_utility", "vlr_rating"],
    *(f"{stat}_next_{point}" for stat in STATS for point in ("low", "mid", "high")),
]
# Each export's stored table and its columns.
EXPORTS: dict[str, tuple[str, list[str]]] = {
    "players": ("leaderboard", _BOARD),
    "trajectories": ("trajectories", [*_PLAYER, "solid"]),
    "teams": (
        "teams",
        ["as_of", "team", "region", "rank", "rating_raw", "rating", "rating_sd", "score", "team_id"],
    ),
    "player-maps": (
        "player_maps",
        [
            "match_id",
            "map_number",
            "player_id",
            "player",
            "team",
            "team_rating",
            "opponent_rating",
            "overall",
            "baseline_maps",
            "pmr",
            "pmr_raw",
            "pmr_sd",
            "shrinkage",
            "performance",
            "date",
            "event",
            "opponent",
            "map",
            "agent",
        ],
    ),
    "player-series": (
        "player_series",
        ["match_id", "player_id", "player", "maps", "pmr", "pmr_sd", "performance", "team", "mvp", "date"],
    ),
    "team-maps": (
        "team_maps",
        [
            "match_id",
            "map_number",
            "team",
            "result_rating",
            "performance_rating",
            "quadrant",
            "expected_margin",
            "team_rounds",
            "opponent_rounds",
            "opponent",
            "map",
            "date",
        ],
    ),
    "forecasts": (
        "series",
        ["match_id", "date", "team", "opponent", "win_probability", "best_of", "team_maps", "opponent_maps"],
    ),
    "seasons": (
        "seasons",
        [
            "season",
            "player_id",
            "player",
            "region",
            "events",
            "raw_score",
            "regional_mean",
            "weight",
            "shrunk_score",
            "confidence",
            "final_score",
            "tier",
        ],
    ),
    "team-history": (
        "team_history",
        [
            "team_id",
            "team",
            "match_id",
            "date",
            "opponent",
            "rating_before",
            "rating",
            "rating_sd",
            "result",
            "transfer",
            "decay",
            "others",
        ],
    ),
    "diagnostics": ("diagnostics", ["as_of", "stat", "r_hat", "ess"]),
}


def load_ratings(
    model: str = "window", as_of: Day | None = None, settings: Path | str | None = None, **changes: Any
) -> Ratings:
    """The ratings of the stored data. `settings` is a TOML file, and keywords change single settings."""
    chosen = choose_settings(model, settings, **changes)
    return open_ratings(current_dataset(), chosen, None if as_of is None else parse_day(as_of))


def build(model: str = "window", *, progress: Progress | None = None, **changes: Any) -> Ratings:
    """Run the four layers now and store their results."""
    ratings = load_ratings(model, **changes)
    ratings.store(progress)
    return ratings


def export(
    table: str,
    model: str = "window",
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


def _exported(ratings: Ratings, table: str, include_unranked: bool, drift: bool) -> pd.DataFrame:
    stored, columns = EXPORTS[table]
    if table == "players" and ratings.as_of is not None:
        stored = "leaderboard_on_day"
    rows = ratings.rows(stored)
    if drift:
        rows = with_intervals(without_drift(rows))
    if table == "teams":
        rows = rows.assign(provisional=~rows["active"])
    if "provisional" in rows:
        rows = rows.sort_values(["as_of", "rank"], kind="stable")
        return (
            rows[[*columns, "provisional"]] if include_unranked else rows.loc[~rows["provisional"], columns]
        )
    return rows[columns]
