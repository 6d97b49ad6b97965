"""Layer 1's results as tables."""

import numpy as np
import pandas as pd

from sabr.arrays import Flags
from sabr.pipeline.labels import columns_at, player_labels, take, team_labels, text_by_id
from sabr.pipeline.run import Run
from sabr.pipeline.table import (
    COUNTRY,
    EVENT,
    MATCH,
    OPPONENT,
    PATCH,
    PLAYER,
    POOL,
    REGION,
    SERIES_SCORE,
    TEAM,
    Values,
    table,
)
from sabr.rankings import standing
from sabr.schema import flag, internal, moment, number, text, whole
from sabr.teams.appearances import current_lineups, latest_appearance, new_starters, previous_appearance
from sabr.teams.fit import START_RATING
from sabr.teams.regions import active_teams
from sabr.teams.stream import NOBODY

# With more of its last starters gone to other teams, a team has no line-up left.
MAX_DEPARTED = 2
# Longer than an off-season. In open circuits, which lose many teams, a whole year counts as active.
MAX_IDLE_DAYS = 210
FORECAST = {"win_probability": number("The chance that `team` wins the series, as known before it.")}


@table(
    "series",
    MATCH | EVENT | TEAM | OPPONENT | SERIES_SCORE | FORECAST | PATCH,
    internal(
        event_region=text("The event's region."),
        team_region=text("The first team's region at the time."),
        opponent_region=text("The other's."),
    ),
    export="forecasts",
    stage=text("The part of the event."),
    best_of=whole("The most maps that the series could last."),
    url=text("The match's address at its source."),
)
def series(run: Run) -> Values:
    stream, league = run.stream, run.league
    facts = "match_id date event stage event_region best_of team_maps opponent_maps patch url"
    return {
        **league.series[facts.split()],
        **team_labels(league, stream.team[:, 0]),
        **team_labels(league, stream.team[:, 1], "opponent"),
        "team_region": take(run.region_names, stream.region[:, 0]),
        "opponent_region": take(run.region_names, stream.region[:, 1]),
        "win_probability": run.team_ratings.win_probability,
    }


@table(
    "ranked team and date",
    {"as_of": moment("The ratings' day."), **TEAM, "tag": text("The team's short name, such as PRX.")},
    REGION | COUNTRY | POOL,
    internal(
        active=flag("It has played lately."),
        has_lineup=flag("Most of its last starters have not played for another team since."),
        last_played=moment("When its latest series began."),
        decay_since=number("What time alone has done to the raw rating since then."),
        others_since=number("What other teams' results have."),
        regional_pull=number("From the raw rating to the rating."),
    ),
    export="teams",
    rank=whole("By `rating`, within the pool."),
    rating_raw=number("The rating before regional shrinkage, which only the Glicko layers have."),
    rating=number("Elo-like points, from a start of 1500."),
    rating_sd=number("Its sd."),
    score=number("The rating from 0 to 100, where 50 is the pool's average active team."),
    series=whole("The series that it has played."),
    provisional=flag("Inactive, with few series, or with no line-up left. Only with `--all`."),
)
def teams(run: Run) -> Values:
    stream, ratings, league, pool = run.stream, run.team_ratings, run.league, run.team_pools
    latest, active, played = latest_appearance(stream), active_teams(stream), np.bincount(stream.team.ravel())
    codes, has_lineup = np.arange(len(latest)), _has_lineup(run)
    lately = stream.day[-1] - stream.day[latest // 2] <= MAX_IDLE_DAYS
    ranked = active & lately & has_lineup & standing.has_enough_series(played, pool)
    drifted = ratings.raw_current - ratings.raw_after.ravel()[latest]
    columns = {
        "as_of": run.day,
        **team_labels(league, codes),
        "tag": text_by_id(league.team_tags, league.teams[1], codes),
        "region": run.region_names[stream.region.ravel()[latest]],
        "country": text_by_id(league.team_countries, league.teams[1], codes),
        "pool": pool,
        "rank": standing.ranks(ratings.current, ranked, pool),
        "rating_raw": ratings.raw_current,
        "rating": ratings.current,
        "rating_sd": ratings.sd_current,
        "score": standing.team_scores(ratings.current, active, pool),
        "series": played,
        "provisional": ~ranked,
        "active": active & lately,
        "has_lineup": has_lineup,
        "last_played": take(league.series["date"], latest // 2),
        "decay_since": ratings.decay_current,
        "others_since": drifted - ratings.decay_current,
        "regional_pull": ratings.current - ratings.raw_current,
    }
    return pd.DataFrame(columns).iloc[np.lexsort((-ratings.current, pool, ~active, ~ranked))]


@table(
    "team and series",
    MATCH | EVENT | TEAM | OPPONENT | SERIES_SCORE | FORECAST,
    internal(appearance=whole("The row's number."), **REGION, **PATCH),
    export="team-history",
    rating_before=number("The rating that the forecast used."),
    rating=number("The rating after the series."),
    rating_sd=number("Its sd."),
    result=number("What this series did to the rating, before any pull toward the region's mean."),
    transfer=number("What changes of line-up did since the team's previous series."),
    decay=number("What time alone did since the team's previous series."),
    others=number("What other teams' results did since the team's previous series."),
)
def team_history(run: Run) -> Values:
    stream, ratings, league = run.stream, run.team_ratings, run.league
    previous, appearance = previous_appearance(stream.team), np.arange(stream.team.size)
    carried = np.where(previous < 0, START_RATING, ratings.raw_after.ravel()[previous])
    chance = ratings.win_probability
    return {
        "appearance": appearance,
        **columns_at(league.series, appearance // 2, "match_id", "date", "event", "patch"),
        **team_labels(league, stream.team.ravel()),
        **team_labels(league, stream.team[:, ::-1].ravel(), "opponent"),
        "region": take(run.region_names, stream.region.ravel()),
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


@table("starter who was not in the team's previous line-up", MATCH | TEAM | PLAYER)
def signings(run: Run) -> Values:
    newcomers = new_starters(run.stream)
    series, side, _ = np.nonzero(newcomers != NOBODY)
    return {
        **columns_at(run.league.series, series, "match_id", "date"),
        **team_labels(run.league, run.stream.team[series, side]),
        **player_labels(run.league, newcomers[newcomers != NOBODY]),
    }


@table(
    "pool",
    POOL,
    team=text("Its busiest team, by which to name it."),
    teams=whole("Its teams, ranked or not."),
    players=whole("Its players."),
)
def pools(run: Run) -> Values:
    by_team = pd.Series(np.bincount(run.stream.team.ravel())).groupby(run.team_pools)
    pool = by_team.size().index
    return {
        "pool": pool,
        "team": team_labels(run.league, by_team.idxmax().to_numpy())["team"],
        "teams": by_team.size(),
        "players": np.bincount(run.player_pools, minlength=pool.max() + 1)[pool],
    }


def _has_lineup(run: Run) -> Flags:
    """By team code. A team whose players are not known has lost none."""
    stream = run.stream
    named = (stream.lineup != NOBODY).sum(axis=2).ravel()
    starters = pd.Series(named).mask(named == 0).groupby(stream.team.ravel()).last().fillna(0).to_numpy()
    return starters - (current_lineups(stream) != NOBODY).sum(axis=1) <= MAX_DEPARTED
