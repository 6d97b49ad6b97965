"""VCT Reference: a DuckDB file of tier-1 matches, or a folder of its tables as CSV."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from sabr.errors import SabrError
from sabr.game import INTERNATIONAL
from sabr.league import CLUTCHES, MULTI_KILLS
from sabr.sources.batch import Batch, make_batch
from sabr.sources.formats.database import read_database
from sabr.sources.formats.text import named_files, read_named_table
from sabr.sources.frames import name_keys
from sabr.sources.layout import RESULT, SIDES
from sabr.sources.linked import present, stacked, under
from sabr.sources.reading import Column, Reading, refusal
from sabr.sources.rows import typed_rows
from sabr.sources.tables import Table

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
_MATCH_EXTRAS = {name: name for name in ("patch", "url", "veto")}
_GAME = {"match_id": "match_id", "game_id": "game_id"}
_MAP_HEADERS = {**_GAME, "map": "map_name", "team_rounds": "score0", "opponent_rounds": "score1"}
_STATS = {
    **{name: name for name in ("acs", "adr", "kills", "deaths", "assists", "kast")},
    "vlr_rating": "rating",
    "first_kills": "fk",
    "first_deaths": "fd",
}
_PLAYER_HEADERS = {
    **_GAME,
    "player_id": "player_id",
    "team_index": "team_idx",
    "agent": "agents",
    **{name: f"{stem}_all" for name, stem in _STATS.items()},
}
_FEATS = {
    **{name: name.replace("_kills", "_k") for name in MULTI_KILLS.values()},
    **{name: f"clutch_1v{opponents}" for opponents, name in CLUTCHES.items()},
    **{name: name for name in ("plants", "defuses")},
}
_PLAYER_EXTRAS = {
    **_FEATS,
    "headshot_share": "hs_pct_all",
    **{
        f"{name}_{side}": f"{stem}_{suffix}"
        for name, stem in (_STATS | {"headshot_share": "hs_pct"}).items()
        for side, suffix in (("attack", "atk"), ("defence", "def"))
    },
}
_ROUND_HEADERS = {**_GAME, "round": "round_num", "winner": "winner_team"}
_ROUND_EXTRAS = {"winner_side": "side", "outcome": "outcome"}
_COLUMNS = {
    "matches": (
        *(_MATCH_HEADERS | _MATCH_EXTRAS).values(),
        *("series_stage", "series_round", "listing_status", "is_showmatch"),
    ),
    "maps": (*_MAP_HEADERS.values(), "picked_by_team"),
    "player_map": (*(_PLAYER_HEADERS | _PLAYER_EXTRAS).values(),),
    "players": ("player_id", "player_name", "country"),
    "teams": ("team_id", "team_name", "country"),
    "rounds": (*(_ROUND_HEADERS | _ROUND_EXTRAS).values(),),
}
_REQUIRED = [name for name in _COLUMNS if name != "rounds"]
_NOT_COMPLETED = ("upcoming", "tbd", "live", "ongoing", "postponed", "cancelled", "canceled")
_NO_MATCH, _NO_MAP = "is not in the table matches", "is not in the table maps"


def is_reference_folder(folder: Path) -> bool:
    return len(named_files(folder, (f"{name}.csv" for name in _REQUIRED))) == len(_REQUIRED)


def reference_batch(path: Path, reading: Reading) -> Batch:
    tables = _tables(path, reading)
    matches, unrated = _matches(tables, reading)
    for name in tables.keys() & {"maps", "player_map", "rounds"}:
        if (table := tables[name]).has("match_id"):
            tables[name] = table.only(
                ~table.where("match_id", lambda text: text.removesuffix(".0") in unrated)
            )
    maps = under(matches, _maps(tables["maps"], reading), ["match_id"], reading, _NO_MATCH)
    players = under(maps, _players(tables, reading), list(_GAME), reading, _NO_MAP)
    batch = make_batch(reading, stacked(matches, maps, players), _rounds(tables.get("rounds"), maps, reading))
    if batch.series.empty:
        raise refusal(
            [f"{reading.origin} holds no matches that are completed and can be read."], batch.set_aside
        )
    return batch


def _tables(path: Path, reading: Reading) -> dict[str, Table]:
    origin = reading.origin
    if path.is_dir():
        files = named_files(path, (f"{name}.csv" for name in _COLUMNS))
        return {
            name.removesuffix(".csv"): read_named_table(file, f"{origin}/{name}", reading)
            for name, file in files.items()
        }
    tables = read_database(path, origin, _COLUMNS)
    if missing := [name for name in _REQUIRED if name not in tables]:
        raise SabrError(
            f"{origin} has no table {missing[0]}: it is not VCT Reference, or its schema has changed."
        )
    return tables


def _matches(tables: Mapping[str, Table], reading: Reading) -> tuple[pd.DataFrame, set[str]]:
    """The matches, and the ids of those whose maps do not count."""
    table = tables["matches"]
    matches = typed_rows(table, _MATCH_HEADERS | present(table, _MATCH_EXTRAS), reading)
    status = name_keys(table.texts("listing_status"))
    completed = status == "completed"
    # Were "Completed" renamed, these would be most of the table.
    scored = matches["date"].notna() & (matches[list(RESULT)].sum(axis=1) > 0)
    unknown = scored & ~completed & ~status.isin(_NOT_COMPLETED)
    reading.columns[table.origin, "listing_status"] = Column("listing_status", len(status), str)
    reading.set_aside(
        matches, unknown, "listing_status", "is not a known status", table.texts("listing_status")[unknown]
    )

    showmatch = name_keys(table.texts("is_showmatch")).isin(["true", "1"])
    teams = _listed(tables["teams"], "team", reading)
    for side in SIDES:
        matches[side], matches[f"{side}_country"] = _name_and_country(matches[f"{side}_id"], teams)
    matches = matches.assign(
        **{name: matches[name].where(completed) for name in RESULT},
        stage=(table.texts("series_stage") + ": " + table.texts("series_round")).str.strip(": "),
        event_region=matches["event_region"].replace("", INTERNATIONAL),
        kind=np.where(showmatch, "showmatch", "official"),
    )
    called_off = status.str.startswith("cancel")
    reading.skipped["unplayed fixture"] += int(called_off.sum())
    return matches[~unknown & ~called_off], set(matches.loc[~completed | showmatch, "match_id"])


def _maps(table: Table, reading: Reading) -> pd.DataFrame:
    maps = typed_rows(table, _MAP_HEADERS, reading)
    if table.has("picked_by_team"):
        maps["pick"] = table.texts("picked_by_team").str[:1].map({"0": 1, "1": -1}).astype(float)
    # No column holds the order of maps, but game ids count up.
    order = pd.to_numeric(maps["game_id"], errors="coerce").fillna(
        pd.Series(pd.factorize(maps["game_id"])[0], maps.index)
    )
    return maps.assign(map_number=order.groupby(maps["match_id"]).rank(method="dense"))


def _players(tables: Mapping[str, Table], reading: Reading) -> pd.DataFrame:
    table = tables["player_map"]
    players = typed_rows(table, _PLAYER_HEADERS | present(table, _PLAYER_EXTRAS), reading)
    listed = _listed(tables["players"], "player", reading)
    players["player"], players["country"] = _name_and_country(players["player_id"], listed)
    players = _with_blanks_as_zeros(players)

    sideless, nameless = players["team_index"].isna(), players["player_id"] == ""
    has_stats = players["kills"].notna()
    reading.set_aside(players, sideless & has_stats, "team_index", "must be 0 or 1")
    reading.set_aside(players, nameless & has_stats, "player_id", "must say whose stats these are")
    players["second_team"] = players.pop("team_index") == 1
    return players[~sideless & ~nameless]


def _with_blanks_as_zeros(players: pd.DataFrame) -> pd.DataFrame:
    """vlr.gg shows a 0 as an empty cell. It is one if its map has feats, and the file has that kind."""
    known = players[players.columns.intersection(list(_FEATS))].notna()
    on_map = known.any(axis=1).groupby(players["game_id"]).transform("any")
    for kind in ("_kills", "clutches", "plants|defuses"):
        cells = known.filter(regex=kind)
        if cells.any(axis=None):
            players = players.assign(**{name: players[name].mask(on_map & ~cells[name], 0) for name in cells})
    return players


def _rounds(table: Table | None, maps: pd.DataFrame, reading: Reading) -> pd.DataFrame | None:
    if table is None or not all(map(table.has, _ROUND_HEADERS.values())):
        return None
    rounds = typed_rows(table, _ROUND_HEADERS | present(table, _ROUND_EXTRAS), reading).dropna(
        subset="winner"
    )
    rounds = rounds.merge(maps[[*_GAME, "map_number", "team_id", "opponent_id"]])
    winner = rounds.pop("team_id").where(rounds["winner"] == 0, rounds.pop("opponent_id"))
    return rounds.assign(winner=winner, **{name: rounds.get(name, "") for name in _ROUND_EXTRAS})


def _listed(table: Table, who: str, reading: Reading) -> pd.DataFrame:
    headers = {f"{who}_id": f"{who}_id", who: f"{who}_name"} | present(table, {"country": "country"})
    listed = typed_rows(table, headers, reading).rename(columns={f"{who}_id": "id", who: "name"})
    listed = listed[(listed["id"] != "") & (listed["name"] != "")].drop_duplicates("id", keep="last")
    return listed.set_index("id").reindex(columns=["name", "country"]).astype("str")


def _name_and_country(ids: pd.Series, listed: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """An id that the table lacks stands for the name."""
    found = listed.reindex(ids).set_axis(ids.index)
    return found["name"].fillna(ids), found["country"].fillna("")
