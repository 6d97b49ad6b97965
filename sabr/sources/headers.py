"""The headers that mean each column of our layout."""

import re
from collections.abc import Sequence

from sabr.errors import SabrError
from sabr.league import BOX_SCORE, CLUTCHES, MULTI_KILLS
from sabr.sources.dates import ZONE
from sabr.sources.layout import COLUMNS, EXTRAS, bare

Headers = dict[str, str]  # by our name for the column

_OTHER_HEADERS = {
    "match_id": ("match",),
    "date": ("match date", "datetime", "timestamp"),
    "team": ("team name",),
    "opponent": ("opp", "opponent name", "opponent team"),
    "event": ("event name", "tournament"),
    "best_of": ("bo", "format"),
    "team_maps": ("maps won",),
    "opponent_maps": ("opp maps", "maps lost"),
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
    "url": ("match url", "link", "match link"),
    "veto": ("vetoes", "map veto", "pick ban", "pick ban info", "picks and bans"),
    "country": ("player country", "nationality"),
    "headshot_share": ("hs pct", "hs percent", "headshot pct", "headshot percent"),
    **{name: (f"{n}k", name.replace("_kills", " k")) for n, name in MULTI_KILLS.items()},
    **{name: (f"1v{n}", f"clutch 1v{n}") for n, name in CLUTCHES.items()},
    "plants": ("pl",),
    "defuses": ("de",),
}
for _stat in (*BOX_SCORE, "headshot_share"):
    for _side, _words in (("attack", ("attack", "atk")), ("defence", ("defence", "defense", "def"))):
        _OTHER_HEADERS[f"{_stat}_{_side}"] = tuple(
            f"{header} {word}" for header in (_stat, *_OTHER_HEADERS[_stat]) for word in _words
        )
# These count only where no other header does. sheets/ turns the columns that are not ours into ours.
_LAST_RESORT = {
    "match_id": ("match no", "match number"),
    "team": ("player team",),
    "opponent": ("vs", "enemy", "enemy team"),
    "map_number": ("game no",),
    **dict.fromkeys(("series_id", "side", "status", "time", "kda", "loser"), ()),
    "type": ("match type", "game type"),
    "score": ("final score", "map score", "match score"),
    "result": ("winner", "w/l", "outcome", "map winner"),
    "team1": ("team1 name", "team a", "home", "home team"),
    "team2": ("team2 name", "team b", "away", "away team"),
    "score1": (
        "team1 score",
        "team1 maps",
        "team a score",
        "score a",
        "home score",
        "team score",
        "our score",
    ),
    "score2": (
        *("team2 score", "team2 maps", "team b score", "score b", "away score"),
        *("opponent score", "opp score", "their score"),
    ),
    "rounds1": ("team1 rounds", "team a rounds"),
    "rounds2": ("team2 rounds", "team b rounds"),
}
_COLUMN_OF = {
    bare(header): name
    for headers in (dict.fromkeys(COLUMNS, ()), _OTHER_HEADERS, _LAST_RESORT)
    for name, others in headers.items()
    for header in (name, *others)
}
_REMARK = re.compile(r" ?[(\[](.*)[)\]]$")


def zone_in(header: str) -> str:
    """The "KST" of "Date (KST)"."""
    found = _REMARK.search(header.strip())
    return found[1] if found and ZONE.fullmatch(found[1]) else ""


def column_of(header: str) -> str | None:
    if zone_in(header):
        header = _REMARK.sub("", header.strip())
    # "HS%" is a share, but "HS" may be a count.
    if "%" in header and (share := _COLUMN_OF.get(bare(header.replace("%", "pct")))):
        return share
    # "+/-", "K-D" and "A%" are other stats than "K" and "A".
    return None if re.fullmatch(r"\w\W+", header.strip()) else _COLUMN_OF.get(bare(header.replace("#", "no")))


def match_headers(origin: str, headers: Sequence[str]) -> Headers:
    """The header that holds each of our columns. A column's own name outranks its other ones."""
    candidates: dict[str, list[str]] = {}
    for header in headers:
        if name := column_of(header):
            candidates.setdefault(name, []).append(header)
    chosen = {}
    for name, found in candidates.items():
        weak = {bare(header) for header in _LAST_RESORT.get(name, ())}
        own = [header for header in found if bare(header) == bare(name)]
        first, *others = own or [header for header in found if bare(header) not in weak] or found[:1]
        if others and name in COLUMNS and name not in EXTRAS:
            raise SabrError(f"{origin}: the columns {first!r} and {others[0]!r} both mean {name}. Keep one.")
        chosen[name] = first
    return chosen
