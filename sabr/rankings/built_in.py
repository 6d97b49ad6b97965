"""The spread of professional players' effects, for data with too few players to measure its own.

These are the sds and correlations of the `_effect` columns of `sabr export players --as-of 2026-04-30` on the
real panel, which a test checks.
"""

import pandas as pd

EFFECT_SD = pd.Series({"adr": 0.06, "kast": 0.09, "kpr": 0.07, "fkpr": 0.12, "apr": 0.08})
CORRELATION = pd.DataFrame(
    [
        [1.00, 0.45, 0.92, 0.50, 0.00],
        [0.45, 1.00, 0.50, 0.10, 0.30],
        [0.92, 0.50, 1.00, 0.50, -0.1],
        [0.50, 0.10, 0.50, 1.00, -0.1],
        [0.00, 0.30, -0.1, -0.1, 1.00],
    ],
    EFFECT_SD.index,
    EFFECT_SD.index,
)
