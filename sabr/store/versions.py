"""Recognising a new version of an earlier file, and which of its matches replaces which."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sabr.sources.batch import Batch
from sabr.sources.frames import name_keys
from sabr.store.claims import claims_of, with_series
from sabr.store.identity.comparison import compare
from sabr.store.identity.matches import best_first, is_same_match
from sabr.store.ledger import Ledger
from sabr.store.said import hashed


@dataclass(frozen=True)
class Succession:
    """`source` is None for a file that succeeds none. The tables hold earlier claims.

    replaced: indexed by the position of the new claim. absorbed: stray parts or copies of a match that
    the file still has, and matches that it now voids. gone: the matches that it lacks.
    """

    source: int | None
    replaced: pd.DataFrame
    absorbed: pd.DataFrame
    gone: pd.DataFrame


def latest_claims(ledger: Ledger) -> pd.DataFrame:
    """The latest claim of each entry. Those that are `live`, not dropped or undone, come first."""
    claims = claims_of(ledger, ledger.read("files"))
    claims["live"] = claims["file"].isin(ledger.in_force("files")["file"])
    claims = claims.sort_values("live", kind="stable").drop_duplicates("entry", keep="last")
    claims["live"] &= claims["effect"] != "drop"
    return with_series(ledger, claims.sort_values("live", ascending=False, kind="stable"))


def succession(
    ledger: Ledger,
    batch: Batch,
    new: pd.DataFrame,
    filled: str,
    files: pd.DataFrame,
    earlier: pd.DataFrame,
    *,
    eager: bool,
) -> Succession:
    """A file succeeds a source whose rows it mostly repeats, in the same columns.

    Under the same name its columns may differ and it may have been trimmed. `eager` takes half for most.
    """
    namesakes = files.loc[files["name"] == batch.origin, "source"]
    earlier = earlier.assign(same_name=earlier["source"].isin(namesakes))
    old = earlier[earlier["effect"] != "drop"]
    alike = old["source"].isin(files.loc[files["filled"] == filled, "source"])
    size = np.bincount(old["source"], _rows(old))[old["source"]]
    old = old[old["same_name"] | alike & (size <= 2 * _rows(new).sum())].reset_index(drop=True)
    if old.empty or new.empty:
        # A list of fixtures has no results to know it by.
        lists = namesakes[~namesakes.isin(earlier["source"])] if new.empty or len(batch.fixtures) else []
        return Succession(max(lists, default=None), old[:0], old[:0], old[:0])

    pairs = _pairs(ledger, old, new, any_time=False)
    sure = _one_to_one(pairs[pairs["sure"]], old["source"].to_numpy())
    sources = _succeeded(ledger, old, new, sure, eager)
    if not sources:
        return Succession(None, old[:0], old[:0], old[:0])

    old = earlier[earlier["source"].isin(sources)].reset_index(drop=True)
    return Succession(sources[0], *_sorted_out(ledger, old, new, batch))


def _sorted_out(
    ledger: Ledger, old: pd.DataFrame, new: pd.DataFrame, batch: Batch
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The old claims that are replaced, absorbed and gone. Between versions, weaker evidence will do."""
    pairs = _pairs(ledger, old, new, any_time=True)
    chosen = _one_to_one(pairs[pairs["sure"] | pairs["likely"]], np.zeros(len(old), np.int64))
    left = old["live"].to_numpy() & ~old.index.isin(chosen["a"])
    strays = pairs[left[pairs["a"]] & pairs["same_day"] & (pairs["teams"] == 2)]
    lines = _repeated_rows(ledger, old, new, strays, by_place=False)
    absorbed = old.index.isin(strays["a"][(lines > 0) & (lines == _rows(old)[strays["a"]])])
    # A file that succeeds several sources replaces each one's account of a match.
    absorbed |= left & old.index.isin(_one_to_one(pairs[pairs["sure"]], old["source"].to_numpy())["a"])
    absorbed |= left & old["match_id"].isin(batch.voided).to_numpy()
    gone = left & ~absorbed & ~old["match_id"].isin(batch.unread)
    return old.take(chosen["a"]).set_axis(chosen["b"]), old[absorbed], old[gone]


def _pairs(ledger: Ledger, old: pd.DataFrame, new: pd.DataFrame, *, any_time: bool) -> pd.DataFrame:
    """Old claims `a` and new claims `b` that may be one match, the best supported first."""
    copy = pd.Index(new["digest"]).get_indexer(old["digest"])
    copies = pd.DataFrame({"a": np.flatnonzero(copy >= 0), "b": copy[copy >= 0], "teams": 2})
    copies = copies.assign(copy=True, sure=True, likely=True, same_day=True)
    changed = np.flatnonzero(copy < 0)
    if not len(changed):
        return copies
    claims = pd.concat([old.take(changed).assign(source=0), new.assign(source=1)], ignore_index=True)
    pairs = compare(ledger, claims.assign(bond=claims.index), any_time=any_time)
    pairs = best_first(pairs.assign(sure=is_same_match(pairs, claims)))
    a, b = changed[pairs["a"]], pairs["b"] - len(changed)
    points = pairs["teams"] + pairs["same_id"] + (pairs["gap"] == pd.Timedelta(0)) + pairs["same_score"]
    # In a file of the same name, one slip leaves four of id, date, team, opponent and score.
    mended = old["same_name"].to_numpy()[a] & (points >= 4) & ~pairs["other_boxes"]
    similar = (points >= 3) & pairs["same_day"] & ~pairs["other_boxes"]
    likely = pairs["same_id"] | (pairs["boxes"] >= 2) | similar
    pairs = pairs.assign(a=a, b=b, copy=False, sure=pairs["sure"] | mended, likely=likely)
    return pd.concat([copies, pairs[copies.columns].sort_values("sure", ascending=False, kind="stable")])


def _one_to_one(pairs: pd.DataFrame, source: np.ndarray) -> pd.DataFrame:
    """The first pair of each old claim, and of each new claim within an old source."""
    taken: set[int | tuple[int, int]] = set()
    kept = np.zeros(len(pairs), bool)
    listed = zip(pairs["a"].tolist(), pairs["b"].tolist(), source[pairs["a"]].tolist(), strict=True)
    for row, (a, b, origin) in enumerate(listed):
        if a not in taken and (b, origin) not in taken:
            taken.update((a, (b, origin)))
            kept[row] = True
    return pairs[kept]


def _succeeded(
    ledger: Ledger, old: pd.DataFrame, new: pd.DataFrame, pairs: pd.DataFrame, eager: bool
) -> list[int]:
    """The sources of which the new claims are a version, the one that they repeat most first."""
    rows, repeated = _rows(old), np.zeros(len(old))
    repeated[pairs["a"]] = np.where(pairs["copy"], rows[pairs["a"]], 0)
    changed = pairs[~pairs["copy"]]
    repeated[changed["a"]] = _repeated_rows(ledger, old, new, changed, by_place=True)
    paired = old.index.isin(pairs["a"])
    counts = {
        "rows": rows,
        "repeated": repeated,
        "matches": 1,
        "paired": paired,
        "paired_rows": rows * paired,
    }
    total = pd.DataFrame(counts).assign(same_name=old["same_name"]).groupby(old["source"]).sum()
    most = 2 * total["repeated"] + eager > total["rows"]
    trimmed = (2 * total["paired"] >= total["matches"].clip(upper=len(new))) & (total["same_name"] > 0)
    trimmed &= 2 * total["repeated"] >= total["paired_rows"]
    return total[most | trimmed].sort_values("repeated", ascending=False).index.tolist()


def _rows(claims: pd.DataFrame) -> np.ndarray:
    """How many rows each claim has, at its own grain."""
    return np.maximum(claims["player_rows"].to_numpy(), claims["maps"].to_numpy()).clip(min=1)


def _repeated_rows(
    ledger: Ledger, old: pd.DataFrame, new: pd.DataFrame, pairs: pd.DataFrame, *, by_place: bool
) -> np.ndarray:
    """How many of the old claim's rows recur in the new: by their figures, or `by_place` in the match too."""
    if pairs.empty:
        return np.zeros(0, np.int64)
    old, new = old.take(pairs["a"]), new.take(pairs["b"])
    ours, theirs = (_listed_rows(ledger, claims["digest"]) for claims in (old, new))
    ours = ours[ours["is_player"] == (old["player_rows"].to_numpy() > 0)[ours["claim"]]]
    recurs = ours["figures"].isin(theirs["figures"]) | by_place & ours["place"].isin(theirs["place"])
    repeated = np.bincount(ours["claim"][recurs], minlength=len(pairs))
    return np.minimum(np.where(by_place & (old["grain"] == 0), 1, repeated), _rows(new))


def _listed_rows(ledger: Ledger, digests: pd.Series) -> pd.DataFrame:
    players = ledger.said("said_players", digests, "map_number", "stint", "kills", "deaths", "assists")
    names = ledger.read("said_stints", "stint", "player").set_index("stint")["player"]
    players["name"] = name_keys(names.reindex(players["stint"])).array
    maps = ledger.said("said_maps", digests, "map_number", "map", "team_rounds", "opponent_rounds")
    maps["rounds"] = maps["team_rounds"] + maps["opponent_rounds"]
    kinds: tuple[tuple[pd.DataFrame, list[str], list[str]], ...] = (
        (players, ["name"], ["kills", "deaths", "assists"]),
        (maps, [], ["map", "rounds"]),
    )
    return pd.concat(
        rows[["claim"]].assign(
            is_player=rows is players,
            place=hashed(*(rows[name] for name in ["claim", "map_number", *place])),
            figures=hashed(*(rows[name] for name in ["claim", *figures])),
        )
        for rows, place, figures in kinds
    )
