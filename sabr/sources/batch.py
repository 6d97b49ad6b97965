"""The checked tables that every source ends in."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from sabr.errors import SabrError
from sabr.league import DETAILS
from sabr.sources.frames import digests, is_known
from sabr.sources.grains import Grains, check_box_scores, split_grains
from sabr.sources.layout import MATCH, OPTIONAL, PLAYER, RESULT, ROUNDS
from sabr.sources.reading import Reading
from sabr.sources.rows import refuse, with_every_column
from sabr.sources.scores import with_results
from sabr.sources.screening import keep_played

SERIES_GRAIN, MAP_GRAIN, PLAYER_GRAIN = range(3)
FIRST_ROWS = 20
# Wide enough for a wrong clock, narrow enough to catch a mistyped year.
_FUTURE = pd.Timedelta(days=366)
_IDS = ("match_id", "team_id", "opponent_id", "player_id")


@dataclass(frozen=True)
class Batch:
    """What one file or event folder says. `digest` hashes all it says of a series, and links the tables.

    series: digest, the layout's series columns, grain, stated (whether the result was written, not counted
        from maps), maps (how many), team_rounds and opponent_rounds (summed over them), and day_order (the
        file's order among one day's series that have no time, else 0).
    maps: digest, map_number, map, team_rounds, opponent_rounds, pick.
    players: digest, map_number, side, player, player_id, country, agent and the box score.
    details: the columns of SEAT, which name one row of `players`, and DETAILS. Only rows that have any.
    rounds: digest, map_number, round, winner (a side), winner_side, outcome.
    vetoes: digest, step, tag (the team as written), action, map.
    fixtures: the columns of FIXTURE. A team that is undecided is "".
    set_aside: file, row, column, value, reason.
    unread: the ids of matches that the file lists, but which were set aside whole.
    """

    origin: str
    series: pd.DataFrame
    maps: pd.DataFrame
    players: pd.DataFrame
    details: pd.DataFrame
    rounds: pd.DataFrame
    vetoes: pd.DataFrame
    fixtures: pd.DataFrame
    set_aside: pd.DataFrame
    unread: frozenset[str]
    skipped: Counter[str]
    notes: tuple[str, ...]
    simulated: bool
    first_rows: pd.DataFrame


SEAT = ["digest", "map_number", "side", "player", "player_id"]
FIXTURE = [*MATCH, *OPTIONAL]


def make_batch(reading: Reading, rows: pd.DataFrame, rounds: pd.DataFrame | None = None) -> Batch:
    """Check typed rows: any of the layout's COLUMNS, with `file` and `row`."""
    origin, skipped, id_prefix = reading.origin, reading.skipped, reading.options.id_prefix
    first_rows = rows.head(FIRST_ROWS).drop(columns=["file", "row"])
    rows = with_every_column(rows)
    marked = rows.loc[is_known(rows["match_id"]), "simulated"] == 1
    if marked.any() and not marked.all():
        raise SabrError(f"{origin} mixes simulated and real rows. Keep them in separate files.")

    grains = keep_played(split_grains(rows, skipped), skipped)
    check_box_scores(grains)
    dates = grains.series["date"]
    refuse(grains.series, dates.isna(), "date", "must say when the match was played")
    if not marked.any():
        refuse(grains.series, dates > pd.Timestamp.now() + _FUTURE, "date", "is in the future")
    if id_prefix:
        series, players = (_with_prefix(table, id_prefix) for table in (grains.series, grains.players))
        grains = replace(grains, series=series, players=players)
    series, maps, players = _linked_by_digest(grains)
    return Batch(
        origin,
        series.assign(day_order=0),
        maps,
        players,
        players[SEAT][:0].reindex(columns=[*SEAT, *DETAILS]),
        maps[["digest", "map_number"]][:0]
        .assign(round=0, winner=0, winner_side="", outcome="")
        .astype({"winner_side": "str", "outcome": "str"}),
        maps[["digest", "map"]][:0].assign(step=0, tag="", action="").astype({"tag": "str", "action": "str"}),
        series[FIXTURE][:0],
        reading.listed(),
        frozenset(),
        +skipped,
        tuple(reading.notes),
        bool(marked.any()),
        first_rows,
    )


def _with_prefix(table: pd.DataFrame, prefix: str) -> pd.DataFrame:
    ids = {name: table[name] for name in _IDS if name in table}
    return table.assign(**{name: own.mask(is_known(own), f"{prefix}-" + own) for name, own in ids.items()})


def _linked_by_digest(grains: Grains) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    series_of_map = grains.maps["series"].to_numpy()
    game = grains.players["game"].to_numpy()
    series = grains.series[[*MATCH, *OPTIONAL, *RESULT, "grain"]]
    maps = grains.maps[["map_number", "map", *ROUNDS, "pick"]].astype({"map_number": np.int64})
    players = grains.players[["side", *PLAYER]].assign(map_number=maps["map_number"].to_numpy()[game])

    series = with_results(series, grains.maps).assign(
        grain=series["grain"].mask(series.index.isin(series_of_map[game]), PLAYER_GRAIN),
        stated=series["team_maps"].notna(),
        maps=np.bincount(series_of_map, minlength=len(series)),
        **{name: 1.0 * np.bincount(series_of_map, maps[name], minlength=len(series)) for name in ROUNDS},
    )
    digest = digests(series, (maps, series_of_map), (players, series_of_map[game]))
    return (
        series.assign(digest=digest),
        maps.assign(digest=digest[series_of_map]),
        players.assign(digest=digest[series_of_map[game]]),
    )
