"""Every player's months, in order: their evidence, and what the filter and the smoother make of it."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from sabr.arrays import Floats, Ints, joined, runs, to_months
from sabr.baselines import NOISE, SKILL_PER_ROUND
from sabr.levels import Levels
from sabr.measures import MEASURES, RATED, TYPICAL_ROUNDS
from sabr.memo import Memo
from sabr.players.career import kalman
from sabr.players.career.context import Evidence, Offsets, adjust
from sabr.players.career.kalman import Normal
from sabr.players.career.parameters import Parameters
from sabr.players.observations import Observations


@dataclass(frozen=True)
class Careers:
    """The arrays have the rows of `evidence`."""

    evidence: Evidence
    background: Floats  # what the player's roles so far add to the prior mean
    following: Ints  # the same player's next row, or -1
    filtered: Normal
    smoothed: Normal
    adjusted: dict[int, pd.DataFrame]  # by month: its maps' adjusted stats, indexed by player

    def latest(self, player: Ints, month: int) -> Ints:
        """These players' last rows up to a month."""
        known = np.arange(self.evidence.month.searchsorted(month, "right"))
        rows = np.zeros(self.evidence.player.max() + 1, dtype=np.int64)
        rows[self.evidence.player[known]] = known
        return rows[player]

    def averages(self, player: Ints, month: int, p: Parameters) -> Floats:
        """(players, 6, stats) the means in these players' records, with old months fading."""
        evidence = self.evidence
        sums = np.zeros((evidence.player.max() + 1, *evidence.record.shape[1:]))
        for rows in runs(evidence.month[evidence.month <= month]):
            fade = 0.5 ** ((month - evidence.month[rows.start]) / p.record_half_life)
            sums[evidence.player[rows]] += fade * evidence.record[rows]
        return sums[player, 1:] / np.maximum(sums[player, :1], 1e-9)

    def scatter(self, month: int, p: Parameters) -> Floats:
        """The variance of each adjusted stat between one player's maps, in the latest months played."""
        months = [each for each in self.adjusted if each <= month][-p.scatter_months :]
        maps = pd.concat([self.adjusted[each] for each in months])
        by_player = maps.groupby(level=0)
        freedom = (by_player.count() - 1).clip(lower=0)
        usual = np.diag(NOISE)[:RATED] / TYPICAL_ROUNDS
        return (
            ((by_player.var() * freedom).sum() + p.prior_maps * usual)
            .div(freedom.sum() + p.prior_maps)
            .to_numpy()
        )


def follow(rows: Observations, levels: Levels, controlled: bool, p: Parameters, memo: Memo) -> Careers:
    agents = maps = Offsets(*np.zeros((2, 0, len(MEASURES))))
    parts, adjusted, months = [], {}, to_months(rows.day)
    for span in runs(months):
        month = int(months[span.start])
        found = memo(adjust, rows[span], levels.in_month(month), agents, maps, controlled, p)
        agents, maps = found.agents, found.maps
        adjusted[month] = pd.DataFrame(found.adjusted, rows.player[span], copy=False)
        parts.append(found.evidence)
    evidence, background = _with_background(joined(parts), p)

    by_player = pd.Series(np.arange(len(evidence.player))).groupby(evidence.player)
    previous, following = (by_player.shift(step, fill_value=-1).to_numpy() for step in (1, -1))
    filtered = kalman.filtered(evidence, previous, p)
    smoothed = kalman.smoothed(evidence, filtered, following, p)
    return Careers(evidence, background, following, filtered, smoothed, adjusted)


def _with_background(evidence: Evidence, p: Parameters) -> tuple[Evidence, Floats]:
    so_far = pd.DataFrame({"all": evidence.rounds, "duelist": evidence.duelist_rounds})
    so_far = so_far.groupby(evidence.player).cumsum()
    edge = p.duelist_edge * (so_far["duelist"] / (so_far["all"] + p.role_rounds)).to_numpy()
    skill = evidence.skill - np.outer(edge, SKILL_PER_ROUND)
    return replace(evidence, skill=skill, prior=evidence.prior + edge), edge
