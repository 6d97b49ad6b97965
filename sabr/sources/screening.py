"""Which series and maps were really played, and why the rest are skipped."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd

from sabr.arrays import Flags
from sabr.sources.frames import is_known, name_keys
from sabr.sources.grains import Grains
from sabr.sources.layout import RESULT, ROUNDS
from sabr.sources.scores import MOST_MAPS_WON, is_finished, with_results

# Real teams have been called TBA and BYE.
_PLACEHOLDER = r"(tbd|[-–—?]*|(winner|loser) of .*)"
_SHOWMATCH = r"(?i)\bshow[ -]?match"


def keep_played(grains: Grains, skipped: Counter[str]) -> Grains:
    """Drop what is no evidence. A series that remains has a stated result or NaN, never 0-0."""
    series, maps = _best_of_ones_as_maps(grains.series, grains.maps)
    owner = maps["series"].to_numpy()

    def any_map(flags: Flags) -> Flags:
        return np.bincount(owner[flags], minlength=len(series)) > 0

    rounds = maps[list(ROUNDS)].sum(axis=1, skipna=False).to_numpy()
    maps.loc[~(rounds > 0), list(ROUNDS)] = np.nan
    players = grains.players
    active = (players[["kills", "adr", "kast"]] > 0).any(axis=1)
    has_stats = np.bincount(players["game"][active], minlength=len(maps)) > 0
    finished = is_finished(maps, scrim=(series["kind"] == "scrim").to_numpy()[owner])
    abandoned = (rounds > 0) & ~finished
    played = finished | has_stats & ~abandoned

    stated = series[list(RESULT)].sum(axis=1, skipna=False).to_numpy()
    series.loc[~(stated > 0), list(RESULT)] = np.nan
    empty = ~(stated > 0) & ~any_map(played | abandoned)
    reasons = {
        "showmatch": _is_showmatch(series),
        "forfeit": empty & ((stated == 0) | any_map(rounds == 0)),
        "unplayed fixture": empty,
        "placeholder team": _is_placeholder(series, "team") | _is_placeholder(series, "opponent"),
        "team playing itself": _plays_itself(series),
        "unfinished score": _is_unfinished(series, maps[played], any_map(abandoned)),
    }
    kept = np.ones(len(series), dtype=bool)
    for reason, flags in reasons.items():
        skipped[reason] += int((kept & flags).sum())
        kept &= ~flags
    skipped["unfinished map"] += int((kept[owner] & abandoned).sum())
    skipped["unplayed map"] += int((kept[owner] & ~played & ~abandoned).sum())
    return replace(grains, series=series, maps=maps).only(kept, played)


def _best_of_ones_as_maps(series: pd.DataFrame, maps: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A series score of 13-9 is 1-0. `grain` notes that its map row is only as good as a series row."""
    ours, theirs = series["team_maps"], series["opponent_maps"]
    in_rounds = np.maximum(ours, theirs) > MOST_MAPS_WON
    has_maps = series.index.isin(maps["series"])
    only_map = pd.DataFrame(
        {"series": series.index, "map_number": 1.0, "map": "", "team_rounds": ours, "opponent_rounds": theirs}
    )
    only_map = only_map[in_rounds & ~has_maps & is_finished(only_map)]
    series = series.assign(
        team_maps=ours.mask(in_rounds, 1.0 * (ours >= theirs)),
        opponent_maps=theirs.mask(in_rounds, 1.0 * (theirs >= ours)),
        best_of=series["best_of"].mask(in_rounds, 1),
        grain=has_maps.astype(np.int64),
    )
    return series, pd.concat([maps, only_map], ignore_index=True)


def _is_showmatch(series: pd.DataFrame) -> Flags:
    named = (series["event"] + " " + series["stage"]).str.contains(_SHOWMATCH)
    return (named | (series["kind"] == "showmatch")).to_numpy()


def _is_placeholder(series: pd.DataFrame, side: str) -> Flags:
    return name_keys(series[side]).str.fullmatch(_PLACEHOLDER).to_numpy(bool)


def _plays_itself(series: pd.DataFrame) -> Flags:
    return np.where(
        is_known(series["team_id"]) & is_known(series["opponent_id"]),
        series["team_id"] == series["opponent_id"],
        name_keys(series["team"]) == name_keys(series["opponent"]),
    )


def _is_unfinished(series: pd.DataFrame, maps: pd.DataFrame, abandoned_map: Flags) -> Flags:
    """Short of the stated format, or stopped in mid-map before anyone had won."""
    result = with_results(series, maps)[list(RESULT)].to_numpy()
    most, total, best_of = result.max(axis=1), result.sum(axis=1), series["best_of"].to_numpy()
    # Drawn maps and maps without a score were played, though the result does not count them.
    played = np.maximum(total, np.bincount(maps["series"], minlength=len(series)))
    short = (total > 0) & (most + played - total <= best_of / 2) & (played < best_of)
    decided = series["team_maps"].notna().to_numpy() | (most >= 2) & (2 * most > total)
    return short | abandoned_map & ~decided
