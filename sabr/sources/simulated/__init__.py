"""A fictional league with known true skills, generated from a seed."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from sabr.errors import SabrError
from sabr.game import STATS
from sabr.league import BOX_SCORE, League
from sabr.sources.simulated.box_scores import box_scores
from sabr.sources.simulated.circuit import FIRST_SEASON, play_seasons

MAX_SCALE = 50
MAX_SEASONS = 10


@dataclass(frozen=True)
class Simulation:
    league: League
    skills: pd.DataFrame  # season, player_id and each stat's true effect
    strengths: pd.DataFrame  # season, team_id, region and the true log-odds of winning a round

    @cached_property
    def rows(self) -> pd.DataFrame:
        """The league in the player-map input layout, marked as simulated."""
        league = self.league
        players, first = league.player_maps, league.player_maps["side"] == 0
        maps = league.maps.take(players["game"]).reset_index(drop=True)
        series = league.series.take(maps["series"]).reset_index(drop=True)
        sides = {}
        for table, suffix in ((series, "id"), (maps, "rounds")):
            own, other = table[f"team_{suffix}"], table[f"opponent_{suffix}"]
            sides[f"team_{suffix}"] = own.where(first, other)
            sides[f"opponent_{suffix}"] = other.where(first, own)
        picker = series["team_id"].where(maps["pick"] > 0, series["opponent_id"]).mask(maps["pick"] == 0)
        return pd.concat(
            [
                series[["match_id", "date", "event", "event_region", "stage", "best_of"]],
                maps[["map_number", "map"]].assign(
                    team=sides["team_id"].map(league.team_names),
                    opponent=sides["opponent_id"].map(league.team_names),
                    picked_by=picker.map(league.team_names),
                    **sides,
                    player=players["player_id"].map(league.player_names),
                ),
                players[["player_id", "agent", *BOX_SCORE]].assign(simulated=True),
            ],
            axis="columns",
        )


def simulate(
    seed: int = 0, scale: float = 1.0, seasons: int = 3, *, rookie_edge: float = 0.0, noise: float = 1.0
) -> Simulation:
    """Play a league. Three seasons at scale 1 are about 4,000 maps, the size of tier-1 VCT.

    `rookie_edge` plants drift: each season's newcomers are that many sds better than the last's.
    `noise` multiplies the luck in the box scores.
    """
    if not (0 < scale <= MAX_SCALE and 1 <= seasons <= MAX_SEASONS and seed >= 0):
        raise SabrError(
            f"A simulation takes a seed of 0 or more, a scale above 0 and up to {MAX_SCALE}, "
            f"and 1 to {MAX_SEASONS} seasons."
        )
    random = np.random.default_rng(seed)
    played = play_seasons(random, scale, seasons, rookie_edge)
    rows = box_scores(random, played, noise)
    league = League(played.series, played.maps, rows, played.team_names, played.player_names, simulated=True)
    index = pd.MultiIndex.from_product(
        [range(FIRST_SEASON, FIRST_SEASON + seasons), played.player_names.index],
        names=["season", "player_id"],
    )
    skills = pd.DataFrame(played.skill[..., : len(STATS)].reshape(-1, len(STATS)), index, STATS)
    return Simulation(league, skills.reset_index(), played.strengths)
