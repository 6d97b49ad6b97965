"""Event formats, under the stage names that real events use.

Each takes teams in seed order and returns them in finishing order.
"""

from collections import Counter
from itertools import chain, count

from sabr.sources.simulated.arena import Event

ROUND_NAMES = {8: "Quarterfinals", 4: "Semifinals", 2: "Final"}
GROUP_SIZE = 6


def league(event: Event, teams: list[int]) -> list[int]:
    """Round robins of a match a week, then playoffs for the best four."""
    groups = max(1, len(teams) // GROUP_SIZE)
    circles = [teams[group::groups] for group in range(groups)]
    wins: Counter[int] = Counter()
    for week in range(1, len(circles[0])):
        pairs = [(circle[n], circle[-1 - n]) for circle in circles for n in range(len(circle) // 2)]
        wins.update(event.play(f"Group Stage: Week {week}", pairs, days=3)[0])
        event.rest(4 if len(circles[0]) <= GROUP_SIZE else 1)
        circles = [[first, last, *middle] for first, *middle, last in circles]
    tables = [sorted(circle, key=lambda team: -wins[team]) for circle in circles]
    table = list(chain(*zip(*tables, strict=True)))
    playoffs = double_elimination if event.tier == 1 else single_elimination
    return playoffs(event, table[:4]) + table[4:]


def masters(event: Event, teams: list[int]) -> list[int]:
    """A Swiss stage for the last eight seeds, of whom four join the rest in the playoffs."""
    winners, losers = event.play("Swiss Stage: Round 1", _pairs(_bracket(teams[-8:])), days=2)
    unbeaten, level = event.play("Swiss Stage: Round 2 (1-0)", _pairs(winners))
    revived, winless = event.play("Swiss Stage: Round 2 (0-1)", _pairs(losers))
    through, out = event.play("Swiss Stage: Round 3 (1-1)", _crossed(level, revived))
    event.rest(2)
    return double_elimination(event, teams[:-8] + unbeaten + through) + out + winless


def champions(event: Event, teams: list[int]) -> list[int]:
    """Four groups of four, each sending two to the playoffs."""
    rows = [teams[4 * row : 4 * row + 4] for row in range(4)]
    groups = [[rows[row][(group + row) % 4] for row in range(4)] for group in range(4)]
    start, tables = event.day, []
    for letter, group in zip("ABCD", groups, strict=True):
        event.day = start
        event.rest("ABCD".index(letter))
        tables.append(group_of_four(event, group, f"Group Stage: {{}} ({letter})", days=3))
    first, second, third, fourth = (list(place) for place in zip(*tables, strict=True))
    return double_elimination(event, first + second[2:] + second[:2]) + third + fourth


def group_of_four(event: Event, teams: list[int], stage: str = "Main Event: {}", days: int = 1) -> list[int]:
    winners, losers = event.play(stage.format("Opening"), _pairs(_bracket(teams)), days=days)
    first, beaten = event.play(stage.format("Winner's"), _pairs(winners))
    revived, fourth = event.play(stage.format("Elimination"), _pairs(losers), days=days)
    second, third = event.play(stage.format("Decider"), _pairs(beaten + revived), days=days)
    return first + second + third + fourth


def single_elimination(event: Event, teams: list[int], stage: str = "Playoffs") -> list[int]:
    alive, out = _bracket(teams), list[int]()
    while len(alive) > 2:
        name = ROUND_NAMES.get(len(alive), f"Round of {len(alive)}")
        alive, losers = event.play(f"{stage}: {name}", _pairs(alive))
        out = losers + out
    return _grand_final(event, stage, alive) + out


def double_elimination(event: Event, teams: list[int], stage: str = "Playoffs") -> list[int]:
    """For 4, 8 or 12 teams. Of 12, the top four seeds have a bye."""
    days = 3 if len(teams) == 12 else 1
    lower, out, lower_round = list[int](), list[int](), count(1)
    if len(teams) == 12:
        pairs = list(zip(teams[4:8], teams[:7:-1], strict=True))
        winners, lower = event.play(f"{stage}: Upper Round 1", pairs, days=days)
        teams = teams[:4] + winners
    upper = _bracket(teams)
    while len(upper) > 1:
        upper, dropped = event.play(f"{stage}: Upper {ROUND_NAMES[len(upper)]}", _pairs(upper), days=days)
        if not lower:
            lower = dropped
            continue
        if len(lower) > len(dropped):
            lower, losers = event.play(f"{stage}: Lower Round {next(lower_round)}", _pairs(lower), days=days)
            out = losers + out
        name, best_of = ("Final", 5) if len(upper) == 1 else (f"Round {next(lower_round)}", 3)
        lower, losers = event.play(f"{stage}: Lower {name}", _crossed(lower, dropped), best_of, days)
        out = losers + out
    return _grand_final(event, stage, upper + lower) + out


def _grand_final(event: Event, stage: str, teams: list[int]) -> list[int]:
    champion, runner_up = event.play(f"{stage}: Grand Final", _pairs(teams), best_of=5)
    return champion + runner_up


def _bracket(teams: list[int]) -> list[int]:
    """Seeds from top to bottom of a bracket: 1, 8, 4, 5, 2, 7, 3, 6."""
    places = [0]
    while len(places) < len(teams):
        places = [place for seed in places for place in (seed, 2 * len(places) - 1 - seed)]
    return [teams[place] for place in places]


def _pairs(teams: list[int]) -> list[tuple[int, int]]:
    return list(zip(teams[::2], teams[1::2], strict=True))


def _crossed(teams: list[int], others: list[int]) -> list[tuple[int, int]]:
    """Opposite halves meet, which puts off rematches."""
    return list(zip(teams, others[::-1], strict=True))
