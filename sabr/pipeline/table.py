"""Declaring a result table, and the columns that many tables share.

A table is a function of a `Run` under `@table`, in any file of this package whose name ends in `_tables.py`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import pandas as pd
import pyarrow as pa

from sabr.pipeline.run import Run
from sabr.schema import Column, Columns, conform, moment, number, text, to_frame, whole

Values: TypeAlias = pd.DataFrame | dict[str, Any]

MATCH = {"match_id": text("The series' id."), "date": moment("When the series began, in UTC.")}
EVENT = {"event": text("The event's name.")}
MAP = {"map_number": whole("The map's place in its series, from 1."), "map": text("The map's name.")}
PLAYER = {
    "player_id": text("The player's id, which survives a rename."),
    "player": text("The player's name."),
}
TEAM = {"team_id": text("The team's id, which survives a rename."), "team": text("The team's name.")}
OPPONENT = {"opponent_id": text("The other team's id."), "opponent": text("The other team's name.")}
REGION = {"region": text("The team's region at the time.")}
COUNTRY = {"country": text("A two-letter code in lower case, where the source gives one.")}
POOL = {"pool": whole("The same for all whom a chain of matches connects. 1 is the busiest pool.")}
PATCH = {"patch": text("The game's version.")}
MAP_SCORE = {
    "team_rounds": number("Rounds that `team` won."),
    "opponent_rounds": number("Rounds that `opponent` won."),
}
SERIES_SCORE = {
    "team_maps": whole("Maps that `team` won."),
    "opponent_maps": whole("Maps that `opponent` won."),
}


@dataclass(frozen=True)
class Table:
    name: str
    row: str  # completes "One row per"
    columns: Columns
    export: str | None  # its name in `sabr export`
    values: Callable[[Run], Values]

    def build(self, run: Run) -> pa.Table:
        return conform(self.values(run), self.columns)

    def __call__(self, run: Run) -> pd.DataFrame:
        return to_frame(self.build(run))

    @property
    def exported(self) -> list[str]:
        return [name for name, column in self.columns.items() if column.exported]


def interval_columns(name: str, meaning: str) -> dict[str, Column]:
    return {
        name: number(meaning),
        f"{name}_low": number("The lower end of its 90% interval."),
        f"{name}_high": number("The upper end."),
    }


def score_columns(name: str, meaning: str) -> dict[str, Column]:
    raw = {f"{name}_raw": number("The same, not clipped to 0-100."), f"{name}_sd": number("Its sd.")}
    return interval_columns(name, meaning) | raw


def table(
    row: str, *shared: Columns, export: str | None = None, **own: Column
) -> Callable[[Callable[[Run], Values]], Table]:
    """Declare the function's table. Its columns are the shared groups and then its own."""
    columns = {name: column for group in (*shared, own) for name, column in group.items()}
    return lambda values: Table(values.__name__, row, columns, export, values)
