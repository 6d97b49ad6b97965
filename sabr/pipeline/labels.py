"""From the layers' codes back to ids and names."""

import pandas as pd

from sabr.arrays import Ints
from sabr.league import League


def team_labels(league: League, codes: Ints, column: str = "team") -> dict[str, pd.Index]:
    return {f"{column}_id": league.teams[1].take(codes), column: league.names_by_code["team"].take(codes)}


def player_labels(league: League, codes: Ints) -> dict[str, pd.Index]:
    return {"player_id": league.players[1].take(codes), "player": league.names_by_code["player"].take(codes)}


def columns_at(table: pd.DataFrame, rows: Ints, *names: str) -> dict[str, object]:
    return {name: table[name].array.take(rows) for name in names}
