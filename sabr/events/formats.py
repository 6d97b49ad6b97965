"""The rules of each format. Each plays out its teams and gives their finishing order."""

import math
from collections.abc import Sequence
from itertools import combinations, zip_longest

import numpy as np

from sabr.events.stages import FINAL, GSL_ROUNDS, LOWER, MIDDLE, UPPER, Stage, read_stage
from sabr.events.tournament import BYE, UNDECIDED, Series, Slot, Tournament, Unfit

# Teams that finish level, best first. Also the teams that join a lane together, earliest first.
Tiers = list[list[Slot]]
FORMATS = {
    "single": "Single elimination",
    "double": "Double elimination",
    "gsl": "Groups of four",
    "swiss": "Swiss",
    "round-robin": "Round robin",
}
GROUP_SIZE = 4
_ROUND_OF = {2: "Final", 4: "Semifinals", 8: "Quarterfinals"}


def play_format(event: Tournament, format: str, seeds: list[int]) -> Tiers:
    """A whole event. Several groups of four send their top two to a double elimination."""
    if format == "round-robin":
        return round_robin(event, seeds)
    if format == "swiss":
        return swiss(event, seeds, rounds=math.ceil(math.log2(len(seeds))))
    if format != "gsl":
        return elimination(event, [seeded(seeds)], lives=1 if format == "single" else 2)
    count = math.ceil(len(seeds) / GROUP_SIZE)
    snake = [*range(count), *reversed(range(count))]
    groups = [[team for at, team in enumerate(seeds) if snake[at % len(snake)] == g] for g in range(count)]
    tables = [gsl(event, seeded(teams), chr(ord("A") + g)) for g, teams in enumerate(groups)]
    return tables[0] if count == 1 else playoffs(event, tables, qualifiers=2 * count)


def seeded(seeds: Sequence[Slot]) -> list[Slot]:
    """Bracket order, in which the top two seeds can meet only in the final. The best seeds get any byes."""
    order = [0]
    while len(order) < len(seeds):
        order = [seed for better in order for seed in (better, 2 * len(order) - 1 - better)]
    return [seeds[seed] if seed < len(seeds) else BYE for seed in order]


def elimination(
    event: Tournament, upper: Tiers, lives: int, lower: Sequence[Slot] = (), sudden_death: int = 0
) -> Tiers:
    """`lower` start a life down, and the losers of the first `sudden_death` rounds get no second life.

    Two lanes end in a grand final with no reset. Three end with their winners first, second and third.
    """
    first, dropped = _lane(event, UPPER, upper, named=lives > 1, long_final=lives != 2)
    out, dropped = dropped[:sudden_death], [list(lower), *dropped[sudden_death:]]
    leaders = [first]
    for lane in (MIDDLE, LOWER)[3 - lives :]:
        winner, dropped = _lane(event, lane, dropped, named=True, long_final=True)
        leaders.append(winner)
    if lives == 2:
        [leaders[0]], [leaders[1]] = event.round(Stage(FINAL, FINAL), leaders, final=True)
    return [*([leader] for leader in leaders), *reversed(out + dropped)]


def gsl(event: Tournament, slots: Sequence[Slot], group: str) -> Tiers:
    """A group of four: two wins go through, two losses go out."""
    opening, winners_match, elimination_match, decider = (
        read_stage(name)._replace(group=group) for name in GSL_ROUNDS
    )
    winners, losers = event.round(opening, [*slots, BYE, BYE][:GROUP_SIZE])
    first, beaten = event.round(winners_match, winners)
    survivor, fourth = event.round(elimination_match, losers)
    second, third = event.round(decider, beaten + survivor)
    return [first, second, third, fourth]


def swiss(event: Tournament, teams: list[int], rounds: int, enough: int = 0, group: str = "") -> Tiers:
    """The top half meets the bottom half, and then teams are drawn against others with their record.

    With `enough`, a team stops at that many wins or losses. The last of an odd number wins by a bye.
    """
    runs, half = np.arange(event.runs), len(teams) // 2
    wins, losses = np.zeros((2, len(event.strength), event.runs), dtype=np.int8)
    opening = [team for pair in zip(teams[:half], teams[-half:], strict=True) for team in pair]
    for number in range(rounds):
        stage = Stage(f"Round {number + 1}", group=group)
        # A later round's pairing holds only once both its teams' records are certain.
        stored = [s for s in event.stored_round(stage, teams) if not np.ptp(wins[list(s.pair)], axis=1).any()]
        rest = [team for team in teams if not any(team in series.pair for series in stored)]
        if number == 0:
            drawn: list[Slot] = [team for team in dict.fromkeys([*opening, teams[half]]) if team in rest]
        else:
            done = (np.maximum(wins, losses)[rest] >= enough) & (enough > 0)
            drawn = _ranked(event, rest, wins[rest] - 100 * done)[: (~done).sum(axis=0).min()]
        results = [event.play_stored(series) for series in stored]
        results += [event.play(stage, *pair) for pair in zip(drawn[::2], [*drawn[1::2], BYE], strict=False)]
        for winner, loser in results:
            wins[winner, runs] += 1
            losses[loser, runs] += np.not_equal(loser, BYE)
    return [[slot] for slot in _ranked(event, teams, (wins - losses)[teams])]


def round_robin(
    event: Tournament, teams: list[int], stored: Sequence[Series] = (), closed: bool = False
) -> Tiers:
    """Every pair meets once, unless the `stored` series are the whole schedule.

    Ties go to the better map difference in the series really played, and then by lot.
    """
    points, runs = np.zeros((len(event.strength), event.runs), dtype=np.float32), np.arange(event.runs)
    margin = np.zeros(len(event.strength))
    for series in stored:
        margin[list(series.pair)] += series.margin, -series.margin
        if series.played and series.winner == UNDECIDED:
            points[list(series.pair)] += 0.5
        else:
            points[event.play_stored(series)[0], runs] += 1
    met = {frozenset(series.pair) for series in stored}
    for team, opponent in () if closed else combinations(teams, 2):
        if frozenset((team, opponent)) not in met:
            won = event.play(Stage("Round robin"), team, opponent)[0] == team
            points[team] += won
            points[opponent] += 1 - won
    return [[slot] for slot in _ranked(event, teams, 1000 * points[teams] + margin[teams, None])]


def playoffs(event: Tournament, groups: list[Tiers], qualifiers: int, guests: Sequence[int] = ()) -> Tiers:
    """A double elimination of the groups' best, seeded by place, below any who skip the groups."""
    event.before_playoffs, event.log = event.log, []
    places = [[slot for tier in level for slot in tier] for level in zip_longest(*groups, fillvalue=[])]
    ranked = [slot for place in places for slot in place if not (isinstance(slot, int) and slot == BYE)]
    return [*elimination(event, [seeded([*guests, *ranked[:qualifiers]])], lives=2), ranked[qualifiers:]]


def _lane(event: Tournament, lane: str, waves: Tiers, named: bool, long_final: bool) -> tuple[Slot, Tiers]:
    """Knock out all but one. A wave joins as soon as it makes the numbers up to a power of two.

    Gives the winner, and each round's losers.
    """
    if not any(waves):
        raise Unfit
    alive, *waves = [wave for wave in waves if wave]
    losers: Tiers = []
    while waves or len(alive) > 1:
        if waves and (len(alive) == 1 or (len(alive) + len(waves[0])).bit_count() == 1):
            # Those who drop cross to the far side, which puts off rematches.
            wave = waves.pop(0)[:: 1 if lane == UPPER or len(losers) % 4 == 3 else -1]
            alive = [slot for pair in zip_longest(wave, alive) for slot in pair if slot is not None]
        last = len(alive) == 2 and not waves
        sized = last or (lane == UPPER and not waves)
        name = _ROUND_OF.get(len(alive), f"Round of {len(alive)}") if sized else f"Round {len(losers) + 1}"
        stage = Stage(f"{lane} {name}" if named else name, lane)
        alive, beaten = event.round(stage, alive, final=last and long_final)
        losers.append(beaten)
    return alive[0], losers


def _ranked(event: Tournament, teams: list[int], score: np.ndarray) -> list[Slot]:
    """In each run, the teams from the highest whole `score` down. Ties are settled by lot."""
    lots = event.random.random((event.runs, len(teams)), np.float32)
    return list(np.array(teams, dtype=np.int64)[np.argsort(-score.T - lots / 2, axis=1).T])
