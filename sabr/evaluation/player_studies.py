"""The report's checks of the player ratings, redrawn from any data."""

import numpy as np
import pandas as pd

from sabr.pipeline import player_tables
from sabr.pipeline.run import Run
from sabr.rated_stats import STATS

MIN_PLAYERS = 20


def stability(run: Run) -> pd.DataFrame:
    """Mean Spearman correlation of each effect with the next month's, and with one from later maps only.

    A career's rating never forgets a map, so the later maps are always rated by the window model.
    """
    fresh = run.window_model
    own, windowed = _ranked_effects(run), _ranked_effects(fresh)
    rows = []
    for pairing, effects, months in (("A month apart", own, 1), ("No shared maps", windowed, fresh.months)):
        for end, earlier in own.items():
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


def _ranked_effects(run: Run) -> dict[pd.Timestamp, pd.DataFrame]:
    """Of the recorded stats, in each full window that ends a month."""
    return {
        end: pd.DataFrame(scores.effect, run.window(end).player, list(STATS)).loc[
            run.window(end).ranked, run.window(end).recorded
        ]
        for (end, scores), full in zip(run.all_scores(), run.calendar.full, strict=True)
        if full and end.is_month_end
    }
