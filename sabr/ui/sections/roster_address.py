"""The roster builder's state, which all lives in the address.

`team` is where it starts, `five` the line-up if that was changed, `seat` the seat being filled (from 1),
and `saved` and `shortlist` repeat. A line-up is five ids between commas. `player` opens that player's seat.
From scratch, `league` is the region to play in.
"""

from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, unquote

import pandas as pd

from sabr.api import candidates, rosters
from sabr.api.rosters import Roster
from sabr.game import LINEUP_SIZE
from sabr.ui import markup, url
from sabr.ui.panel import show, stop
from sabr.ui.view import View

MAX_SAVED, MAX_SHORTLIST = 6, 20


@dataclass(frozen=True)
class Desk:
    roster: Roster
    team: str  # its name, or "" for a roster from scratch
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
    people, teams = candidates.profiles(view.career), view.career.table("teams").set_index("team_id")["team"]
    player, team_id = url.one("player"), url.one("team")
    if player in people.index and not team_id and not people.at[player, "departed"]:
        team_id = people.at[player, "team_id"]
    if team_id and team_id not in teams.index:
        stop(view.absence("team", team_id) + " " + markup.link("Start again", view.href("roster")))
    roster = rosters.roster_of(view.career, team_id or None)

    lines = [url.several("five", 1), url.several("saved", MAX_SAVED)]
    current, saved = (
        [[unquote(part) for part in line.split(",")[:LINEUP_SIZE]] for line in some] for some in lines
    )
    shortlist = url.several("shortlist", MAX_SHORTLIST)
    named = {player, *shortlist, *(player_id for line in current + saved for player_id in line)} - {""}
    unknown = {player_id for player_id in named if player_id not in people.index}
    if unknown:
        show(markup.note(view.absence("player", min(unknown)[: url.MAX_TEXT])))

    def seated(line: list[str]) -> Roster:
        return roster.seating([player_id if player_id in named - unknown else None for player_id in line])

    if current:
        roster = seated(current[0])
    elif player in people.index and player not in roster.players:
        role = people.at[player, "role"]
        roster = roster.signing(roster.roles.index(role) if role in roster.roles else LINEUP_SIZE - 1, player)
    seat = _open_seat(roster, player, people)
    kept = [player_id for player_id in shortlist if player_id not in unknown]
    others, league = [*map(seated, saved)], rosters.league_of(view.career, roster.team_id, url.one("league"))
    outlooks = rosters.outlooks(view.career, [*others, roster], league)
    return Desk(roster, teams.get(team_id, ""), seat, others, kept, people, league, outlooks)


def _open_seat(roster: Roster, player: str, people: pd.DataFrame) -> int:
    """The one asked for, else the first empty one, else that with the lowest Impact."""
    if url.one("seat") in map(str, range(1, LINEUP_SIZE + 1)):
        return int(url.one("seat")) - 1
    for wanted in (player, None):
        if wanted in roster.players:
            return roster.players.index(wanted)
    return int(people.loc[list(roster.players), "impact"].argmin())
