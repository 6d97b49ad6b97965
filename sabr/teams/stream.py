"""What layer 1 reads: the series in playing order, as arrays."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sabr.arrays import Floats, Ints, group_means, to_days
from sabr.baselines import AGENTS, SKILL_PER_ROUND, baseline_rows
from sabr.game import INTERNATIONAL, LINEUP_SIZE
from sabr.league import League
from sabr.measures import OUTPUT_WEIGHTS, TYPICAL_ROUNDS, margins_of, measure, rates_of

NOBODY = -1
NO_REGION = -1


@dataclass(frozen=True)
class MatchStream:
    """One row a series. An axis of length 2 is (team, opponent). Codes are the league's."""

    day: Floats  # (series,) days since 1970
    event: Ints  # (series,)
    team: Ints  # (series, 2)
    region: Ints  # (series, 2) at the time of the match, or NO_REGION
    best_of: Ints  # (series,)
    maps_won: Ints  # (series, 2)
    margin: Floats  # (series,) the first team's mean round margin a map
    margin_maps: Floats  # (series,) how many maps that rests on
    lineup: Ints  # (series, 2, 5) the starters, padded with NOBODY
    lead: Floats  # (series, 2, 5) each starter's box-score lead over the team's mean, in rounds a map
    lead_maps: Floats  # (series, 2, 5) how many maps of typical length that rests on

    @property
    def outcome(self) -> Floats:
        """1 where the first team won, 0 where it lost, and a half for a draw."""
        return (np.sign(self.maps_won[:, 0] - self.maps_won[:, 1]) + 1) / 2


def match_stream(league: League) -> MatchStream:
    series, margins = league.series, margins_of(league)
    of_map = league.maps["series"].to_numpy(np.int64)
    lineup = _starters(league)
    lead, lead_maps = _box_score_leads(league, lineup)
    return MatchStream(
        day=to_days(series["date"]).to_numpy(float),
        event=pd.factorize(series["event"])[0].astype(np.int64),
        team=league.teams[0],
        region=regions_at_the_time(league)[0],
        best_of=series["best_of"].to_numpy(np.int64),
        maps_won=series[["team_maps", "opponent_maps"]].to_numpy(np.int64),
        margin=group_means(of_map, margins, len(series), empty=0.0),
        margin_maps=np.bincount(of_map, ~np.isnan(margins), len(series)).astype(float),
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
    opening = game == game[series.searchsorted(np.arange(series.max(initial=-1) + 1))][series]
    slot = (2 * series + league.player_maps["side"].to_numpy(np.int64))[opening]
    seat = np.arange(len(slot)) - np.searchsorted(slot, slot)
    lineup = np.full((2 * len(league.series), LINEUP_SIZE), NOBODY, dtype=np.int64)
    seated = seat < LINEUP_SIZE
    lineup[slot[seated], seat[seated]] = league.players[0][opening][seated]
    return lineup.reshape(-1, 2, LINEUP_SIZE)


def _box_score_leads(league: League, lineup: Ints) -> tuple[Floats, Floats]:
    """By seat: a starter's mean lead, and the maps that it rests on."""
    side, seats = league.player_maps["side"].to_numpy(np.int64), lineup.size
    rounds, worth = _box_score_worth(league)
    team_map = 2 * league.player_maps["game"].to_numpy(np.int64) + side
    lead = worth - group_means(team_map, worth)[team_map]
    slot = 2 * league.series_of_row + side
    row, seat = np.nonzero(lineup.reshape(-1, LINEUP_SIZE)[slot] == league.players[0][:, None])
    place, weight = slot[row] * LINEUP_SIZE + seat, np.where(np.isnan(lead), 0, rounds / TYPICAL_ROUNDS)[row]
    maps = np.bincount(place, weight, seats).astype(float)
    mean = np.bincount(place, weight * np.nan_to_num(lead[row]), seats) / np.where(maps > 0, maps, 1)
    return mean.reshape(lineup.shape), maps.reshape(lineup.shape)


def _box_score_worth(league: League) -> tuple[Floats, Floats]:
    """Each row's rounds, and the worth in rounds a map that its stats point to, given its agent."""
    rounds, rates = rates_of(league)
    agent, agents = pd.factorize(league.player_maps["agent"])
    total, per_round, baselines = np.zeros(len(rounds)), np.zeros(len(rounds)), AGENTS[baseline_rows(agents)]
    measures = measure(rates, rounds)
    for place in np.flatnonzero(weights := OUTPUT_WEIGHTS):
        excess = measures[:, place] - baselines[:, place][agent]
        known = ~np.isnan(excess)
        total += np.where(known, weights[place] * excess, 0)
        per_round += known * (weights[place] * SKILL_PER_ROUND[place])
    return rounds, total / np.where(per_round > 0, per_round, np.nan)
