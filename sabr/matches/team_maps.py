"""A team's map, seen two ways: by its margin against expectation, and by its players (report, section 7)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sabr import display
from sabr.arrays import Z90, Floats, Ints, runs, to_months

# What predicts a map's margin, and the prior mean and sd of its slope. The gap's mean is about the report's.
FEATURES = {"Rating gap": (0.01, 0.005), "Map specialisation": (0.0, 0.3), "Map pick": (0.0, 0.5)}
MARGIN_SD = 5.5
# A team's record on a map counts half when it has this many games there.
MAP_RECORD_PRIOR = 20
# And its record over all maps, against an even one.
TEAM_RECORD_PRIOR = 10
CLOSE_MARGIN = 3
QUADRANTS = ("Strong on both", "Strategic win", "Heroic loss", "Weak on both", "Mixed")


@dataclass(frozen=True)
class Margins:
    """One row a map, from the first team's side."""

    margin: Floats
    features: Floats  # (maps, FEATURES)
    expected: Floats


def model_margins(margin: Floats, day: Floats, gap: Floats, team: Ints, arena: Ints, pick: Floats) -> Margins:
    features = np.column_stack([gap, map_specialisation(team, arena, margin), pick])
    return Margins(margin, features, expected_margins(margin, features, day))


def map_specialisation(team: Ints, arena: Ints, margin: Floats) -> Floats:
    """For (maps, 2) teams: how much better the first has done on this map than elsewhere, less the second.

    Only earlier maps count, and a short record is shrunk toward zero.
    """
    own = pd.Series(np.nan_to_num(np.column_stack([margin, -margin])).ravel())
    anywhere, here = (
        own.groupby(team.ravel()),
        own.groupby((team * (arena.max(initial=0) + 1) + arena[:, None]).ravel()),
    )
    usual = (anywhere.cumsum() - own) / (anywhere.cumcount() + 1)
    games = here.cumcount()
    record = ((here.cumsum() - own - games * usual) / (games + MAP_RECORD_PRIOR)).to_numpy().reshape(-1, 2)
    return record[:, 0] - record[:, 1]


def expected_margins(margin: Floats, features: Floats, day: Floats) -> Floats:
    """Bayesian least squares on the maps of earlier months. It has no intercept, so the sides mirror."""
    prior_mean, prior_sd = np.transpose(list(FEATURES.values()))
    precision = np.diag((MARGIN_SD / prior_sd) ** 2)
    evidence, expected = precision @ prior_mean, np.empty(len(margin))
    for month in runs(to_months(day)):
        expected[month] = features[month] @ np.linalg.solve(precision, evidence)
        scored = month.start + np.flatnonzero(~np.isnan(margin[month]))
        precision += features[scored].T @ features[scored]
        evidence += features[scored].T @ margin[scored]
    return expected


def result_ratings(margin: Floats, expected: Floats) -> Floats:
    """(maps, 2), zero-sum about 50."""
    surprise = np.column_stack([margin - expected, expected - margin])
    return display.clip(display.to_points(surprise, surprise.ravel()))


def quadrants(result: Floats, performance: Floats, margin: Floats, kill_lead: Floats) -> pd.Categorical:
    """The report's four quadrants, where the scoreboard agrees. Its other disagreements are only mixed.

    A strategic win is won with fewer kills than the losers had, and a heroic loss narrowly lost with more.
    """
    beat_odds, played_well = result > display.CENTRE, performance > display.CENTRE
    cases = [
        np.isnan(result + performance),
        beat_odds & played_well,
        beat_odds & (margin > 0) & (kill_lead < 0),
        played_well & (margin < 0) & (margin >= -CLOSE_MARGIN) & (kill_lead > 0),
        ~beat_odds & ~played_well,
    ]
    return pd.Categorical.from_codes(np.select(cases, range(len(cases)), len(cases)), ["", *QUADRANTS])


def map_records(maps: pd.DataFrame) -> pd.DataFrame:
    """By `team` and `map`: the share `won`, and the mean `surprise`, shrunk toward the team's on all maps."""
    records = maps.groupby(["team", "map"], as_index=False).agg(
        maps=("won", "size"), won=("won", "sum"), surprise=("surprise", "sum")
    )
    overall = records.groupby("team")[["maps", "won", "surprise"]].transform("sum")
    weight, team_weight = records["maps"] + MAP_RECORD_PRIOR, overall["maps"] + TEAM_RECORD_PRIOR
    usual_rate = (overall["won"] + TEAM_RECORD_PRIOR / 2) / team_weight
    rate = (records["won"] + MAP_RECORD_PRIOR * usual_rate) / weight
    margin = Z90 * np.sqrt(rate * (1 - rate) * (1 / weight + (MAP_RECORD_PRIOR / weight) ** 2 / team_weight))
    return records.assign(
        win_chance=rate,
        win_chance_low=np.maximum(rate - margin, 0),
        win_chance_high=np.minimum(rate + margin, 1),
        surprise=(records["surprise"] + MAP_RECORD_PRIOR * overall["surprise"] / team_weight) / weight,
        surprise_sd=MARGIN_SD / np.sqrt(weight),
    )
