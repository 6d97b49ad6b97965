"""What one run of a page looks at: one state of the data, one model and one date."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from sabr.api import queries
from sabr.api.pages import Ratings, open_ratings
from sabr.settings import choose_settings
from sabr.ui import markup, url, words


@dataclass(frozen=True)
class View:
    ratings: Ratings
    model: str
    day: pd.Timestamp

    @cached_property
    def career(self) -> Ratings:
        """The source of odds, whichever model is on show."""
        settings = choose_settings("career", scrims=self.ratings.settings.scrims)
        return open_ratings(self.ratings.dataset, settings, self.ratings.as_of)

    @cached_property
    def window(self) -> Any:
        """The leaderboard's row of the table `windows`."""
        return self.ratings.rows("windows", is_current=True).iloc[0]

    @cached_property
    def summary(self) -> Any:
        """The first and last days of the data, and how much of each thing it holds."""
        return self.ratings.table("summary").iloc[0]

    @cached_property
    def _shared(self) -> dict[str, str]:
        scrims = "true" if self.ratings.settings.scrims else ""
        return {"model": self.model, "as_of": f"{self.day:%Y-%m-%d}", "scrims": scrims}

    def parameters(self, **chosen: Any) -> dict[str, Any]:
        return {name: value for name, value in (chosen | self._shared | chosen).items() if value}

    def href(self, page: str, /, **chosen: Any) -> str:
        """A link that keeps the model and the date, unless they are given."""
        return url.address(page, self.parameters(**chosen))

    def changed(self, **chosen: Any) -> str:
        """A link to this page as it is, but for the given parameters."""
        kept = {name: st.query_params.get_all(name) for name in st.query_params}
        return url.address("", self.parameters(**kept | chosen))

    def player(self, row: Any) -> Markup:
        name = markup.link(row.player, self.href("player", player=row.player_id), "name")
        return self.flag(row.player_id) + name

    def flag(self, player_id: str) -> Markup:
        return markup.flag(self.ratings.once("countries", self._countries).get(player_id, ""))

    def team_of(self, player: Any) -> Markup:
        """The team of a row of `people` or of the leaderboard, marked if the player has left it."""
        return self._former(player) + self.team(player)

    def team_name(self, player: Any) -> str:
        return self._former(player) + player.team

    def team(self, row: Any) -> Markup:
        return markup.link(row.team, self.href("team", team=row.team_id), "name")

    def opponent(self, row: Any) -> Markup:
        return markup.link(row.opponent, self.href("team", team=row.opponent_id), "name")

    def event(self, name: str) -> Markup:
        return markup.link(name, self.href("event", event=name), "name") if name else Markup()

    def series(self, text: object, row: Any) -> Markup:
        """A link to the row's series, and to its map if it has one."""
        return markup.link(text, self.href("match", match=row.match_id, map=getattr(row, "map_number", None)))

    def absence(self, noun: str, wanted: str) -> str:
        """Why the address's player, team, event or match cannot be shown."""
        if not wanted:
            return f"Which {noun}?"
        if self.ratings.as_of is None:
            return f"There is no {noun} “{wanted}” in this data."
        return f"There is no {noun} “{wanted}” in the data up to {words.day(self.day)}. Try a later date."

    def _former(self, player: Any) -> str:
        return "ex-" if player.player_id in queries.departed(self.ratings) else ""

    def _countries(self) -> dict[str, str]:
        people = self.ratings.table("people")
        return dict(zip(people["player_id"], people["country"], strict=True))
