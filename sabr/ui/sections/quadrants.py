"""The plane of Quality and Utility. Its marks are plain links, so they work with a finger and with Back."""

import numpy as np
import pandas as pd
from markupsafe import Markup

from sabr.api.search import closest, find_players, find_teams
from sabr.ui import markup, words
from sabr.ui.colours import ROLE_COLOURS, colour_of
from sabr.ui.markup import element
from sabr.ui.view import View

CORNERS = ("Team player", "Complete package", "Struggling fragger", "Star fragger")
MAX_LABELS, MAX_FOUND = 16, 10
# The room that a label takes on a phone, in points of Quality and Utility.
LABEL_ROOM = np.array([19, 5])


def matching(view: View, players: pd.DataFrame, text: str) -> pd.DataFrame:
    """Those of these players whose own name, or team's name, is closest to the text."""
    by_name = find_players(view.ratings, text).set_index("player_id")["closeness"]
    by_team = find_teams(view.ratings, text).set_index("team_id")["closeness"]
    closeness = np.fmin(
        players["player_id"].map(by_name).astype(float), players["team_id"].map(by_team).astype(float)
    )
    return closest(players.assign(closeness=closeness)).head(MAX_FOUND)


def everyone(view: View, players: pd.DataFrame, found: pd.DataFrame) -> Markup:
    """The `found` players stand out. Without any, those on the rim are named."""
    named = set(found["player_id"] if len(found) else _standouts(players))
    marks = (
        element(
            "a",
            element(
                "span",
                element("b", row.player),
                element("small", view.team_name(row), f" · Quality {row.quality:.0f}"),
            ),
            kind=f"mark {row.role} {'named' if row.player_id in named else ''}",
            href=view.href("player", player=row.player_id),
            style=f"{_place(row)};--colour:{colour_of(row.role)}",
        )
        for row in players[["player_id", "player", "team", "role", "quality", "utility"]].itertuples()
    )
    legend = (
        element(
            "span", element("i", kind=f"mark {role}", style=f"--colour:{colour_of(role)}"), role.capitalize()
        )
        for role in ROLE_COLOURS
        if (players["role"] == role).any()
    )
    return element("p", *legend, kind="plane-legend") + _plane(*marks, kind="finding" if len(found) else "")


def path(points: pd.DataFrame) -> Markup:
    """One player's way across the plane, with the first and the latest month named."""
    rows = list(points[["as_of", "quality", "utility"]].itertuples())
    corners = " ".join(f"{row.quality:.1f},{100 - row.utility:.1f}" for row in rows)
    line = element(
        "svg", element("polyline", points=corners), viewBox="0 0 100 100", preserveAspectRatio="none"
    )
    marks = (
        element(
            "i",
            element(
                "span",
                element("b", f"{row.as_of:%b %Y}"),
                element("small", f"Quality {words.number(row.quality)}"),
            ),
            kind="mark named latest"
            if row is rows[-1]
            else "mark named"
            if row is rows[0]
            else "mark passed",
            style=_place(row),
        )
        for row in rows
    )
    return _plane(line, *marks, kind="small")


def _plane(*content: Markup, kind: str) -> Markup:
    corners = (element("em", name) for name in CORNERS)
    axes = (element("p", markup.term(axis), " →") for axis in ("Utility", "Quality"))
    ticks = (
        element("u", tick, style=f"--at:{tick}%", kind=axis) for axis in "xy" for tick in (0, 25, 50, 75, 100)
    )
    return element("div", *axes, element("div", *corners, *ticks, *content), kind=f"plane {kind}")


def _place(row: pd.Series) -> str:
    return f"left:{row.quality:.1f}%;bottom:{row.utility:.1f}%"


def _standouts(players: pd.DataFrame) -> pd.Series:
    """The ids of those farthest from the middle whose labels would cover no mark and no other label."""
    places = players[["quality", "utility"]].to_numpy()
    kept: list[int] = []
    for position in np.argsort(-np.hypot(*(places - [45, 50]).T))[: 4 * MAX_LABELS]:
        across, up = (places - places[position]).T
        covers = (np.abs(across) < LABEL_ROOM[0] / 4) & (up > 0) & (up < LABEL_ROOM[1])
        touches = (np.abs(places[kept] - places[position]) < LABEL_ROOM).all(axis=1)
        if not (covers.any() or touches.any()):
            kept.append(position)
    return players["player_id"].iloc[kept[:MAX_LABELS]]
