"""What a map, and a whole series, did to each player's rating."""

import pandas as pd
from markupsafe import Markup

from sabr.ui import columns, gauges, markup, words
from sabr.ui.colours import colour_of
from sabr.ui.markup import element, term
from sabr.ui.view import View


def of_map(view: View, sides: pd.DataFrame, players: pd.DataFrame) -> Markup:
    """A card for each of these rows of `player_maps`, team by team."""
    if players.empty:
        return Markup()
    about = (
        term("Performance")
        + " is how well the map was played, and 50 is average. "
        + term("PMR")
        + " ◆ is the player's baseline ◇ moved by this map, with its 90% range."
    )
    best_first = players.sort_values(["performance", "kills"], ascending=False)
    teams = (
        element("h3", view.team(side))
        + element(
            "div",
            *(_card(view, row) for row in best_first.itertuples() if row.team_id == side.team_id),
            kind="cards",
        )
        for side in sides[sides["team_id"].isin(players["team_id"])].itertuples()
    )
    return element("section", markup.heading("Player ratings", about), *teams)


def of_series(view: View, players: pd.DataFrame) -> Markup:
    """`players` are rows of `player_series`."""
    if not (players["maps"] > 1).any():
        return Markup()
    layout = [
        columns.player(view),
        columns.MAPS._replace(style="number extra"),
        columns.PERFORMANCE,
        columns.BASELINE,
        columns.PMR_CHANGE,
        columns.PMR,
    ]
    table = markup.table(players.sort_values("performance", ascending=False), layout)
    return element(
        "section", markup.heading("The whole series", "One rating a player, over all maps with stats."), table
    )


def _card(view: View, row: pd.Series) -> Markup:
    played = (
        element(
            "div", markup.small("Performance"), element("span", words.number(row.performance), kind="figure")
        ),
        element("div", markup.small("K / D / A"), element("b", columns.kills_deaths_assists(row))),
    )
    content = (
        view.player(row),
        markup.small(row.agent),
        element("div", *played, kind="played"),
        _pmr(view, row),
    )
    return element("div", *content, kind="card", style=f"--colour:{colour_of(row.role)}")


def _pmr(view: View, row: pd.Series) -> Markup:
    if pd.isna(row.pmr):
        return markup.small("Too few stats for a rating")
    low, high = columns.pmr_range(row)
    steps = {
        "Baseline": words.number(row.overall),
        "Change": markup.change(columns.pmr_change(row)),
        "PMR": words.number(row.pmr),
    }
    thin = row.baseline_maps < view.ratings.settings.min_maps
    return markup.join(
        [
            element(
                "dl",
                *(
                    element("div", element("dt", term(name)), element("dd", value))
                    for name, value in steps.items()
                ),
            ),
            gauges.track(row.pmr, low, high, start=row.overall),
            markup.small(
                f"Range {words.span(low, high)}",
                "At the end of the scale" if row.pmr != row.pmr_raw else "",
                f"Baseline from only {words.counted(row.baseline_maps, 'map')}" if thin else "",
            ),
        ]
    )
