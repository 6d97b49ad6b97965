"""One map from Riot's match API (VAL-MATCH-V1), reduced to what the stats need."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sabr.game import ROUNDS_A_HALF

SIDES = ("Red", "Blue")
_OUTCOMES = {
    "eliminated": "elimination",
    "bomb detonated": "detonation",
    "bomb defused": "defuse",
    "round timer expired": "time",
}
# Swiftplay and Spike Rush have spikes and rounds too, under other names.
_STANDARD_MODE = re.compile(r"^(bomb|standard|)$|/bomb/", re.IGNORECASE)
_STANDARD_QUEUE = re.compile(r"^(custom|)$|competitive|unrated|newmap|premier|tournament", re.IGNORECASE)
_PUBLIC_QUEUE = re.compile(r"competitive|unrated|newmap", re.IGNORECASE)

Json = dict[str, Any]


@dataclass(frozen=True)
class Player:
    puuid: str
    name: str
    side: int
    character: str
    rounds_played: int  # 0 if unknown


@dataclass(frozen=True, order=True)
class Kill:
    millis: int
    killer: str
    victim: str
    assistants: tuple[str, ...]
    by_spike: bool
    standing: tuple[str, ...]  # who was alive just after it, which shows revives


@dataclass(frozen=True)
class Damage:
    dealer: str
    receiver: str
    amount: int
    headshots: int
    hits: int


@dataclass(frozen=True)
class Round:
    winner: int
    attacker: int
    outcome: str
    kills: list[Kill]  # in order
    damage: list[Damage]
    scores: dict[str, int]
    planter: str
    defuser: str


@dataclass(frozen=True)
class Match:
    match_id: str
    start: datetime
    map_id: str
    patch: str
    public: bool  # ranked or unrated, where the game picks the sides
    completed: bool
    players: list[Player]
    rounds: list[Round]  # those that were played
    score: list[int]  # with the rounds that a surrender gave away
    winner: int | None
    surrendered: bool

    @property
    def sizes(self) -> list[int]:
        return [sum(player.side == side for player in self.players) for side in (0, 1)]


def other_mode(content: Json) -> str:
    """The name of the game mode, unless it is the standard one."""
    mode, queue = (content["matchInfo"].get(key) or "" for key in ("gameMode", "queueId"))
    if not _STANDARD_QUEUE.search(queue):
        return queue
    return "" if _STANDARD_MODE.search(mode) else mode


def parse_match(content: Json) -> Match:
    """Raises KeyError for a field without a valid value, and Python's other errors for other shapes."""
    info = content["matchInfo"]
    results = sorted(_listed(content, "roundResults"), key=lambda result: _number(result, "roundNum"))
    played = [result for result in results if not _is_surrender(result)]
    rounds = [_round(result) for result in played]
    teams = {team["teamId"]: team for team in _listed(content, "teams")}
    score = [_number(teams[side], "roundsWon") for side in SIDES] if teams else [0, 0]
    patch = re.search(r"(\d+)\.(\d+)", info.get("gameVersion") or "")
    return Match(
        match_id=_text(info, "matchId").lower(),
        start=datetime(1970, 1, 1) + timedelta(seconds=_number(info, "gameStartMillis") // 1000),
        map_id=_text(info, "mapId"),
        patch=f"{int(patch[1])}.{patch[2]}" if patch else "",
        public=bool(_PUBLIC_QUEUE.search(info.get("queueId") or "")),
        completed=bool(info.get("isCompleted", True)),
        players=[_player(player) for player in content["players"] if _plays(player)],
        rounds=rounds,
        score=score,
        winner=next((SIDES.index(side) for side, team in teams.items() if team.get("won")), None),
        surrendered=len(played) < len(results),
    )


def _plays(player: Json) -> bool:
    """Observers are listed among the players, and coaches sometimes are."""
    stats = player.get("stats")
    took_part = stats.get("roundsPlayed") != 0 if stats else bool(player.get("characterId"))
    return player.get("teamId") in SIDES and not player.get("isObserver") and took_part


def _player(player: Json) -> Player:
    puuid, rounds = _text(player, "puuid"), _number(player.get("stats") or {}, "roundsPlayed", 0)
    # Riot leaves out the names of players who hide them.
    name = _text(player, "gameName").strip() if player.get("gameName") else f"Player-{puuid[:8]}"
    character = str(player.get("characterId") or "")
    return Player(puuid, name, SIDES.index(player["teamId"]), character, rounds)


def _is_surrender(result: Json) -> bool:
    return "surrender" in f"{result.get('roundResult')}{result.get('roundResultCode')}".lower()


def _round(result: Json) -> Round:
    number, winner = _number(result, "roundNum"), SIDES.index(result["winningTeam"])
    if role := result.get("winningTeamRole"):
        attacker = winner if role == "Attacker" else 1 - winner
    else:
        # Red attacks first. The sides swap at half-time, and after every round of overtime.
        attacker = number // ROUNDS_A_HALF if number < 2 * ROUNDS_A_HALF else number % 2
    accounts = _listed(result, "playerStats")
    return Round(
        winner,
        attacker,
        _OUTCOMES.get((result.get("roundResult") or "").lower(), ""),
        sorted({_kill(kill) for account in accounts for kill in _listed(account, "kills")}),
        [_damage(account["puuid"], hit) for account in accounts for hit in _listed(account, "damage")],
        {account["puuid"]: _number(account, "score", 0) for account in accounts},
        str(result.get("bombPlanter") or ""),
        str(result.get("bombDefuser") or ""),
    )


def _kill(kill: Json) -> Kill:
    victim = _text(kill, "victim")
    return Kill(
        _number(kill, "timeSinceRoundStartMillis"),
        str(kill.get("killer") or victim),
        victim,
        tuple(_listed(kill, "assistants")),
        (kill.get("finishingDamage") or {}).get("damageType") == "Bomb",
        tuple(place["puuid"] for place in _listed(kill, "playerLocations")),
    )


def _damage(dealer: str, hit: Json) -> Damage:
    shots = [_number(hit, part, 0) for part in ("headshots", "bodyshots", "legshots")]
    return Damage(str(dealer), _text(hit, "receiver"), _number(hit, "damage"), shots[0], sum(shots))


def _listed(content: Json, key: str) -> list[Any]:
    """Riot writes an empty list as null."""
    return content.get(key) or []


def _number(content: Json, key: str, absent: int | None = None) -> int:
    value: Any = absent if content.get(key) is None else content[key]
    try:
        return round(float(value))
    except (TypeError, ValueError, OverflowError):
        raise KeyError(key) from None


def _text(content: Json, key: str) -> str:
    if not (isinstance(content[key], str) and content[key]):
        raise KeyError(key)
    # JSON can spell half of an emoji, which no file can hold.
    return content[key].encode(errors="replace").decode()
