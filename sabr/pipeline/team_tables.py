"""Layer 1's results as tables."""

import numpy as np
import pandas as pd

from sabr import display
from sabr.pipeline.labels import columns_at, player_labels, team_labels
from sabr.pipeline.run import Run
from sabr.rankings.standing import ranks
from sabr.teams.appearances import latest_appearance, new_starters, previous_appearance
from sabr.teams.fit import START_RATING
from sabr.teams.regions import active_teams
from sabr.teams.stream import NOBODY


def series(run: Run) -> pd.DataFrame:
    """One row a series, with its forecast."""
    stream, ratings, league = run.stream, run.team_ratings, run.league
    facts = ["match_id", "date", "event", "stage", "event_region", "best_of", "team_maps", "opponent_maps"]
    return league.series[facts].assign(
        **team_labels(league, stream.team[:, 0]),
        **team_labels(league, stream.team[:, 1], "opponent"),
        team_region=run.region_names[stream.region[:, 0]],
        opponent_region=run.region_names[stream.region[:, 1]],
        win_probability=ratings.win_probability,
    )


def teams(run: Run) -> pd.DataFrame:
    """Every team on the run's day. The three `since` columns close its ledger after its last series."""
    stream, ratings = run.stream, run.team_ratings
    latest, active = latest_appearance(stream), active_teams(stream)
    drifted = ratings.raw_current - ratings.raw_after.ravel()[latest]
    table = pd.DataFrame(
        {
            "as_of": run.day,
            **team_labels(run.league, np.arange(len(latest))),
            "region": run.region_names[stream.region.ravel()[latest]],
            "rank": pd.array(ranks(ratings.current, active), dtype="Int64"),
            "rating_raw": ratings.raw_current,
            "rating": ratings.current,
            "rating_sd": ratings.sd_current,
            "score": display.clip(display.to_points(ratings.current, ratings.current[active])),
            "active": active,
            "series": np.bincount(stream.team.ravel()),
            "last_played": run.league.series["date"].array.take(latest // 2),
            "decay_since": ratings.decay_current,
            "others_since": drifted - ratings.decay_current,
            "regional_pull": ratings.current - ratings.raw_current,
        }
    )
    return table.sort_values(["rank", "rating"], ascending=[True, False], ignore_index=True)


def team_history(run: Run) -> pd.DataFrame:
    """One row a team and series. The last four columns lead from 1500 to the raw rating."""
    stream, ratings, league = run.stream, run.team_ratings, run.league
    previous = previous_appearance(stream.team)
    carried = np.where(previous < 0, START_RATING, ratings.raw_after.ravel()[previous])
    chance = ratings.win_probability
    return pd.DataFrame(
        {
            "appearance": np.arange(stream.team.size),
            **columns_at(league.series, np.arange(stream.team.size) // 2, "match_id", "date", "event"),
            **team_labels(league, stream.team.ravel()),
            **team_labels(league, stream.team[:, ::-1].ravel(), "opponent"),
            "team_maps": stream.maps_won.ravel(),
            "opponent_maps": stream.maps_won[:, ::-1].ravel(),
            "win_probability": np.column_stack([chance, 1 - chance]).ravel(),
            "rating_before": ratings.before.ravel(),
            "rating": ratings.after.ravel(),
            "rating_sd": ratings.sd_after.ravel(),
            "result": (ratings.raw_after - ratings.raw_before).ravel(),
            "transfer": ratings.transfer.ravel(),
            "decay": ratings.decay.ravel(),
            "others": (ratings.raw_before - ratings.transfer - ratings.decay).ravel() - carried,
        }
    )


def signings(run: Run) -> pd.DataFrame:
    """One row for each starter who was not in his team's previous line-up."""
    newcomers = new_starters(run.stream)
    series, side, _ = np.nonzero(newcomers != NOBODY)
    return pd.DataFrame(
        {
            **columns_at(run.league.series, series, "match_id", "date"),
            **team_labels(run.league, run.stream.team[series, side]),
            **player_labels(run.league, newcomers[newcomers != NOBODY]),
        }
    )
