"""Splitting typed rows into series, maps and player rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sabr.arrays import Flags, Ints
from sabr.league import BOX_SCORE, DETAILS
from sabr.sources.agreement import SAME_MATCH_WITHIN, agreed, facing_one_way, one_row_each, with_one_date
from sabr.sources.cells import TEXT_PARSERS
from sabr.sources.frames import as_plain, group_codes, is_known, matching, name_keys, only
from sabr.sources.layout import MAP, MATCH, OPTIONAL, PLAYER, RESULT, ROUNDS
from sabr.sources.reading import REPEATED, Reading
from sabr.sources.scores import is_finished
from sabr.sources.written_scores import with_checked_scores, without_half_scores

__all__ = ["SAME_MATCH_WITHIN", "Grains", "split_grains"]

_SERIES = [*MATCH[1:], *OPTIONAL, "veto", *RESULT]
_CONTEXT = ["match_id", *_SERIES, *MAP, "picked_by", "pick"]
_PLACE = ["file", "row"]
_STOCK_TEAM = r"(team ?[12ab]|tb[ad])?"


@dataclass(frozen=True)
class Grains:
    """`series` is a position in `series` and `game` one in `maps`. Side 0 is the series' `team`.

    `unread` flags the series and maps whose score was set aside.
    """

    series: pd.DataFrame
    maps: pd.DataFrame
    players: pd.DataFrame

    def only(self, series: np.ndarray, maps: np.ndarray) -> "Grains":
        """The flagged series, and of those the flagged maps."""
        maps = maps & series[self.maps["series"]]
        kept_maps, players = only(self.maps, maps), only(self.players, maps[self.players["game"]])
        return Grains(
            only(self.series, series).reset_index(drop=True),
            kept_maps.assign(series=(np.cumsum(series) - 1)[kept_maps["series"]]).reset_index(drop=True),
            players.assign(game=(np.cumsum(maps) - 1)[players["game"]]).reset_index(drop=True),
        )


def split_grains(rows: pd.DataFrame, reading: Reading) -> Grains:
    """Each row may be of any grain, and written from either team's side."""
    rows = _named_rows(rows.reset_index(drop=True), reading)
    # Neighbours that differ only in the player are checked as one line, which spans them.
    first = _starts_of_runs(rows)
    line_of_row = np.cumsum(first) - 1
    lines = with_columns(rows.loc[first, rows.columns.intersection([*_CONTEXT, *_PLACE])], _CONTEXT)
    lines = lines.reset_index(drop=True).assign(
        span=np.bincount(line_of_row), has_players=is_known(rows["player"])[first]
    )
    lines = _placed(_without_repeats(lines, reading), reading)
    lines = lines.assign(series=group_codes(lines["match_id"]), pick=_picks(lines))
    lines = with_one_date(facing_one_way(with_checked_scores(lines, reading), reading), reading)

    series = one_row_each(lines, lines["series"].to_numpy(), _SERIES, "match", reading)
    series = without_half_scores(
        series, RESULT, np.bincount(lines["series"], lines["unread_result"]) > 0, reading
    )
    lines = _on_their_maps(lines, reading)
    game = group_codes(lines["series"], lines["map_number"])
    maps = one_row_each(lines, game, ["series", *MAP, "pick"], "map", reading)
    maps = without_half_scores(maps, ROUNDS, np.bincount(game, lines["unread_rounds"]) > 0, reading)

    seats = np.full((2, first.sum()), -1)
    seats[:, lines.index] = np.where(lines["has_players"], [game, lines["side"]], -1)
    players = rows[rows.columns.intersection([*PLAYER, *DETAILS, *_PLACE])]
    gaps = {name: players[name].fillna("") for name in players.select_dtypes("str")}
    players = players.assign(**gaps, game=seats[0, line_of_row], side=seats[1, line_of_row])
    return Grains(series, maps, only(players, players["game"].to_numpy() >= 0))


def with_columns(rows: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    """Those of the columns that are absent are added, and gaps are filled, with "unknown"."""
    no_text = pd.array([""], dtype="str").take(np.zeros(len(rows), dtype=np.int64))
    unknown = {name: no_text if name in TEXT_PARSERS else np.nan for name in names if name not in rows}
    if "date" in unknown:
        unknown["date"] = np.datetime64("NaT", "us")
    gaps = {name: as_plain(rows[name]).fillna("") for name in names if name in rows and name in TEXT_PARSERS}
    return rows.assign(**unknown, **gaps)


def _named_rows(rows: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    if "player" not in rows or rows["player"].hasnans:
        rows = with_columns(rows, ["player"])
    stats = rows.columns.intersection(BOX_SCORE)
    nameless = ~is_known(rows["player"]) & rows[stats].notna().to_numpy().any(axis=1)
    reading.set_aside(rows, nameless, "player", "must say whose stats these are")
    return rows


def _starts_of_runs(rows: pd.DataFrame) -> Flags:
    same = (np.diff(rows["row"]) == 1) & (has_player := is_known(rows["player"]))[1:] & has_player[:-1]
    for name in rows.columns.intersection([*_CONTEXT, "file"]):
        values = rows[name].array
        same &= (values[1:] == values[:-1]) | (values[1:].isna() & values[:-1].isna())
    return np.concatenate([[True], ~same])[: len(rows)]


def _without_repeats(lines: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """Players' rows are compared in box_scores.py. These are the others."""
    repeated = np.zeros(len(lines), dtype=bool)
    suspect = ~lines["has_players"].to_numpy() & is_known(lines["match_id"]) & is_known(lines["date"])
    suspect[suspect] = lines.loc[suspect, ["match_id", "map_number"]].duplicated(keep=False)
    repeated[suspect] = lines.loc[suspect, [*_CONTEXT, "file"]].duplicated()
    repeated &= ~reading.has_set_aside(lines, ["player"])
    reading.set_aside(lines, repeated, "match_id", REPEATED)
    reading.skipped["repeated row"] += int(repeated.sum())
    return only(lines, ~repeated)


def _placed(lines: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """The lines that name their match."""
    placed = is_known(lines["match_id"])
    loose = lines[~placed]
    stock = np.all([matching(loose[side], _STOCK_TEAM) for side in MATCH[2:]], axis=0)
    has_content = loose["has_players"] | (loose[[*RESULT, *ROUNDS]] > 0).any(axis=1)
    wrong = has_content | ~stock & loose["date"].notna()
    reading.set_aside(loose, wrong, "match_id", "must name the match")
    reading.skipped["placeholder row"] += int((~wrong & is_known(loose["team"])).sum())
    return only(lines, placed)


def _picks(lines: pd.DataFrame) -> np.ndarray:
    if not is_known(lines["picked_by"]).any():
        return lines["pick"].to_numpy(float)
    picker = name_keys(lines["picked_by"])

    def picked(side: str) -> pd.Series:
        return (
            (picker == side)
            | (picker == name_keys(lines[side]))
            | (lines["picked_by"] == lines[f"{side}_id"])
        )

    return np.select([picker == "", picked("team"), picked("opponent")], [lines["pick"], 1, -1], np.nan)


def _on_their_maps(lines: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """The lines that speak of a map, each with its number."""
    columns = [
        "series",
        "match_id",
        *MAP,
        "pick",
        "picked_by",
        "side",
        "span",
        "has_players",
        "unread_rounds",
    ]
    on_map = lines["has_players"].to_numpy() | np.any([is_known(lines[name]) for name in MAP], axis=0)
    lines = only(lines[[*columns, *_PLACE]], on_map)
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


def _without_false_starts(lines: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """A map that stopped early and was played again, under its own number or the next."""
    finished = is_finished(lines, scrim=True)
    stopped = ~finished & (lines[ROUNDS[0]] + lines[ROUNDS[1]] > 0).to_numpy()
    if not stopped.any():
        return lines
    replay = group_codes(lines["series"], lines["map"], lines["map_number"].where(lines["map"] == ""))
    attempt = group_codes(replay, *(lines[name] for name in ROUNDS))
    rows, finished_rows = (
        np.bincount(group, lines["span"] * counts) for group, counts in ((attempt, 1), (replay, finished))
    )
    # A mistyped score is on fewer rows than a whole attempt, and its players have no second row.
    whole = ~lines["has_players"].to_numpy() | (
        rows[attempt] + finished_rows[replay] > 1.5 * _lineup_rows(lines, replay)
    )
    stopped &= (finished_rows[replay] > 0) & whole
    reading.skipped["restarted map"] += len(set(replay[stopped]))
    kept = lines[~stopped]
    restarted = kept["series"].isin(lines.loc[stopped, "series"])
    in_order = kept.groupby("series")["map_number"].rank(method="dense")
    return kept.assign(map_number=kept["map_number"].mask(restarted, in_order))


def _lineup_rows(lines: pd.DataFrame, group: Ints) -> np.ndarray:
    """How many player rows one attempt at each line's map has: five for each side that is listed."""
    return 5 * lines["side"].groupby(group).transform("nunique").to_numpy()


def _numbered(lines: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """A line without a number takes that of its map's other lines, or else its map's place in the file."""
    if lines["map_number"].notna().all():
        return lines
    unnamed_score = [lines[name].where(lines["map"] == "") for name in ROUNDS]
    same_map = group_codes(lines["series"], lines["map"], *unnamed_score)
    number = lines["map_number"].fillna(lines["map_number"].groupby(same_map).transform("first"))
    place = pd.Series(same_map, lines.index).groupby(lines["series"]).rank(method="dense")
    taken = pd.MultiIndex.from_arrays([lines["series"], place]).isin(
        pd.MultiIndex.from_arrays([lines["series"], number])
    )
    number = number.fillna(place.mask(taken))
    reading.set_aside(lines, number.isna(), "map_number", "must say which map this is")
    return lines.assign(map_number=number)[number.notna()]
