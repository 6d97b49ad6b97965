"""How each map ended, and the stated result that the maps allow."""

from dataclasses import replace

import numpy as np
import pandas as pd

from sabr.arrays import Flags
from sabr.sources.checks.grains import Grains
from sabr.sources.frames import matching
from sabr.sources.layout import RESULT, ROUNDS
from sabr.sources.reading import Reading
from sabr.sources.scores import MOST_MAPS_WON, is_finished, with_results

_AWARDED_MAP = r".*\b(advantage|forfeit(ed)?|default|walkover|ff|w/?o|free|bye)\b.*"


def with_outcomes(grains: Grains, reading: Reading) -> Grains:
    """A score of 0-0 becomes NaN. `unplayed_score` flags the series that had one, or an awarded map.

    Each map is one of `played`, `unfinished`, `awarded` (won without play) and `unplayed`. A played one is
    `evidence` if it has a score or `has_stats`.
    """
    grains = _best_of_ones_as_maps(grains)
    series, maps = grains.series, grains.maps
    rounds = (maps[ROUNDS[0]] + maps[ROUNDS[1]]).to_numpy()
    has_stats = _has_stats(grains)
    awarded = ~has_stats & _is_awarded(maps, rounds)
    any_rules = (series["kind"] == "scrim").to_numpy()[maps["series"]] | reading.exact
    finished = ~awarded & is_finished(maps, scrim=any_rules)
    unfinished = (rounds > 0) & ~finished & ~awarded
    played = finished | (has_stats | maps["unread"].to_numpy()) & ~unfinished
    maps = maps.assign(
        **{name: maps[name].where(rounds > 0) for name in ROUNDS},
        has_stats=has_stats,
        evidence=played & (finished | has_stats),
        played=played,
        unfinished=unfinished,
        awarded=awarded,
        unplayed=~played & ~unfinished & ~awarded,
    )

    stated = (series[RESULT[0]] + series[RESULT[1]]).to_numpy()
    believed = (stated > 0) & ~_is_contradicted(series, maps[finished], reading)
    result = series[list(RESULT)].where(pd.Series(believed), axis=0)
    if (head_start := grains.any_map(awarded)).any():
        with_awarded = with_results(series.assign(**result), maps[played | awarded])[list(RESULT)]
        counts = grains.any_map(played) & (with_awarded.sum(axis=1) > 0)
        result[head_start] = with_awarded.where(counts, axis=0)
    unplayed_score = (stated == 0) | grains.any_map(rounds == 0) | head_start
    return replace(grains, series=series.assign(**result, unplayed_score=unplayed_score), maps=maps)


def _best_of_ones_as_maps(grains: Grains) -> Grains:
    """A series score of 13-9 is 1-0. `grain` notes that its map row is only as good as a series row."""
    series, maps = grains.series, grains.maps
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
    return replace(grains, series=series, maps=pd.concat([maps, only_map], ignore_index=True))


def _has_stats(grains: Grains) -> Flags:
    """Sources fill an unplayed map's rows with blanks or zeros. A file without stats has only line-ups."""
    players = grains.players
    stats = players.columns.intersection(["kills", "deaths", "adr", "kast", "acs"])
    active = (players[stats] > 0).to_numpy().any(axis=1) | stats.empty
    return np.bincount(players["game"].to_numpy()[active] + 1, minlength=len(grains.maps) + 1)[1:] > 0


def _is_awarded(maps: pd.DataFrame, rounds: np.ndarray) -> Flags:
    """Named so, or written 1-0 as the first map or with no name."""
    token = (rounds == 1) & ((maps["map"] == "") | (maps["map_number"] == 1)).to_numpy()
    return token | matching(maps["map"], _AWARDED_MAP) & (rounds > 0)


def _is_contradicted(series: pd.DataFrame, finished: pd.DataFrame, reading: Reading) -> Flags:
    """Where a team has won more maps than the stated result gives it."""
    margin = finished[ROUNDS[0]] - finished[ROUNDS[1]]
    won = np.column_stack(
        [np.bincount(finished["series"], flags, len(series)) for flags in (margin > 0, margin < 0)]
    )
    stated = series[list(RESULT)].to_numpy()
    wrong = (won > stated).any(axis=1) & (stated.sum(axis=1) > 0)
    reasons = [f"is not the result that the maps give, {max(tally):g}-{min(tally):g}" for tally in won[wrong]]
    reading.set_aside(
        series, wrong, RESULT[0], reasons, [f"{ours:g}-{theirs:g}" for ours, theirs in stated[wrong]]
    )
    return wrong
