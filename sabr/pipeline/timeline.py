"""A league as the arrays that the layers read, which no setting changes."""

from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd

from sabr.league import League
from sabr.players.observations import Observations, observe
from sabr.rankings.pools import Links, find_links
from sabr.teams.stream import MatchStream, match_stream, regions_at_the_time


@dataclass(frozen=True)
class Timeline:
    """The past is a prefix, so the timeline of an earlier day only slices the arrays of the `whole` one."""

    league: League
    whole: "Timeline | None" = None

    def until(self, day: pd.Timestamp) -> "Timeline":
        return Timeline(self.league.until(day), self)

    @cached_property
    def stream(self) -> MatchStream:
        if not self.whole:
            return match_stream(self.league)
        return MatchStream(
            *(column[: len(self.league.series)] for column in vars(self.whole.stream).values())
        )

    @cached_property
    def rows(self) -> Observations:
        """Without the teams' strengths."""
        return self.whole.rows[: len(self.league.player_maps)] if self.whole else observe(self.league)

    @cached_property
    def links(self) -> Links:
        stream, rows = self.stream, self.rows
        if not self.whole:
            return find_links(stream.day, stream.team, rows.series, rows.player, rows.team)
        first_team = self.whole.links.first_team[: rows.player.max(initial=-1) + 1]
        return replace(
            self.whole.links, series_day=stream.day, series_teams=stream.team, first_team=first_team
        )

    @cached_property
    def region_names(self) -> pd.Index:
        """By region code. No region, which is -1, lands on the empty name at the end."""
        if not self.whole:
            return pd.Index([*regions_at_the_time(self.league)[1], ""], dtype="str")
        return self.whole.region_names[[*range(self.stream.region.max() + 1), -1]]
