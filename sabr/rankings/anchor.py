"""The fixed yardstick: principal components of one window's ranked players (report, section 5)."""

from dataclasses import dataclass, replace

import numpy as np

from sabr import display
from sabr.arrays import Floats
from sabr.game import STATS

AXES = ("quality", "utility")
MIN_POOL = 3
# Quality rises with ADR and utility with APR.
SIGN_SETTERS = (STATS.index("adr"), STATS.index("apr"))


@dataclass(frozen=True)
class Anchor:
    centre: Floats  # (5,) the pool's mean effects
    scale: Floats  # (5,) and their sds
    loadings: Floats  # (2, 5) for quality and utility
    score_sd: Floats  # (2,) of the pool's component scores
    explained: Floats  # (2,) shares of variance

    @property
    def composition(self) -> Floats:
        """(2, 5): from effects, or residuals, to component scores."""
        return self.loadings / self.scale

    @property
    def weights(self) -> Floats:
        """(2, 5): display points for one unit of each effect."""
        return display.POINTS_PER_SD * self.composition / self.score_sd[:, None]

    def points(self, effects: Floats) -> Floats:
        """Unclipped quality and utility, shaped (players, 2)."""
        return display.CENTRE + (effects - self.centre) @ self.weights.T

    def points_sd(self, covariance: Floats) -> Floats:
        """sqrt(w' C w), which counts the correlation of the five stats' errors."""
        outer = (self.weights[:, :, None] * self.weights[:, None, :]).reshape(len(AXES), -1)
        return np.sqrt(covariance.reshape(-1, outer.shape[1]) @ outer.T)

    def rescaled_on(self, pool: Floats) -> "Anchor":
        """The same loadings, with `pool` as the average and the spread."""
        if len(pool) < MIN_POOL:
            return self
        centre, scale = pool.mean(axis=0), _spreads(pool)
        return replace(self, centre=centre, scale=scale, score_sd=_spreads(pool / scale @ self.loadings.T))


def fit_anchor(pool: Floats) -> Anchor:
    """PCA of the z-scored effects. A pool too small to have axes puts everyone at 50."""
    stats, axes = len(STATS), len(AXES)
    flat = Anchor(np.zeros(stats), np.ones(stats), np.zeros((axes, stats)), np.ones(axes), np.zeros(axes))
    if len(pool) < MIN_POOL or np.isinf(_spreads(pool)).all():
        return flat
    # Imported here so that a cached anchor never pays for it.
    from sklearn.decomposition import PCA

    pca = PCA(axes, svd_solver="full").fit(pool / _spreads(pool))
    signs = np.where(pca.components_[range(axes), SIGN_SETTERS] < 0, -1, 1)
    oriented = replace(
        flat, loadings=pca.components_ * signs[:, None], explained=pca.explained_variance_ratio_
    )
    return oriented.rescaled_on(pool)


def _spreads(columns: Floats) -> Floats:
    return np.array([display.spread(column) for column in columns.T])
