"""Between what a user calls a team or a player and its id."""

from typing import Literal

from sabr.errors import SabrError
from sabr.pipeline.ratings import Ratings

_TABLES = {"team": "teams", "player": "people"}


def id_of(ratings: Ratings, kind: Literal["team", "player"], wanted: str) -> str:
    """By id, else by name, else by a team's tag, in any case."""
    table = ratings.table(_TABLES[kind])
    ids, wanted = table[f"{kind}_id"], str(wanted).strip()
    if (ids == wanted).any():
        return wanted
    for column in table.filter([kind, "tag"]):
        found = ids[table[column].str.casefold() == wanted.casefold()].tolist()
        if len(found) == 1:
            return found[0]
        if found:
            raise SabrError(f"{wanted!r} could be any of the ids {', '.join(found)}.")
    raise SabrError(f"No {kind} is called {wanted!r}.")


def name_of(ratings: Ratings, kind: Literal["team", "player"], known_id: str) -> str:
    return ratings.rows(_TABLES[kind], **{f"{kind}_id": known_id})[kind].iloc[0]
