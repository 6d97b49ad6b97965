"""A table in our own layout as typed rows."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from sabr.arrays import Flags
from sabr.errors import SabrError
from sabr.sources.cells import is_blank
from sabr.sources.frames import matching
from sabr.sources.headers import match_headers, zone_in
from sabr.sources.layout import COLUMNS, MAP, MATCH, RESULT, ROUNDS, bare
from sabr.sources.reading import Reading
from sabr.sources.rows import compact_rows, plain
from sabr.sources.sheets.habits import in_our_columns
from sabr.sources.sheets.halves import whole_maps
from sabr.sources.tables import NotMatchesError, Table

_WHOLE_SERIES = {"all", "allmaps", "total", "totals", "overall", "series", "seriestotal"}
_FORFEIT = r".*\b(forfeit(ed)?|walkover|ff|w/o)\b.*"
_NOT_OVER = r"live|ongoing|in progress|upcoming|scheduled|postponed"
_CALLED_OFF = r"cancell?ed|void(ed)?|annulled|abandoned"
_READ_TOO = ("status", "series_id", "side")
_RATED = {"kills": "kills", "assists": "assists", "adr": "ADR", "kast": "KAST", "first_kills": "first kills"}


def layout_rows(table: Table, reading: Reading) -> pd.DataFrame:
    headers = match_headers(table.origin, list(table.cells.columns))
    if "match_id" not in headers and "series_id" in headers:
        headers["match_id"] = headers.pop("series_id")
    zone = zone_in(headers.get("time", "")) or zone_in(headers.get("date", ""))
    table = in_our_columns(table, headers, reading)
    headers = {name: header for name, header in headers.items() if name in (*COLUMNS, *_READ_TOO)}
    _check_columns(table, headers, reading)
    table = _without_extra_rows(table, headers, reading)
    rows = compact_rows(table, headers, reading, zone)
    if "status" in rows:
        rows = _by_status(plain(rows), reading)
    if "series_id" in rows:
        rows = _by_series_id(plain(rows), reading)
    return whole_maps(plain(rows), reading) if "side" in rows else rows


def _check_columns(table: Table, headers: Mapping[str, str], reading: Reading) -> None:
    """Refuse a table that cannot be placed, and say what is lost with the other columns that it lacks."""
    has_players = "player" in headers or "kills" in headers
    needed = [*MATCH, *["player"] * has_players]
    if has_players and headers.keys().isdisjoint(MAP):
        needed.append("map_number")
    for pair in (RESULT, ROUNDS):
        # With players, the other team's rows may give the other half.
        if not has_players and not headers.keys().isdisjoint(pair):
            needed += pair
    unused = [
        header.strip()
        for header in table.cells.columns
        if header.strip() and not any(used.startswith(header) for used in headers.values())
    ]
    not_read = f" Columns that were not read: {', '.join(unused[:20])}." if unused else ""
    if missing := [name for name in needed if name not in headers]:
        error = NotMatchesError if {"match_id", "date"} <= set(missing) else SabrError
        raise error(
            f"{table.origin} has no column {', '.join(missing)}. The templates show the layout.{not_read}"
        )

    absent = [label for name, label in _RATED.items() if name not in headers]
    unscored = headers.keys().isdisjoint((*RESULT, *ROUNDS))
    costs = {
        "Without scores, its matches are read as fixtures.": unscored and not has_players,
        "Without scores, the career model judges its teams by their box scores, and the window model's "
        "team ratings stand still.": unscored and has_players,
        f"Without {', '.join(absent)}, its players are rated on fewer stats.": absent and has_players,
        "Without agents, its players' roles are unknown.": has_players and "agent" not in headers,
    }
    if lost := [cost for cost, applies in costs.items() if applies]:
        reading.notes.append(f"{table.origin} lacks some columns. {' '.join(lost)}{not_read}")


def _without_extra_rows(table: Table, headers: Mapping[str, str], reading: Reading) -> Table:
    """Footers and totals go before anything is parsed, as their sums are impossible values for one map."""

    def blank(*names: str) -> Flags:
        """Later columns are looked at only while some row is still blank."""
        flags = np.ones(len(table.cells), dtype=bool)
        for name in names:
            if name in headers and flags.any():
                flags &= table.where(headers[name], is_blank)
        return flags

    # Files that were pasted together repeat their header.
    header = table.where(headers["date"], headers["date"].strip().__eq__)
    filler = blank("map", "date", "team", "opponent", "player")
    total = np.zeros_like(filler)
    if "map_number" in headers:
        total = table.where(headers["map_number"], "0".__eq__) & blank("map")
    if not headers.keys().isdisjoint(MAP[:2]):
        total |= blank("map", "map_number") & ~blank("kills")
    for name in headers.keys() & MAP[:2]:
        total |= table.where(headers[name], lambda text: bare(text) in _WHOLE_SERIES)
    reading.skipped["note or footer row"] += int((filler & ~blank("match_id")).sum()) if filler.any() else 0
    reading.skipped["series-total row"] += int((total & ~filler).sum())
    return table.only(~(header | filler | total))


def _by_status(rows: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """A match marked as forfeited, cancelled or not yet over has no result, whatever its score says."""
    status = rows.pop("status")
    scores = rows.columns.intersection([*RESULT, *ROUNDS])
    rows.loc[matching(status, _FORFEIT), scores] = 0
    rows.loc[matching(status, _NOT_OVER), scores] = np.nan
    called_off = matching(status, _CALLED_OFF)
    reading.voided.update(rows.loc[called_off, "match_id"])
    reading.skipped["cancelled match"] += rows.loc[called_off, "match_id"].nunique()
    return rows[~called_off]


def _by_series_id(rows: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """Riot and some sites call a map a match. Others call a whole event a series."""
    series_id, rows = rows["series_id"], rows.drop(columns="series_id")
    series = rows.groupby(series_id.mask(series_id == ""))
    teams = pd.concat([rows["team"], rows["opponent"]]).groupby(np.tile(series_id, 2)).nunique()
    if not (series["match_id"].nunique() > 1).any() or (teams > 2).mean() > 0.5:
        return rows
    reading.notes.append(
        f"{reading.origin}: match_id names single maps, so series_id was taken as the match's id."
    )
    if "map_number" not in rows or rows["map_number"].max() == 1:
        rows["map_number"] = series["match_id"].transform(lambda ids: pd.factorize(ids)[0] + 1.0).fillna(1)
    return rows.assign(match_id=series_id.mask(series_id == "", rows["match_id"]))
