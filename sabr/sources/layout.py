"""Our input layout: its columns, the headers that mean them, and a template of each grain."""

import re
from collections.abc import Collection, Sequence

from sabr.errors import SabrError
from sabr.league import BOX_SCORE

MATCH = ("match_id", "date", "team", "opponent")
OPTIONAL = (
    *("event", "event_region", "stage", "team_id", "opponent_id"),
    *(
        "team_region",
        "opponent_region",
        "team_country",
        "opponent_country",
        "best_of",
        "kind",
        "patch",
        "url",
    ),
)
RESULT = ("team_maps", "opponent_maps")
ROUNDS = ("team_rounds", "opponent_rounds")
MAP = ("map_number", "map", *ROUNDS)
PLAYER = ("player", "player_id", "country", "agent", *BOX_SCORE)
COLUMNS = (*MATCH, *OPTIONAL, *RESULT, *MAP, "picked_by", *PLAYER, "simulated")

# From coarse to fine.
REQUIRED = {
    "series": (*MATCH, *RESULT),
    "map": (*MATCH, *MAP),
    "player-map": (*MATCH, *MAP, "player", "agent", "kills", "assists", "adr", "kast", "first_kills"),
}

_OTHER_HEADERS = {
    "match_id": ("match", "series id"),
    "date": ("match date", "datetime", "timestamp"),
    "team": ("team name",),
    "opponent": ("opp", "opponent name", "opponent team"),
    "event": ("event name", "tournament"),
    "best_of": ("bo", "format"),
    "opponent_maps": ("opp maps",),
    "map_number": ("map no", "map num", "map order", "game number"),
    "map": ("map name",),
    "team_rounds": ("rounds won",),
    "opponent_rounds": ("opp rounds", "rounds lost"),
    "player": ("player name", "handle", "ign"),
    "agent": ("agents",),
    "kills": ("k",),
    "deaths": ("d",),
    "assists": ("a",),
    "adr": ("average damage per round",),
    "kast": ("kast pct", "kast percent"),
    "first_kills": ("fk", "fb", "first bloods"),
    "first_deaths": ("fd",),
    "acs": ("average combat score",),
    "vlr_rating": ("rating", "r", "r2.0", "rating 2.0"),
}

_EXAMPLE = {
    "match_id": "scrim-1",
    "date": "2026-03-14 18:00",
    "team": "Harbor Owls",
    "opponent": "Red Kites",
    "event": "Spring practice",
    "kind": "scrim",
    "team_maps": "2",
    "opponent_maps": "1",
    "map_number": "1",
    "map": "Ascent",
    "team_rounds": "13",
    "opponent_rounds": "9",
    "player": "quill",
    "agent": "Sova",
    "kills": "18",
    "deaths": "14",
    "assists": "7",
    "adr": "151",
    "kast": "77%",
    "first_kills": "2",
}


def bare(text: str) -> str:
    """Text without case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", text.casefold())


_COLUMN_OF = {bare(header): name for name in COLUMNS for header in (name, *_OTHER_HEADERS.get(name, ()))}


def column_of(header: str) -> str | None:
    # "+/-", "K-D" and "A%" are other stats than "K" and "A".
    return None if re.fullmatch(r"\w\W+", header.strip()) else _COLUMN_OF.get(bare(header.replace("#", "no")))


def match_headers(origin: str, headers: Sequence[str]) -> dict[str, str]:
    """The header that holds each of our columns. A column's own name outranks its short ones."""
    candidates: dict[str, list[str]] = {}
    for header in headers:
        if name := column_of(header):
            candidates.setdefault(name, []).append(header)
    chosen = {}
    for name, found in candidates.items():
        first, *others = [header for header in found if bare(header) == bare(name)] or found
        if others:
            raise SabrError(f"{origin}: the columns {first!r} and {others[0]!r} both mean {name}. Keep one.")
        chosen[name] = first
    grain = _grain_of(chosen)
    if missing := [name for name in REQUIRED[grain] if name not in chosen]:
        raise SabrError(
            f"{origin} has no column {', '.join(missing)}, which a {grain} table needs. "
            f"`sabr template {grain}` shows the layout."
        )
    return chosen


def _grain_of(names: Collection[str]) -> str:
    if "player" in names or "kills" in names:
        return "player-map"
    return "map" if any(name in names for name in ("map_number", *ROUNDS)) else "series"


def template(grain: str) -> str:
    """CSV text with every column of a grain and one example row."""
    if grain not in REQUIRED:
        raise SabrError(f"There is no grain called {grain!r}. Choose from {', '.join(REQUIRED)}.")
    extras = {"series": (), "map": ("picked_by",), "player-map": ("picked_by", *PLAYER)}[grain]
    names = dict.fromkeys((*REQUIRED[grain], *extras, *OPTIONAL))
    return f"{','.join(names)}\n{','.join(_EXAMPLE.get(name, '') for name in names)}\n"
