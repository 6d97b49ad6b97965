"""What the pages need from below the API. They import it from here, never from the layers."""

from sabr.pipeline.catalog import EXPORTS, meaning
from sabr.pipeline.dataset import Dataset, current_dataset
from sabr.pipeline.ratings import Ratings, open_ratings
from sabr.pipeline.run import Progress
from sabr.rankings.comparison import chances_better, waterfall
from sabr.rankings.drift import without_drift
from sabr.rankings.standing import with_intervals
from sabr.teams.fit import START_RATING

__all__ = [
    "EXPORTS",
    "START_RATING",
    "Dataset",
    "Progress",
    "Ratings",
    "chances_better",
    "current_dataset",
    "meaning",
    "open_ratings",
    "waterfall",
    "with_intervals",
    "without_drift",
]
