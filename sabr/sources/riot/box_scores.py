"""Players' stats, worked out from the rounds of a Riot match."""

from collections import Counter, defaultdict
from math import nan

from sabr.league import CLUTCHES, MULTI_KILLS
from sabr.sources.riot.match import Kill, Match, Round

TRADE_MILLIS = 5000
_BY_SIDE = ("kills", "deaths", "assists", "first_kills", "first_deaths")
_BY_MAP = (*MULTI_KILLS.values(), *CLUTCHES.values(), "plants", "defuses")

Tallies = defaultdict[str, Counter[str]]


def box_scores(match: Match) -> dict[str, dict[str, float]]:
    """Each player's stats by puuid: for the whole map, and for attack and defence."""
    side_of = _sides(match)
    on_attack: Tallies = defaultdict(Counter)
    on_defence: Tallies = defaultdict(Counter)
    for one in match.rounds:
        for puuid, tally in _tally_round(one, side_of).items():
            (on_attack if side_of.get(puuid) == one.attacker else on_defence)[puuid].update(tally)
    scores = {}
    for player in match.players:
        attack, defence = on_attack[player.puuid], on_defence[player.puuid]
        whole = attack + defence
        scores[player.puuid] = {
            name + suffix: value
            for suffix, tally in (("", whole), ("_attack", attack), ("_defence", defence))
            for name, value in _figures(tally).items()
        } | {name: float(whole[name]) for name in _BY_MAP}
    return scores


def _sides(match: Match) -> dict[str, int]:
    """Someone who is in the rounds but not on the list of players is on the side that they did not fight."""
    side_of = {player.puuid: player.side for player in match.players}
    lean: Counter[str] = Counter()
    for one in match.rounds:
        for kill in one.kills:
            for unlisted, other in ((kill.killer, kill.victim), (kill.victim, kill.killer)):
                if unlisted not in side_of and other in side_of:
                    lean[unlisted] += 1 if side_of[other] == 0 else -1
    return side_of | {puuid: int(votes > 0) for puuid, votes in lean.items()}


def _tally_round(one: Round, side_of: dict[str, int]) -> Tallies:
    def opposed(player: str, other: str) -> bool:
        return side_of.get(player) != side_of.get(other)

    tallies: Tallies = defaultdict(Counter)
    duels = [kill for kill in one.kills if opposed(kill.killer, kill.victim)]
    for kill in duels:
        tallies[kill.killer]["kills"] += 1
        tallies[kill.victim]["traded"] += _is_traded(kill, duels)
    for first in duels[:1]:
        tallies[first.killer]["first_kills"] = tallies[first.victim]["first_deaths"] = 1
    for kill in one.kills:
        # As on the game's own scoreboard, any death counts but one to the spike.
        tallies[kill.victim]["deaths"] += not kill.by_spike
        for assistant in kill.assistants:
            tallies[assistant]["assists"] += opposed(assistant, kill.victim)
    for hit in one.damage:
        if opposed(hit.dealer, hit.receiver):
            tallies[hit.dealer].update(damage=hit.amount, headshots=hit.headshots, hits=hit.hits)
    tallies[one.planter]["plants"] = 1
    tallies[one.defuser]["defuses"] = int(one.outcome == "defuse")
    if clutch := _clutch(one, side_of):
        tallies[clutch[0]][CLUTCHES[min(clutch[1], 5)]] = 1
    for puuid in side_of:
        tally = tallies[puuid]
        took_part = tally["kills"] or tally["assists"] or not tally["deaths"] or tally["traded"]
        tally.update(rounds=1, kast=bool(took_part), score=one.scores.get(puuid, 0))
        if tally["kills"] > 1:
            tally[MULTI_KILLS[min(tally["kills"], 5)]] = 1
    return tallies


def _is_traded(death: Kill, duels: list[Kill]) -> bool:
    return any(
        kill.victim == death.killer and 0 <= kill.millis - death.millis <= TRADE_MILLIS for kill in duels
    )


def _clutch(one: Round, side_of: dict[str, int]) -> tuple[str, int] | None:
    """The winner who was left alone, and against how many."""
    alive = set(side_of)
    for kill in one.kills:
        alive = (alive | side_of.keys() & kill.standing) - {kill.victim}
        winners = [puuid for puuid in alive if side_of[puuid] == one.winner]
        if len(winners) == 1 and len(alive) > 1 and not kill.by_spike:
            return winners[0], len(alive) - 1
    return None


def _figures(tally: Counter[str]) -> dict[str, float]:
    def per(total: float, count: int) -> float:
        return round(total / count, 1) if count else nan

    rounds = tally["rounds"]
    return {name: float(tally[name]) if rounds else nan for name in _BY_SIDE} | {
        "adr": per(tally["damage"], rounds),
        "acs": per(tally["score"], rounds),
        "kast": per(100 * tally["kast"], rounds),
        "headshot_share": per(100 * tally["headshots"], tally["hits"]),
    }
