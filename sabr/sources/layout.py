"""Our input layout: its columns, and a template of each grain."""

import re
import unicodedata
from datetime import timedelta

from sabr.errors import SabrError
from sabr.league import BOX_SCORE, DETAILS

SIDES = ("team", "opponent")
MATCH = ("match_id", "date", *SIDES)
OPTIONAL = (
    *("event", "event_region", "stage", "team_id", "opponent_id", "team_region", "opponent_region"),
    *("team_country", "opponent_country", "best_of", "kind", "patch", "url"),
)
RESULT = ("team_maps", "opponent_maps")
ROUNDS = ("team_rounds", "opponent_rounds")
MAP = ("map_number", "map", *ROUNDS)
PLAYER = ("player", "player_id", "country", "agent", *BOX_SCORE)
COLUMNS = (*MATCH, *OPTIONAL, "veto", *RESULT, *MAP, "picked_by", *PLAYER, *DETAILS, "simulated")
# No rating rests on these, so a column of them that makes no sense is no reason to refuse a file.
EXTRAS = frozenset(
    ("team_country", "opponent_country", "country", "patch", "url", "veto", "side", "status", *DETAILS)
) | {"round", "winner", "winner_side", "outcome"}

# What stands in place of a player on a row that sums up a team.
TOTALS_ROW = r"(team )?(totals?|average|avg\.?|sum)"
# One match id covers dates that are this close.
SAME_MATCH_WITHIN = timedelta(days=2)

_SHEET_DETAILS = tuple(name for name in DETAILS if not name.endswith(("_attack", "_defence")))
# From coarse to fine.
TEMPLATES = {
    "series": (*MATCH, *RESULT, *OPTIONAL, "veto"),
    "map": (*MATCH, *MAP, "picked_by", *OPTIONAL, "veto"),
    "player-map": (*MATCH, *MAP, *PLAYER, "picked_by", *OPTIONAL, "veto", *_SHEET_DETAILS),
}

_EXAMPLE = {
    "match_id": "scrim-1",
    "date": "2026-03-14 18:00",
    "team": "Harbor Owls",
    "opponent": "Red Kites",
    "event": "Spring practice",
    "kind": "scrim",
    "veto": "Harbor Owls ban Haven; Red Kites ban Bind; Harbor Owls pick Ascent",
    "team_maps": "2",
    "opponent_maps": "1",
    "map_number": "1",
    "map": "Ascent",
    "team_rounds": "13",
    "opponent_rounds": "9",
    "player": "quill",
    "country": "se",
    "agent": "Sova",
    "kills": "18",
    "deaths": "14",
    "assists": "7",
    "adr": "151",
    "kast": "77%",
    "first_kills": "2",
    "headshot_share": "26%",
}
_PUNCTUATION = re.compile(r"[\W_]")


def bare(text: str) -> str:
    """Text without case, spaces or punctuation."""
    return _PUNCTUATION.sub("", unicodedata.normalize("NFKC", text).casefold())


def template(grain: str) -> str:
    """CSV text with every column of a grain and one example row."""
    if grain not in TEMPLATES:
        raise SabrError(f"There is no grain called {grain!r}. Choose from {', '.join(TEMPLATES)}.")
    names = TEMPLATES[grain]
    return f"{','.join(names)}\n{','.join(_EXAMPLE.get(name, '') for name in names)}\n"
