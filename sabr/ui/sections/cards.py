"""One map of a series: both team ratings, and a card for every player."""

import pandas as pd
from markupsafe import Markup

from sabr.game import role_of
from sabr.ui import columns, markup, url, words
from sabr.ui.colours import colour_of
from sabr.ui.markup import element
from sabr.ui.panel import show
from sabr.ui.view import View


def team_on_map(view: View, side: pd.Series, players: pd.DataFrame) -> Markup:
    """`side` is a row of `team_maps`, and `players` its rows of `player_maps`."""
    title = view.team(side) + " " + words.number(side.team_rounds)
    about = [
        element("span", f"Result {words.number(side.result_rating)}", title=words.HELP["Result"]),
        element("span", f"Players {words.number(side.performance_rating)}", title=words.HELP["Players"]),
        f"Expected margin {words.number(side.expected_margin, '+.1f')}",
        "Their pick" if side.picked else "",
        markup.badge(side.quadrant) if side.quadrant else "",
    ]
    ordered = players.sort_values(["performance", "kills"], ascending=False)
    cards = (
        element("div", *(_card(view, row) for row in ordered.itertuples()), kind="cards")
        if len(players)
        else ""
    )
    return markup.heading(title, markup.join(about, " · ")) + cards


def _card(view: View, row: pd.Series) -> Markup:
    box_score = {
        "Performance": words.number(row.performance),
        "K / D / A": columns.kills_deaths_assists(row),
        "ADR": words.number(row.adr),
        "KAST": words.number(row.kast / 100, ".0%"),
        "First kills": words.number(row.first_kills),
    }
    facts = (
        element("dt", name, title=words.HELP.get(name)) + element("dd", value)
        for name, value in box_score.items()
    )
    content = (
        view.player(row),
        markup.small(row.agent or "Unknown agent"),
        _rating(view, row),
        element("dl", *facts),
    )
    return element("div", *content, kind="card", style=f"--colour:{colour_of(role_of(row.agent))}")


def _rating(view: View, row: pd.Series) -> Markup:
    if pd.isna(row.pmr):
        return element("span", words.MISSING, kind="figure") + markup.small("No rating: a stat is missing")
    low, high = columns.pmr_range(row)
    figure = element(
        "span",
        f"{row.pmr:.0f} ",
        markup.change(row.pmr_raw - row.overall),
        kind="figure",
        title=words.HELP["PMR"],
    )
    thin = row.baseline_maps < view.ratings.settings.min_maps
    baseline = f"Baseline {row.overall:.0f}" + (
        f", from only {words.counted(row.baseline_maps, 'map')}" if thin else ""
    )
    return (
        figure
        + markup.track(row.pmr, low, high, start=row.overall)
        + markup.small(f"Range {words.span(low, high)}", baseline)
    )


def choose_map(view: View, sides: pd.DataFrame) -> int:
    """Draws a link for each map, and returns the number of the one in the URL."""
    maps = list(sides[::2].itertuples())
    chosen = next((row for row in maps if str(row.map_number) == url.one("map")), maps[0])
    links = (
        markup.link(
            f"{row.map or f'Map {row.map_number}'} {words.span(row.team_rounds, row.opponent_rounds)}",
            view.changed(map=row.map_number),
            "chosen" if row is chosen else "",
        )
        for row in maps
    )
    show(element("div", *links, kind="chips"))
    return int(chosen.map_number)


def legend(players: pd.DataFrame) -> Markup:
    if players.empty:
        return markup.note("The data holds no player stats for this map.")
    return element(
        "p",
        markup.small(
            "The large number is the per-match rating (PMR), with its change from his own baseline ○ "
            "and its 90% range. Cards are in order of performance, which ignores who he is."
        ),
    )
