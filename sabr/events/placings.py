"""Where the teams of a stored event finished."""

from collections.abc import Sequence

import pandas as pd

from sabr.events.phases import LIVES, Phase, paths, position
from sabr.events.stages import LOWER, MIDDLE, THIRD_PLACE, UPPER, Stage
from sabr.events.tournament import Series


def title_series(event: str, stages: Sequence[Stage]) -> list[int]:
    """Which of an event's played series settled the title, if any has.

    That is a final which nothing follows. A triple elimination has none: the winner of its upper final comes
    first, and the winner of its middle final second.
    """
    rows = [row for row, stage in enumerate(stages) if not stage.is_aside and stage.lane != THIRD_PLACE]
    if not rows or stages[rows[-1]].qualifies_for(event):
        return []
    phase = [row for row in rows if stages[row].phase == stages[rows[-1]].phase]
    finals = [row for row in phase if stages[row].is_final]
    # A sheet with dates but no times may list the final before the day's other series.
    if finals and (finals[-1] == rows[-1] or len(finals) == 1):
        return finals[-1:]
    lane_finals = {stages[row].lane: row for row in phase if stages[row].teams == 2}
    return [lane_finals[UPPER], lane_finals[MIDDLE]] if set(lane_finals) == {UPPER, MIDDLE, LOWER} else []


def standings(group: Sequence[Series]) -> pd.DataFrame:
    """Best first: by record, then by wins over teams with the same record, then by map difference."""
    by_team, rows = paths(group), {}
    for team, path in by_team.items():
        margins = [s.margin if s.team == team else -s.margin for s in path if s.played]
        won, lost = sum(margin > 0 for margin in margins), sum(margin < 0 for margin in margins)
        rows[team] = (team, won, len(margins) - won - lost, lost, sum(margins))
    record = {team: won - lost for team, won, _, lost, _ in rows.values()}

    def merit(team: int) -> tuple[int, int, int]:
        among_equals = [s for s in by_team[team] if record[s.team] == record[s.opponent]]
        return record[team], sum(series.winner == team for series in among_equals), rows[team][-1]

    ordered = [rows[team] for team in sorted(rows, key=merit, reverse=True)]
    return pd.DataFrame(ordered, columns=["team", "won", "drawn", "lost", "map_difference"])


def placings(phases: Sequence[Phase], leaders: Sequence[int]) -> list[list[int]]:
    """Teams that finished level, best first: the `leaders`, and then the rest by how far they got."""
    reached: dict[int, tuple] = {}
    for number, phase in enumerate(phases):
        for team, path in paths(s for s in phase.series if s.played and not s.stage.is_aside).items():
            won = [series.winner == team for series in path]
            reached[team] = (
                (number, *position(path[-1]), won[-1]) if phase.format in LIVES else (number, sum(won))
            )
    rest = {team: how_far for team, how_far in reached.items() if team not in leaders}
    levels = sorted(set(rest.values()), reverse=True)
    return [
        *([team] for team in leaders),
        *([team for team in rest if rest[team] == level] for level in levels),
    ]


def place_names(sizes: Sequence[int]) -> list[str]:
    """Such as "3rd" and "5th-6th", for tiers of these sizes."""
    names, above = [], 0
    for size in sizes:
        names.append("-".join(dict.fromkeys([_ordinal(above + 1), _ordinal(above + size)])))
        above += size
    return names


def _ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
