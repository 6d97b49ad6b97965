"""Invented names, as many as are needed and never the same twice."""

from itertools import product

import numpy as np
import pandas as pd

ONSETS = ("Ka", "Zy", "Mo", "Vé", "Ri", "Tho", "Lu", "Qui", "Sa", "Dra", "Ny", "Fe", "Jo", "Bra", "O", "Wy")
MIDDLES = ("r", "l", "v", "n", "sk", "m", "th", "z", "d")
ENDINGS = ("ix", "o", "en", "ar", "us", "ik", "el", "oth", "yn", "ai")
PLACE_ENDINGS = ("port", "vale", "mere", "holt", "gate", "crest", "ford", "spire")
MASCOTS = ("Owls", "Comets", "Lynx", "Forge", "Tide", "Moths", "Herons", "Ember", "Yetis", "Drift", "Orbit")


def player_names(random: np.random.Generator, count: int) -> pd.Series:
    return _deal(random, ["".join(parts) for parts in product(ONSETS, MIDDLES, ENDINGS)], count, "")


def team_names(random: np.random.Generator, count: int) -> pd.Series:
    parts = product(ONSETS, ("r", "l", "n"), PLACE_ENDINGS, MASCOTS)
    names = [f"{onset}{link}{end} {mascot}" for onset, link, end, mascot in parts]
    return _deal(random, names, count, " ")


def _deal(random: np.random.Generator, names: list[str], count: int, separator: str) -> pd.Series:
    """Shuffled names indexed by id, numbered from the second time through the list."""
    shuffled = random.permutation(names).tolist()
    laps = (divmod(position, len(names)) for position in range(count))
    dealt = [shuffled[place] + (f"{separator}{lap + 1}" if lap else "") for lap, place in laps]
    return pd.Series(dealt, index=pd.RangeIndex(1, count + 1).astype("str"), dtype="str")
