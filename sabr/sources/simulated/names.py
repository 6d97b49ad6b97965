"""Invented names, as many as are needed and never the same twice."""

from itertools import product

import numpy as np
import pandas as pd

from sabr.arrays import Ints
from sabr.game import REGIONS

ONSETS = ("Ka", "Zy", "Mo", "Vé", "Ri", "Tho", "Lu", "Qui", "Sa", "Dra", "Ny", "Fe", "Jo", "Bra", "O", "Wy")
MIDDLES = ("r", "l", "v", "n", "sk", "m", "th", "z", "d")
ENDINGS = ("ix", "o", "en", "ar", "us", "ik", "el", "oth", "yn", "ai")
PLACE_ENDINGS = ("port", "vale", "mere", "holt", "gate", "crest", "ford", "spire")
MASCOTS = ("Owls", "Comets", "Lynx", "Forge", "Tide", "Moths", "Herons", "Ember", "Yetis", "Drift", "Orbit")

COUNTRIES = {
    "Americas": ("us", "us", "br", "br", "ca", "ar", "cl", "mx"),
    "EMEA": ("tr", "gb", "fr", "es", "de", "pl", "se", "fi"),
    "Pacific": ("kr", "kr", "jp", "id", "ph", "th", "sg", "in"),
    "China": ("cn",),
}


def player_names(random: np.random.Generator, count: int) -> pd.Series:
    return _deal(random, ["".join(parts) for parts in product(ONSETS, MIDDLES, ENDINGS)], count, "")


def team_names(random: np.random.Generator, count: int) -> pd.Series:
    parts = product(ONSETS, ("r", "l", "n"), PLACE_ENDINGS, MASCOTS)
    names = [f"{onset}{link}{end} {mascot}" for onset, link, end, mascot in parts]
    dealt = _deal(random, names, count, " ")
    # Team numbers follow the order of the names, as the two sides of a series do.
    return dealt.sort_values().set_axis(dealt.index)


def team_tags(teams: pd.Series) -> pd.Series:
    """Two letters of the place and one of the mascot, numbered where several teams share them."""
    tags = (teams.str[:2] + teams.str.split().str[1].str[0]).str.upper().str.replace("É", "E")
    return tags + (tags.groupby(tags).cumcount() + 1).astype("str").replace("1", "")


def countries(random: np.random.Generator, region: Ints, ids: pd.Index) -> pd.Series:
    choices = np.array([np.resize(COUNTRIES[name], 8) for name in REGIONS])
    return pd.Series(choices[region, random.integers(0, 8, len(region))], index=ids, dtype="str")


def _deal(random: np.random.Generator, names: list[str], count: int, separator: str) -> pd.Series:
    """Shuffled names indexed by id, numbered from the second time through the list."""
    shuffled = random.permutation(names).tolist()
    laps = (divmod(position, len(names)) for position in range(count))
    dealt = [shuffled[place] + (f"{separator}{lap + 1}" if lap else "") for lap, place in laps]
    return pd.Series(dealt, index=pd.RangeIndex(1, count + 1).astype("str"), dtype="str")
