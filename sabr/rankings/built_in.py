"""How professional players' effects vary, for data with too few players or stats to measure that.

They come from the `_effect` columns of `sabr export players --as-of 2026-04-30` on the real panel, which a
test checks. The sds are the career model's, whose effects are shrunk less. The correlations are the window
model's, so that the axes are the report's.
"""

import pandas as pd

EFFECT_SD = pd.Series({"adr": 0.047, "kast": 0.099, "kpr": 0.055, "fkpr": 0.083, "apr": 0.068})
CORRELATION = pd.DataFrame(
    [
        [1.00, 0.47, 0.94, 0.50, 0.06],
        [0.47, 1.00, 0.49, 0.24, 0.31],
        [0.94, 0.49, 1.00, 0.50, -0.08],
        [0.50, 0.24, 0.50, 1.00, -0.05],
        [0.06, 0.31, -0.08, -0.05, 1.00],
    ],
    EFFECT_SD.index,
    EFFECT_SD.index,
)
