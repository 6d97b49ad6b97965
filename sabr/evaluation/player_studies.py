"""The report's checks of the player ratings, redrawn from any data."""

import numpy as np
import pandas as pd

from sabr.game import STATS
from sabr.pipeline import player_tables
from sabr.pipeline.run import Run

MIN_PLAYERS = 20


def stability(run: Run) -> pd.DataFrame:
    """Mean Spearman correlation of each effect between full windows: a month apart, and sharing no maps."""
    effects = {
        end: pd.DataFrame(fit.mean, fit.player, STATS)[run.pool(end).ranked]
        for (end, fit), full in zip(run.fits(), run.full, strict=True)
        if full and end.is_month_end
    }
    rows = []
    for pairing, months in {
        "A month apart": 1,
        "No shared maps": run.player_model.pool_months(run.settings),
    }.items():
        for end, earlier in effects.items():
            later = effects.get(end + pd.offsets.MonthEnd(months), earlier[:0])
            if len(both := earlier.index.intersection(later.index)) >= MIN_PLAYERS:
                with np.errstate(invalid="ignore", divide="ignore"):
                    spearman = earlier.loc[both].rank().corrwith(later.loc[both].rank())
                rows += [(pairing, stat, value) for stat, value in spearman.items()]
    pairs = pd.DataFrame(rows, columns=["pairing", "stat", "rho"]).groupby(["pairing", "stat"], sort=False)
    return pairs["rho"].agg(spearman="mean", window_pairs="count").reset_index()


def vlr_agreement(run: Run) -> pd.DataFrame:
    """The current leaderboard's quality beside mean VLR rating, with their Spearman correlation."""
    board = player_tables.leaderboard(run).query("not provisional").dropna(subset="vlr_rating")
    spearman = board[["quality_raw", "vlr_rating"]].rank().corr().iloc[0, 1]
    return board[["player_id", "player", "role", "quality", "vlr_rating"]].assign(spearman=spearman)
