"""From the layers' codes back to ids and names."""

import pandas as pd

from sabr.arrays import Ints
from sabr.league import League


def team_labels(league: League, codes: Ints, column: str = "team") -> dict[str, pd.Index]:
    return _labels(league.teams[1], league.team_names, codes, column)


def player_labels(league: League, codes: Ints) -> dict[str, pd.Index]:
    return _labels(league.players[1], league.player_names, codes, "player")


def columns_at(table: pd.DataFrame, rows: Ints, *names: str) -> dict[str, object]:
    return {name: table[name].array.take(rows) for name in names}


def _labels(ids: pd.Index, names: pd.Series, codes: Ints, column: str) -> dict[str, pd.Index]:
    in_code_order = pd.Index(names.array.take(names.index.get_indexer(ids)), dtype="str")
    return {f"{column}_id": ids.take(codes), column: in_code_order.take(codes)}
