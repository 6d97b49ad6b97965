"""Integration over a few log-scales: find the mode, then importance-sample on a fixed lattice.

The proposal is a product of the density's own profiles along four axes, so it follows the long
left tail of a scale that the data barely sees. Nothing is random: equal inputs give equal outputs.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations

import numpy as np

from sabr.arrays import Floats

LogDensity = Callable[[Floats], Floats]

DIMENSIONS = 4
DIFFERENCE_STEP = 0.01
MAX_STEPS = 100
MIN_CURVATURE = 0.5
# Scales stay within these, which the priors all but rule out, so that no matrix loses its last digits.
LOG_SCALE_RANGE = (-9.0, 2.5)
PROFILE_KNOTS = np.array([-9, -5, -3, -2, -1, 0, 1, 2, 3, 4.5])
PROFILE_GRID = np.linspace(PROFILE_KNOTS[0], PROFILE_KNOTS[-1], 136)
# Korobov lattices as (points, generator). The larger is used when the weights of the smaller are uneven.
LATTICES = ((47, 11), (307, 29))
MIN_EFFECTIVE_SHARE = 0.93

_AXES = np.eye(DIMENSIONS)
_PAIRS = np.array(list(combinations(range(DIMENSIONS), 2))).T
_STENCIL = DIFFERENCE_STEP * np.vstack([np.zeros(DIMENSIONS), _AXES, -_AXES, _AXES[_PAIRS].sum(axis=0)])


def find_mode(log_density: LogDensity, start: Floats) -> tuple[Floats, Floats]:
    """Damped Newton steps on finite differences. Returns the mode and one-sd steps along the axes."""
    point, best, step = start, -np.inf, np.zeros(DIMENSIONS)
    for _ in range(MAX_STEPS):
        trial = np.clip(point + step, *LOG_SCALE_RANGE)
        values = log_density(trial + _STENCIL)
        if values[0] < best:
            step = step / 2
        else:
            point, best = trial, values[0]
            gradient, curvature = _derivatives(values)
            eigenvalues, eigenvectors = np.linalg.eigh(curvature)
            # The symmetric root stays closest to the scales' own axes, along which the long tails run.
            axes = eigenvectors / np.sqrt(np.maximum(np.abs(eigenvalues), MIN_CURVATURE)) @ eigenvectors.T
            step = axes @ (axes.T @ gradient)
            step = np.clip(point + step / max(1, np.abs(step).max()), *LOG_SCALE_RANGE) - point
        if np.abs(np.linalg.solve(axes, step)).max() < 0.3:
            return point + step, axes
    raise ArithmeticError("The search for the posterior mode did not converge.")


def posterior_nodes(log_density: LogDensity, start: Floats) -> tuple[Floats, Floats]:
    """Points and weights that stand for the whole distribution."""
    mode, axes = find_mode(log_density, start)

    def place(offsets: Floats) -> Floats:
        return np.clip(mode + offsets @ axes.T, *LOG_SCALE_RANGE)

    along_axes = (PROFILE_KNOTS[None, :, None] * _AXES[:, None, :]).reshape(-1, DIMENSIONS)
    profiles = log_density(place(along_axes)).reshape(DIMENSIONS, -1)
    for lattice in LATTICES:
        offsets, log_proposal = _draw(profiles, _lattice(*lattice))
        nodes = place(offsets)
        log_weights = log_density(nodes) - log_proposal
        weights = np.exp(log_weights - log_weights.max())
        # Truncated importance sampling (Ionides, 2008): no single point may take over.
        weights = np.minimum(weights, weights.mean() * np.sqrt(len(weights)))
        weights /= weights.sum()
        if 1 / (weights @ weights) > MIN_EFFECTIVE_SHARE * len(weights):
            break
    return nodes, weights


def _derivatives(values: Floats) -> tuple[Floats, Floats]:
    """The gradient and the negated Hessian, from the density on the stencil."""
    up, down, both = np.split(values[1:] - values[0], [DIMENSIONS, 2 * DIMENSIONS])
    hessian = np.diag(up + down)
    first, second = _PAIRS
    hessian[first, second] = hessian[second, first] = both - up[first] - up[second]
    return (up - down) / (2 * DIFFERENCE_STEP), -hessian / DIFFERENCE_STEP**2


def _draw(profiles: Floats, uniform: Floats) -> tuple[Floats, Floats]:
    """Invert each profile's distribution function. Returns the offsets and their log density."""
    offsets, log_proposal = np.empty_like(uniform), np.zeros(len(uniform))
    for axis, profile in enumerate(profiles):
        # The signed root of the drop from the peak is nearly straight, so it interpolates well.
        root = np.sign(PROFILE_KNOTS - PROFILE_KNOTS[profile.argmax()]) * np.sqrt(profile.max() - profile)
        curve = -(np.interp(PROFILE_GRID, PROFILE_KNOTS, root) ** 2)
        density = np.exp(curve)
        cumulative = np.cumsum(density) - density / 2
        offsets[:, axis] = np.interp(uniform[:, axis] * density.sum(), cumulative, PROFILE_GRID)
        log_proposal += np.interp(offsets[:, axis], PROFILE_GRID, curve)
    return offsets, log_proposal


@cache
def _lattice(points: int, generator: int) -> Floats:
    return (np.outer(range(points), generator ** np.arange(DIMENSIONS)) % points + 0.5) / points
