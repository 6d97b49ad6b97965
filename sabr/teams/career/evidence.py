"""The series as the filters read them."""

from dataclasses import dataclass, fields

import numpy as np
import pandas as pd

from sabr.arrays import Floats, Ints
from sabr.teams.appearances import latest_appearance
from sabr.teams.career.squads import assumed_lineups, member_keys, sources_of, waves_of
from sabr.teams.career.traits import TRAITS, debut_days, obscurity_of, track_traits
from sabr.teams.stream import NO_REGION, NOBODY, MatchStream

# The shared effects are: the constant 1, the worth of each trait and of having no region, and each region.
FIRST_REGION = 1 + len(TRAITS) + 1
# More maps won than this is a mistyped score, not more evidence.
_MOST_MAPS = 5


@dataclass(frozen=True)
class Evidence:
    """One row a series. No row depends on a later series."""

    day: Floats
    members: Ints  # (series, 2, seats) numbered in order of first appearance
    sources: Ints  # (series, 2, seats) see `sources_of`
    wave: Ints
    region: Ints  # (series, 2)
    traits_before: Floats  # (series, 2, traits)
    traits_after: Floats
    obscurity: Floats
    best_of: Ints
    outcome: Floats
    maps: Floats  # how many maps the result rests on: 0 if it is unknown
    margin: Floats  # the first team's mean round margin a map, or NaN
    map_lead: Floats  # its share of the maps, less a half
    scatter: Floats  # the sum of squares of the maps' margins about `margin`
    box_lead: Floats  # (series, 2, 5) each starter's mean box-score lead over his team-mates
    box_maps: Floats  # (series, 2, 5) how many maps that rests on

    def rows(self, start: int, stop: int) -> "Evidence":
        return Evidence(*(getattr(self, field.name)[start:stop] for field in fields(self)))


@dataclass(frozen=True)
class Register:
    """Who the members are, and how the last series left them."""

    key: Ints  # (members,) see `member_keys`
    records: Floats  # (members + 1, 2) see `track_traits`
    lineup: Ints  # (teams, 5)
    debut: Floats  # (teams,) the day of the first series

    def find(self, keys: Ints) -> Ints:
        """The members' numbers. Anybody unknown gets -1, which is the blank last row of every table."""
        return pd.Index(self.key).get_indexer(keys.ravel()).reshape(keys.shape)


def gather_evidence(stream: MatchStream) -> tuple[Evidence, Register]:
    lineups = assumed_lineups(stream)
    keys = member_keys(stream.team, lineups)
    codes, key = pd.factorize(keys.ravel())
    members = codes.astype(np.int64).reshape(keys.shape)
    sources, wave = sources_of(members, key >= 0), waves_of(members)
    traits_before, traits_after, records = track_traits(stream, members, sources, wave)
    debut, played = debut_days(stream), stream.maps_won.sum(axis=1)
    scored = (stream.scored_maps > 0) & (played > 0)
    round_lead = stream.rounds_won[:, 0] - stream.rounds_won[:, 1]
    evidence = Evidence(
        day=stream.day,
        members=members,
        sources=sources,
        wave=wave,
        region=stream.region,
        traits_before=traits_before,
        traits_after=traits_after,
        obscurity=obscurity_of(stream.day[:, None] - debut[stream.team], keys >= 0),
        best_of=stream.best_of,
        outcome=stream.outcome,
        maps=np.where(scored, stream.scored_maps, np.minimum(played, _MOST_MAPS)).astype(float),
        margin=np.where(scored, round_lead / np.maximum(stream.scored_maps, 1), np.nan),
        map_lead=(stream.maps_won[:, 0] - stream.maps_won[:, 1]) / (2 * np.maximum(played, 1)),
        scatter=stream.squared_margins - round_lead**2 / np.maximum(stream.scored_maps, 1),
        box_lead=stream.lead / np.maximum(stream.lead_maps, 1),
        box_maps=stream.lead_maps * (played > 0)[:, None, None],
    )
    latest = lineups[np.divmod(latest_appearance(stream), 2)]
    named_first = np.argsort(latest == NOBODY, axis=1, kind="stable")
    return evidence, Register(key, records, np.take_along_axis(latest, named_first, axis=1), debut)


def direct_loadings(traits: Floats, region: Ints, effects: int) -> Floats:
    """(..., effects) how much of each shared effect a squad has through its traits and its region."""
    in_region = region[..., None] == np.arange(NO_REGION, effects - FIRST_REGION)
    return np.concatenate([np.zeros((*region.shape, 1)), traits, in_region], axis=-1)
