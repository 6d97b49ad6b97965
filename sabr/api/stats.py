"""The stat finder, as a function."""

from collections.abc import Iterable

import pandas as pd

from sabr.api import totals
from sabr.api.names import id_of
from sabr.api.ratings import Day, load_ratings, marked, parse_day
from sabr.api.selection import Selection, spelled
from sabr.errors import SabrError
from sabr.pipeline.dataset import current_dataset
from sabr.presets import DEFAULT_MODEL

_FIGURES = (
    "maps rounds kills deaths assists kd kpr apr fkpr adr acs kast performance fdpr win_rate round_win_rate"
)


def stats(
    by: str | Iterable[str] = "player",
    *,
    since: Day | None = None,
    until: Day | None = None,
    event: str | None = None,
    region: str | None = None,
    team: str | None = None,
    opponent: str | None = None,
    player: str | None = None,
    agent: str | None = None,
    map: str | None = None,
    side: str | None = None,
    patch: str | None = None,
    min_maps: int = 1,
    as_of: Day | None = None,
    model: str = DEFAULT_MODEL,
    scrims: bool = False,
) -> pd.DataFrame:
    """Box scores added up by any of player, team, agent, map, event and season, with most maps first.

    Dates are inclusive UTC days. Teams and players go by name or id. `model` affects only `performance`.
    Scrims count on request, or when the store holds nothing else.
    """
    keys = list(dict.fromkeys(key.lower() for key in ([by] if isinstance(by, str) else by)))
    if not keys or set(keys) - set(totals.KEYS):
        raise SabrError(
            f"Cannot group by {', '.join(keys) or 'nothing'}. Choose from {', '.join(totals.KEYS)}."
        )
    ratings = load_ratings(model, as_of, scrims=scrims or current_dataset().share_of_scrims == 1)
    named = {"event": event, "region": region, "agent": agent, "map": map, "side": side, "patch": patch}
    selection = Selection(
        since=parse_day(since) if since else None,
        until=parse_day(until) if until else None,
        team_id=team and id_of(ratings, "team", team),
        opponent_id=opponent and id_of(ratings, "team", opponent),
        player_id=player and id_of(ratings, "player", player),
        **{column: spelled(ratings, column, str(value)) for column, value in named.items() if value},
    )
    labels = list(dict.fromkeys(column for key in keys for column in (totals.KEYS[key], key)))
    rows = totals.box_scores(ratings, keys, selection, min_maps)[[*labels, *_FIGURES.split()]]
    rows = totals.with_details(ratings, keys, selection, rows)
    counts = rows.columns.intersection(["kills", "deaths", "assists", *totals.MULTI_KILLS, *totals.CLUTCHES])
    rows = rows.astype(dict.fromkeys(counts, "Int64")).sort_values(labels)
    return marked(rows.sort_values("maps", ascending=False, kind="stable", ignore_index=True), ratings)
