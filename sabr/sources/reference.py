"""VCT Reference: a DuckDB file of tier-1 matches, or a folder of its tables as CSV."""

from collections.abc import Mapping
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd

from sabr.errors import SabrError
from sabr.game import INTERNATIONAL
from sabr.sources import limits
from sabr.sources.frames import name_keys
from sabr.sources.linked import stacked, under
from sabr.sources.rows import has_column, refuse, texts, typed_rows
from sabr.sources.tables import Table, decoding, read_named_table

NAME = "VCT Reference"
URL = "https://vct-reference.com/dataset/vct.duckdb"
CREDIT = "Match data from VCT Reference (vct-reference.com), which collects it from vlr.gg."
TERMS = (
    "Its terms, as projects that use it report them: free to use, commercial use included, with no warranty; "
    "credit is appreciated; not to be used for gambling, betting, fantasy sports or financial decisions."
)

_MATCH_HEADERS = {
    "match_id": "match_id",
    "date": "utc_timestamp",
    "event": "event",
    "event_region": "region",
    "team_id": "team0_id",
    "opponent_id": "team1_id",
    "team_maps": "score0",
    "opponent_maps": "score1",
    "best_of": "format",
}
_MAP_HEADERS = {
    "match_id": "match_id",
    "map": "map_name",
    "team_rounds": "score0",
    "opponent_rounds": "score1",
}
_PLAYER_HEADERS = {
    "match_id": "match_id",
    "player_id": "player_id",
    "agent": "agents",
    "vlr_rating": "rating_all",
    **{name: f"{name}_all" for name in ("acs", "adr", "kills", "deaths", "assists", "kast")},
    "first_kills": "fk_all",
    "first_deaths": "fd_all",
}
_COLUMNS = {
    "matches": (*_MATCH_HEADERS.values(), "series_stage", "series_round", "listing_status", "is_showmatch"),
    "maps": (*_MAP_HEADERS.values(), "game_id", "picked_by_team"),
    "player_map": (*_PLAYER_HEADERS.values(), "game_id", "team_idx"),
    "players": ("player_id", "player_name"),
    "teams": ("team_id", "team_name"),
}


def is_reference_folder(folder: Path) -> bool:
    return all((folder / f"{name}.csv").is_file() for name in _COLUMNS)


def reference_rows(path: Path, origin: str) -> pd.DataFrame:
    if path.is_dir():
        tables = {name: read_named_table(path / f"{name}.csv", f"{origin}/{name}.csv") for name in _COLUMNS}
    else:
        tables = _read_database(path, origin)
    matches, completed = _matches(tables)
    maps = under(matches, _maps(_of_matches(tables["maps"], completed)), ["match_id"])
    players = _players(_of_matches(tables["player_map"], completed), tables["players"])
    return stacked(matches, maps, under(maps, players, ["match_id", "game"]))


def _read_database(path: Path, origin: str) -> dict[str, Table]:
    limits.check_file_size(origin, path.stat().st_size)
    with path.open("rb") as file:
        start = file.read(64)
    if start[8:12] != b"DUCK":
        found = "a web page" if start.lstrip().startswith(b"<") else "something else"
        raise SabrError(f"{origin} is not a DuckDB file but {found}. Download it again later.")
    sealed = {"enable_external_access": False, "autoload_known_extensions": False, "lock_configuration": True}
    with (
        decoding(origin, "a DuckDB file"),
        duckdb.connect(path, read_only=True, config={**sealed}) as database,
    ):
        return {name: _read_table(database, name, origin) for name in _COLUMNS}


def _read_table(database: duckdb.DuckDBPyConnection, name: str, origin: str) -> Table:
    # Only stored tables: a view could run any query.
    stored = database.execute("SELECT 1 FROM duckdb_tables() WHERE table_name = ?", [name]).fetchall()
    if not stored:
        raise SabrError(f"{origin} has no table {name}: it is not VCT Reference, or its schema has changed.")
    table, where = database.table(name), f"{origin}, table {name}"
    limits.check_rows(where, len(table))
    # As text, so that narrow integers, lists and changed types all go through the usual cell rules.
    wanted = [f'"{column}"::VARCHAR AS "{column}"' for column in _COLUMNS[name] if column in table.columns]
    cells = table.project(", ".join(wanted) or "1 AS nothing").to_arrow_table().to_pandas()
    return Table(where, cells.set_axis(cells.index + 1))


def _matches(tables: Mapping[str, Table]) -> tuple[pd.DataFrame, pd.Series]:
    table = tables["matches"]
    matches = typed_rows(table, _MATCH_HEADERS)
    completed = name_keys(texts(table, "listing_status")) == "completed"
    showmatch = name_keys(texts(table, "is_showmatch")).isin(["true", "1"])
    stage = texts(table, "series_stage") + ": " + texts(table, "series_round")
    matches = matches.assign(
        team=_names(matches["team_id"], tables["teams"], "team"),
        opponent=_names(matches["opponent_id"], tables["teams"], "team"),
        team_maps=matches["team_maps"].where(completed),
        stage=stage.str.strip(": "),
        event_region=matches["event_region"].replace("", INTERNATIONAL),
        kind=np.where(showmatch, "showmatch", "official"),
    )
    return matches, matches.loc[completed & ~showmatch, "match_id"]


def _of_matches(table: Table, match_ids: pd.Series) -> Table:
    return table.only(texts(table, "match_id").isin(match_ids))


def _maps(table: Table) -> pd.DataFrame:
    maps = typed_rows(table, _MAP_HEADERS).assign(game=texts(table, "game_id"))
    if has_column(table, "picked_by_team"):
        maps["pick"] = texts(table, "picked_by_team").map({"0": 1, "1": -1}).astype(float)
    # No column holds the order of maps, but game ids count up.
    order = pd.to_numeric(maps["game"], errors="coerce").fillna(0)
    return maps.assign(map_number=order.groupby(maps["match_id"]).rank(method="first"))


def _players(table: Table, names: Table) -> pd.DataFrame:
    first_agent = texts(table, "agents").str.split(",").str[0]
    players = typed_rows(Table(table.origin, table.cells.assign(agents=first_agent)), _PLAYER_HEADERS)
    side = texts(table, "team_idx")
    players = players.assign(
        player=_names(players["player_id"], names, "player"), game=texts(table, "game_id"), team_idx=side
    )
    refuse(players, ~side.isin(["0", "1"]), "team_idx", "must be 0 or 1")
    return players.drop(columns="team_idx").assign(second_team=side == "1")[players["player_id"] != ""]


def _names(ids: pd.Series, table: Table, who: str) -> pd.Series:
    """The name behind each id, or the id itself where the table lacks one."""
    listed = typed_rows(table, {f"{who}_id": f"{who}_id", who: f"{who}_name"})
    names = listed[listed[who] != ""].groupby(f"{who}_id")[who].last()
    return ids.map(names).astype("str").fillna(ids)
