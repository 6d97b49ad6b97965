"""The fast engine against NUTS, on one window."""

import time
from collections.abc import Sequence

import numpy as np
import pandas as pd

from sabr.errors import SabrError
from sabr.pipeline.run import Progress, Run
from sabr.players.models.window import Window, prepare
from sabr.players.window.fast import fit_stats
from sabr.players.window.sido import StatPosterior
from sabr.rated_stats import position


def window_of(run: Run, end: pd.Timestamp) -> Window:
    period = run.period(end)
    rows = run.observations.between(period.start, period.stop)
    if not len(rows):
        raise SabrError(f"The window ending {end.date()} holds no player stats.")
    return prepare(rows, run.settings.own_team_control)


def agreement(fast: StatPosterior, sampled: StatPosterior) -> dict[str, float]:
    """The rms gap of the players' means in posterior sds, and the median relative gap of the sds."""
    return {
        "r_hat": sampled.r_hat,
        "ess": sampled.ess,
        "mean_gap": float(
            np.sqrt(np.mean(((fast.player_mean - sampled.player_mean) / sampled.player_sd) ** 2))
        ),
        "sd_gap": float(np.median(np.abs(fast.player_sd / sampled.player_sd - 1))),
    }


def check_against_nuts(run: Run, end: pd.Timestamp, stats: Sequence[str], progress: Progress) -> pd.DataFrame:
    window = window_of(run, end)
    progress(0, "Loading PyMC")
    from sabr.players.window.nuts import fit_stat

    fast, rows = fit_stats(window.design, window.response), []
    for done, name in enumerate(stats):
        progress(done / len(stats), f"Sampling {name.upper()}, stat {done + 1} of {len(stats)}")
        stat, started = position(name), time.perf_counter()
        sampled = run.memo(fit_stat, window.design, window.response[:, stat], stat, run.settings.sampler)
        seconds = time.perf_counter() - started
        rows.append({"as_of": end, "stat": name, **agreement(fast[stat], sampled), "seconds": seconds})
    return pd.DataFrame(rows)
