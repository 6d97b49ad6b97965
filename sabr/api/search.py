"""Finding players, teams and events by name: exact names and tags, then word starts, then near misses."""

import re
import unicodedata
from collections.abc import Callable
from enum import IntEnum

import numpy as np
import pandas as pd
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from sabr.pipeline.ratings import Ratings

LONGEST_TAG = 4
SHORTEST_TYPO = 4
# The least share of letters that a near miss gets right. A swap of two counts as one mistake.
LEAST_ALIKE = 0.74
# These letters have no accent to strip, but people type them plain.
PLAIN_LETTERS = ("øłđıð", "oldid")
_PLAIN = str.maketrans(*PLAIN_LETTERS)


class Closeness(IntEnum):
    EXACT = 0
    WORD_START = 1
    INSIDE = 2
    NEAR_MISS = 3
    NONE = 4


def find_players(ratings: Ratings, text: str) -> pd.DataFrame:
    """Rows of `people` with their `closeness`: the closest first, and among equals the best ranked."""

    def by_standing() -> pd.DataFrame:
        people, board = ratings.table("people"), ratings.table("leaderboard")
        place = pd.Series(board.index, board["player_id"])[~board["provisional"].to_numpy()]
        return people.assign(place=people["player_id"].map(place)).sort_values(
            ["place", "maps"], ascending=[True, False]
        )

    return _find(ratings, "player", by_standing, text)


def find_teams(ratings: Ratings, text: str) -> pd.DataFrame:
    def by_standing() -> pd.DataFrame:
        teams = ratings.table("teams")
        thin = teams["provisional"]
        return pd.concat([teams[~thin], teams[thin].sort_values("series", ascending=False)])

    return _find(ratings, "team", by_standing, text)


def find_events(ratings: Ratings, text: str) -> pd.DataFrame:
    return _find(ratings, "event", lambda: ratings.table("events").sort_values("end")[::-1], text)


def closest(found: pd.DataFrame) -> pd.DataFrame:
    """What a filter keeps: `loud` means LOUD, and not Cloud9 too."""
    return found[found["closeness"] == found["closeness"].min()]


def _find(ratings: Ratings, kind: str, rows: Callable[[], pd.DataFrame], text: str) -> pd.DataFrame:
    table, index = ratings.once(("search", kind), lambda: _indexed(rows(), kind))
    words = _folded(text).split()
    closeness = _closeness(index, words, kind == "team") if words else np.full(len(table), Closeness.NONE)
    order = np.argsort(closeness, kind="stable")[: np.count_nonzero(closeness < Closeness.NONE)]
    return table.iloc[order].assign(closeness=closeness[order])


def _indexed(table: pd.DataFrame, kind: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    name = table[kind].map(_folded).astype("str")
    # A player is also found as "name team".
    spaced = " " + name + (" " + table["team"].map(_folded).astype("str") if kind == "player" else "")
    tag = table["tag"].map(_folded).astype("str") if "tag" in table else ""
    return table, pd.DataFrame(
        {"name": name, "joined": name.str.replace(" ", ""), "spaced": spaced, "tag": tag}
    )


def _closeness(index: pd.DataFrame, words: list[str], has_tags: bool) -> np.ndarray:
    typed, joined = "".join(words), index["joined"]
    starts = np.all([index["spaced"].str.contains(f" {word}", regex=False) for word in words], axis=0)
    starts &= np.any([(" " + index["name"]).str.contains(f" {word}", regex=False) for word in words], axis=0)
    starts |= joined.str.startswith(typed).to_numpy()
    if has_tags and 1 < len(typed) <= LONGEST_TAG:
        starts |= _could_be_tag(typed, index)
    tests = [(joined == typed) | (index["tag"] == typed), starts, joined.str.contains(typed, regex=False)]
    closeness = np.select(tests, list(Closeness)[:3], Closeness.NONE)
    if len(typed) >= SHORTEST_TYPO and not (closeness <= Closeness.WORD_START).any():
        closeness[(closeness == Closeness.NONE) & _near_misses(typed, index)] = Closeness.NEAR_MISS
    return closeness


def _near_misses(typed: str, index: pd.DataFrame) -> np.ndarray:
    """The names, or their first words, that are most like what was typed."""
    candidates = index["joined"], index["name"].str.replace(" .*", "", regex=True)
    alike = np.maximum(
        *(cdist([typed], names.tolist(), scorer=OSA.normalized_similarity)[0] for names in candidates)
    )
    return alike >= alike.max(initial=LEAST_ALIKE)


def _could_be_tag(typed: str, index: pd.DataFrame) -> np.ndarray:
    """For data without tags: letters of the name in order, with every initial, as PRX is of Paper Rex."""
    fits = np.array(index["joined"].str.match(".*".join(map(re.escape, typed))) & (index["tag"] == ""))
    initials = (".*".join(re.escape(word[0]) for word in name.split()) for name in index["name"][fits])
    fits[fits] = [bool(re.match(pattern, typed)) for pattern in initials]
    return fits


def _folded(text: str) -> str:
    """Lower case, without accents, and with spaces for punctuation, unless that is all there is."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter)).translate(_PLAIN)
    return " ".join(re.findall(r"[^\W_]+", plain)) or plain.strip()
