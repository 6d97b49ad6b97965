"""What layer 1 gives. A model's file defines `rate(stream, now, settings, memo) -> TeamRatings`."""

from dataclasses import dataclass

from sabr.arrays import Floats

START_RATING = 1500.0
# A gap of this many points is odds of ten to one.
RATING_SCALE = 400.0


@dataclass(frozen=True)
class TeamRatings:
    """Ratings in Elo-like points. `raw` is before regional shrinkage, for the models that have any.

    Nothing in a series' row may depend on a later series, and only the two `after` columns on its result.
    """

    # (series, 2)
    before: Floats
    after: Floats
    raw_before: Floats
    raw_after: Floats
    sd_after: Floats
    # How far the raw rating moved since the team's previous series through line-up changes, and through
    # time alone. The rest of the move came from other teams' results.
    transfer: Floats
    decay: Floats
    # (series,) that the first team wins the series
    win_probability: Floats
    # (teams,) by team code, at the moment `now`
    current: Floats
    raw_current: Floats
    sd_current: Floats
    decay_current: Floats
