"""From the layers' codes back to ids and names."""

from typing import Any

import pandas as pd

from sabr.arrays import Ints
from sabr.league import League


def take(values: pd.Series | pd.Index, rows: Ints) -> Any:
    """Text that many rows repeat comes coded, which spares copying and writing its strings."""
    if values.dtype.kind != "O" or len(rows) <= len(values):
        return values.array.take(rows)
    codes, texts = pd.factorize(values)
    return pd.Categorical.from_codes(codes, pd.Index(texts, dtype="str"), validate=False).take(rows)


def columns_at(table: pd.DataFrame, rows: Ints, *names: str) -> dict[str, Any]:
    return {name: take(table[name], rows) for name in names}


def team_labels(league: League, codes: Ints, column: str = "team") -> dict[str, Any]:
    return {f"{column}_id": take(league.teams[1], codes), column: take(league.names_by_code["team"], codes)}


def player_labels(league: League, codes: Ints) -> dict[str, Any]:
    return {
        "player_id": take(league.players[1], codes),
        "player": take(league.names_by_code["player"], codes),
    }


def text_by_id(texts: pd.Series, ids: pd.Index, codes: Ints) -> Any:
    """A tag or a country for each code, and "" where it is unknown."""
    return take(texts.reindex(ids, fill_value=""), codes)
