"""Recognising an event's phases and formats. Names suggest a format, and the results must bear it out."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

import numpy as np
import pandas as pd

from sabr.events.formats import GROUP_SIZE
from sabr.events.stages import FINAL, LANES, LOWER, MIDDLE, THIRD_PLACE, UPPER, read_stage
from sabr.events.tournament import UNDECIDED, Series

LIVES = {"single": 1, "double": 2, "triple": 3}
# Swiss pairs teams with equal records, but for the odd ones out.
SWISS_SHARE = 0.8

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Phase:
    name: str
    format: str  # one of FORMATS, "triple", or "" if it is not recognised
    series: list[Series]

    @property
    def groups(self) -> dict[str, list[Series]]:
        named = grouped(self.series, lambda series: series.stage.group)
        if self.format == "round-robin" and list(named) == [""]:
            return _unnamed_groups(self.series)
        return dict(sorted(named.items()))


def read_series(table: pd.DataFrame) -> tuple[list[Series], pd.Index]:
    """An event's series, with no score if unplayed, and the id behind each of their team codes."""
    sides = table[["team_id", "opponent_id"]].to_numpy().ravel()
    ids = pd.Index(pd.unique(sides[sides != ""]))
    codes = np.where(sides == "", UNDECIDED, ids.get_indexer(sides))
    margins = (table["team_maps"] - table["opponent_maps"]).to_numpy(float, na_value=np.nan)
    facts = zip(table["stage"], codes.reshape(-1, 2).tolist(), table["best_of"], margins, strict=True)
    # vlr.gg numbers a round's series from the top of the bracket down, whatever order they are played in.
    numbers = pd.to_numeric(table["match_id"], errors="coerce").fillna(0).tolist()
    listed = []
    for row, (stage, (team, opponent), best_of, margin) in enumerate(facts):
        series = Series(read_stage(stage), team, opponent, best_of, row=row, number=numbers[row])
        if not np.isnan(margin):
            winner = team if margin > 0 else opponent if margin < 0 else UNDECIDED
            series = series._replace(winner=winner, played=True, margin=int(margin))
        listed.append(series)
    return listed, ids


def find_phases(listed: Sequence[Series]) -> list[Phase]:
    """In the order in which they began."""
    # Only in a bracket does it tell anything that a team awaits an opponent.
    listed = [series for series in listed if UNDECIDED not in series.pair or series.stage.kind == "bracket"]
    # A bare "Round 1" may open a bracket, or be the Swiss or league before one.
    rounds = grouped((s for s in listed if s.stage.kind in ("bracket", "numbered")), lambda s: s.stage.phase)
    brackets = {
        name
        for name, held in rounds.items()
        if any(series.stage.kind == "bracket" for series in held) and _is_bracket(sorted(held, key=position))
    }

    def phase_of(series: Series) -> tuple[str, str]:
        stage = series.stage
        return stage.phase, "bracket" if stage.kind == "numbered" and stage.phase in brackets else stage.kind

    phases = []
    for (name, kind), members in grouped(listed, phase_of).items():
        ordered = sorted(members, key=lambda series: (position(series), series.number))
        groups = grouped(ordered, lambda series: series.stage.group).values()
        formats = {_format_of(kind, group) for group in groups}
        apart = sum(len(teams_in(group)) for group in groups) == len(teams_in(members))
        format = formats.pop() if len(formats) == 1 and apart else ""
        phases.append(Phase(name, format, members if format in ("", "round-robin") else ordered))
    return phases


def position(series: Series) -> tuple[int, int]:
    return LANES.index(series.stage.lane), series.stage.order


def teams_in(listed: Iterable[Series]) -> list[int]:
    return list(dict.fromkeys(team for series in listed for team in series.pair if team >= 0))


def grouped(listed: Iterable[Series], key: Callable[[Series], Key]) -> dict[Key, list[Series]]:
    groups = defaultdict(list)
    for series in listed:
        groups[key(series)].append(series)
    return dict(groups)


def paths(listed: Iterable[Series]) -> dict[int, list[Series]]:
    """Each team's series."""
    by_team = defaultdict(list)
    for series in listed:
        for team in series.pair:
            by_team[team].append(series)
    return {team: path for team, path in by_team.items() if team >= 0}


def _format_of(kind: str, group: list[Series]) -> str:
    if kind == "table":
        return "round-robin"
    drawn = any(series.played and series.winner == UNDECIDED for series in group)
    once_a_round = all(
        position(earlier) < position(later) or later.stage.lane == FINAL
        for path in paths(group).values()
        for earlier, later in pairwise(path)
    )
    rounds = Counter(map(position, group))
    if kind == "numbered" and once_a_round and not drawn:
        if any("swiss" in series.stage.phase.lower() or "(" in series.stage.round for series in group):
            return "swiss"
        if len(rounds) > 1 and (_is_bracket(group) or _pairs_equal_records(group)):
            return "single" if _is_bracket(group) else "swiss"
    if kind == "numbered":
        return "round-robin" if len(rounds) > 1 else ""
    if drawn or not once_a_round:
        return ""
    if kind == "gsl":
        return "gsl" if len(teams_in(group)) <= GROUP_SIZE else ""
    if kind != "bracket" or not _is_bracket(group):
        return ""
    lanes = {series.stage.lane for series in group}
    two_lives = LOWER in lanes or any(
        series.stage.second_life or series.stage.is_knockout for series in group
    )
    return "triple" if MIDDLE in lanes else "double" if two_lives else "single"


def _is_bracket(group: list[Series]) -> bool:
    """Whether winners stay in their lane, losers leave it, and no round holds more than its name allows."""
    for team, path in paths(group).items():
        for earlier, later in pairwise(path):
            stays = later.stage.lane == earlier.stage.lane
            if earlier.played and later.stage.lane != FINAL and stays != (earlier.winner == team):
                return False
    rounds = grouped(group, position).values()
    too_full = any(2 * len(held) > held[0].stage.teams > 0 for held in rounds if held[0].stage.lane == UPPER)
    return not too_full and len(teams_in(s for s in group if s.stage.lane in (FINAL, THIRD_PLACE))) <= 4


def _pairs_equal_records(group: list[Series]) -> bool:
    wins: Counter[int] = Counter()
    equal = []
    for series in group:
        if series.stage.order > group[0].stage.order:
            equal.append(wins[series.team] == wins[series.opponent])
        wins[series.winner] += 1
    return sum(equal) >= SWISS_SHARE * len(equal)


def _unnamed_groups(listed: list[Series]) -> dict[str, list[Series]]:
    """Teams that a chain of series connects. While the chains are too short to tell, all are one group."""
    circle = {team: {team} for team in teams_in(listed)}
    for series in listed:
        joined = circle[series.team] | circle[series.opponent]
        circle |= dict.fromkeys(joined, joined)
    sizes = [len(members) for members in circle.values()]
    if not GROUP_SIZE <= min(sizes) < len(circle) or max(sizes) - min(sizes) > 1:
        return {"": listed}
    groups = grouped(listed, lambda series: min(circle[series.team])).values()
    return {str(number): group for number, group in enumerate(groups, start=1)}
