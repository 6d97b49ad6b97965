"""How each team's title odds moved through an event."""

from sabr.api.events import Event
from sabr.ui import words
from sabr.ui.charts.base import draw, hover, line
from sabr.ui.colours import NEUTRAL, SERIES_COLOURS


def title_history(event: Event) -> None:
    """The best placed, or the favourites, get a colour and a name, and the other teams a thin grey line."""
    history, names = event.history, event.field["team"]
    favourites = history.iloc[-1].sort_values(ascending=False).index.tolist()
    leaders = [team for tier in event.placings for team in tier] or favourites
    colours = dict(zip(leaders, SERIES_COLOURS[:-1], strict=False))
    traces, days = [], [words.day(day) for day in history.index]
    for team in sorted(history, key=lambda team: team in colours):
        chances = history[team].round(3)
        texts = (f"{names[team]}\n{day}: {chance:.0%}" for day, chance in zip(days, chances, strict=True))
        style = (
            {"legendrank": leaders.index(team) + 1}
            if team in colours
            else {"mode": "lines", "line": {"color": NEUTRAL, "width": 1}, "opacity": 0.55}
        )
        name = names[team] if team in colours else ""
        traces.append(line(history.index, chances, name, colours.get(team, NEUTRAL), **style, **hover(texts)))
    draw(traces, "Title odds over time", {"type": "date"}, {"tickformat": ".0%", "rangemode": "tozero"})
