"""Which map of its series each line is about."""

import numpy as np
import pandas as pd

from sabr.game import LINEUP_SIZE
from sabr.sources.checks.agreement import agreed
from sabr.sources.frames import group_codes, is_known, only
from sabr.sources.layout import MAP, ROUNDS, SIDES
from sabr.sources.reading import Reading
from sabr.sources.scores import is_finished

_CARRIED = ["series", "match_id", "pick", "side", "span", "has_players", "lost_rounds", "file", "row"]
_MOST_STRAY_ROWS = 2


def on_their_maps(lines: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """The lines that speak of a map, each with its number."""
    on_map = np.any([lines["has_players"], *(is_known(lines[name]) for name in MAP)], axis=0)
    lines = only(lines[[*MAP, *_CARRIED]], on_map)
    lines = _numbered(_without_false_starts(lines, reading), reading)

    game = group_codes(lines["series"], lines["map_number"])
    chosen, elsewhere = agreed(lines, game, "map")
    if elsewhere.any():
        usual = lines.iloc[chosen[game]]
        # With the map's own score, only the name is wrong.
        elsewhere &= (lines[list(ROUNDS)].to_numpy() != usual[list(ROUNDS)].to_numpy()).any(axis=1)
        reasons = [f"belongs to {name} in this match's other rows" for name in usual["map"][elsewhere]]
        reading.set_aside(lines, elsewhere, "map_number", reasons)
    return only(lines, ~elsewhere)


def without_strays(lines: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """A slip in one player's match id or map number would make a second map out of that row."""
    game = group_codes(lines["series"], lines["map_number"])
    size = np.bincount(game, lines["span"] * lines["has_players"])[game]
    small = (size > 0) & (size <= _MOST_STRAY_ROWS) & is_known(lines["map_number"])
    near = lines["date"].isin(lines.loc[small, "date"]).to_numpy()
    if not small.any():
        return lines
    twins = group_codes(*(lines.loc[near, name] for name in ("date", *SIDES, "map", *ROUNDS)))
    largest = pd.Series(size[near], lines.index[near]).groupby(twins).transform("idxmax")
    home, stray = lines.loc[largest], np.zeros(len(lines), dtype=bool)
    stray[near] = small[near] & (size[lines.index.get_indexer(largest)] > _MOST_STRAY_ROWS)
    strays, homes = lines[stray], home[stray[near]]
    other_id = strays["series"].to_numpy() != homes["series"].to_numpy()
    for name, wrong in (("match_id", other_id), ("map_number", ~other_id)):
        reasons = [f"differs from row {row}, which is about the same map" for row in homes["row"][wrong]]
        reading.set_aside(strays, wrong, name, reasons)
    return lines[~stray].assign(series=group_codes(lines["series"][~stray]))


def with_last_maps(lines: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """A lone map 3 belongs to the same teams' match of that day which ends at map 2. Its id is a slip."""
    numbers = lines.groupby("series")["map_number"]
    first, last = numbers.transform("min"), numbers.transform("max")
    lone = lines[(first == last) & (first > 2)]
    if lone.empty:
        return lines
    meetings = lines[["series", "match_id", *SIDES]].assign(day=lines["date"].dt.normalize())
    keys = ["day", *SIDES, "next_map"]
    homes = meetings.assign(next_map=last + 1)[first < last].drop_duplicates("series")
    moved = meetings.loc[lone.index].assign(next_map=first)[keys].reset_index()
    moved = moved.merge(homes.drop_duplicates(keys, keep=False)).set_index("index")
    reasons = [f"has only this map, which continues match {home}" for home in moved["match_id"]]
    reading.set_aside(lines, lines.index.isin(moved.index), "match_id", reasons)
    lines = lines.assign(match_id=moved["match_id"].reindex(lines.index).fillna(lines["match_id"]))
    return lines.assign(series=group_codes(lines["match_id"]))


def _without_false_starts(lines: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """A map that stopped early and was played again, under its own number or the next."""
    finished = is_finished(lines, scrim=True)
    stopped = ~finished & (lines[ROUNDS[0]] + lines[ROUNDS[1]] > 0).to_numpy()
    if not stopped.any():
        return lines
    same_map = group_codes(lines["series"], lines["map"], lines["map_number"].where(lines["map"] == ""))
    stopped &= np.bincount(same_map, finished)[same_map] > 0
    # With a mistyped score, the map has no more rows than players.
    lineup = 2 * same_map + lines["side"].to_numpy()
    stopped &= ~lines["has_players"].to_numpy() | (np.bincount(lineup, lines["span"])[lineup] > LINEUP_SIZE)
    reading.skipped["restarted map"] += len(set(same_map[stopped]))
    # In a source of several tables, the attempt's players are on lines without its score.
    game = group_codes(lines["series"], lines["map_number"])
    stopped |= (np.bincount(game, stopped)[game] > 0) & (np.bincount(game, finished)[game] == 0)
    kept = lines[~stopped]
    restarted = kept["series"].isin(lines.loc[stopped, "series"])
    in_order = kept.groupby("series")["map_number"].rank(method="dense")
    return kept.assign(map_number=kept["map_number"].mask(restarted, in_order))


def _numbered(lines: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """A line without a number takes that of its map's other lines, or else its map's place in the file."""
    series, number = lines["series"], lines["map_number"]
    if number.notna().all():
        return lines
    # The score tells apart maps without a name, and a map that is played twice.
    crowded = lines["span"].groupby([series, lines["map"], lines["side"]]).transform("sum")
    by_score = (lines["map"] == "") | (crowded > np.where(lines["has_players"], LINEUP_SIZE, 1))
    same_map = group_codes(series, lines["map"], *(lines[name].where(by_score) for name in ROUNDS))
    number = number.fillna(number.groupby(same_map).transform("first"))
    place = pd.Series(same_map, lines.index).groupby(series).rank(method="dense")
    taken = pd.MultiIndex.from_arrays([series, place]).isin(pd.MultiIndex.from_arrays([series, number]))
    number = number.fillna(place.mask(taken))
    reading.set_aside(lines, number.isna(), "map_number", "must say which map this is")
    return lines.assign(map_number=number)[number.notna()]
