"""The roster builder's state, which all lives in the address.

`team` is where it starts, `five` the line-up if that was changed, `seat` the seat being filled (from 1),
and `saved` and `shortlist` repeat. A line-up is five ids between commas. `player` opens that player's seat.
From scratch, `league` is the region to play in.
"""

from dataclasses import dataclass
from itertools import chain
from typing import Any
from urllib.parse import quote, unquote

import pandas as pd

from sabr.api import candidates, rosters
from sabr.api.own_team import own_team
from sabr.api.rosters import Roster
from sabr.game import LINEUP_SIZE
from sabr.ui import markup, search, url
from sabr.ui.panel import show
from sabr.ui.view import View

MAX_SAVED, MAX_SHORTLIST = 6, 20


@dataclass(frozen=True)
class Desk:
    """All that the page's parts draw on, worked out once a run."""

    roster: Roster
    team: str  # its name, or "" for a roster from scratch
    own: bool  # whether the data is one team's own
    pool: int
    seat: int
    saved: list[Roster]
    shortlist: list[str]
    people: pd.DataFrame  # everyone's profile, by id
    league: pd.DataFrame
    outlooks: dict[Roster, rosters.Outlook]  # of today's line-up, those saved, and `roster`

    @property
    def holder(self) -> str | None:
        return self.roster.players[self.seat]

    @property
    def stand_in(self) -> str:
        """Whom an empty seat is taken to hold."""
        return "an unknown stand-in" if self.team and None in self.roster.today else "an average starter"

    def person(self, player_id: str) -> Any:
        return self.people.loc[player_id]

    def href(self, view: View, roster: Roster | None = None, **chosen: Any) -> str:
        """This page with another line-up, or other parameters."""
        roster = roster or self.roster
        five = written(roster) if roster.players != roster.today else None
        state = {"team": roster.team_id, "five": five, "seat": self.seat + 1, "player": None}
        return view.changed(**state | chosen)

    def seat_href(self, view: View, seat: int) -> str:
        """The filters that depend on the seat start afresh."""
        return self.href(view, seat=seat + 1, role=None, agent=None, page=None)


def written(roster: Roster) -> str:
    return ",".join(quote(player_id or "", safe="") for player_id in roster.players)


def read(view: View) -> Desk:
    people, own = candidates.profiles(view.ratings), own_team(view.ratings)
    current, saved = (
        list(map(_ids, url.several(key, most))) for key, most in (("five", 1), ("saved", MAX_SAVED))
    )
    player, shortlist = url.one("player"), url.several("shortlist", MAX_SHORTLIST)
    named = {player, *shortlist, *chain(*current, *saved)} - {""}
    known = {player_id for player_id in named if player_id in people.index}
    if unknown := named - known:
        show(markup.note(view.absence("player", min(unknown)[: url.MAX_TEXT])))

    team_id = url.one("team") or (None if own is None else own.team_id)
    if not url.one("team") and player in known and not people.at[player, "departed"]:
        team_id = people.at[player, "team_id"]
    team = search.known_team(view, team_id).team if team_id else ""
    roster = rosters.roster_of(view.ratings, team_id)

    def seated(ids: list[str]) -> Roster:
        return roster.seating([player_id if player_id in known else None for player_id in ids])

    if current:
        roster = seated(current[0])
    elif player in known and player not in roster.players:
        roster = roster.signing(rosters.seat_for(view.ratings, roster, player, LINEUP_SIZE - 1), player)
    others, league = [*map(seated, saved)], rosters.league_of(view.ratings, team_id, url.one("league"))
    return Desk(
        roster=roster,
        team=team,
        own=own is not None,
        pool=rosters.pool_of(view.ratings, team_id),
        seat=_open_seat(roster, player, people),
        saved=others,
        shortlist=[player_id for player_id in shortlist if player_id in known],
        people=people,
        league=league,
        outlooks=rosters.outlooks(view.ratings, [*others, roster], league),
    )


def _ids(lineup: str) -> list[str]:
    return [unquote(part) for part in lineup.split(",")[:LINEUP_SIZE]]


def _open_seat(roster: Roster, player: str, people: pd.DataFrame) -> int:
    """The one asked for, else the first empty one, else that with the lowest Impact."""
    if url.one("seat") in map(str, range(1, LINEUP_SIZE + 1)):
        return int(url.one("seat")) - 1
    for wanted in (player, None):
        if wanted in roster.players:
            return roster.players.index(wanted)
    return int(people.loc[list(roster.players), "impact"].argmin())
