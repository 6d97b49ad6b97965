"""The checked tables that every source ends in."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from sabr.errors import SabrError
from sabr.league import DETAILS
from sabr.sources import codes
from sabr.sources.checks.box_scores import with_checked_stats
from sabr.sources.checks.grains import Grains, split_grains
from sabr.sources.checks.play_by_play import checked_rounds, veto_steps
from sabr.sources.checks.screening import keep_played
from sabr.sources.frames import as_plain, digests, is_known
from sabr.sources.layout import MATCH, OPTIONAL, PLAYER, RESULT, ROUNDS
from sabr.sources.reading import Reading, first_few
from sabr.sources.rows import plain, with_columns
from sabr.sources.scores import with_results

SERIES_GRAIN, MAP_GRAIN, PLAYER_GRAIN = range(3)
FIRST_ROWS = 20
SEAT = ["digest", "map_number", "side", "player", "player_id"]
FIXTURE = [*MATCH, *OPTIONAL]
_IDS = ("match_id", "team_id", "opponent_id", "player_id")


@dataclass(frozen=True)
class Batch:
    """What one file or event folder says. `digest` hashes all it says of a series, and links the tables.

    series: digest, the layout's series columns, grain, stated (whether the result was written, not counted
        from maps), maps (how many), team_rounds and opponent_rounds (summed over them), day_order (the
        file's order among one day's series that have no time, else 0) and zeroed (whether zeros were
        read as not recorded).
    maps: digest, map_number, map, team_rounds, opponent_rounds, pick.
    players: digest, map_number, side, player, player_id, country, agent and the box score.
    details: the columns of SEAT, which name one row of `players`, and DETAILS. Only rows that have any.
    rounds: digest, map_number, round, winner (a side), winner_side, outcome.
    vetoes: digest, step, tag (the team as written), action, map.
    fixtures: the columns of FIXTURE. A team that is undecided is "".
    set_aside: file, row, column, value, reason.
    unread: the ids of matches that the file lists, but which were set aside whole.
    voided: the ids of matches that it lists as forfeits, byes, showmatches or cancelled.
    """

    origin: str
    series: pd.DataFrame
    maps: pd.DataFrame
    players: pd.DataFrame
    details: pd.DataFrame
    rounds: pd.DataFrame
    vetoes: pd.DataFrame
    fixtures: pd.DataFrame
    set_aside: pd.DataFrame
    unread: frozenset[str]
    voided: frozenset[str]
    skipped: Counter[str]
    notes: tuple[str, ...]
    simulated: bool
    first_rows: pd.DataFrame


def make_batch(reading: Reading, rows: pd.DataFrame, rounds: pd.DataFrame | None = None) -> Batch:
    """Check typed rows, which have `file`, `row` and any of the layout's COLUMNS.

    rounds: match_id, map_number, round, winner (a team's id, else its name), winner_side, outcome.
    """
    simulated = _is_simulated(rows, reading.origin)
    grains = split_grains(rows, reading)
    if reading.options.scrims:
        grains.series["kind"] = grains.series["kind"].replace("", "scrim")
    grains, fixtures = keep_played(grains, reading, simulated=simulated)
    grains = with_checked_stats(grains, reading)
    rounds, vetoes = checked_rounds(rounds, grains, reading), veto_steps(grains.series, reading)
    set_aside, concerned = reading.conclude()
    _note_doubts(grains, reading)

    prefix = f"{reading.options.id_prefix}-" if reading.options.id_prefix else ""
    kept = set(grains.series["match_id"].tolist())
    series, players, fixtures = (
        _with_prefix(table, prefix) for table in (grains.series, grains.players, fixtures)
    )
    return Batch(
        reading.origin,
        **_linked_by_digest(replace(grains, series=series, players=players), rounds, vetoes),
        fixtures=fixtures[FIXTURE].reset_index(drop=True),
        set_aside=set_aside,
        unread=frozenset(prefix + match_id for match_id in concerned - kept),
        voided=frozenset(prefix + match_id for match_id in reading.voided - kept),
        skipped=+reading.skipped,
        notes=tuple(reading.notes),
        simulated=simulated,
        first_rows=plain(rows.head(FIRST_ROWS).drop(columns=["file", "row"])),
    )


def _is_simulated(rows: pd.DataFrame, origin: str) -> bool:
    if "simulated" not in rows:
        return False
    marked = rows.loc[is_known(rows["match_id"]), "simulated"] == 1
    if marked.any() and not marked.all():
        raise SabrError(f"{origin} mixes simulated and real rows. Keep them in separate files.")
    return bool(marked.any())


def _note_doubts(grains: Grains, reading: Reading) -> None:
    """What was kept as written, but may not be what the user meant."""
    for name, table, known in (("agent", grains.players, codes.AGENTS), ("map", grains.maps, codes.MAPS)):
        if name in table and (new := sorted(set(table[name].dropna().unique()) - known - {""})):
            reading.notes.append(f"{reading.origin}: unknown {name}s were kept as written: {first_few(new)}.")
    undecided = with_results(grains.series, grains.maps)[list(RESULT)].sum(axis=1) == 0
    if len(ids := grains.series.loc[undecided & grains.any_map(grains.maps["unread"]), "match_id"]):
        reading.notes.append(
            f"{reading.origin} leaves these results open, as a map that could decide them has no score: "
            f"{first_few(ids.tolist())}."
        )
    kind = grains.series["kind"]
    if (kind == "scrim").any() and len(unmarked := grains.series.loc[kind == "", "match_id"]):
        reading.notes.append(
            f"{reading.origin} holds scrims, but these matches have a blank kind and so count as official: "
            f"{first_few(unmarked.tolist())}."
        )


def _with_prefix(table: pd.DataFrame, prefix: str) -> pd.DataFrame:
    ids = {name: as_plain(table[name]) for name in _IDS if prefix and name in table}
    return table.assign(**{name: own.mask(is_known(own), prefix + own) for name, own in ids.items()})


def _day_order(dates: pd.Series) -> np.ndarray:
    """A file that runs newest first does so within a day too."""
    steps = np.diff(dates.to_numpy().view(np.int64))
    order = dates.groupby(dates).cumcount(ascending=bool(np.sign(steps).sum() >= 0))
    return order.where(dates == dates.dt.normalize(), 0).to_numpy()


def _linked_by_digest(grains: Grains, rounds: pd.DataFrame, vetoes: pd.DataFrame) -> dict[str, pd.DataFrame]:
    series_of_map = grains.maps["series"].to_numpy()
    maps = grains.maps[["map_number", "map", *ROUNDS, "pick"]].astype({"map_number": np.int64})
    number, game = maps["map_number"].to_numpy(), grains.players["game"].to_numpy()
    players = grains.players.assign(map_number=number[game])
    detailed = players[players.columns.intersection(DETAILS)].notna().to_numpy().any(axis=1)
    parts = {
        "maps": (maps, series_of_map),
        "players": (
            players[players.columns.intersection(["side", *PLAYER, "map_number"])],
            series_of_map[game],
        ),
        "details": (
            with_columns(players[detailed], [*PLAYER, *DETAILS])[[*SEAT[1:], *DETAILS]],
            series_of_map[game[detailed]],
        ),
        "rounds": (
            rounds.drop(columns="game").assign(map_number=number[rounds["game"]]),
            series_of_map[rounds["game"]],
        ),
        "vetoes": (vetoes.drop(columns="series"), vetoes["series"].to_numpy()),
    }

    def total(weights: pd.Series | np.ndarray | None) -> np.ndarray:
        return np.bincount(series_of_map, weights, len(series))

    series = grains.series[[*MATCH, *OPTIONAL, *RESULT, "grain", "zeroed"]]
    series = with_results(series, grains.maps).assign(
        grain=series["grain"].mask(total(np.bincount(game, minlength=len(maps))) > 0, PLAYER_GRAIN),
        stated=series["team_maps"].notna(),
        maps=total(None),
        **{name: 1.0 * total(maps[name]) for name in ROUNDS},
        day_order=_day_order(series["date"]),
    )
    digest = digests(series, *parts.values())
    linked = {
        name: rows.assign(digest=digest[owner]).reset_index(drop=True)
        for name, (rows, owner) in parts.items()
    }
    linked["players"] = with_columns(linked["players"], PLAYER)[["side", *PLAYER, "map_number", "digest"]]
    return {"series": series.assign(digest=digest), **linked}
