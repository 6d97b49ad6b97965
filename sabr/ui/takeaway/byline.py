"""What every file says of where its figures came from."""

from sabr.presets import MODEL_TITLES
from sabr.ui import words
from sabr.ui.view import View

SIMULATED = "Simulated league: every player, team and result is made up"


def byline(view: View) -> str:
    from sabr.api.data import credit  # Slow to load, and only a download needs it.

    scrims = ", scrims included" if view.ratings.settings.scrims else ""
    source = "simulated" if view.ratings.dataset.simulated else credit(scrims=view.ratings.settings.scrims)
    return f"{MODEL_TITLES[view.model]} model{scrims} · As of {words.day(view.day)} · Data: {source}"
