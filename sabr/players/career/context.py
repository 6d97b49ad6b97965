"""Taking the setting out of a month's maps, to leave each player's evidence of skill.

measures = agent + map + WINNING * margin + skill - the mean skill of the player's team + noise

Layer 1 knows that mean from results, against actual opponents. That is what puts everyone on one scale.
"""

from dataclasses import dataclass

import numpy as np

from sabr.arrays import Flags, Floats, Ints, group_means, to_months
from sabr.baselines import AGENTS, HABIT, OPPONENTS_WEIGHT, SKILL, SKILL_PER_ROUND, WINNING
from sabr.levels import Levels
from sabr.measures import MEASURES, RATED, TYPICAL_ROUNDS, measure
from sabr.players.career.parameters import Parameters
from sabr.players.observations import Observations

# A row's pattern has a bit for each measure that it lacks, and this one if its agent has no baseline.
_NO_AGENT = 1 << len(MEASURES)


@dataclass(frozen=True)
class Offsets:
    """What each agent, or each map, adds beyond the built-in baselines: fading sums, by code and measure."""

    total: Floats
    maps: Floats


@dataclass(frozen=True)
class Evidence:
    """One row for each player and month. The means are weighted by rounds."""

    month: Ints
    player: Ints
    rounds: Floats
    skill: Floats  # (rows, measures) what the maps say of skill, counted from `level`
    level: Floats
    pattern: Ints  # of the last map
    # (rows, 7, stats) sums of rounds times: 1, the measures, what each of CONTEXTS added, the agent's squared
    record: Floats


@dataclass(frozen=True)
class Month:
    agents: Offsets
    maps: Offsets
    evidence: Evidence
    adjusted: Floats  # (maps' rows, stats) the measures less their context


def adjust(
    rows: Observations, levels: Levels, agents: Offsets, maps: Offsets, own_team_control: bool, p: Parameters
) -> Month:
    """One month's rows, given its levels and the offsets that the month before left."""
    player, place = np.unique(rows.player, return_inverse=True)
    measures = measure(rows.rates, rows.rounds)
    known = ~np.isnan(measures)
    rounds = known * rows.rounds[:, None]
    measures[~known] = 0

    agent = _take(AGENTS, rows.baseline)
    excess = measures - agent - np.outer(WINNING, np.nan_to_num(rows.margin)).T
    teaching = rounds * (len(player) >= p.crowd) / TYPICAL_ROUNDS
    agents, agent_offset = _refit(agents, rows.agent, excess, teaching, p)
    maps, arena = _refit(maps, rows.map, excess - agent_offset, teaching, p)
    agent += agent_offset
    pattern = ~known @ (1 << np.arange(len(MEASURES))) + _NO_AGENT * (rows.baseline < 0)
    skill = _completed(excess - agent_offset - arena, pattern, p)

    team, level, typical = _company(rows, levels, p)
    if own_team_control:
        team = level = np.zeros(len(rows))
    weight = known.any(axis=1) * rows.rounds * typical
    total = np.bincount(place, weight)
    skill = _sums(place, (skill + np.outer(SKILL_PER_ROUND, team - level).T) * weight[:, None])

    slopes = strength_slopes(own_team_control, p)
    opponents, mates = (
        np.outer(slopes[0], rows.opponent_strength).T,
        np.outer(slopes[1], rows.team_strength).T,
    )
    measures, agent, arena, rounds = (each[:, :RATED] for each in (measures, agent, arena, rounds))
    record = [_sums(place, rounds * part) for part in (1, measures, opponents, mates, agent, arena, agent**2)]
    last_pattern = np.empty_like(player)
    last_pattern[place] = pattern
    evidence = Evidence(
        month=np.full(len(player), to_months(rows.day[0])),
        player=player,
        rounds=total,
        skill=skill / np.maximum(total, 1e-9)[:, None],
        level=group_means(place, level),
        pattern=last_pattern,
        record=np.stack(record, axis=1),
    )
    adjusted = np.where(known[:, :RATED], measures - opponents - mates - agent - arena, np.nan)
    return Month(agents, maps, evidence, adjusted)


def regression(pattern: int, p: Parameters) -> tuple[Floats, Floats]:
    """From a long run of such rows to the expected skill, and the covariance of what they can never show."""
    has: Flags = pattern >> np.arange(len(MEASURES)) & 1 == 0
    seen = SKILL + (pattern >= _NO_AGENT) * p.habit_share * HABIT
    slopes = np.zeros_like(SKILL)
    slopes[has] = np.linalg.solve(seen[np.ix_(has, has)], SKILL[has])
    return slopes, SKILL - SKILL @ slopes


def _completed(excess: Floats, pattern: Ints, p: Parameters) -> Floats:
    """In place: fill in missing measures, and discount what looks like an unknown agent's doing."""
    for each in np.flatnonzero(np.bincount(pattern)[1:]) + 1:
        np.copyto(excess, (regression(each, p)[0].T @ excess.T).T, where=(pattern == each)[:, None])
    return excess


def _company(rows: Observations, levels: Levels, p: Parameters) -> tuple[Floats, Floats, Floats]:
    """By row: the team's mean worth, the player's prior level, and how typical the lobby is for them."""
    worth, level, _ = levels.of(rows.player)
    worth = np.where(np.isnan(worth), rows.team_strength, worth)
    side = 2 * (rows.game - rows.game[0]) + rows.side
    team = group_means(side, worth)[side]
    lobby = team + (rows.opponent_strength - rows.team_strength) / 2
    level = np.where(np.isnan(level), lobby, level)
    typical = 1 / (1 + ((lobby - level) / p.unusual_lobby) ** 2)
    return p.skill_share * team, prior_level(worth, level, p), typical


def prior_level(worth: Floats, level: Floats, p: Parameters) -> Floats:
    """The skill that layer 1 expects of a player, in rounds a map."""
    return p.skill_share * (level + p.worth_share * (worth - level))


def strength_slopes(own_team_control: bool, p: Parameters) -> Floats:
    """(2, stats) what one unit of the opponents' strength adds to a box score, and of the player's own team's.

    That unit is one round a map for each of five players. A team's strength lifts its players' numbers just as
    its opponents' lowers them, but the part that is their own skill is no context.
    """
    own_skill = 0 if own_team_control else p.skill_share
    return np.outer([-OPPONENTS_WEIGHT, OPPONENTS_WEIGHT - own_skill], SKILL_PER_ROUND[:RATED])


def _refit(
    offsets: Offsets, code: Ints, excess: Floats, weight: Floats, p: Parameters
) -> tuple[Offsets, Floats]:
    """The offsets with another month, and each row's."""
    count, fade = max(len(offsets.maps), int(code.max()) + 1), 0.5 ** (1 / p.context_half_life)
    total, maps = _sums(code, excess * weight, count), _sums(code, weight, count)
    total[: len(offsets.maps)] += fade * offsets.total
    maps[: len(offsets.maps)] += fade * offsets.maps
    return Offsets(total, maps), _take(total / (maps + p.prior_maps), code)


# Tables of rows are kept column by column in memory, which is several times faster to sum.


def _sums(group: Ints, values: Floats, groups: int = 0) -> Floats:
    return np.column_stack([np.bincount(group, column, groups) for column in values.T])


def _take(table: Floats, rows: Ints) -> Floats:
    return table.T.take(rows, axis=1).T
