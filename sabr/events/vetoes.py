"""Which map a team bans or picks next: a conditional logit over the maps still available.

P(map) is proportional to exp(weights[kind of step] . habits[map]). The habits are both teams' recent choices
and results on the map. The weights are learned week by week, so no forecast rests on a later series.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sabr.arrays import Flags, Floats, Ints, to_days
from sabr.game import MAP_POOL_SIZE
from sabr.league import League

KINDS = ("First ban", "Pick", "Later ban")
FIRST_BAN, PICK, LATER_BAN = range(3)
MAX_POOL = 12

# Chosen by cross-validation on tier-1 vetoes of 2023 and 2024.
MEMORY_DAYS = np.array([15.0, 90.0])
USUAL_RATE = 0.2  # a habit starts as one chance, taken at this rate
EVEN_MAPS = 5  # a mean margin starts as this many even maps
MARGIN_SCALE = 1.7  # rounds
# Before any veto is seen, a team repeats its choices, picks where it wins and bans where it loses.
PRIOR_REPEAT = 2.0
PRIOR_MARGIN = np.array([-0.5, 0.5, -0.2])
PRIOR_SD = 1.0


@dataclass(frozen=True)
class VetoModel:
    maps: pd.Index
    # For each ban and pick that could be forecast:
    rows: Ints  # its row of `League.vetoes`
    kind: Ints
    chosen: Ints
    available: Flags  # (steps, maps)
    probability: Floats  # (steps, maps)
    # As things stand:
    pool: Ints  # the maps of the latest veto
    teams: Ints  # those that have been in a veto
    # (teams, kinds, pool) a choice's log-odds are the chooser's `own` plus the other team's `against`
    own: Floats
    against: Floats


def fit_vetoes(league: League, now: float) -> VetoModel | None:
    """None if no veto names its whole pool. `now` is in days since 1970."""
    vetoes = _with_whole_pool(league.vetoes)
    code, maps = pd.factorize(vetoes["map"])
    series, step, side = (vetoes[name].to_numpy(np.int64) for name in ("series", "step", "side"))
    struck_at = np.zeros((len(league.series), len(maps)), dtype=np.int16)
    struck_at[series, code] = step
    available = struck_at[series] >= step[:, None]
    is_pick = (vetoes["action"] == "pick").to_numpy()
    after_a_pick = pd.Series(is_pick).groupby(series).cummax().to_numpy()
    kind = np.select([is_pick, after_a_pick], [PICK, LATER_BAN], FIRST_BAN)
    choice = (side >= 0) & (vetoes["action"] != "remains").to_numpy() & (available.sum(axis=1) > 1)
    if not choice.any():
        return None
    pool = np.flatnonzero(struck_at[series[-1]])
    kind, chosen, available, turn = kind[choice], code[choice], available[choice], (2 * series + side)[choice]

    # A turn is one team's part in one series: 2 * series + side. Only teams that have vetoed are followed.
    team = league.teams[0].ravel()
    followed = np.flatnonzero(np.isin(team, team[np.union1d(turn, turn ^ 1)]))
    day = to_days(league.series["date"]).to_numpy()[followed // 2]
    own, other = np.searchsorted(followed, turn), np.searchsorted(followed, turn ^ 1)
    counts = _counts(league, maps, followed, own, kind, chosen, available)
    before, current = _remembered(counts, team[followed], day, now, len(league.teams[1]))
    habits = _habits(before)
    features = np.concatenate([habits[own], habits[other]], axis=2)
    probability, weights = _walk_forward(features, available, chosen, kind, week=day[own] // 7)
    teams = np.unique(team[followed])
    appeal = np.einsum("tmf,ksf->stkm", _habits(current[teams][:, pool]), weights.reshape(len(KINDS), 2, -1))
    return VetoModel(
        maps=maps,
        rows=vetoes.index.to_numpy()[choice],
        kind=kind,
        chosen=chosen,
        available=available,
        probability=probability,
        pool=pool,
        teams=teams,
        own=appeal[0],
        against=appeal[1],
    )


def softmax(appeal: Floats, available: Flags) -> Floats:
    odds = np.exp(appeal - appeal.max(axis=-1, keepdims=True)) * available
    return odds / odds.sum(axis=-1, keepdims=True)


def _with_whole_pool(vetoes: pd.DataFrame) -> pd.DataFrame:
    """A list of only the picks would give away which maps they were."""
    named = vetoes.groupby("series")["map"].transform("nunique")
    finished = (vetoes["action"] == "remains").groupby(vetoes["series"]).transform("any")
    whole = (finished | (named >= MAP_POOL_SIZE)) & (named <= MAX_POOL)
    return vetoes[whole & (vetoes["map"] != "")].drop_duplicates(["series", "map"])


def _counts(
    league: League, maps: pd.Index, turns: Ints, own: Ints, kind: Ints, chosen: Ints, available: Flags
) -> Floats:
    """(turns, maps, [total, chances], [each kind of choice, round margin])."""
    counts = np.zeros((len(turns), len(maps), 2, len(KINDS) + 1))
    counts[own, chosen, 0, kind] = 1
    np.add.at(counts, np.s_[own, :, 1, kind], available)  # type: ignore[arg-type]
    margin = (league.maps["team_rounds"] - league.maps["opponent_rounds"]).to_numpy(float) / MARGIN_SCALE
    code = maps.get_indexer(league.maps["map"])
    for side, sign in enumerate((1, -1)):
        turn = pd.Index(turns).get_indexer(2 * league.maps["series"] + side)
        known = (turn >= 0) & (code >= 0) & ~np.isnan(margin)
        counts[turn[known], code[known], 0, -1] = sign * margin[known]
        counts[turn[known], code[known], 1, -1] = 1
    return counts


def _remembered(counts: Floats, team: Ints, day: Floats, now: float, teams: int) -> tuple[Floats, Floats]:
    """The fading sums of a team's counts before each of its turns, and now. The last axis is the memory."""
    before = np.zeros((*counts.shape, len(MEMORY_DAYS)))
    sums, updated = np.zeros((teams, *before.shape[1:])), np.zeros(teams)

    def faded(who: Ints, until: Floats | float) -> Floats:
        return sums[who] * np.exp((updated[who] - until)[:, None, None, None, None] / MEMORY_DAYS)

    # Every team's first turn at once, then every team's second, and so on.
    by_number = pd.Series(team).groupby(pd.Series(team).groupby(team).cumcount()).indices
    for turns in by_number.values():
        who = team[turns]
        before[turns] = faded(who, day[turns])
        sums[who], updated[who] = before[turns] + counts[turns, ..., None], day[turns]
    return before, faded(np.arange(teams), now)


def _habits(sums: Floats) -> Floats:
    """Shrunk rates of each choice and the shrunk mean margin, at each memory, as one axis of features."""
    start = np.array([*[(USUAL_RATE, 1)] * len(KINDS), (0, EVEN_MAPS)]).T[..., None]
    rates = (sums[:, :, 0] + start[0]) / (sums[:, :, 1] + start[1])
    # The arcsine stretches the ends of a rate, so that "never" tells more than "seldom".
    rates[:, :, : len(KINDS)] = np.arcsin(np.sqrt(rates[:, :, : len(KINDS)]))
    return rates.reshape(*rates.shape[:2], -1)


def _walk_forward(
    features: Floats, available: Flags, chosen: Ints, kind: Ints, week: Floats
) -> tuple[Floats, Floats]:
    """Forecast each week's steps, then learn from them by one Newton step. Also gives the last weights."""
    prior = np.zeros((len(KINDS), 2, len(KINDS) + 1, len(MEMORY_DAYS)))
    prior[:, 0] = np.column_stack([PRIOR_REPEAT * np.eye(len(KINDS)), PRIOR_MARGIN])[..., None]
    weights = prior.reshape(len(KINDS), -1)
    precision = np.stack([np.eye(weights.shape[1]) / PRIOR_SD**2] * len(KINDS))
    probability = np.zeros(available.shape)
    for (_, k), steps in sorted(pd.Series(kind).groupby([week, kind]).indices.items()):
        x = features[steps]
        p = probability[steps] = softmax(x @ weights[k], available[steps])
        centred = x - p[:, None] @ x
        spread = (centred * np.sqrt(p)[..., None]).reshape(-1, x.shape[2])
        precision[k] += spread.T @ spread
        weights[k] += np.linalg.solve(precision[k], centred[np.arange(len(steps)), chosen[steps]].sum(axis=0))
    return probability, weights
