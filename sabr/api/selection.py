"""Which maps a question about stats is asked of: the filters, as names and as SQL."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from sabr.arrays import ONE_DAY
from sabr.errors import SabrError
from sabr.game import AGENTS_BY_ROLE, INTERNATIONAL, REGIONS, SIDES
from sabr.pipeline.ratings import Ratings

_SIDE_SPELLINGS = {"atk": "attack", "def": "defence", "defense": "defence", "defend": "defence"}
_TESTED = ("event", "region", "patch", "team_id", "opponent_id", "map", "player_id", "agent")
_BY_SIDE = ("kills", "deaths", "assists", "first_kills", "first_deaths", "adr", "acs", "kast")
_WITH_DETAILS = "player_maps JOIN player_details USING (match_id, map_number, team_id, player_id)"
_SOURCES = {"event": "series", "patch": "series", "region": "teams", "map": "team_maps", "agent": "agents"}
_ALWAYS_KNOWN = {
    "region": (*REGIONS, INTERNATIONAL),
    "agent": [agent for agents in AGENTS_BY_ROLE.values() for agent in agents],
    "side": SIDES,
}


@dataclass(frozen=True)
class Selection:
    """Each field is named after the column that it tests. Dates are inclusive UTC days."""

    since: pd.Timestamp | None = None
    until: pd.Timestamp | None = None
    event: str | None = None
    region: str | None = None
    patch: str | None = None
    team_id: str | None = None
    opponent_id: str | None = None
    map: str | None = None
    player_id: str | None = None
    agent: str | None = None
    side: str | None = None

    def __post_init__(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise SabrError(f"The first day, {self.since.date()}, is after the last, {self.until.date()}.")

    def where(self) -> tuple[str, list[Any]]:
        """A test and its parameters. `side` chooses columns rather than rows, so it is not among them."""
        tests = {"date >= ?": self.since, "date < ?": self.until and self.until + ONE_DAY}
        tests |= {f"{column} = ?": getattr(self, column) for column in _TESTED}
        if self.region == INTERNATIONAL:  # No team is from there, so it means the events.
            tests["match_id IN (SELECT match_id FROM series WHERE event_region = ?)"] = tests.pop(
                "region = ?"
            )
        given = {test: value for test, value in tests.items() if value}
        return " AND ".join(given) or "true", list(given.values())


def ask(
    ratings: Ratings,
    selection: Selection,
    sql: str,
    *tables: str,
    details: bool = False,
    more: Sequence[Any] = (),
) -> pd.DataFrame:
    """Run SQL that reads `tables` and `lines`: the selected players' rows, of one side if one is chosen.

    The SQL follows a WITH clause, and `more` holds its own parameters.
    """
    source, read = "player_maps", ["player_maps", "series", *tables]
    if selection.side:
        source, read = _one_side(selection.side), [*read, "player_details", "team_maps"]
    elif details:
        own = "player_details.* EXCLUDE (match_id, date, map_number, map, player_id, player, team_id, team)"
        source, read = f"(SELECT player_maps.*, {own} FROM {_WITH_DETAILS})", [*read, "player_details"]
    test, parameters = selection.where()
    lines = f"WITH lines AS NOT MATERIALIZED (SELECT *, year(date) AS season FROM {source} WHERE {test})"
    return ratings.results.query(read, f"{lines} {sql}", [*parameters, *more])


def _one_side(side: str) -> str:
    # Where the source has no rounds, a side's share of them is taken to be its share of kills and deaths.
    share = f"sum(kills_{side} + deaths_{side}) OVER team_map / sum(kills + deaths) OVER team_map"
    return f"""(
        SELECT player_maps.* REPLACE (
            {", ".join(f"{stat}_{side} AS {stat}" for stat in _BY_SIDE)}, NULL::DOUBLE AS performance,
            coalesce({side}_rounds, round(player_maps.rounds * coalesce({share}, 0.5))) AS rounds,
            {side}_won AS team_rounds, {side}_rounds - {side}_won AS opponent_rounds
        ), headshot_share_{side} AS headshot_share
        FROM {_WITH_DETAILS} JOIN team_maps USING (match_id, map_number, team_id)
        WHERE coalesce({", ".join(f"{stat}_{side}" for stat in _BY_SIDE)}) IS NOT NULL
        WINDOW team_map AS (PARTITION BY match_id, map_number, player_maps.team_id)
    )"""


def choices(ratings: Ratings, column: str) -> list[str]:
    """The values of a filter in the data. Events and patches come newest first, the rest by name."""
    table = _SOURCES[column]
    order = "max(date) DESC, 1" if table == "series" else "1"
    sql = f"SELECT {column} FROM {table} WHERE {column} <> '' GROUP BY 1 ORDER BY {order}"
    return ratings.once(("choices", column), lambda: ratings.results.query([table], sql)[column].tolist())


def spelled(ratings: Ratings, column: str, wanted: str) -> str:
    """A filter's value as the data spells it. Case and punctuation are ignored; part of an event will do."""
    known = [*_ALWAYS_KNOWN.get(column, ()), *(choices(ratings, column) if column in _SOURCES else ())]
    if wanted in known:
        return wanted
    key = _SIDE_SPELLINGS.get(_plain(wanted), _plain(wanted)) if column == "side" else _plain(wanted)
    found = [value for value in dict.fromkeys(known) if key == _plain(value)]
    if column == "event" and not found:
        found = [value for value in known if key in _plain(value)]
    if len(found) == 1:
        return found[0]
    problem = f"More than one {column} matches" if found else f"The data has no {column}"
    examples = "; ".join(list(dict.fromkeys(found or known))[:8])
    raise SabrError(f"{problem} {wanted!r}." + (f" Try one of: {examples}." if examples else ""))


def _plain(text: str) -> str:
    return re.sub(r"[^\w.]", "", text.casefold())
