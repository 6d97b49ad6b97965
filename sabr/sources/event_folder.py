"""The per-event folder layout: three CSV files that describe one event."""

import re
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

from sabr.errors import SabrError
from sabr.game import INTERNATIONAL, REGIONS
from sabr.sources.frames import name_keys
from sabr.sources.linked import stacked, under
from sabr.sources.rows import has_column, refuse, texts, typed_rows
from sabr.sources.tables import Table, read_named_table

FILES = ("detailed_matches_overview.csv", "detailed_matches_maps.csv", "detailed_matches_player_stats.csv")
_TIME_ZONE = "America/New_York"
_INTERNATIONAL_EVENT = r"(?i)masters [^\W\d]|valorant champions \d{4}$|lock//in|world cup \d{4}$"
_SCORE = r"\s*[-–:]\s*"
_PLAYER_HEADERS = {
    "match_id": "match_id",
    "map": "map_name",
    "player": "player_name",
    "player_id": "player_id",
    "agent": "agent",
    "kills": "k",
    "deaths": "d",
    "assists": "a",
    "adr": "adr",
    "kast": "kast",
    "first_kills": "fk",
    "first_deaths": "fd",
    "acs": "acs",
    "vlr_rating": "rating",
}


def is_event_folder(folder: Path) -> bool:
    return any((folder / name).is_file() for name in FILES)


def event_rows(folder: Path, origin: str, day_first: bool | None, skipped: Counter[str]) -> pd.DataFrame:
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        raise SabrError(f"The event folder {origin} lacks {' and '.join(missing)}.")
    overview, map_table, stats = (read_named_table(folder / name, f"{origin}/{name}") for name in FILES)
    matches = _matches(overview, stats, day_first)
    maps = under(matches, _maps(map_table), ["match_id"])
    total = name_keys(texts(stats, "stat_type")) == "overall"
    skipped["series-total row"] += int(total.sum())
    filler = (texts(stats, "player_name") == "") & (texts(stats, "map_name") == "")
    return stacked(matches, maps, _players(stats.only(~total & ~filler), maps))


def region_in_name(event: str) -> str:
    named = [region for region in REGIONS if re.search(rf"(?i)\b{region}\b", event)]
    if not named and re.search(_INTERNATIONAL_EVENT, event):
        return INTERNATIONAL
    return named[0] if len(named) == 1 else ""


def _matches(overview: Table, stats: Table, day_first: bool | None) -> pd.DataFrame:
    overview = _split(_split(overview, "teams", r" vs\.? "), "score", _SCORE)
    headers = {"match_id": "match_id", "date": "date", "event": "event", "best_of": "format"}
    headers |= {"team": "teams (left)", "opponent": "teams (right)"}
    headers |= {"team_maps": "score (left)", "opponent_maps": "score (right)"}
    matches = typed_rows(overview, headers, day_first)
    eastern = matches["date"].dt.tz_localize(
        _TIME_ZONE, ambiguous=np.ones(len(matches), dtype=bool), nonexistent="shift_forward"
    )
    stages = typed_rows(stats, {"match_id": "match_id", "stage": "event_stage"})
    stage_of = stages.groupby("match_id")["stage"].max()
    return matches.assign(
        date=eastern.dt.tz_convert(None),
        stage=matches["match_id"].map(stage_of).astype("str"),
        event_region=matches["event"].map(region_in_name).astype("str"),
    )


def _maps(table: Table) -> pd.DataFrame:
    headers = {"match_id": "match_id", "map": "map_name", "map_number": "map_order"}
    headers |= {"team_rounds": "score (left)", "opponent_rounds": "score (right)"}
    if has_column(table, "picked_by"):
        headers["picked_by"] = "picked_by"
    maps = typed_rows(_split(table, "score", _SCORE), headers)
    maps = maps[(maps["match_id"] != "") | (maps["map"] != "")]
    unnumbered = maps["map_number"].isna()
    refuse(maps.assign(map_order=""), unnumbered, "map_order", "must say which map this is")
    return maps


def _players(table: Table, maps: pd.DataFrame) -> pd.DataFrame:
    rows = typed_rows(table, _PLAYER_HEADERS).assign(player_team=texts(table, "player_team"))

    # These rows name their map but not its number, and a series may play a map twice.
    rows = rows.assign(game=rows.groupby(["match_id", "map", "player", "player_id"]).cumcount())
    maps = maps.drop_duplicates(["match_id", "map_number"]).sort_values("map_number")
    maps = maps.assign(game=maps.groupby(["match_id", "map"]).cumcount())
    played = pd.MultiIndex.from_frame(maps[["match_id", "map"]])
    unlisted = ~pd.MultiIndex.from_frame(rows[["match_id", "map"]]).isin(played)
    refuse(rows, unlisted, "map", f"is not among the maps that {FILES[1]} lists for this match")
    rows = under(maps, rows, ["match_id", "map", "game"])

    first, second = (_is_team(rows["player_team"], rows[side]) for side in ("team", "opponent"))
    refuse(rows, ~first & ~second, "player_team", "is neither of the match's teams")
    return rows.assign(second_team=second).drop(columns="player_team")


def _is_team(written: pd.Series, team: pd.Series) -> pd.Series:
    """Some teams are "Long name(Short name)" in one file and "Short name" in another."""
    written, team = (
        name_keys(names).str.replace(r"^.+\((.+)\)$", r"\1", regex=True) for names in (written, team)
    )
    return written == team


def _split(table: Table, header: str, separator: str) -> Table:
    """Add the two halves of cells like "13 - 9" as columns."""
    halves = texts(table, header).str.extract(f"^(.*?)(?:{separator}(.*))?$")
    added = {f"{header} (left)": halves[0], f"{header} (right)": halves[1]}
    return Table(table.origin, table.cells.assign(**added))
