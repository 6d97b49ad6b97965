"""The simulated league, as a table to import."""

import pandas as pd

from sabr.sources.simulated import simulate


def simulated_rows(seed: int, scale: float, seasons: int) -> pd.DataFrame:
    return simulate(seed, scale, seasons).rows
