"""How well each model would have done, walking forward through this data."""

import pandas as pd

from sabr.api.accuracy import backtest
from sabr.ui import markup, url, words
from sabr.ui.frame import open_page, progress_bar
from sabr.ui.panel import show
from sabr.ui.sections import accuracy

view = open_page()
with progress_bar() as progress:
    result = backtest(until=view.ratings.as_of, progress=progress, dataset=view.ratings.dataset)
scored = words.period(pd.Timestamp(result.since), pd.Timestamp(result.until))
about = f"Every forecast here used only what was known at the time. Scored from {scored}."
made_up = " These are made-up matches, so they say little about real ones." * result.simulated
show(markup.heading("Accuracy", about + made_up, level=1))

accuracy.PARTS[url.tab(list(accuracy.PARTS))](result)
