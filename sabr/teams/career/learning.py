"""Learning the settings from how well the filters forecast the series so far."""

import numpy as np

from sabr.arrays import Floats
from sabr.teams.career.dials import PRIOR_LOG_MEAN, PRIOR_LOG_SD, dials_of
from sabr.teams.career.evidence import Evidence
from sabr.teams.career.walk import Trace

_NUDGE = 0.01
# No setting changes by more than a factor of e at once: the quadratic model behind a step is only local.
_LONGEST_STEP = 1.0
# Circuits change: open qualifiers need other settings than the closed leagues that followed them.
_HALF_LIFE_DAYS = 180.0


def trials_around(log_dials: Floats) -> Floats:
    """(dials, 1 + dials) the settings themselves, then each nudged in turn, for finite differences."""
    return log_dials[:, None] + _NUDGE * np.eye(len(log_dials), len(log_dials) + 1, k=1)


def improved(log_dials: Floats, evidence: Evidence, trace: Trace) -> Floats:
    """One Fisher-scoring step up the log posterior, from a walk with `trials_around(log_dials)`.

    The objective is the log prior + the marginal likelihood of the maps' margins + sum log P(winner).
    The margins give N(their mean; lead, variance), as one-step forecasts, and a chi-square for their scatter.
    The mean alone would overstate the noise, because a series stops early when its maps agree. The winners
    calibrate the odds, and are all there is where rounds are unknown. Older series count for less.
    """
    scored, played = ~np.isnan(evidence.margin), evidence.maps > 0
    map_variance = dials_of(trials_around(log_dials)).map_noise ** 2
    noise, several = map_variance / evidence.maps[scored, None], scored & (evidence.maps > 1)
    scatter = (evidence.maps[several, None] - 1) * map_variance
    lead, variance = trace.lead[scored], trace.lead_variance[scored] + noise
    error = evidence.margin[scored] - lead[:, 0]
    chance = np.clip(trace.win_chance[played], 1e-6, 1 - 1e-6)
    recency = 0.5 ** ((evidence.day[-1] - evidence.day) / _HALF_LIFE_DAYS)
    # Each is: what was forecast in every trial, what was seen, and its weight, recency over variance.
    moments = [
        (lead, evidence.margin[scored], recency[scored] / variance[:, 0]),
        (variance, error**2, recency[scored] / (2 * variance[:, 0] ** 2)),
        (scatter, evidence.scatter[several], recency[several] / (2 * scatter[:, 0] * map_variance[0])),
        (chance, evidence.outcome[played], recency[played] / (chance[:, 0] * (1 - chance[:, 0]))),
    ]
    gradient, information = (PRIOR_LOG_MEAN - log_dials) / PRIOR_LOG_SD**2, np.diag(PRIOR_LOG_SD**-2)
    for forecast, seen, weight in moments:
        slopes = (forecast[:, 1:] - forecast[:, :1]).T / _NUDGE
        gradient += slopes @ ((seen - forecast[:, 0]) * weight)
        information += (slopes * weight) @ slopes.T
    step = np.linalg.solve(information, gradient)
    return log_dials + step / max(1, np.abs(step).max() / _LONGEST_STEP)
