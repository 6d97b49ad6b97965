"""A line-up on the drawing board: its seats, and how it would fare in its league."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np
import pandas as pd

from sabr.api import matchups
from sabr.api.candidates import profiles
from sabr.api.own_team import own_team
from sabr.arrays import Z90, chance_above_zero
from sabr.game import AGENTS_BY_ROLE, LINEUP_SIZE, UNKNOWN_ROLE
from sabr.pipeline.ratings import Ratings

LEAGUE_RIVALS = 11  # A VCT league has twelve teams.
BEST_OF = 3

Players = tuple[str | None, ...]  # by seat; None is an empty seat


@dataclass(frozen=True)
class Roster:
    """Five seats, of a team or of none. A seat of UNKNOWN_ROLE takes a player of any role."""

    team_id: str | None
    roles: tuple[str, ...]
    today: Players
    players: Players

    @property
    def as_today(self) -> "Roster":
        return replace(self, players=self.today)

    def seating(self, players: Sequence[str | None]) -> "Roster":
        """Nobody sits twice, and missing seats are empty."""
        padded = [*players, *[None] * LINEUP_SIZE][:LINEUP_SIZE]
        return replace(
            self, players=tuple(None if one in padded[:at] else one for at, one in enumerate(padded))
        )

    def signing(self, seat: int, player_id: str | None) -> "Roster":
        """One who already has a seat trades places with the holder."""
        players = [self.players[seat] if one and one == player_id else one for one in self.players]
        players[seat] = player_id
        return self.seating(players)


@dataclass(frozen=True)
class Outlook:
    """Each triple is a value and its 90% range."""

    rating: tuple[float, float, float]
    rank: tuple[int, int, int]
    series_won: tuple[float, float, float]
    chance_better: float  # than today's line-up; NaN if they are the same
    uncovered: list[str]  # roles
    note: str  # about players in another role


def roster_of(ratings: Ratings, team_id: str | None) -> Roster:
    """Today's line-up, in the order of the roles. Empty seats take the roles that it lacks."""
    order = [*AGENTS_BY_ROLE, UNKNOWN_ROLE]
    held = matchups.seats(ratings, team_id)[["role", "player_id"]].to_numpy().tolist() if team_id else []
    lacking = [role for role in AGENTS_BY_ROLE if role not in [role for role, _ in held]]
    seats = [*held, *([role, None] for role in [*lacking, *[UNKNOWN_ROLE] * LINEUP_SIZE])][:LINEUP_SIZE]
    roles, players = zip(*sorted(seats, key=lambda seat: order.index(str(seat[0]))), strict=True)
    return Roster(team_id, roles, players, players)


def for_seat(ratings: Ratings, roster: Roster, seat: int) -> pd.DataFrame:
    """Everyone's profile, with `gain` over the holder in rounds a map, `gain_sd`, `off_role` and `seat`."""
    gains = matchups.seat_gains(ratings, roster.roles[seat], roster.players[seat])
    if roster.team_id and None in roster.today and not roster.players[seat]:
        gains["gain"] -= ratings.rows("strengths", team_id=roster.team_id)["vacant_impact"].iloc[0]
    return profiles(ratings).join(gains).assign(seat=seat)


def seat_for(ratings: Ratings, roster: Roster, player_id: str, preferred: int) -> int:
    """The `preferred` seat, unless only others are of the player's role. Then it is the weakest of those."""
    people = profiles(ratings)
    suited = [seat for seat, role in enumerate(roster.roles) if role == people.at[player_id, "role"]]
    if preferred in suited or not suited:
        return preferred
    return min(suited, key=lambda seat: people["impact"].get(roster.players[seat], -np.inf))


def pool_of(ratings: Ratings, team_id: str | None) -> int:
    """A roster from scratch plays in the pool that leads the board."""
    teams = ratings.table("teams")
    return (teams[teams["team_id"] == team_id] if team_id else teams)["pool"].iloc[0]


def ranked_teams(ratings: Ratings, team_id: str | None) -> pd.DataFrame:
    """The other teams on the board of this team's pool. One team's own data has no board."""
    teams = ratings.table("teams")
    if own_team(ratings) is not None:
        return teams[:0]
    return teams[
        teams["rank"].notna() & (teams["pool"] == pool_of(ratings, team_id)) & (teams["team_id"] != team_id)
    ]


def league_of(ratings: Ratings, team_id: str | None, region: str | None = None) -> pd.DataFrame:
    """A season's rivals: those of the team's region that most met it or its opponents in its last year.

    Without a team, or if none of those is still playing, they are the best of `region`, or of the board.
    """
    others = ranked_teams(ratings, team_id)
    if team_id:
        region = ratings.rows("teams", team_id=team_id)["region"].iloc[0]
    nearby = others[others["region"] == region] if (others["region"] == region).any() else others
    sql = """
        WITH year AS (
            FROM team_history
            WHERE date > (SELECT max(date) FROM team_history WHERE team_id = $1) - INTERVAL 1 YEAR
        )
        SELECT team_id, count(*) + 2 * count(*) FILTER (opponent_id = $1) AS meetings FROM year
        WHERE opponent_id = $1 OR opponent_id IN (SELECT opponent_id FROM year WHERE team_id = $1) GROUP BY 1
    """
    met = nearby.merge(ratings.results.query(["team_history"], sql, [team_id or ""]))
    return (met.nlargest(LEAGUE_RIVALS, "meetings") if len(met) else nearby).head(LEAGUE_RIVALS)


def outlooks(ratings: Ratings, rosters: Sequence[Roster], league: pd.DataFrame) -> dict[Roster, Outlook]:
    """For today's line-up, and then these of the same team. Every other team stays as it is.

    A season is one series against each team of `league`.
    """
    today, steps = rosters[0].as_today, np.array([0, -Z90, Z90])
    fives = {one: matchups.five(ratings, one.players, one.roles, one.team_id) for one in {today, *rosters}}
    board = ranked_teams(ratings, today.team_id)["rating"].to_numpy()
    rivals = matchups.strengths(ratings, league["team_id"])

    def outlook(roster: Roster) -> Outlook:
        five = fives[roster]
        points = five.rating + steps * five.sd
        rank = 1 + (board > points[[0, 2, 1], None]).sum(axis=1)
        gap, variance = five.strength.gap_to(rivals)
        # The rivals' own errors average out over a season; that of this line-up does not.
        doubt = np.sqrt(five.strength.own_variance + five.change_sd**2)
        won = matchups.win_chance(gap + steps[:, None] * doubt, variance, BEST_OF).sum(axis=1)
        better = chance_above_zero(five.rating - fives[today].rating, five.change_sd)
        changed = set(roster.players) != set(today.players)
        figures = tuple(points), tuple(rank), tuple(won), float(better) if changed else np.nan
        return Outlook(*figures, uncovered_roles(ratings, roster), five.note)

    return {roster: outlook(roster) for roster in dict.fromkeys([today, *rosters])}


def uncovered_roles(ratings: Ratings, roster: Roster) -> list[str]:
    """The fewest roles left over when each player takes one that they play. An empty seat covers its own."""
    played = profiles(ratings)["roles"]
    able = [played[one] if one else {role} for one, role in zip(roster.players, roster.roles, strict=True)]
    left_over = (
        [
            role
            for role, roles in zip(AGENTS_BY_ROLE, four, strict=True)
            if not {role, UNKNOWN_ROLE} & set(roles)
        ]
        for four in permutations(able, len(AGENTS_BY_ROLE))
    )
    # Where there is a choice, name a role that is nobody's first.
    usual = {profiles(ratings).at[one, "role"] for one in roster.players if one}
    return min(left_over, key=lambda roles: (len(roles), len(usual.intersection(roles))))
