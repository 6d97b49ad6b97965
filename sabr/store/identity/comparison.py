"""Finding claims that could be the same match, and listing what they agree on."""

import numpy as np
import pandas as pd

from sabr.arrays import ONE_DAY, Flags, Ints
from sabr.sources.frames import is_known, name_keys
from sabr.store.claims import is_from_riot
from sabr.store.ledger import Ledger
from sabr.store.names import without_sponsors
from sabr.store.said import by_side, hashed

NEAR_DAYS = 2
# The widest gap between a local clock and UTC.
_ZONES = np.timedelta64(14, "h")
_HALF_DAY = np.timedelta64(12, "h")
# No team has more claims than this in a few days; the bound keeps a file of one date from taking ages.
_MOST_NEIGHBOURS = 64
_TEAM, _LINEUP, _BOX = range(3)


def compare(ledger: Ledger, claims: pd.DataFrame, *, any_time: bool = False) -> pd.DataFrame:
    """One row for each two claims of different sources that share an id, or a mark within a few days.

    A mark is a side's team, line-up or box score. With `any_time`, a box score counts on any date. Claims
    that must be one match, since they share a `bond`, are paired too. `a` < `b` are positions in `claims`.
    """
    source, day = claims["source"].to_numpy(), claims["date"].to_numpy("datetime64[D]").astype(np.int64)
    bonded = _neighbours(claims["bond"].to_numpy(), np.zeros_like(day), most=1)
    by_id = _neighbours(pd.factorize(claims["match_id"])[0], np.zeros_like(day))
    by_id = by_id[source[by_id[:, 0]] != source[by_id[:, 1]]]
    wanted = any_time | _near_another_source(day, source)
    wanted[bonded] = wanted[by_id] = True

    marks = _marks(ledger, claims[wanted]).drop_duplicates(["claim", "side", "mark"])
    owner = marks["claim"].to_numpy()
    when = np.where(any_time & (marks["kind"] == _BOX), 0, day[owner])
    by_mark = owner[_neighbours(marks["mark"].to_numpy(), when)]
    by_mark = by_mark[source[by_mark[:, 0]] != source[by_mark[:, 1]]]
    by_mark = by_mark[~is_from_riot(claims)[by_mark].all(axis=1)]
    pairs = np.sort(np.concatenate([bonded, by_id, by_mark]), axis=1)
    return _agreement(
        claims, marks, pd.DataFrame(pairs, columns=["a", "b"]).drop_duplicates(ignore_index=True)
    )


def has_time(dates: pd.Series) -> Flags:
    return (dates != dates.dt.normalize()).to_numpy()


def _near_another_source(day: Ints, source: Ints) -> Flags:
    """Spares the bulk of the store when a file adds a few days to it."""
    day = day - day.min(initial=0) + NEAR_DAYS
    lowest = np.full(day.max(initial=0) + NEAR_DAYS + 1, np.iinfo(np.int64).max)
    highest = -lowest
    for shift in range(-NEAR_DAYS, NEAR_DAYS + 1):
        np.minimum.at(lowest, day + shift, source)
        np.maximum.at(highest, day + shift, source)
    return (lowest < highest)[day]


def _neighbours(value: Ints, day: Ints, most: int = _MOST_NEIGHBOURS) -> Ints:
    """Pairs of positions with an equal value, at most NEAR_DAYS apart."""
    order = np.lexsort((day, value))
    value, day, first = value[order], day[order], np.arange(len(order))
    pairs = [np.empty((0, 2), np.int64)]
    for lag in range(1, most + 1):
        first = first[first + lag < len(order)]
        first = first[(value[first] == value[first + lag]) & (day[first + lag] - day[first] <= NEAR_DAYS)]
        if not len(first):
            break
        pairs.append(np.column_stack([order[first], order[first + lag]]))
    return np.concatenate(pairs)


def _marks(ledger: Ledger, claims: pd.DataFrame) -> pd.DataFrame:
    columns = ("team_lineup", "opponent_lineup", "team_box", "opponent_box")
    maps = ledger.said("said_maps", claims["digest"], *columns)
    position = claims.index.to_numpy()
    ids = by_side(claims, "_id")
    labels = by_side(claims, "_label") if "team_label" in claims else without_sponsors(by_side(claims))
    marks = [
        (_TEAM, position, hashed(name_keys(labels))),
        (_TEAM, position, ~hashed(ids) * is_known(ids)),
        (_LINEUP, position[maps["claim"]], by_side(maps, "_lineup").to_numpy()),
        (_BOX, position[maps["claim"]], by_side(maps, "_box").to_numpy()),
    ]
    listed = pd.concat(
        pd.DataFrame({"claim": claim.repeat(2), "side": np.arange(len(mark)) % 2, "kind": kind, "mark": mark})
        for kind, claim, mark in marks
    )
    return listed[listed["mark"] != 0]


def _agreement(claims: pd.DataFrame, marks: pd.DataFrame, pairs: pd.DataFrame) -> pd.DataFrame:
    def both(name: str) -> tuple[np.ndarray, np.ndarray]:
        values = claims[name].array
        return np.asarray(values.take(pairs["a"])), np.asarray(values.take(pairs["b"]))

    shared = pairs.reset_index(names="pair").merge(marks, left_on="a", right_on="claim")
    shared = shared.merge(marks[["claim", "side", "mark"]], left_on=["b", "mark"], right_on=["claim", "mark"])
    counts = np.zeros((len(pairs), 2, 3, 2), np.int64)  # By whether the sides cross, kind of mark, and side.
    np.add.at(
        counts, (shared["pair"], shared["side_x"] ^ shared["side_y"], shared["kind"], shared["side_x"]), 1
    )
    won, lost = both("team_maps"), both("opponent_maps")
    straight, across = counts.sum(axis=(2, 3)).T
    crossed = np.where(straight != across, across > straight, (won[0] - lost[0]) * (won[1] - lost[1]) < 0)
    counts = counts[np.arange(len(pairs)), crossed.astype(int)]

    def equal(unit: str) -> Flags:
        (ours, other), (theirs, others) = both(f"team_{unit}"), both(f"opponent_{unit}")
        return (ours == np.where(crossed, others, other)) & (theirs == np.where(crossed, other, others))

    dates = [pd.Series(date) for date in both("date")]
    gap, timed = dates[1] - dates[0], [has_time(date).astype(int) for date in dates]
    # A date without a time stands for its noon, give or take half a day.
    noons_gap = gap + (timed[0] - timed[1]) * _HALF_DAY
    leeway = np.choose(timed[0] + timed[1], [0 * _ZONES, _HALF_DAY + _ZONES, _ZONES])
    scored = np.equal(*both("maps")) & (np.add(*both("maps")) > 0) & ~np.isnan(np.add(*both("team_rounds")))
    boxes, no_result = counts[:, _BOX].sum(axis=1), (won[0] + lost[0] == 0) | (won[1] + lost[1] == 0)
    kinds = both("kind")
    # Two coaches may each record only their own five, and those box scores cannot disagree.
    boxed = np.zeros((len(claims), 2), bool)
    boxed[tuple(marks.loc[marks["kind"] == _BOX, ["claim", "side"]].to_numpy().T)] = True
    first, second = boxed[pairs["a"]], boxed[pairs["b"]]
    comparable = (first & np.where(crossed[:, None], second[:, ::-1], second)).any(axis=1)
    return pairs.assign(
        crossed=crossed,
        bonded=np.equal(*both("bond")),
        same_id=np.equal(*both("match_id")),
        gap=gap,
        timed=timed[0] + timed[1] == 2,
        near=gap.abs() <= NEAR_DAYS * ONE_DAY,
        same_day=noons_gap.abs() <= leeway,
        teams=counts.any(axis=1).sum(axis=1),
        boxes=boxes,
        other_boxes=comparable & (boxes == 0),
        same_score=(equal("maps") | no_result) & (equal("rounds") | ~scored),
        same_rounds=scored & equal("rounds"),
        other_kind=(kinds[0] == "scrim") != (kinds[1] == "scrim"),
    )
