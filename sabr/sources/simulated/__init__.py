"""A fictional league with known true skills, generated from a seed."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from sabr.errors import SabrError
from sabr.game import REGIONS, ROLES
from sabr.league import League
from sabr.sources.simulated import names, tables
from sabr.sources.simulated.box_scores import box_scores, usual_role
from sabr.sources.simulated.circuit import FIRST_SEASON, Played, play_seasons
from sabr.sources.simulated.details import draw_details
from sabr.sources.simulated.sheet import as_sheet
from sabr.sources.simulated.skills import RATED_TRAITS, round_edge

MAX_SCALE = 50
MAX_SEASONS = 10


@dataclass(frozen=True)
class Simulation:
    league: League
    skills: pd.DataFrame  # season, player_id and each stat's true effect, on one scale for all leagues
    strengths: pd.DataFrame  # season, team_id, region, tier and the true log-odds of winning a round
    rosters: pd.DataFrame  # season, team_id, player_id, role and edge, the player's part of that strength

    @cached_property
    def rows(self) -> pd.DataFrame:
        """The league in the player-map input layout, marked as simulated."""
        return as_sheet(self.league)


def simulate(
    seed: int = 0,
    scale: float = 1.0,
    seasons: int = 3,
    *,
    tiers: int | None = None,
    gaps: float = 1.0,
    rookie_edge: float = 0.0,
    noise: float = 1.0,
) -> Simulation:
    """Play a league, up to the playoffs of its last World Cup. Three seasons at scale 1 are about 5,000 maps.

    `tiers` is one below scale 1, two at scale 1 and more above, unless it is given.
    `gaps` multiplies the planted differences in skill between regions and between tiers.
    `rookie_edge` plants drift: each season's newcomers are that many sds better than the last's.
    `noise` multiplies the luck in the box scores.
    """
    if not (0 < scale <= MAX_SCALE and 1 <= seasons <= MAX_SEASONS and seed >= 0):
        raise SabrError(
            f"A simulation takes a seed of 0 or more, a scale above 0 and up to {MAX_SCALE}, "
            f"and 1 to {MAX_SEASONS} seasons."
        )
    random = np.random.default_rng(seed)
    played = play_seasons(random, scale, seasons, tiers, gaps, rookie_edge)
    league = _league(random, played, noise)
    return Simulation(league, *_truth(played, league.team_names.index, league.player_names.index))


def _league(random: np.random.Generator, played: Played, noise: float) -> League:
    teams = names.team_names(random, len(played.team_region))
    players = names.player_names(random, len(played.player_region))
    # Time stops after the last event's first round of playoffs.
    last_event = [one for one in played.series if one.event == played.series[-1].event]
    first_round = next(one.stage for one in last_event if one.stage.startswith("Playoffs"))
    now = max(one.date for one in last_event if one.stage == first_round)
    past = [one for one in played.series if one.date <= now]
    schedule = tables.series_table(played.series, teams.index)
    series, maps, rounds = schedule[: len(past)], tables.maps_table(past), tables.rounds_table(random, past)

    player = np.array([one.lineups for one in past])[maps["series"]]
    season = series["date"].dt.year.to_numpy()[maps["series"]] - FIRST_SEASON
    agent, box_score = box_scores(random, maps, player, played.skill[season[:, None, None], player], noise)
    game, side, _ = np.indices(player.shape).reshape(3, -1)
    who = {"game": game, "side": side, "player_id": players.index[player.ravel()], "agent": agent}
    return League(
        series,
        maps,
        pd.DataFrame(who | {name: values.ravel() for name, values in box_score.items()}),
        teams,
        players,
        simulated=True,
        details=draw_details(random, rounds, player, box_score),
        rounds=rounds,
        vetoes=tables.vetoes_table(past),
        fixtures=tables.fixtures_table(schedule[len(past) :], series["date"].iloc[-1]),
        team_tags=names.team_tags(teams),
        team_countries=names.countries(random, played.team_region, teams.index),
        player_countries=names.countries(random, played.player_region, players.index),
    )


def _truth(played: Played, teams: pd.Index, players: pd.Index) -> tuple[pd.DataFrame, ...]:
    season, player = np.indices(played.skill.shape[:2]).reshape(2, -1)
    skills = pd.DataFrame(
        {"season": FIRST_SEASON + season, "player_id": players[player]}
        | dict(zip(RATED_TRAITS, played.skill[season, player].T, strict=False))
    )
    season, team = np.indices(played.strength.shape).reshape(2, -1)
    strengths = pd.DataFrame({"season": FIRST_SEASON + season, "team_id": teams[team]}).assign(
        region=pd.Index(REGIONS)[played.team_region[team]],
        tier=played.tier.ravel(),
        strength=played.strength.ravel(),
    )
    season, team, seat = np.indices(played.rosters.shape).reshape(3, -1)
    player = played.rosters.ravel()
    rosters = pd.DataFrame({"season": FIRST_SEASON + season, "team_id": teams[team]}).assign(
        player_id=players[player],
        role=pd.Index(ROLES)[usual_role(player, seat)],
        edge=round_edge(played.skill[season, player]),
    )
    return skills, strengths, rosters
