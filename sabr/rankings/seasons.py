"""The season board: event scores shrunk toward the regional mean, then weighed by attendance."""

from typing import Any

import numpy as np
import pandas as pd

from sabr import display

PRIOR_EVENTS_RANGE = (6, 18)
# Each tier's lowest percentile.
TIERS = {"F": 0.0, "D": 0.10, "C": 0.30, "B": 0.60, "A": 0.80, "S": 0.95}


def prior_events(season_events: Any) -> Any:
    """P: a third of the season's events, from 6 to 18."""
    return np.clip(np.round(season_events / 3), *PRIOR_EVENTS_RANGE)


def shrinkage_weight(events: Any, prior: Any) -> Any:
    return events / (events + prior)


def shrunk_score(raw: Any, regional_mean: Any, weight: Any) -> Any:
    return weight * raw + (1 - weight) * regional_mean


def volume_confidence(events: Any, season_events: Any) -> Any:
    """0.85 + 0.15 ln(N + 1) / ln(T / 2), at most 1. Under four events, one is full attendance."""
    return np.minimum(0.85 + 0.15 * np.log(events + 1) / np.log(np.maximum(season_events / 2, 2)), 1)


def season_board(maps: pd.DataFrame) -> pd.DataFrame:
    """One row a season and player, best first, from rows of season, event, player and unshrunk `score`.

    `region` and `pool` are the player's last that season, and `row` is the index label of that map.
    """
    entries = maps.assign(row=maps.index).groupby(["season", "player", "event"], sort=False, as_index=False)
    events = entries.agg({"score": "mean", "row": "max"})
    season_events = events.groupby("season")["event"].nunique()
    events["score"] = events.groupby("season")["score"].transform(
        lambda scores: display.clip(display.to_points(scores.to_numpy(), scores.to_numpy()))
    )
    board = events.groupby(["season", "player"], as_index=False).agg(
        events=("score", "size"), raw_score=("score", "mean"), row=("row", "max")
    )
    board = board.join(maps[["pool", "region"]], on="row")
    total, region = board["season"].map(season_events), ["season", "pool", "region"]
    board["regional_mean"] = board.groupby(region)["raw_score"].transform("mean")
    board["weight"] = shrinkage_weight(board["events"], prior_events(total))
    board["shrunk_score"] = shrunk_score(board["raw_score"], board["regional_mean"], board["weight"])
    board["confidence"] = volume_confidence(board["events"], total)
    board["final_score"] = board["shrunk_score"] * board["confidence"]
    board = board.sort_values(["season", "pool", "final_score"], ascending=[True, True, False])
    board["rank"] = board.groupby(["season", "pool"]).cumcount() + 1
    board["tier"], board["overall_tier"] = _tiers(board, region), _tiers(board, ["season", "pool"])
    return board.reset_index(drop=True)


def _tiers(board: pd.DataFrame, among: list[str]) -> pd.Index:
    peers = board.groupby(among)["final_score"]
    percentile = (peers.rank() - 0.5) / peers.transform("size")
    return pd.Index(list(TIERS), dtype="str")[np.searchsorted(list(TIERS.values()), percentile, "right") - 1]
