"""Box scores as the career models read them: on scales where one round's noise has a variance near 1.

count     2 sqrt((count + 3/8) / rounds)       (Anscombe, 1948)
average   2 sqrt(average / scale)
share     2 arcsin sqrt(share)

Each is counted from a typical professional's rate.
"""

import numpy as np

from sabr.arrays import Floats, group_means
from sabr.game import LINEUP_SIZE, ROUNDS_TO_WIN
from sabr.league import League
from sabr.rated_stats import STATS, Stat

TYPICAL_ROUNDS = 21.0
# A lead of x kills a round goes with a margin of 13 tanh(x / 1.9) rounds: fitted on tier-1 maps.
KILL_LEAD_SCALE = 1.9
# These are not rated, but help to tell skill from luck and from role.
HELPERS = {
    "deaths": Stat("deaths", "count", "Deaths", "deaths a round", ".2f", 0.68),
    "first_deaths": Stat("first_deaths", "count", "First deaths", "first deaths a round", ".2f", 0.1),
}
MEASURES = STATS | HELPERS
RATED = len(STATS)
OUTPUT_WEIGHTS = np.array([stat.output_weight for stat in MEASURES.values()])

_IS_COUNT, _IS_SHARE = (np.array([s.kind == kind for s in MEASURES.values()]) for kind in ("count", "share"))
_SCALE = np.array([stat.scale for stat in MEASURES.values()])


def rates_of(league: League) -> tuple[Floats, Floats]:
    """Each player row's rounds, and its (rows, measures) rates. A map of unknown length is a typical one."""
    rows = league.player_maps
    rounds = league.maps["rounds"].fillna(TYPICAL_ROUNDS).to_numpy(float)[rows["game"].to_numpy()]
    divisor = {"count": rounds, "average": 1, "share": 100}
    return rounds, np.array([rows[s.column].to_numpy(float) / divisor[s.kind] for s in MEASURES.values()]).T


def margins_of(league: League) -> Floats:
    """The first team's round margin on each map: from its score, else from its kills, else NaN."""
    maps, rows = league.maps, league.player_maps
    lead = (rows["kills"] - rows["deaths"]).to_numpy(float)
    lead = group_means(2 * rows["game"].to_numpy() + rows["side"].to_numpy(), lead, 2 * len(maps))
    either_side = group_means(np.arange(len(lead)) // 2, lead * np.tile([1, -1], len(maps)))
    from_kills = ROUNDS_TO_WIN * np.tanh(LINEUP_SIZE * either_side / maps["rounds"] / KILL_LEAD_SCALE)
    return (maps["team_rounds"] - maps["opponent_rounds"]).fillna(from_kills).to_numpy(float)


def measure(rates: Floats, rounds: Floats) -> Floats:
    """(rows, measures), with NaN for a missing one."""
    return _stabilise(rates, rounds) - _ORIGIN


def to_rates(measures: Floats) -> Floats:
    """The rated measures back as rates, on a map of typical length."""
    root = np.maximum(measures + _ORIGIN[:RATED], 0) / 2
    shares = np.flatnonzero(_IS_SHARE)
    root[..., shares] = np.sin(np.minimum(root[..., shares], np.pi / 2))
    return np.maximum(root**2 * _SCALE[:RATED] - _IS_COUNT[:RATED] * 3 / 8 / TYPICAL_ROUNDS, 0)


def _stabilise(rates: Floats, rounds: Floats) -> Floats:
    scaled, offset = np.empty_like(rates), 3 / 8 / rounds
    for stat, rate, root in zip(MEASURES.values(), rates.T, scaled.T, strict=True):
        np.sqrt(np.maximum(rate + offset if stat.kind == "count" else rate / stat.scale, 0), out=root)
        if stat.kind == "share":
            np.arcsin(np.minimum(root, 1), out=root)
    scaled *= 2
    return scaled


_ORIGIN = _stabilise(np.array([[stat.typical for stat in MEASURES.values()]]), np.array([TYPICAL_ROUNDS]))[0]
# From a small step in each rated measure to the step in its log rate, or in the logit of a share.
LINK_SLOPE = (2 / np.where(_IS_SHARE, np.sin(_ORIGIN), _ORIGIN))[:RATED]
