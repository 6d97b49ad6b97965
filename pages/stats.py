"""The stat finder: the ordinary numbers, records and agent picks, under one set of filters."""

from sabr.ui import markup, url, words
from sabr.ui.frame import open_page
from sabr.ui.panel import show, stop
from sabr.ui.sections import stat_filters, stat_finder, stat_records

view = open_page()
show(markup.heading("Stat finder", "The box score's own numbers, beside adjusted Performance.", level=1))
if not view.ratings.table("summary")["player_maps"].iloc[0]:
    stop(words.NO_PLAYER_STATS)

tab = url.tab(["Stats", "Records", "Agent picks"])
selection = stat_filters.chosen(view)
match tab:
    case "Stats":
        stat_finder.finder(view, selection)
    case "Records":
        stat_records.records(view, selection)
    case "Agent picks":
        stat_records.agent_picks(view, selection)
