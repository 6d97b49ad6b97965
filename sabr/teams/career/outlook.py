"""What the line-up model believes at one moment: odds for any two line-ups, and the regions' strengths."""

from dataclasses import dataclass

import numpy as np

from sabr.arrays import Flags, Floats, Ints
from sabr.memo import Memo
from sabr.teams.appearances import latest_appearance
from sabr.teams.career.dials import dials_of
from sabr.teams.career.evidence import Register, direct_loadings, gather_evidence
from sabr.teams.career.history import History, replay
from sabr.teams.career.ledger import POINTS_PER_ROUND, points
from sabr.teams.career.members import Members, recall
from sabr.teams.career.odds import win_chance
from sabr.teams.career.shared import Shared, variance_of
from sabr.teams.career.squads import member_keys
from sabr.teams.career.traits import obscurity_of, squad_traits
from sabr.teams.fit import START_RATING
from sabr.teams.regions import active_teams
from sabr.teams.stream import NO_REGION, MatchStream


@dataclass(frozen=True)
class Outlook:
    now: float
    lineup: Ints  # (teams, 5) each team's latest starters, padded with NOBODY
    region: Ints  # (teams,)
    active: Flags  # (teams,)
    register: Register
    members: Members
    shared: Shared  # at `now`
    log_dials: Floats


@dataclass(frozen=True)
class Odds:
    """The first team's chances, and both line-ups' ratings."""

    best_of_1: float
    best_of_3: float
    best_of_5: float
    ratings: Floats


@dataclass(frozen=True)
class RegionStrengths:
    """The mean rating of each region's active teams. `sd` is that of its distance from the regions' mean."""

    region: Ints
    rating: Floats
    sd: Floats


def outlook(stream: MatchStream, now: float, memo: Memo) -> Outlook:
    evidence, register = gather_evidence(stream)
    return outlook_after(stream, register, replay(evidence, memo), now)


def outlook_after(stream: MatchStream, register: Register, history: History, now: float) -> Outlook:
    return Outlook(
        now=now,
        lineup=register.lineup,
        region=stream.region.ravel()[latest_appearance(stream)],
        active=active_teams(stream),
        register=register,
        members=history.belief.members,
        shared=history.belief.shared.later(np.array([now]), dials_of(history.log_dials)),
        log_dials=history.log_dials,
    )


def ratings_now(outlook: Outlook) -> tuple[Floats, Floats]:
    """Every team's rating and its sd, with its latest starters."""
    loadings, variance = _strengths(outlook, np.arange(len(outlook.lineup)), outlook.lineup)
    return _rating(outlook, loadings), POINTS_PER_ROUND * np.sqrt(
        variance + _shared_variance(outlook, loadings)
    )


def matchup(outlook: Outlook, teams: tuple[int, int], lineups: Ints) -> Odds:
    """The odds if these two teams field these (2, 5) players. One who never started is an average rookie."""
    pair, lineups, dials = np.array(teams), np.asarray(lineups), dials_of(outlook.log_dials)
    loadings, variances = _strengths(outlook, pair, lineups)
    ratings = _rating(outlook, loadings)
    age = outlook.now - outlook.register.debut[pair]
    stretch = dials.stretch_at(obscurity_of(age, member_keys(pair, lineups) >= 0))
    lead = stretch * (ratings[0] - ratings[1]) / POINTS_PER_ROUND
    variance = stretch**2 * (variances.sum() + _shared_variance(outlook, loadings[0] - loadings[1]))
    chances = win_chance(lead, variance, np.array([1, 3, 5]), dials.odds_scale)
    return Odds(float(chances[0]), float(chances[1]), float(chances[2]), ratings)


def region_strengths(outlook: Outlook) -> RegionStrengths:
    """Results only show differences, so the level that all regions share is left out of the sd."""
    teams = np.flatnonzero(outlook.active & (outlook.region != NO_REGION))
    regions, group, sizes = np.unique(outlook.region[teams], return_inverse=True, return_counts=True)
    loadings, variances = _strengths(outlook, teams, outlook.lineup[teams])
    averaging = (group == np.arange(len(regions))[:, None]) / sizes[:, None]
    contrast = averaging - averaging.sum(axis=0) / max(len(regions), 1)
    variance = contrast**2 @ variances + _shared_variance(outlook, contrast @ loadings)
    return RegionStrengths(
        regions, _rating(outlook, averaging @ loadings), POINTS_PER_ROUND * np.sqrt(variance)
    )


def _strengths(outlook: Outlook, teams: Ints, lineups: Ints) -> tuple[Floats, Floats]:
    """Each squad's loadings on the shared effects, and its variance given those."""
    squads = outlook.register.find(member_keys(teams, lineups))
    loadings, covariance = recall(outlook.members, squads, np.array(outlook.now), dials_of(outlook.log_dials))
    traits = squad_traits(outlook.register.records[squads])
    direct = direct_loadings(traits, outlook.region[teams], loadings.shape[2])
    return loadings.sum(axis=1)[..., 0] + direct, covariance.sum(axis=(1, 2, 3))


def _rating(outlook: Outlook, loadings: Floats) -> Floats:
    return START_RATING + points(loadings, outlook.shared.mean[0, :, 0])


def _shared_variance(outlook: Outlook, loadings: Floats) -> Floats:
    return variance_of(loadings[..., None], outlook.shared.covariance[0])[..., 0]
