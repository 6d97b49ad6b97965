"""The fixed yardstick: principal components of one window's ranked players (report, section 5)."""

from dataclasses import dataclass, replace

import numpy as np

from sabr import display
from sabr.arrays import Flags, Floats
from sabr.rankings import built_in
from sabr.rankings.windows import Window
from sabr.rated_stats import STATS, position

AXES = ("quality", "utility")
# Quality rises with ADR and utility with APR.
SIGN_SETTERS = (position("adr"), position("apr"))
MIN_PLAYERS_TO_FIT = 40
MIN_PLAYERS_TO_RESCALE = 3


@dataclass(frozen=True)
class Anchor:
    centre: Floats  # (stats,) the players' mean effects
    scale: Floats  # (stats,) and their sds, infinite for a stat that is left out
    loadings: Floats  # (2, stats) for quality and utility
    score_sd: Floats  # (2,) of the players' component scores
    explained: Floats  # (2,) shares of variance
    built_in_scales: bool = False
    built_in_loadings: bool = False

    @property
    def composition(self) -> Floats:
        """(2, stats): from effects, or residuals, to component scores."""
        return self.loadings / self.scale

    @property
    def weights(self) -> Floats:
        """(2, stats): display points for one unit of each effect."""
        return display.POINTS_PER_SD * self.composition / self.score_sd[:, None]

    def points(self, effects: Floats) -> Floats:
        """Unclipped quality and utility, shaped (players, 2)."""
        return display.CENTRE + (effects - self.centre) @ self.weights.T

    def points_sd(self, covariance: Floats) -> Floats:
        """sqrt(w' C w), which counts the correlation of the stats' errors."""
        outer = (self.weights[:, :, None] * self.weights[:, None, :]).reshape(len(AXES), -1)
        return np.sqrt(covariance.reshape(-1, outer.shape[1]) @ outer.T)

    def rescaled_on(self, effects: Floats) -> "Anchor":
        """The same loadings, with these players as the average and the spread."""
        if self.built_in_scales or len(effects) < MIN_PLAYERS_TO_RESCALE:
            return self
        scale = np.where(np.isinf(self.scale), np.inf, _spreads(effects))
        score_sd = _spreads(effects / scale @ self.loadings.T)
        return replace(self, centre=effects.mean(axis=0), scale=scale, score_sd=score_sd)


def anchor_of(window: Window, effects: Floats) -> Anchor:
    """Fitted on the ranked players of the main pool, or else of all pools.

    A few ranked players would be the regulars of the best teams, so then everyone sets the average.
    """
    for players in (window.main, window.ranked):
        if players.sum() >= MIN_PLAYERS_TO_FIT:
            return fit_anchor(effects[players], window.recorded)
    return fit_anchor(effects, window.recorded, measurable=False)


def fit_anchor(effects: Floats, recorded: Flags | bool = True, measurable: bool = True) -> Anchor:
    """PCA of the z-scored effects.

    Unless `measurable`, the scales and loadings are built in. Where a stat is not recorded the loadings
    are built in too, since the first component of what is left need not be quality.
    """
    usual = built_in.CORRELATION.reindex(index=list(STATS), columns=list(STATS), fill_value=0).to_numpy()
    centre = effects.sum(axis=0) / max(len(effects), 1)
    scale = np.where(recorded, _spreads(effects) if measurable else _built_in_scale(effects), np.inf)
    used, z = np.isfinite(scale), (effects - centre) / scale
    correlation = z.T @ z / len(z) if measurable else usual * np.outer(used, used)
    complete = measurable and bool(used.all())

    quality, utility = _components(correlation if complete else usual) * used
    # Without a stat the two axes are no longer uncorrelated, and utility must stay a matter of style.
    utility -= quality * (utility @ correlation @ quality) / max(quality @ correlation @ quality, 1e-12)
    loadings = np.array([quality, utility])
    variance = np.diag(loadings @ correlation @ loadings.T)
    return Anchor(
        centre=centre,
        scale=scale,
        loadings=loadings,
        score_sd=np.sqrt(np.where(variance > 1e-12, variance, np.inf)),
        explained=variance / np.maximum((loadings**2).sum(axis=1) * used.sum(), 1e-12),
        built_in_scales=not measurable,
        built_in_loadings=not complete,
    )


def _built_in_scale(effects: Floats) -> Floats:
    """Professionals' spreads, or these players' own where they differ more, as amateurs do."""
    own = np.nan_to_num(_spreads(effects), posinf=0)
    return np.maximum(built_in.EFFECT_SD.reindex(STATS, fill_value=np.inf).to_numpy(), own)


def _components(correlation: Floats) -> Floats:
    """The two leading eigenvectors, as rows."""
    leading = np.linalg.eigh(correlation)[1].T[::-1][: len(AXES)]
    return leading * np.where(leading[range(len(AXES)), SIGN_SETTERS] < 0, -1, 1)[:, None]


def _spreads(columns: Floats) -> Floats:
    return np.array([display.spread(column) for column in columns.T])
