"""Players' rows: one for each player and map, with figures that fit each other and the score."""

from dataclasses import replace

import numpy as np
import pandas as pd

from sabr.arrays import Floats
from sabr.game import LINEUP_SIZE, ROUNDS_TO_WIN
from sabr.league import BOX_SCORE, DETAILS, MULTI_KILLS
from sabr.sources.cells import MAX_ROUNDS
from sabr.sources.checks.grains import Grains
from sabr.sources.frames import is_known, matching, name_keys, only
from sabr.sources.layout import ROUNDS, TOTALS_ROW
from sabr.sources.reading import REPEATED, Reading

# The total that each count is part of, and how much of that total one of them takes.
_PARTS = {
    "first_kills": ("kills", 1),
    "first_deaths": ("deaths", 1),
    **{name: ("kills", n) for n, name in MULTI_KILLS.items()},
    **{
        f"{total}_{half}": (total, 1)
        for total in ("kills", "deaths", "assists", "first_kills", "first_deaths")
        for half in ("attack", "defence")
    },
}
_LOW_KAST = 30
_TWICE = "already has another row on this map. If these are two players, give each a player_id"


def with_checked_stats(grains: Grains, reading: Reading) -> Grains:
    """Series gain `zeroed`, which flags those that had zeros in place of figures that were not recorded."""
    players, maps = _in_line_ups(_one_row_a_player(grains.players, reading), reading), grains.maps
    game = players["game"].to_numpy()
    stats = {name: players[name].to_numpy(float) for name in (*BOX_SCORE, *DETAILS) if name in players}
    zeroed = np.zeros(len(maps), dtype=bool)
    if not reading.exact:
        zeroed = _empty_unrecorded(stats, 2 * game + players["side"].to_numpy(), len(maps), reading)
    rounds = (maps["team_rounds"] + maps["opponent_rounds"]).to_numpy()[game]
    _empty_implausible(stats, rounds, players, reading)
    series = grains.series.assign(zeroed=grains.any_map(zeroed))
    return replace(grains, series=series, players=players.assign(**stats))


def _one_row_a_player(players: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """The first row stays. Namesakes on opposite teams are two players."""
    names, distinct = pd.factorize(players["player"])
    who = 2 * pd.factorize(name_keys(pd.Series(distinct, dtype="str")))[0][names] + players["side"].to_numpy()
    if "player_id" in players:
        who = np.where(is_known(players["player_id"]), -1 - pd.factorize(players["player_id"])[0], who)
    game = players["game"].to_numpy()
    seat = game * 4 * (len(players) + 1) + who
    ordered = np.sort(seat[game >= 0])
    suspect = pd.Series(seat).isin(ordered[1:][np.diff(ordered) == 0]).to_numpy() & (game >= 0)
    again, repeated = np.zeros((2, len(players)), dtype=bool)
    if suspect.any():
        again[suspect] = pd.Index(seat[suspect]).duplicated()
        repeated[suspect] = players[suspect].drop(columns=["file", "row"]).duplicated()
    reading.set_aside(players, repeated, "player", REPEATED)
    reading.set_aside(players, again & ~repeated, "player", _TWICE)
    reading.skipped["repeated row"] += int(repeated.sum())
    return only(players, (game >= 0) & ~again).reset_index(drop=True)


def _in_line_ups(players: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """Where a side has over five rows, those of its totals, its bench and the other team go."""
    lineup = 2 * players["game"].to_numpy() + players["side"].to_numpy()
    crowded = players[np.bincount(lineup)[lineup] > LINEUP_SIZE]
    stats = crowded[crowded.columns.intersection(BOX_SCORE)]
    total = matching(crowded["player"], TOTALS_ROW)
    benched = ~total & ~(stats > 0).any(axis=1) & (not stats.empty)
    benched &= (~benched).groupby(lineup[crowded.index]).transform("sum") >= LINEUP_SIZE
    turned = reading.has_set_aside(crowded, ROUNDS)
    reading.skipped["team-total row"] += int(total.sum())
    reading.skipped["benched player"] += int(benched.sum())
    reading.set_aside(crowded, turned, "player", "would be a sixth player of that team on this map")
    return only(players, ~players.index.isin(crowded.index[total | benched | turned])).reset_index(drop=True)


def _empty_unrecorded(
    stats: dict[str, Floats], lineup: np.ndarray, maps: int, reading: Reading
) -> np.ndarray:
    """Returns which maps had a side with nothing but zeros in some stat."""
    zeroed, counts = np.zeros(maps, dtype=bool), {}
    for name, values in stats.items():
        if name not in BOX_SCORE and not name.startswith(("adr", "acs", "kast", "headshot")):
            continue
        zeros = np.bincount(lineup[values == 0], minlength=2 * maps)
        if not (unrecorded := zeros >= LINEUP_SIZE - 1).any():
            continue
        totals = np.bincount(lineup, np.abs(np.nan_to_num(values)), 2 * maps)
        unrecorded &= totals == 0
        if name.startswith("first_"):
            # A side has none if the other has them all.
            unrecorded &= totals[np.arange(2 * maps) ^ 1] < ROUNDS_TO_WIN
        if unrecorded.any():
            stats[name] = np.where(unrecorded[lineup], np.nan, values)
            counts[name] = zeros[unrecorded].sum()
            zeroed[np.flatnonzero(unrecorded) // 2] = True
    if counts:
        cells = ", ".join(f"{name} ({count:,})" for name, count in counts.items())
        reading.notes.append(
            f"{reading.origin}: zeros for a whole team were read as not recorded, and left empty: {cells}."
        )
    return zeroed


def _empty_implausible(
    stats: dict[str, Floats], rounds: Floats, players: pd.DataFrame, reading: Reading
) -> None:
    """The limits are well beyond anything in real data. Each check sees only what passed those before it."""

    def stat(name: str) -> Floats:
        return stats.get(name, np.array(np.nan))

    def empty(name: str, wrong: np.ndarray, reason: str) -> None:
        if name in stats and wrong.any():
            reading.set_aside(players, wrong, name, reason)
            stats[name] = np.where(wrong, np.nan, stats[name])

    too_many = "is more than the map's rounds allow"
    empty("kills", stat("kills") > 3 * rounds, too_many)
    # A revived player can die twice in a round.
    empty("deaths", stat("deaths") > 1.3 * rounds + 1, too_many)
    empty("assists", stat("assists") > 2.5 * rounds, too_many)
    for name in ("first_kills", "first_deaths"):
        empty(name, stat(name) > rounds, too_many)
    for name in [name for name in _PARTS if name in stats]:
        total, each = _PARTS[name]
        empty(
            name,
            each * stat(name) > stat(total),
            f"is more than the player's {total.replace('_', ' ')} allow",
        )

    most_rounds, kills, adr = np.nan_to_num(rounds, nan=MAX_ROUNDS), stat("kills"), stat("adr")
    empty("adr", adr * most_rounds < 30 * kills, "is too little damage for the player's kills")
    empty("acs", stat("acs") * most_rounds < 30 * kills, "is too low for the player's kills")
    kast = stat("kast")
    empty("kast", (kast * most_rounds < 90) & ((kast > 0) | (kills > 0)), "is less than one round of the map")
    if np.sum(low := stat("kast") < _LOW_KAST) > max(int(np.sum(kast >= _LOW_KAST)), LINEUP_SIZE):
        empty("kast", low, "is too low for a percentage, as if the column counted rounds")
    # Combat score is damage and more. Real data has stray rows in which it is less, but never most.
    if np.sum(above := adr > stat("acs")) > max(int(np.sum(adr < stat("acs"))), LINEUP_SIZE):
        empty("adr", above, "is more than the player's ACS, as if the two columns were swapped")
