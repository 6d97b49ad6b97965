"""The checked set of tables that the store hands to the layers."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from sabr.arrays import ONE_DAY, Ints

BOX_SCORE = ("kills", "deaths", "assists", "adr", "kast", "first_kills", "first_deaths", "acs", "vlr_rating")


@dataclass(frozen=True)
class League:
    """Every rated match, in an order that does not depend on how the input was written.

    Ids and names are text, and unknown text is "". Unknown numbers are NaN. Dates are UTC without a zone.
    Each table is in playing order with a plain range index, so the past is always a prefix.

    series: match_id, date, event, stage, event_region, team_id, opponent_id, team_region, opponent_region
        (only where the source states them), best_of, team_maps, opponent_maps.
    maps: series (row of `series`), map_number, map, team_rounds, opponent_rounds, rounds (the score's sum,
        else estimated from kills), pick (1 if `team` picked the map, -1 if `opponent` did, else 0).
    player_maps: game (row of `maps`), side (0 for `team`, 1 for `opponent`), player_id, agent, and the
        columns of BOX_SCORE, with kast from 0 to 100.
    team_names, player_names: the current name, indexed by id.
    """

    series: pd.DataFrame
    maps: pd.DataFrame
    player_maps: pd.DataFrame
    team_names: pd.Series
    player_names: pd.Series
    simulated: bool = False

    def until(self, day: pd.Timestamp) -> "League":
        """What was known at the end of a UTC day."""
        series = self.series["date"].searchsorted(day.normalize() + ONE_DAY)
        maps = self.maps["series"].searchsorted(series)
        rows = self.player_maps["game"].searchsorted(maps)
        return replace(
            self, series=self.series[:series], maps=self.maps[:maps], player_maps=self.player_maps[:rows]
        )

    @property
    def last_day(self) -> pd.Timestamp:
        return self.series["date"].iloc[-1].normalize()

    # Codes count up in order of first appearance, so later matches never renumber earlier ones.

    @cached_property
    def teams(self) -> tuple[Ints, pd.Index]:
        """The two team codes of each series, and the id behind each code."""
        codes, ids = pd.factorize(self.series[["team_id", "opponent_id"]].to_numpy().ravel())
        return codes.astype(np.int64).reshape(-1, 2), pd.Index(ids, dtype="str")

    @cached_property
    def players(self) -> tuple[Ints, pd.Index]:
        """The player code of each player-map row, and the id behind each code."""
        codes, ids = pd.factorize(self.player_maps["player_id"])
        return codes.astype(np.int64), ids

    @cached_property
    def names_by_code(self) -> dict[str, pd.Index]:
        """For "team" and for "player"."""
        names = {
            "team": self.team_names.reindex(self.teams[1]),
            "player": self.player_names.reindex(self.players[1]),
        }
        return {kind: pd.Index(listed, dtype="str") for kind, listed in names.items()}

    @cached_property
    def series_of_row(self) -> Ints:
        """The row of `series` behind each player-map row."""
        return self.maps["series"].to_numpy(np.int64)[self.player_maps["game"].to_numpy(np.int64)]
