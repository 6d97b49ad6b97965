"""A running ridge regression for each measure, which forgets old months.

A row weighs its rounds, halved for every HALF_LIFE months of age. A measure uses the rows that have it.
"""

from dataclasses import dataclass

import numpy as np

from sabr.arrays import Floats
from sabr.players.career.measures import MEASURES

HALF_LIFE = 12.0


@dataclass(frozen=True)
class Ridge:
    gram: Floats  # (MEASURES, columns, columns): X'WX
    moment: Floats  # (MEASURES, columns): X'Wy
    coefficients: Floats  # (MEASURES, columns)

    @property
    def columns(self) -> int:
        return int(self.moment.shape[1])

    def predict(self, design: Floats) -> Floats:
        return design @ self.coefficients.T

    def with_empty_columns(self, places: list[int]) -> "Ridge":
        return Ridge(
            gram=np.insert(np.insert(self.gram, places, 0, axis=1), places, 0, axis=2),
            moment=np.insert(self.moment, places, 0, axis=1),
            coefficients=np.insert(self.coefficients, places, 0, axis=1),
        )


def blank_ridge(columns: int) -> Ridge:
    zeros = np.zeros((MEASURES, columns))
    return Ridge(np.zeros((MEASURES, columns, columns)), zeros, zeros)


def refit(
    ridge: Ridge, months: int, design: Floats, measures: Floats, rounds: Floats, penalty: Floats
) -> Ridge:
    """Age the sums by `months`, add the new rows, and solve (X'WX + diag(penalty)) b = X'Wy."""
    missing = np.isnan(measures)
    weighted = design * np.sqrt(rounds)[:, None]
    added = np.tile(weighted.T @ weighted, (MEASURES, 1, 1))
    for index in np.flatnonzero(missing.any(axis=0)):
        present = weighted[~missing[:, index]]
        added[index] = present.T @ present
    fade = 0.5 ** (months / HALF_LIFE)
    gram = fade * ridge.gram + added
    moment = fade * ridge.moment + (np.where(missing, 0, measures) * rounds[:, None]).T @ design
    return Ridge(gram, moment, np.linalg.solve(gram + np.diag(penalty), moment[..., None])[..., 0])
