"""The per-event folder layout: three CSV files that describe one event."""

import re
from pathlib import Path

import pandas as pd

from sabr.errors import SabrError
from sabr.game import INTERNATIONAL, REGIONS
from sabr.sources.batch import Batch, make_batch
from sabr.sources.formats.text import named_files, read_named_table
from sabr.sources.frames import name_keys
from sabr.sources.layout import RESULT, ROUNDS, SIDES
from sabr.sources.linked import present, stacked, under
from sabr.sources.reading import Reading
from sabr.sources.rows import typed_rows
from sabr.sources.sheets.score_columns import SCORE
from sabr.sources.tables import Table

FILES = ("detailed_matches_overview.csv", "detailed_matches_maps.csv", "detailed_matches_player_stats.csv")
_TIME_ZONE = "America/New_York"
_INTERNATIONAL_EVENT = r"(?i)masters [^\W\d]|valorant champions \d{4}$|lock//in|world cup \d{4}$"
_MATCH_EXTRAS = {
    "event": "event",
    "best_of": "format",
    "patch": "patch",
    "veto": "pick_ban_info",
    "url": "match_url",
}
_TEAMS = r"^(.*?)(?: vs\.? (.*))?$"
_PLAYER_HEADERS = {"match_id": "match_id", "map": "map_name", "player": "player_name", "team": "player_team"}
_STAT_HEADERS = {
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
    "headshot_share": "hs_percent",
}


def is_event_folder(folder: Path) -> bool:
    return bool(named_files(folder, FILES))


def event_batch(folder: Path, reading: Reading) -> Batch:
    origin, files = reading.origin, named_files(folder, FILES)
    if missing := [name for name in FILES if name not in files]:
        raise SabrError(f"The event folder {origin} lacks {' and '.join(missing)}.")
    overview, map_table, stats = (
        read_named_table(files[name], f"{origin}/{name}", reading) for name in FILES
    )
    matches = _matches(overview, stats, reading)
    maps = under(matches, _maps(map_table, reading), ["match_id"], reading, f"is not in {FILES[0]}")
    total = name_keys(stats.texts("stat_type")) == "overall"
    reading.skipped["series-total row"] += int(total.sum())
    filler = (stats.texts("player_name") == "") & (stats.texts("map_name") == "")
    players = _players(stats.only(~total & ~filler), maps, reading)
    return make_batch(reading, stacked(matches, maps, players))


def region_in_name(event: str) -> str:
    named = [region for region in REGIONS if re.search(rf"(?i)\b{region}\b", event)]
    if not named and re.search(_INTERNATIONAL_EVENT, event):
        return INTERNATIONAL
    return named[0] if len(named) == 1 else ""


def _matches(overview: Table, stats: Table, reading: Reading) -> pd.DataFrame:
    overview, teams = overview.split("teams", _TEAMS, SIDES)
    overview, result = overview.split("score", SCORE, RESULT)
    headers = {"match_id": "match_id", "date": "date"} | teams | result | present(overview, _MATCH_EXTRAS)
    matches = typed_rows(overview, headers, reading, _TIME_ZONE)
    if stats.has("event_stage"):
        stages = typed_rows(stats, {"match_id": "match_id", "stage": "event_stage"}, reading)
        matches["stage"] = matches["match_id"].map(stages.groupby("match_id")["stage"].max()).astype("str")
    if "event" in matches:
        matches["event_region"] = matches["event"].map(region_in_name).astype("str")
    return matches


def _maps(table: Table, reading: Reading) -> pd.DataFrame:
    table, rounds = table.split("score", SCORE, ROUNDS)
    optional = present(table, {"picked_by": "picked_by"})
    headers = {"match_id": "match_id", "map": "map_name", "map_number": "map_order"} | rounds | optional
    maps = typed_rows(table, headers, reading)
    maps = maps[(maps["match_id"] != "") | (maps["map"] != "")]
    return maps.assign(map_number=maps["map_number"].fillna(maps.groupby("match_id").cumcount() + 1))


def _players(table: Table, maps: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    rows = typed_rows(table, _PLAYER_HEADERS | present(table, _STAT_HEADERS), reading)
    # These rows name their map but not its number. If it was played twice, the last rows are the last time's.
    maps = maps.drop_duplicates(["match_id", "map_number"]).sort_values("map_number")
    maps = maps.assign(later=maps.groupby(["match_id", "map"]).cumcount(ascending=False))
    times = maps.groupby(["match_id", "map"], as_index=False)["later"].max()
    most = rows[["match_id", "map"]].merge(times, how="left")["later"].fillna(0).to_numpy()
    later = rows.groupby(["match_id", "map", "team", "player"]).cumcount(ascending=False).clip(upper=most)
    rows = rows.rename(columns={"team": "own_team"}).assign(later=later)
    rows = under(
        maps, rows, ["match_id", "later", "map"], reading, f"is not a map of this match in {FILES[1]}"
    )

    own = rows.pop("own_team")
    first, second = (_is_team(own, rows[side]) for side in SIDES)
    reading.set_aside(
        rows, ~first & ~second, "team", "is neither of the match's teams", own[~first & ~second]
    )
    return rows.assign(second_team=second)[first | second]


def _is_team(written: pd.Series, team: pd.Series) -> pd.Series:
    """Some teams are "Long name(Short name)" in one file and "Short name" in another."""
    written, team = (
        name_keys(names).str.replace(r"^.+\((.+)\)$", r"\1", regex=True) for names in (written, team)
    )
    return written == team
