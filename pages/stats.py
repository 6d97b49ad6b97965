"""The stat finder: the ordinary numbers, records and agent picks, under one set of filters."""

from sabr.ui import markup, url
from sabr.ui.frame import open_page
from sabr.ui.panel import show
from sabr.ui.sections import stat_filters, stat_finder, stat_records

view = open_page()
show(markup.heading("Stat finder", "The box score's own numbers, beside adjusted Performance.", level=1))
has_players = view.summary.player_maps > 0
if not has_players:
    show(markup.note("This data holds results but no player stats, so it has only upsets and streaks."))

tab = url.tab(["Stats", "Records", "Agent picks"]) if has_players else "Records"
selection = stat_filters.chosen(view)
match tab:
    case "Stats":
        stat_finder.finder(view, selection)
    case "Records":
        stat_records.record_table(view, selection, has_players)
    case "Agent picks":
        stat_records.agent_picks(view, selection)
