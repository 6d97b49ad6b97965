"""Who is best now, and what just happened."""

from sabr.api import queries
from sabr.ui import markup
from sabr.ui.frame import open_page
from sabr.ui.panel import show
from sabr.ui.sections import overview
from sabr.ui.sections.series import series_list

view = open_page()
show(markup.grid(overview.best_players(view), overview.best_teams(view)))

latest = series_list(view, queries.find_series(view.ratings, "", overview.FEW))
results = markup.heading("Latest results", "Odds are from the career model.") + latest
show(
    markup.grid(results, overview.rising(view)),
    markup.grid(overview.regions(view) + overview.recent_events(view), overview.past_leaders(view)),
)
