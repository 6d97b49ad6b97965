"""What layer 1 reads: the series in playing order, as arrays."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sabr.arrays import Floats, Ints, to_days
from sabr.game import INTERNATIONAL, LINEUP_SIZE
from sabr.league import League

NOBODY = -1
NO_REGION = -1
# Roughly how far one map's kills per round, first kills per round and ADR stray from the team's mean.
_BOX_SCORE_SPREAD = np.array([[0.2], [0.08], [33.0]])


@dataclass(frozen=True)
class MatchStream:
    """One row a series. An axis of length 2 is (team, opponent). Codes are the league's."""

    day: Floats  # (series,) days since 1970
    team: Ints  # (series, 2)
    region: Ints  # (series, 2) at the time of the match, or NO_REGION
    best_of: Ints  # (series,)
    maps_won: Ints  # (series, 2)
    rounds_won: Floats  # (series, 2) summed over the maps that have a score
    scored_maps: Ints  # (series,)
    squared_margins: Floats  # (series,) the sum of those maps' squared round margins
    lineup: Ints  # (series, 2, 5) the starters, padded with NOBODY
    # (series, 2, 5) each starter's box-score lead over his team-mates, summed over the maps that have one
    lead: Floats
    lead_maps: Floats

    @property
    def outcome(self) -> Floats:
        """1 where the first team won, 0 where it lost, and a half for a draw."""
        return (np.sign(self.maps_won[:, 0] - self.maps_won[:, 1]) + 1) / 2


def match_stream(league: League) -> MatchStream:
    series = league.series
    scored = league.maps.dropna(subset=["team_rounds", "opponent_rounds"])
    won, lost = scored["team_rounds"], scored["opponent_rounds"]

    def per_series(weights: pd.Series | None) -> Floats:
        return np.bincount(scored["series"], weights, minlength=len(series)).astype(float)

    lineup = _starters(league)
    lead, lead_maps = _box_score_leads(league, lineup)
    return MatchStream(
        day=to_days(series["date"]).to_numpy(float),
        team=league.teams[0],
        region=regions_at_the_time(league)[0],
        best_of=series["best_of"].to_numpy(np.int64),
        maps_won=series[["team_maps", "opponent_maps"]].to_numpy(np.int64),
        rounds_won=np.column_stack([per_series(won), per_series(lost)]),
        scored_maps=per_series(None).astype(np.int64),
        squared_margins=per_series((won - lost) ** 2),
        lineup=lineup,
        lead=lead,
        lead_maps=lead_maps,
    )


def regions_at_the_time(league: League) -> tuple[Ints, pd.Index]:
    """Each side's region code, and the names: its stated region, else the league it last played in."""
    teams = league.teams[0].ravel()

    def carried_forward(columns: list[str]) -> pd.Series:
        regions = pd.Series(league.series[columns].to_numpy().ravel(), dtype="str")
        return regions.mask(regions.isin(["", INTERNATIONAL])).groupby(teams).ffill()

    stated = carried_forward(["team_region", "opponent_region"])
    codes, names = pd.factorize(stated.fillna(carried_forward(["event_region", "event_region"])))
    return codes.astype(np.int64).reshape(-1, 2), names


def _starters(league: League) -> Ints:
    """Who played the first map of each series that has player rows."""
    series, game = league.series_of_row, league.player_maps["game"].to_numpy(np.int64)
    opening = game == game[np.searchsorted(series, series)]
    slot = (2 * series + league.player_maps["side"].to_numpy(np.int64))[opening]
    seat = np.arange(len(slot)) - np.searchsorted(slot, slot)
    lineup = np.full((2 * len(league.series), LINEUP_SIZE), NOBODY, dtype=np.int64)
    seated = seat < LINEUP_SIZE
    lineup[slot[seated], seat[seated]] = league.players[0][opening][seated]
    return lineup.reshape(-1, 2, LINEUP_SIZE)


def _box_score_leads(league: League, lineup: Ints) -> tuple[Floats, Floats]:
    """By seat: the sum and the count of a starter's leads, each a mean of three standardised stats."""
    rows = league.player_maps
    game, side = rows["game"].to_numpy(np.int64), rows["side"].to_numpy(np.int64)
    kills, first_kills, adr = (rows[stat].to_numpy(float) for stat in ("kills", "first_kills", "adr"))
    rounds = np.maximum(league.maps["rounds"].to_numpy(float), 1)[game]
    stats = np.array([kills / rounds, first_kills / rounds, adr]) / _BOX_SCORE_SPREAD
    known = np.isfinite(stats)
    team_map, total = 2 * game + side, np.zeros(len(rows))
    for values, has_value in zip(np.where(known, stats, 0), known, strict=True):
        team_mean = np.bincount(team_map, values) / np.maximum(np.bincount(team_map, has_value), 1)
        total += has_value * (values - team_mean[team_map])
    slot = 2 * league.series_of_row + side
    row, seat = np.nonzero(lineup.reshape(-1, LINEUP_SIZE)[slot] == league.players[0][:, None])
    count = known.sum(axis=0)

    def by_seat(values: Floats) -> Floats:
        sums = np.bincount(slot[row] * LINEUP_SIZE + seat, values[row], lineup.size)
        return sums.astype(float).reshape(lineup.shape)

    return by_seat(total / np.maximum(count, 1)), by_seat(np.minimum(count, 1.0))
