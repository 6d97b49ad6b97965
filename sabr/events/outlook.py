"""Playing out the rest of a stored event, and saying what had to be assumed."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from sabr.events import formats
from sabr.events.entrants import Entrants
from sabr.events.formats import Tiers
from sabr.events.phases import LIVES, Phase, teams_in
from sabr.events.placings import standings
from sabr.events.stages import THIRD_PLACE, UPPER
from sabr.events.tournament import UNDECIDED, Series, Tournament, Unfit

# The usual size of the playoffs after a league of at least so many teams.
LEAGUE_QUALIFIERS = {12: 8, 10: 6, 6: 4, 0: 2}


def rewound(phases: Sequence[Phase], played: int) -> list[Phase]:
    """With the results of only the event's first `played` series. The later ones become fixtures."""

    def as_then(series: Series) -> Series:
        return series if series.row < played else series._replace(played=False, winner=UNDECIDED, margin=0)

    return [replace(phase, series=list(map(as_then, phase.series))) for phase in phases]


def play_on(event: Tournament, name: str, phases: Sequence[Phase]) -> tuple[Tiers, list[str]]:
    """The finishing order and the assumptions. Raises Unfit rather than guess at a format."""
    phases = [phase for phase in phases if not all(series.stage.is_aside for series in phase.series)]
    if not phases:
        raise Unfit
    begun = max((at for at, phase in enumerate(phases) if any(s.played for s in phase.series)), default=0)
    pending = [
        at for at, phase in enumerate(phases) if at >= begun and not all(s.played for s in phase.series)
    ]
    at = pending[0] if pending else begun
    phase, later = phases[at], phases[at + 1 :]
    event.best_of = Counter(series.best_of for series in phase.series).most_common(1)[0][0]
    event.final_best_of = 5 if event.best_of >= 3 else 3
    if phase.format not in LIVES:
        tiers, assumed = _groups_then_playoffs(event, phase, later)
    elif later or list(phase.groups) != [""] or phase.series[0].stage.qualifies_for(name):
        raise Unfit
    else:
        tiers, assumed = _bracket(event, phase, phases[at - 1] if at else None)
    event.check_all_followed()
    lengths = (
        f"Series not yet scheduled are best of {event.best_of}, and the finals best of {event.final_best_of}."
    )
    return tiers, [*assumed, lengths]


def _groups_then_playoffs(event: Tournament, phase: Phase, later: Sequence[Phase]) -> tuple[Tiers, list[str]]:
    teams, groups = teams_in(phase.series), phase.groups.items()
    if phase.format == "round-robin":
        tables = [_league(event, group, closed=bool(later)) for _, group in groups]
        assumed = (
            "Teams of a group that have not met play once. Ties go by map difference so far, then by lot."
        )
    elif phase.format == "swiss":
        event.follow(phase.series)
        tables = [_swiss(event, group, name) for name, group in groups]
        assumed = "Swiss rounds not yet drawn pair teams with the same record at random."
    elif phase.format == "gsl":
        event.follow(phase.series)
        tables = [formats.gsl(event, teams_in(group), name) for name, group in groups]
        assumed = "Each group is played out among the teams seen in it so far."
    else:
        raise Unfit
    if len(tables) == 1 and phase.format != "gsl" and not (phase.name or later):
        return tables[0], [assumed, "No playoffs follow: the top of the table wins."]
    following = teams_in(series for after in later for series in after.series)
    guests = [team for team in following if team not in teams]
    qualifiers = max(_qualifiers(phase), len(following) - len(guests))
    joined = f"joined by {len(guests)} seeded teams" if guests else "and no other team joins"
    playoffs = f"The best {qualifiers} of these {len(teams)} teams go on to a double elimination, {joined}."
    return formats.playoffs(event, tables, qualifiers, guests), [assumed, playoffs]


def _league(event: Tournament, group: list[Series], closed: bool) -> Tiers:
    teams = teams_in(group)
    all_met = len({frozenset(series.pair) for series in group}) == math.comb(len(teams), 2)
    if (closed or all_met) and all(series.played for series in group):
        return [[team] for team in standings(group)["team"].tolist()]
    return formats.round_robin(event, teams, group, closed)


def _swiss(event: Tournament, group: list[Series], name: str) -> Tiers:
    """To two wins or losses among eight teams, and to three among sixteen."""
    teams = teams_in(group)
    enough = max(2, math.ceil(math.log2(len(teams))) - 1)
    return formats.swiss(event, teams, 2 * enough - 1, enough, name)


def _qualifiers(phase: Phase) -> int:
    teams = len(teams_in(phase.series))
    if phase.format == "round-robin":
        return next(size for least, size in LEAGUE_QUALIFIERS.items() if teams >= least)
    return 2 * len(phase.groups) if phase.format == "gsl" else max(2, teams // 2)


def _bracket(event: Tournament, phase: Phase, before: Phase | None) -> tuple[Tiers, list[str]]:
    listed = [series for series in phase.series if series.stage.lane != THIRD_PLACE]
    if phase.format == "single":  # Its grand final is just the last round of its one lane.
        listed = [series._replace(stage=series.stage._replace(lane=UPPER)) for series in listed]
    entrants = Entrants(listed)
    entrants.complete(_expected(before), phase.format == "double", event.add_unknown)
    event.follow(listed)
    tiers = formats.elimination(
        event, entrants.waves, LIVES[phase.format], entrants.lower, entrants.sudden_death
    )
    assumed = ["Where a pairing is not yet known, the winners of neighbouring series meet."]
    if entrants.assumed:
        assumed.append(
            "Places not yet seen go to the best of the phase before, or else to an average entrant."
        )
    elif len(entrants.rounds) == 1:
        assumed.append(f"No team joins the {len(entrants.seen)} seen so far.")
    return tiers, assumed


def _expected(before: Phase | None) -> dict[int, int]:
    """The place in its group of each team that should have come through the phase before."""
    if not before or before.format in ("", *LIVES):
        return {}
    tables = [standings(group)["team"].tolist() for group in before.groups.values()]
    ranked = sorted((place, team) for table in tables for place, team in enumerate(table))
    return {team: place for place, team in ranked[: _qualifiers(before)]}
