"""Joining the single maps of Riot's match files into series."""

import numpy as np
import pandas as pd

from sabr.sources.riot.rows import MATCH_ID
from sabr.sources.scores import best_of

# From the start of one map to the start of the next.
LONGEST_BREAK = pd.Timedelta(hours=4)
# Each table, the column by which it points to its parent's row, and that parent. Parents come first.
_LINKS = (
    ("maps", "series", "series"),
    ("vetoes", "series", "series"),
    ("player_maps", "game", "maps"),
    ("rounds", "game", "maps"),
    ("details", "row", "player_maps"),
)


def join_sittings(tables: dict[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    """League's tables, with two teams' maps of one sitting as a series under the first map's id."""
    series = tables["series"]
    first = first_of_sitting(series)
    opens = first == np.arange(len(series))
    if opens.all():
        return tables
    new_row = {"series": (np.cumsum(opens) - 1)[first]}
    tables = tables | {"series": _joined(series, new_row["series"])}
    for name, link, parent in _LINKS:
        if name in tables:
            rows = tables[name].assign(**{link: new_row[parent][tables[name][link]]})
            order = np.argsort(rows[link].to_numpy(), kind="stable")
            tables[name], new_row[name] = rows.take(order).reset_index(drop=True), np.argsort(order)
    maps = tables["maps"]
    grew = np.bincount(new_row["series"])[maps["series"]] > 1
    numbers = maps["map_number"].mask(grew, maps.groupby("series").cumcount() + 1)
    return tables | {"maps": maps.assign(map_number=numbers)}


def _joined(series: pd.DataFrame, sitting: np.ndarray) -> pd.DataFrame:
    joined = series.groupby(sitting).head(1).reset_index(drop=True)
    score = series[["team_maps", "opponent_maps"]]
    # A drawn map alone is written 1-1, and counts for neither side of a longer series.
    won = score.mul(score["team_maps"] != score["opponent_maps"], axis="index").groupby(sitting).sum()
    joined = joined.assign(**won.where(won.any(axis="columns"), joined[score.columns], axis="index"))
    return joined.assign(best_of=best_of(joined))


def first_of_sitting(series: pd.DataFrame) -> np.ndarray:
    """For each series, the row of the one that it continues, or its own.

    A sitting ends with a long break, or when either team plays someone else: a rematch is a new series.
    """
    first = np.arange(len(series))
    latest: dict[str, tuple[int, pd.Timestamp, bool]] = {}
    for played in series[series["match_id"].str.contains(MATCH_ID)].itertuples():
        before = latest.get(played.team_id)
        if before and before == latest.get(played.opponent_id):
            row, date, scrim = before
            if played.date - date <= LONGEST_BREAK and played.scrim == scrim:
                first[played.Index] = first[row]
        latest[played.team_id] = latest[played.opponent_id] = (played.Index, played.date, played.scrim)
    return first
