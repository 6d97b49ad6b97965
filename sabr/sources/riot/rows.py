"""A Riot match as rows of our layout."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from math import nan
from pathlib import PurePosixPath
from typing import Any

from sabr.sources import codes
from sabr.sources.riot.box_scores import box_scores
from sabr.sources.riot.match import Match, Player

# How ids begin, which tells the store that it has to find the series and the teams.
MATCH_ID, LINEUP_ID = "riot-", "lineup-"
# As in Riot's own rules, a team is whoever keeps three of its five.
CORE = 3
_TEAM_TAG = re.compile(r"(\w{2,5}) \S")


def player_rows(file: str, place: int, match: Match) -> Iterator[dict[str, Any]]:
    lineups = _lineups(match)
    ids, names = [_id(lineup) for lineup in lineups], [_name(lineup) for lineup in lineups]
    if names[0] == names[1]:
        names = [f"{name} ({_first_name(lineup)})" for name, lineup in zip(names, lineups, strict=True)]
    # A surrender's score counts rounds that nobody played, which would thin out every rate.
    rounds = [nan, nan] if match.surrendered else [float(won) for won in match.score]
    maps = [float(match.winner == side) if match.surrendered else nan for side in (0, 1)]
    heading = {
        "file": file,
        "row": place,
        "match_id": MATCH_ID + match.match_id,
        "date": match.start,
        "event": PurePosixPath(file).parent.name.removesuffix(".zip"),
        "kind": "scrim" if match.public else "",
        "patch": match.patch,
        "map_number": 1.0,
        "map": codes.map_name(match.map_id),
    }
    stats = box_scores(match)
    for player in match.players:
        row = heading | {
            "player": player.name,
            "player_id": player.puuid,
            "agent": codes.agent(player.character),
        }
        for who, side in (("team", player.side), ("opponent", 1 - player.side)):
            row |= {
                who: names[side],
                f"{who}_id": ids[side],
                f"{who}_rounds": rounds[side],
                f"{who}_maps": maps[side],
            }
        missed = len(match.rounds) - (player.rounds_played or len(match.rounds))
        yield row | stats[player.puuid] | {"rounds_missed": missed}


def round_rows(match: Match) -> Iterator[dict[str, Any]]:
    ids = [_id(lineup) for lineup in _lineups(match)]
    for number, one in enumerate([] if match.surrendered else match.rounds, start=1):
        yield {
            "match_id": MATCH_ID + match.match_id,
            "map_number": 1.0,
            "round": number,
            "winner": ids[one.winner],
            "winner_side": "attack" if one.winner == one.attacker else "defence",
            "outcome": one.outcome,
        }


def _lineups(match: Match) -> list[list[Player]]:
    return [[player for player in match.players if player.side == side] for side in (0, 1)]


def _id(lineup: list[Player]) -> str:
    members = " ".join(sorted(player.puuid for player in lineup))
    return LINEUP_ID + hashlib.sha256(members.encode()).hexdigest()[:12]


def _name(lineup: list[Player]) -> str:
    """The tag that a core wears before its names, as in "OWL quill". Without one, "Team quill"."""
    tags = Counter(found[1] for player in lineup if (found := _TEAM_TAG.match(player.name)))
    worn = [tag for tag, count in tags.items() if count >= CORE]
    return worn[0] if worn else f"Team {_first_name(lineup)}"


def _first_name(lineup: list[Player]) -> str:
    return min((player.name for player in lineup), key=str.casefold)
