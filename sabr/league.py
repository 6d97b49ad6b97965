"""The checked set of tables that the store hands to the layers."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from sabr.arrays import ONE_DAY, Ints

BOX_SCORE = ("kills", "deaths", "assists", "adr", "kast", "first_kills", "first_deaths", "acs", "vlr_rating")
MULTI_KILLS = {2: "two_kills", 3: "three_kills", 4: "four_kills", 5: "five_kills"}
CLUTCHES = {opponents: f"clutches_1v{opponents}" for opponents in range(1, 6)}
DETAILS = (
    *("headshot_share", *MULTI_KILLS.values(), *CLUTCHES.values(), "plants", "defuses"),
    *(f"{stat}_{side}" for side in ("attack", "defence") for stat in (*BOX_SCORE, "headshot_share")),
)
_DATE = "datetime64[us]"
_FIXTURE_TEXTS = ("match_id", "event", "stage", "event_region", "team_id", "opponent_id", "url")


def _empty(**types: str) -> pd.DataFrame:
    return pd.DataFrame({name: pd.Series(dtype=dtype) for name, dtype in types.items()})


def _no_texts() -> pd.Series:
    return pd.Series(index=pd.Index([], dtype="str"), dtype="str")


@dataclass(frozen=True)
class League:
    """Every rated match, in an order that does not depend on how the input was written.

    Ids and names are text, and unknown text is "". Unknown numbers are NaN. Dates are UTC without a zone.
    Each table is in playing order with a plain range index, so the past is always a prefix.

    series: match_id, date, event, stage, event_region, team_id, opponent_id, team_region, opponent_region
        (only where the source states them), best_of, team_maps, opponent_maps, patch, url.
    maps: series (row of `series`), map_number, map, team_rounds, opponent_rounds, rounds (the score's sum,
        else estimated from kills), pick (1 if `team` picked the map, -1 if `opponent` did, else 0).
    player_maps: game (row of `maps`), side (0 for `team`, 1 for `opponent`), player_id, agent, and the
        columns of BOX_SCORE, with kast from 0 to 100.
    details: row (of `player_maps`; only rows that have any) and the columns of DETAILS.
    rounds: game, round (from 1), winner (side), winner_side ("attack", "defence"), outcome ("elimination",
        "detonation", "defuse", "time").
    vetoes: series, step (from 1), side (-1 for none or unknown), action ("ban", "pick", "remains"), map.
    fixtures: match_id, date, event, stage, event_region, team_id, opponent_id ("" while undecided), best_of,
        url, known_since (when the pairing is known to have been public).
    team_names, player_names: the current name, indexed by id. `team_names` covers the fixtures' teams too.
    team_tags, team_countries, player_countries: indexed by id. Countries are two lower-case letters.
    """

    series: pd.DataFrame
    maps: pd.DataFrame
    player_maps: pd.DataFrame
    team_names: pd.Series
    player_names: pd.Series
    simulated: bool = False
    details: pd.DataFrame = field(
        default_factory=lambda: _empty(row="int64", **dict.fromkeys(DETAILS, "float64"))
    )
    rounds: pd.DataFrame = field(
        default_factory=lambda: _empty(
            game="int64", round="int64", winner="int64", winner_side="str", outcome="str"
        )
    )
    vetoes: pd.DataFrame = field(
        default_factory=lambda: _empty(series="int64", step="int64", side="int64", action="str", map="str")
    )
    fixtures: pd.DataFrame = field(
        default_factory=lambda: _empty(
            **dict.fromkeys(_FIXTURE_TEXTS, "str"), date=_DATE, best_of="int64", known_since=_DATE
        )
    )
    team_tags: pd.Series = field(default_factory=_no_texts)
    team_countries: pd.Series = field(default_factory=_no_texts)
    player_countries: pd.Series = field(default_factory=_no_texts)

    def until(self, day: pd.Timestamp) -> "League":
        """What was known at the end of a UTC day."""
        end = day.normalize() + ONE_DAY
        series = self.series["date"].searchsorted(end)
        maps = self.maps["series"].searchsorted(series)
        rows = self.player_maps["game"].searchsorted(maps)
        return replace(
            self,
            series=self.series[:series],
            maps=self.maps[:maps],
            player_maps=self.player_maps[:rows],
            details=self.details[: self.details["row"].searchsorted(rows)],
            rounds=self.rounds[: self.rounds["game"].searchsorted(maps)],
            vetoes=self.vetoes[: self.vetoes["series"].searchsorted(series)],
            fixtures=self.fixtures[self.fixtures["known_since"] < end].reset_index(drop=True),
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
