"""Odds between teams, line-ups with stand-ins, and the strength of regions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from sabr.api.names import id_of, name_of
from sabr.api.ratings import Day, load_ratings, marked
from sabr.arrays import Z90
from sabr.errors import SabrError
from sabr.game import SERIES_LENGTHS, UNKNOWN_ROLE
from sabr.pipeline.ratings import Ratings
from sabr.presets import DEFAULT_MODEL
from sabr.teams.fit import POINTS_PER_ROUND, START_RATING
from sabr.teams.odds import Strengths, win_chance

__all__ = ["POINTS_PER_ROUND", "Strengths", "win_chance"]

# How far a player's Impact in another role may lie from that in their own, in rounds a map.
OFF_ROLE_SD = 0.4
_UNCONNECTED = "No chain of matches connects all of these players, so the odds are a guess."
_NEEDS_CAREER = "Only the career model rates a team by its players, and only where the data names them."


@dataclass(frozen=True)
class Five:
    """A line-up. The doubt about its stand-ins widens the range of its odds, and never moves the odds."""

    strength: Strengths  # of one team
    change_sd: float = 0.0  # in rating points
    note: str = ""

    @property
    def rating(self) -> float:
        return float(self.strength.rating)

    @property
    def sd(self) -> float:
        return float(np.hypot(self.strength.sd, self.change_sd))


def odds(
    team: str,
    opponent: str,
    as_of: Day | None = None,
    swaps: Mapping[str, str] | None = None,
    model: str = DEFAULT_MODEL,
    **changes: Any,
) -> pd.DataFrame:
    """`team`'s chances with the latest line-ups. `swaps` maps starters to stand-ins, by name or id.

    Keywords change single settings, such as `scrims=True`.
    """
    ratings = load_ratings(model, as_of, **changes)
    sides = id_of(ratings, "team", team), id_of(ratings, "team", opponent)
    by_id = {id_of(ratings, "player", out): id_of(ratings, "player", to) for out, to in (swaps or {}).items()}
    return marked(odds_between(ratings, *sides, by_id), ratings)


def regions(as_of: Day | None = None, model: str = DEFAULT_MODEL, **changes: Any) -> pd.DataFrame:
    """The mean rating of each region's active teams, strongest first."""
    ratings = load_ratings(model, as_of, **changes)
    return marked(region_table(ratings), ratings)


def strengths(ratings: Ratings, team_ids: Sequence[str]) -> Strengths:
    """These teams with their latest line-ups, under any team model."""

    def read() -> tuple[pd.Index, Strengths]:
        teams, shared = ratings.rows("strengths"), ratings.rows("shared_errors")["loading"].to_numpy()
        rating, variance = teams[["rating", "own_variance"]].to_numpy().T
        return pd.Index(teams["team_id"]), Strengths(rating, variance, shared.reshape(len(teams), -1))

    ids, everyone = ratings.once("strengths", read)
    return everyone[np.array([ids.get_loc(team_id) for team_id in team_ids], dtype=np.int64)]


def impacts(ratings: Ratings) -> pd.DataFrame:
    """Everyone who ever played, by id: `player`, `role`, and `impact` with its sd and 90% range."""

    def read() -> pd.DataFrame:
        rows = ratings.rows("impacts").set_index("player_id")
        margin = Z90 * rows["impact_sd"]
        return rows.assign(impact_low=rows["impact"] - margin, impact_high=rows["impact"] + margin)

    return ratings.once("impacts", read)


def seats(ratings: Ratings, team_id: str) -> pd.DataFrame:
    """A team's latest starters, less any who have since played elsewhere, with the columns of `impacts`."""
    return impacts(ratings).loc[ratings.rows("lineups", team_id=team_id)["player_id"]].reset_index()


def seat_gains(ratings: Ratings, role: str, holder_id: str | None) -> pd.DataFrame:
    """What each player would add in one seat, in rounds a map: `gain`, `gain_sd` and `off_role`, by id.

    An empty seat holds an average ranked starter.
    """
    players = impacts(ratings)
    impact, sd = players.loc[holder_id, ["impact", "impact_sd"]] if holder_id else (0.0, 0.0)
    off_role = _off_role(players["role"], role)
    variance = players["impact_sd"] ** 2 + sd**2 + off_role * OFF_ROLE_SD**2
    gains = {"gain": players["impact"] - impact, "gain_sd": variance**0.5 * (players.index != holder_id)}
    return pd.DataFrame(gains | {"off_role": off_role})


def five(
    ratings: Ratings, player_ids: Sequence[str | None], roles: Sequence[str], team_id: str | None = None
) -> Five:
    """These players in seats of these roles, for a team or from scratch. None is an average starter."""
    chosen = impacts(ratings).reindex(player_ids).assign(seat=list(roles)).dropna(subset="player")
    if chosen["impact"].isna().any():
        raise SabrError(_NEEDS_CAREER)
    if team_id is None:
        base, held, vacant = _average_five(ratings), chosen[:0], 0.0
    else:
        base, held = strengths(ratings, [team_id])[0], seats(ratings, team_id).set_index("player_id")
        vacant = ratings.rows("strengths", team_id=team_id)["vacant_impact"].iloc[0]
    joining, leaving = chosen.drop(held.index, errors="ignore"), held.drop(chosen.index, errors="ignore")
    off_role = chosen[_off_role(chosen["role"], chosen["seat"])]
    gain = joining["impact"].sum() - leaving["impact"].sum()
    gain -= vacant * max(len(joining) - len(leaving), 0)
    variance = (pd.concat([joining, leaving])["impact_sd"] ** 2).sum() + len(off_role) * OFF_ROLE_SD**2
    notes = [
        f"{row.player} usually plays {row.role}, not {row.seat}, so the range is wider."
        for row in off_role.itertuples()
    ]
    strength = replace(base, rating=base.rating + POINTS_PER_ROUND * gain)
    return Five(strength, POINTS_PER_ROUND * variance**0.5, " ".join(notes))


def odds_of(first: Five, second: Five) -> pd.DataFrame:
    """By best-of: the first side's chance, its 90% range, both ratings, and a note on stand-ins."""
    gap, variance = first.strength.gap_to(second.strength)
    margin = Z90 * np.sqrt(variance + first.change_sd**2 + second.change_sd**2)
    best_of = np.array(SERIES_LENGTHS)
    chance = win_chance(gap, variance, best_of)
    return pd.DataFrame(
        {
            "best_of": best_of,
            "win_probability": chance,
            "team_rating": first.rating,
            "opponent_rating": second.rating,
            "win_probability_low": np.minimum(win_chance(gap - margin, 0, best_of), chance),
            "win_probability_high": np.maximum(win_chance(gap + margin, 0, best_of), chance),
            "note": f"{first.note} {second.note}".strip(),
        }
    )


def odds_between(ratings: Ratings, team_id: str, opponent_id: str, swaps: Mapping[str, str]) -> pd.DataFrame:
    """A stand-in takes over a starter's seat. One who starts for either team trades places with them."""
    if team_id == opponent_id:
        raise SabrError("Choose two different teams.")
    teams = ratings.rows("teams", team_id=[team_id, opponent_id])
    if gone := teams.loc[~teams["has_lineup"], "team"].tolist():
        raise SabrError(f"{gone[0]} has no line-up: most of its last starters have moved on.")
    if swaps and impacts(ratings)["impact"].isna().all():
        raise SabrError(_NEEDS_CAREER)
    sides = {side: seats(ratings, side) for side in (team_id, opponent_id)}
    for out, into in swaps.items():
        if not any((side["player_id"] == out).any() for side in sides.values()):
            raise SabrError(f"{name_of(ratings, 'player', out)} is not a starter of either team.")
        for side in sides.values():
            side["player_id"] = side["player_id"].replace({out: into, into: out})
    found = odds_of(*(five(ratings, side["player_id"], side["role"], key) for key, side in sides.items()))
    pools = {*teams["pool"], *ratings.rows("people", player_id=list(swaps.values()))["pool"]}
    return found if len(pools) == 1 else found.assign(note=(found["note"] + " " + _UNCONNECTED).str.strip())


def region_table(ratings: Ratings) -> pd.DataFrame:
    """Results only show differences, so each range is that of the distance from the regions' mean."""
    teams = ratings.table("teams").query("active and pool == 1 and region != ''")
    group, names = pd.factorize(teams["region"])
    found = strengths(ratings, teams["team_id"])
    averaging = (group == np.arange(len(names))[:, None]) / np.bincount(group)[:, None]
    contrast = averaging - averaging.sum(axis=0) / max(len(names), 1)
    margin = Z90 * np.sqrt(contrast**2 @ found.own_variance + ((contrast @ found.shared) ** 2).sum(axis=1))
    rating = averaging @ found.rating
    table = {"region": names, "rating": rating, "rating_low": rating - margin, "rating_high": rating + margin}
    return pd.DataFrame(table).sort_values("rating", ascending=False, ignore_index=True)


def _average_five(ratings: Ratings) -> Strengths:
    """Five average ranked starters: what is left of a typical team's rating without its players' Impact."""

    def find() -> Strengths:
        starters = ratings.rows("lineups").join(impacts(ratings)["impact"], on="player_id")
        added = starters.groupby("team_id")["impact"].sum()
        teams = strengths(ratings, added.index)
        rating = np.median(teams.rating - POINTS_PER_ROUND * added) if len(added) else START_RATING
        return Strengths(np.array(rating), np.array(np.median(teams.own_variance)), teams.shared.mean(axis=0))

    return ratings.once("average five", find)


def _off_role(role: pd.Series, seat: Any) -> pd.Series:
    return (role != seat) & (role != UNKNOWN_ROLE) & (seat != UNKNOWN_ROLE)
