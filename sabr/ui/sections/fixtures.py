"""The coming matches and their odds, at the viewer's time of day."""

from contextlib import suppress
from datetime import UTC, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

import pandas as pd
import streamlit as st
from markupsafe import Markup

from sabr.api import events
from sabr.arrays import utc_now
from sabr.ui import gauges, markup, url, words
from sabr.ui.markup import element
from sabr.ui.view import View

SHOWN, MAX_SHOWN = 8, 200
# A series that began this long ago is over, whether or not its result is in.
LONGEST_SERIES = pd.Timedelta(hours=6)


def coming_matches(view: View) -> Markup:
    """If by the clock all the stored fixtures are over, they are shown all the same, as what came next."""
    fixtures, title = unplayed(view), "Coming matches"
    if fixtures.empty:
        why = "None is stored" if view.ratings.as_of is None else f"None is known for {words.day(view.day)}"
        chooser = markup.link("preview any two teams", view.href("matchup"))
        return markup.heading(title, markup.join([f"{why}, but you can ", chooser, "."]))
    if view.ratings.as_of is None and not view.ratings.dataset.simulated:
        coming = fixtures[fixtures["date"] > utc_now() - LONGEST_SERIES]
        fixtures, title = (coming, title) if len(coming) else (fixtures, "Next in this data")
    in_full = url.one("fixtures") == "all"
    cards = _cards(view, fixtures.head(MAX_SHOWN if in_full else SHOWN))
    more = markup.link(f"Show all {len(fixtures)}", view.changed(fixtures="all"))
    about = markup.join(
        ["In your time zone. Each opens its preview.", more * (len(fixtures) > len(cards))], " "
    )
    # A phone shows fewer, but only if there is a link to the rest.
    kind = "fixtures abridged" if len(fixtures) > len(cards) and not in_full else "fixtures"
    return markup.heading(title, about) + element("div", *cards, kind=kind)


def unplayed(view: View) -> pd.DataFrame:
    """Fixtures that later results have not overtaken."""
    fixtures = view.career.table("fixtures")
    return fixtures[fixtures["date"] >= view.day]


def next_meeting(view: View, team_ids: list[str]) -> Any:
    """The two teams' first fixture, or None."""
    fixtures = unplayed(view)
    between = fixtures["team_id"].isin(team_ids) & fixtures["opponent_id"].isin(team_ids)
    return next(fixtures[between].itertuples(), None)


def local_time(moment: pd.Timestamp) -> str:
    local = moment.tz_localize(UTC).tz_convert(_zone())
    return f"{local:%a} {local.day} {local:%b, %H:%M %Z}"


def _zone() -> tzinfo:
    """The browser's, or UTC if it names none that is known here."""
    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(st.context.timezone or "UTC")
    return UTC


def _cards(view: View, fixtures: pd.DataFrame) -> list[Markup]:
    teams = events.field_of(view.career, pd.concat([fixtures["team_id"], fixtures["opponent_id"]]).unique())
    pool = teams.set_index("team_id")["pool"].dropna()

    def card(row: Any) -> Markup:
        comparable = row.team_id in pool and pool[row.team_id] == pool.get(row.opponent_id)
        sides = (
            element(
                "div",
                element("span", name),
                element("b", words.chance(chance) * bool(comparable)),
                kind="side",
            )
            for name, chance in ((row.team, row.win_probability), (row.opponent, 1 - row.win_probability))
        )
        return element(
            "a",
            markup.small(
                element("b", local_time(row.date)), f"Bo{row.best_of}", row.stage.rpartition(": ")[2]
            ),
            *sides,
            gauges.odds_bar(row.win_probability)
            if comparable
            else markup.small("No odds: no matches connect them yet"),
            markup.small(row.event),
            kind="fixture top",
            href=view.href("matchup", team=row.team_id, opponent=row.opponent_id, best_of=row.best_of),
        )

    return [card(row) for row in fixtures.itertuples()]
