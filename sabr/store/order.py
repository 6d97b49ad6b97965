"""Putting matches in playing order, and each match's claims in order of strength, facing one way."""

import numpy as np
import pandas as pd

from sabr.arrays import ONE_DAY, last_rows
from sabr.sources.frames import last_known, sides_out_of_order
from sabr.store.identity.comparison import has_time
from sabr.store.identity.groups import first_of, unique_ids

_DIGITS = 24


def playing_order(claims: pd.DataFrame) -> pd.DataFrame:
    """The claims with their `strength`, and their match's `series` (its place), `start` and `public_id`.

    A finer claim is stronger than a coarser one, and then a later one than an earlier one.
    `recency` ranks the claims by series and then by strength.
    """
    match, legacy = claims["match"].to_numpy(), claims["legacy"].to_numpy()
    by_strength = np.argsort(claims["grain"].to_numpy(), kind="stable")
    dates = claims["date"].take(by_strength).reset_index(drop=True)
    start = dates.take(last_rows(match[by_strength])).reset_index(drop=True)
    # A day without a time does not erase the time that another source gives, as it did in format 1.
    timed = last_known(dates.where(has_time(dates)).to_frame(), match[by_strength])["date"]
    recent = np.bincount(match, ~legacy, len(start)) > 0
    start = start.mask(recent & ((timed - start).abs() < 2 * ONE_DAY) & ~has_time(start), timed)

    # The source that had the match first names it, and places it within a day that has no times.
    by_source = np.argsort(claims["source"].to_numpy(), kind="stable")
    eldest = by_source[np.unique(first_of(match[by_source]))]
    first = claims[["match", "match_id", "source", "day_order", "legacy"]].take(eldest).reset_index(drop=True)
    first["match_id"] = unique_ids(first["match_id"], first["match_id"][:0])
    first = first.sort_values("match", ignore_index=True)
    listed = ~has_time(start) & ~first["legacy"]
    keys = first.assign(
        start=start,
        source=first["source"] * listed,
        day_order=first["day_order"] * listed,
        natural=_padded(first["match_id"]),
    )
    order = keys.sort_values(["start", "source", "day_order", "natural", "match_id"]).index
    series, strength = np.argsort(order)[match], np.argsort(by_strength)
    return claims.assign(
        strength=strength,
        series=series,
        recency=np.argsort(np.lexsort((strength, series))),
        start=start.array.take(match),
        public_id=first["match_id"].array.take(match),
    )


def accounts_and_matches(
    claims: pd.DataFrame, sides: pd.DataFrame, names: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The tables of those names. A match's `team` is the side whose current name sorts first."""
    series, strength, crossed = (claims[name].to_numpy() for name in ("series", "strength", "crossed"))
    code, ids = pd.factorize(sides["id"])
    code, has_ids = code.reshape(-1, 2), sides["given"].to_numpy().reshape(-1, 2).all(axis=1)
    # The strongest claim says who played, but one without ids does not overrule one that has them.
    overruled = ~has_ids & ~claims["legacy"].to_numpy() & (np.bincount(series, has_ids) > 0)[series]
    order = np.lexsort((strength, ~overruled))
    leader = order[last_rows(series[order])]

    current = names[names["current"]].set_index("id")["name"].reindex(ids).array
    teams = code[leader]
    named = {"team": current.take(teams[:, 0]), "opponent": current.take(teams[:, 1])}
    named |= {"team_id": ids.take(teams[:, 0]), "opponent_id": ids.take(teams[:, 1])}
    swapped = sides_out_of_order(pd.DataFrame(named))
    straight, across = ((code == other[series]).any(axis=1) for other in (teams, teams[:, ::-1]))
    turned = np.where(straight != across, across, crossed ^ crossed[leader][series]) ^ swapped[series]
    teams = np.where(swapped[:, None], teams[:, ::-1], teams)

    by_strength = np.lexsort((strength, series))
    accounts = (
        claims[["series", "source", "digest", "legacy", "kind"]].assign(turned=turned).take(by_strength)
    )
    accounts = accounts.drop_duplicates(["series", "digest"], keep="last")
    arrival = accounts.sort_index().groupby("series").cumcount()
    matches = {
        "match_id": claims["public_id"].array.take(leader),
        "date": claims["start"].array.take(leader),
        "team_id": ids.take(teams[:, 0]),
        "opponent_id": ids.take(teams[:, 1]),
        "scrim": last_known(accounts[["kind"]], accounts["series"].to_numpy())["kind"] == "scrim",
    }
    return accounts.drop(columns="kind").assign(arrival=arrival), pd.DataFrame(matches)


def _padded(ids: pd.Series) -> pd.Series:
    """Padding the digits puts 9 before 10."""
    mixed = ~ids.str.isdigit()
    padded = ids.str.pad(_DIGITS, fillchar="0")
    padded[mixed] = ids[mixed].str.replace(r"\d+", lambda digits: digits[0].zfill(_DIGITS), regex=True)
    return padded
