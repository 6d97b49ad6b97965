"""Which series and maps were really played, which are still to come, and why the rest are skipped."""

from dataclasses import replace

import numpy as np
import pandas as pd

from sabr.arrays import ONE_DAY, Flags
from sabr.sources.frames import is_known, matching, name_keys
from sabr.sources.grains import Grains
from sabr.sources.layout import RESULT, ROUNDS
from sabr.sources.reading import Reading
from sabr.sources.scores import MOST_MAPS_WON, is_finished, with_results

_SIDES = ("team", "opponent")
# Real teams have been called TBA and BYE.
_PLACEHOLDER = r"(tbd|[-–—?]*|(winner|loser) (of .*|(match |game |[a-z]{1,3})?#?\d+))"
_BYE = r"\W*bye( week| round| ?\d+)?\W*"
_SHOWMATCH = r".*\bshow[ -]?match.*"
_AWARDED_MAP = r".*\b(advantage|forfeit(ed)?|default|walkover|ff|w/?o|free|bye)\b.*"
# Wide enough for a wrong clock, narrow enough to catch a mistyped year.
_FUTURE = pd.Timedelta(days=366)


def keep_played(grains: Grains, reading: Reading, *, simulated: bool) -> tuple[Grains, pd.DataFrame]:
    """What is evidence, and the fixtures. A series that remains has a stated result or NaN, never 0-0."""
    series, maps = _best_of_ones_as_maps(grains.series, grains.maps)
    owner = maps["series"].to_numpy()

    def any_map(flags: Flags) -> Flags:
        return np.bincount(owner[flags], minlength=len(series)) > 0

    rounds = (maps[ROUNDS[0]] + maps[ROUNDS[1]]).to_numpy()
    maps.loc[~(rounds > 0), list(ROUNDS)] = np.nan
    has_stats = _has_stats(grains.players, len(maps))
    awarded = ~has_stats & _is_awarded(maps, rounds)
    any_rules = (series["kind"] == "scrim").to_numpy()[owner] | reading.exact_scores
    finished = ~awarded & is_finished(maps, scrim=any_rules)
    abandoned = (rounds > 0) & ~finished & ~awarded
    played = finished | (has_stats | maps["unread"].to_numpy()) & ~abandoned

    stated = (series[RESULT[0]] + series[RESULT[1]]).to_numpy()
    series.loc[~(stated > 0), list(RESULT)] = np.nan
    if (free := any_map(awarded) & any_map(played)).any():
        series.loc[free, list(RESULT)] = with_results(series, maps[played | awarded]).loc[free, list(RESULT)]
    empty = ~(stated > 0) & ~any_map(finished | has_stats | abandoned)
    unread = empty & (series["unread"].to_numpy() | any_map(played))
    nil = (stated == 0) | any_map(rounds == 0) | any_map(awarded)
    forfeit = nil & empty & ~(series["date"] > pd.Timestamp.now()).to_numpy()
    undecided = [matching(series[side], _PLACEHOLDER) for side in _SIDES]
    reasons = {
        "showmatch": _is_showmatch(series),
        "bye": _is_bye(series, maps[played], any_map(has_stats)),
        "forfeit": forfeit | any_map(awarded) & ~any_map(played | abandoned),
        "unplayed fixture": empty,
        "placeholder team": undecided[0] | undecided[1],
        "team playing itself": _plays_itself(series),
        "unfinished score": _is_unfinished(series, maps[played], any_map(abandoned)),
    }
    upcoming = empty & ~unread & ~reasons["showmatch"] & ~reasons["bye"] & ~reasons["forfeit"]
    kept = ~unread
    for reason, flags in reasons.items():
        reading.skipped[reason] += int((kept & flags).sum())
        kept &= ~flags
    kept &= _is_dated(series, kept, reading, simulated)
    for reason, flags in {
        "unfinished": abandoned,
        "awarded": awarded,
        "unplayed": ~played & ~abandoned & ~awarded,
    }.items():
        reading.skipped[f"{reason} map"] += int((kept[owner] & flags).sum())

    # One that later results have overtaken was called off.
    upcoming &= (series["date"].notna() & ~(series["date"] < series["date"][kept].max() - ONE_DAY)).to_numpy()
    reading.skipped["unplayed fixture"] -= int(upcoming.sum())
    teams = {
        name: series[name].mask(unknown, "")
        for side, unknown in zip(_SIDES, undecided, strict=True)
        for name in (side, f"{side}_id")
    }
    return replace(grains, series=series, maps=maps).only(kept, played), series.assign(**teams)[upcoming]


def _best_of_ones_as_maps(series: pd.DataFrame, maps: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A series score of 13-9 is 1-0. `grain` notes that its map row is only as good as a series row."""
    ours, theirs = series["team_maps"], series["opponent_maps"]
    in_rounds = np.maximum(ours, theirs) > MOST_MAPS_WON
    has_maps = np.bincount(maps["series"], minlength=len(series)) > 0
    only_map = pd.DataFrame(
        {"series": series.index, "map_number": 1.0, "map": "", "team_rounds": ours, "opponent_rounds": theirs}
    )
    only_map = only_map[in_rounds & ~has_maps & is_finished(only_map)].assign(unread=False)
    series = series.assign(
        team_maps=ours.mask(in_rounds, 1.0 * (ours >= theirs)),
        opponent_maps=theirs.mask(in_rounds, 1.0 * (theirs >= ours)),
        best_of=series["best_of"].mask(in_rounds, 1),
        grain=has_maps.astype(np.int64),
    )
    return series, pd.concat([maps, only_map], ignore_index=True)


def _has_stats(players: pd.DataFrame, maps: int) -> Flags:
    """Sources fill an unplayed map's rows with blanks or zeros. A file without stats has only line-ups."""
    stats = players.columns.intersection(["kills", "deaths", "adr", "kast", "acs"])
    active = (players[stats] > 0).to_numpy().any(axis=1) | stats.empty
    return np.bincount(players["game"].to_numpy()[active], minlength=maps) > 0


def _is_awarded(maps: pd.DataFrame, rounds: np.ndarray) -> Flags:
    """Won without play: named so, or written 1-0 as the first map or with no name."""
    named = matching(maps["map"], _AWARDED_MAP)
    return named & (rounds > 0) | (rounds == 1) & ((maps["map"] == "") | (maps["map_number"] == 1)).to_numpy()


def _is_dated(series: pd.DataFrame, kept: Flags, reading: Reading, simulated: bool) -> Flags:
    missing = series["date"].isna().to_numpy()
    future = (series["date"] > pd.Timestamp.now() + _FUTURE).to_numpy() & (not simulated)
    unexplained = missing & ~reading.has_set_aside(series, ["date"])
    reading.set_aside(series, kept & unexplained, "date", "must say when the match was played")
    reading.set_aside(series, kept & future, "date", "is in the future")
    return ~missing & ~future


def _is_showmatch(series: pd.DataFrame) -> Flags:
    named = matching(series["event"], _SHOWMATCH) | matching(series["stage"], _SHOWMATCH)
    return named | (series["kind"] == "showmatch").to_numpy()


def _is_bye(series: pd.DataFrame, maps: pd.DataFrame, has_stats: Flags) -> Flags:
    """A team called BYE is real if it ever wins a map or a round, or meets players who have stats."""
    called = [matching(series[side], _BYE) for side in _SIDES]
    bye = called[0] | called[1]
    scored = any(
        (series[f"{side}_maps"][flags] > 0).any() or (maps[f"{side}_rounds"][flags[maps["series"]]] > 0).any()
        for side, flags in zip(_SIDES, called, strict=True)
    )
    return bye & (not scored) & ~has_stats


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
