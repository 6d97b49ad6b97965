"""The series as the filter reads them. No row depends on a later series.

A squad has six members: the team's form, then its five starters. Where a starter is not known, the seat has a
nameless member who belongs to the team.
"""

from dataclasses import dataclass
from operator import itemgetter
from typing import Any

import numpy as np
import pandas as pd

from sabr.arrays import Flags, Floats, Ints
from sabr.game import LINEUP_SIZE
from sabr.teams.appearances import assumed_lineups, current_lineups, latest_appearance, previous_appearance
from sabr.teams.career.parameters import Parameters
from sabr.teams.stream import NO_REGION, NOBODY, MatchStream

SQUAD_SIZE = 1 + LINEUP_SIZE
FORM, STARTERS = 0, slice(1, None)
# More maps won than this is a mistyped score, not more evidence.
_MOST_MAPS = 5


@dataclass(frozen=True)
class Squads:
    """Each field begins (series, 2)."""

    member: Ints  # (..., 6) numbered in order of first appearance
    source: Ints  # (..., 6) whose past each member continues
    player: Ints  # (..., 6) the member's player code, or NOBODY
    day: Floats
    is_late: Flags  # so long after the data began that a debutant has come up from below
    is_new: Flags  # the team's first series
    league: Ints
    region: Ints
    settles: Flags  # the team had no region before
    margin: Floats
    margin_maps: Floats
    maps_won: Ints
    lead: Floats  # (..., 6)
    lead_maps: Floats  # (..., 6)

    def __getitem__(self, rows: Any) -> "Squads":
        return Squads(*[column[rows] for column in vars(self).values()])


def squads_of(stream: MatchStream, now: float, p: Parameters) -> tuple[Squads, Squads]:
    """The squads of every series, and those that the teams would field now, shaped (teams, 1)."""
    latest, count = latest_appearance(stream), len(stream.day)

    def with_now(played: np.ndarray, current: np.ndarray | None = None) -> np.ndarray:
        current = played.reshape(-1, *played.shape[2:])[latest] if current is None else current
        return np.concatenate([played, np.stack([current, current], axis=1)])

    def with_form(starters: np.ndarray, form: int) -> np.ndarray:
        return np.pad(starters, ((0, 0), (0, 0), (1, 0)), constant_values=form)

    team, region = with_now(stream.team), with_now(stream.region)
    player = with_form(with_now(assumed_lineups(stream), current_lineups(stream)), NOBODY)
    key = np.where(player == NOBODY, -1 - SQUAD_SIZE * team[..., None] - np.arange(SQUAD_SIZE), player)
    member = pd.factorize(key.ravel())[0].reshape(key.shape)
    previous = previous_appearance(team).reshape(team.shape)
    day = with_now(stream.day.repeat(2).reshape(-1, 2), np.full(len(latest), now))
    squads = Squads(
        member=member,
        source=_sources(member, player != NOBODY, previous),
        player=player,
        day=day,
        is_late=day > stream.day[0] + p.founding_days,
        is_new=previous < 0,
        league=with_now(_leagues(stream)),
        region=region,
        settles=(previous < 0) | (region.ravel()[previous] == NO_REGION),
        margin=with_now(np.outer(stream.margin, [1, -1])),
        margin_maps=with_now(np.outer(stream.margin_maps, [1, 1])),
        maps_won=with_now(np.minimum(stream.maps_won, _MOST_MAPS)),
        lead=with_form(with_now(stream.lead), 0),
        lead_maps=with_form(with_now(stream.lead_maps), 0),
    )
    return squads[:count], squads[count:, :1]


def waves(member: Ints) -> Ints:
    """Each series' wave: one more than its members' latest. Series of one wave can be filtered at once."""
    latest = [0] * (int(member.max()) + 1)
    numbers = []
    for playing in member.reshape(len(member), -1).tolist():
        numbers.append(number := 1 + max(itemgetter(*playing)(latest)))
        for each in playing:
            latest[each] = number
    return np.array(numbers)


def _sources(member: Ints, is_named: Flags, previous: Ints) -> Ints:
    """A debutant in a nameless member's seat continues them, so a rating survives line-ups becoming known."""
    debut = np.diff(np.maximum.accumulate(member.ravel()), prepend=-1).reshape(member.shape) > 0
    held, was_named = (each.reshape(-1, SQUAD_SIZE)[previous] for each in (member, is_named))
    return np.where(debut & is_named & ~was_named & (previous >= 0)[..., None], held, member)


def _leagues(stream: MatchStream) -> Ints:
    """The league of each series. An event that opens with two new teams founds one, and any other event
    belongs to the league in which a team of its first series began."""
    first_series = np.unique(stream.team, return_index=True)[1] // 2
    founder: list[int] = []
    for event, opening in enumerate(np.unique(stream.event, return_index=True)[1]):
        earliest = first_series[stream.team[opening]].min()
        founder.append(event if earliest == opening else founder[stream.event[earliest]])
    return pd.factorize(np.array(founder))[0][stream.event].repeat(2).reshape(-1, 2)
