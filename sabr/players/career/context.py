"""Taking the setting out of a month's maps, to leave each player's evidence of skill.

Box scores only show who outplayed whom. Adding back the worth that layer 1 finds in the two teams is what
puts everyone on one scale.
"""

from dataclasses import dataclass

import numpy as np

from sabr.arrays import Floats, Ints, group_means, to_months
from sabr.baselines import AGENTS, OPPONENTS_WEIGHT, PLAYER_PROFILE, SKILL_PER_ROUND, TO_WORTH, WINNING
from sabr.game import ROLES, UNKNOWN_ROLE
from sabr.levels import Levels
from sabr.measures import RATED, TYPICAL_ROUNDS, measure
from sabr.players.career import gaps
from sabr.players.career.parameters import Parameters
from sabr.players.fit import CONTEXTS
from sabr.players.observations import Observations

# A quarter of those whose role is known are duelists.
_MORE_DUELIST = np.array([(role == "duelist") - (role != UNKNOWN_ROLE) / 4 for role in ROLES])
_OVER_AVERAGE_AGENT = AGENTS - AGENTS[:-1].mean(axis=0) * AGENTS.any(axis=1, keepdims=True)


@dataclass(frozen=True)
class Offsets:
    """What each agent, or each map, adds beyond the built-in baselines: fading sums, by code and measure."""

    total: Floats
    maps: Floats


@dataclass(frozen=True)
class Evidence:
    """One row for each player and month."""

    month: Ints
    player: Ints
    rounds: Floats
    skill: Floats  # (rows, measures) what the maps say of skill, counted from the prior mean
    prior: Floats  # that mean, in rounds a map
    duelist_rounds: Floats  # beyond the usual share
    pattern: Ints  # of the gaps in the last map
    # (rows, 7, stats) sums of rounds times: 1, the measures, what each of CONTEXTS added, the agent's squared
    record: Floats


@dataclass(frozen=True)
class Month:
    agents: Offsets
    maps: Offsets
    evidence: Evidence
    adjusted: Floats  # (maps' rows, stats) the measures less their context


def adjust(
    rows: Observations, levels: Levels, agents: Offsets, maps: Offsets, controlled: bool, p: Parameters
) -> Month:
    """One month's rows, given its levels and the offsets that the month before left."""
    player, place = np.unique(rows.player, return_inverse=True)
    side = 2 * (rows.game - rows.game[0]) + rows.side
    measures = measure(rows.rates, rows.rounds)
    known = ~np.isnan(measures)
    measures[~known], rounds = 0, known * rows.rounds[:, None]

    # Take out the agent and the map, and learn from what is left of them.
    agent = _built_in(rows.baseline, side, p)
    excess = measures - agent - _outer(p.margin_share * np.nan_to_num(rows.margin), WINNING)
    teaching = rounds * ((len(player) >= p.crowd) / TYPICAL_ROUNDS)
    agents, learned = _refit(agents, rows.agent, excess, teaching, p)
    maps, arena = _refit(maps, rows.map, excess := excess - learned, teaching, p)
    pattern = gaps.patterns(known, rows.baseline >= 0)
    excess = gaps.filled(excess - arena, pattern)

    # Add back the company, and sum by player.
    company, prior = np.zeros((2, len(rows))) if controlled else _company(rows, side, levels, p)
    weight = known.any(axis=1) * rows.rounds
    total, as_duelist = _sums(place, np.column_stack([weight, weight * _MORE_DUELIST[rows.role]])).T
    skill = _sums(place, weight[:, None] * (excess + _outer(company - prior, SKILL_PER_ROUND)))

    # The rest only explains ratings and rates single maps.
    slopes = strength_slopes(controlled, p)
    context = [_outer(rows.opponent_strength, slopes[0]), _outer(rows.team_strength, slopes[1])]
    context += [(agent + learned)[:, :RATED], arena[:, :RATED]]
    parts = [np.ones(1), measures[:, :RATED], *context, context[CONTEXTS.index("agent")] ** 2]
    adjusted = np.where(known[:, :RATED], measures[:, :RATED] - sum(context), np.nan)
    last_pattern = np.empty_like(player)
    last_pattern[place] = pattern
    evidence = Evidence(
        month=np.full(len(player), to_months(rows.day[0])),
        player=player,
        rounds=total,
        skill=_without_routs(skill / np.maximum(total, 1)[:, None], p),
        prior=group_means(place, prior),
        duelist_rounds=as_duelist,
        pattern=last_pattern,
        record=np.stack([_sums(place, rounds[:, :RATED] * part) for part in parts], axis=1),
    )
    return Month(agents, maps, evidence, adjusted)


def prior_mean(worth: Floats, level: Floats, p: Parameters) -> Floats:
    """The skill that layer 1 expects of a player, in rounds a map."""
    return p.skill_share * (level + p.worth_share * (worth - level))


def strength_slopes(controlled: bool, p: Parameters) -> Floats:
    """(2, stats) what a unit of strength adds to a box score: the opponents', and the player's own team's.

    That unit is one round a map for each of five players. A team's strength lifts its numbers as much as its
    opponents' lowers them, but the part that is its players' skill is context only if `controlled` for.
    """
    own_skill = 0 if controlled else p.skill_share
    return np.outer([-OPPONENTS_WEIGHT, OPPONENTS_WEIGHT - own_skill], SKILL_PER_ROUND[:RATED])


def _built_in(baseline: Ints, side: Ints, p: Parameters) -> Floats:
    """What the agent adds. Team-mates share their chances, so a second duelist takes from everyone else."""
    agent, appetite = _take(AGENTS, baseline), _take(_OVER_AVERAGE_AGENT, baseline)
    return agent - p.crowding * (_take(_sums(side, appetite), side) - appetite) if agent.any() else agent


def _company(rows: Observations, side: Ints, levels: Levels, p: Parameters) -> tuple[Floats, Floats]:
    """By row, in rounds a map: the skill that its box score is set against, and the player's prior mean.

    With the whole margin taken out, that is the team's mean. With none, it is mostly the opponents'.
    """
    worth, level, _ = levels.of(rows.player)
    worth = np.where(np.isnan(worth), rows.team_strength, worth)
    team, level = group_means(side, worth)[side], np.where(np.isnan(level), rows.opponent_strength, level)
    company = team + (1 - p.margin_share) * OPPONENTS_WEIGHT * (rows.opponent_strength - team)
    return p.skill_share * company, prior_mean(worth, level, p)


def _without_routs(skill: Floats, p: Parameters) -> Floats:
    """Outclassing weak lobbies by more and more says less and less, so the all-round lead levels off."""
    lead = skill @ TO_WORTH
    return skill + np.outer(p.longest_lead * np.tanh(lead / p.longest_lead) - lead, PLAYER_PROFILE)


def _refit(old: Offsets, code: Ints, excess: Floats, weight: Floats, p: Parameters) -> tuple[Offsets, Floats]:
    """The offsets with another month, and each row's."""
    count, fade = max(len(old.maps), int(code.max()) + 1), 0.5 ** (1 / p.context_half_life)
    total, maps = _sums(code, excess * weight, count), _sums(code, weight, count)
    total[: len(old.maps)] += fade * old.total
    maps[: len(old.maps)] += fade * old.maps
    return Offsets(total, maps), _take(total / (maps + p.prior_maps), code)


# These three keep a table of rows column by column in memory, which is several times faster to sum.


def _sums(group: Ints, values: Floats, groups: int = 0) -> Floats:
    return np.column_stack([np.bincount(group, column, groups) for column in values.T])


def _take(table: Floats, rows: Ints) -> Floats:
    return table.T.take(rows, axis=1).T


def _outer(by_row: Floats, by_column: Floats) -> Floats:
    return np.outer(by_column, by_row).T
