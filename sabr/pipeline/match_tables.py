"""Layer 4's results about players, and the season board that is built on them."""

import numpy as np
import pandas as pd

from sabr import display
from sabr.arrays import to_months
from sabr.game import ROLES
from sabr.matches.series import rate_series
from sabr.pipeline.labels import columns_at, player_labels, take, team_labels
from sabr.pipeline.map_ratings import rated_maps
from sabr.pipeline.run import Run
from sabr.pipeline.table import (
    EVENT,
    MAP,
    MAP_SCORE,
    MATCH,
    OPPONENT,
    PATCH,
    PLAYER,
    POOL,
    REGION,
    TEAM,
    Values,
    table,
)
from sabr.rankings.seasons import season_board
from sabr.schema import flag, internal, number, text, whole

BOX_SCORE = {
    "kills": number("Kills."),
    "deaths": number("Deaths."),
    "assists": number("Assists."),
    "adr": number("Average damage per round."),
    "kast": number("The percentage of rounds with a kill, an assist, survival or a traded death."),
    "first_kills": number("Rounds in which the player got the first kill."),
    "first_deaths": number("Rounds in which the player was the first to die."),
    "acs": number("Average combat score."),
    "vlr_rating": number("vlr.gg's rating. It is not an input."),
}
RATINGS = {
    "overall": number("The baseline: the player's quality at the end of that month."),
    "pmr": number("The per-match rating: the baseline, moved by how the play compared with expectation."),
    "pmr_raw": number("The same, not clipped to 0-100."),
    "pmr_sd": number("Its sd, which is larger when a stat is missing."),
    "performance": number("How well the player did, whoever they are: 50 is an average map, and 15 one sd."),
}


@table(
    "player and map",
    MATCH | EVENT | MAP | PLAYER | TEAM | OPPONENT,
    {"agent": text("The agent played.")} | BOX_SCORE | RATINGS,
    internal(
        role=text("The agent's role."),
        rounds=number("The map's rounds, estimated from kills if it has no score."),
        **MAP_SCORE | REGION | PATCH,
    ),
    export="player-maps",
    team_rating=number("The team's rating before the series."),
    opponent_rating=number("The opponent's."),
    baseline_maps=whole("The maps behind the baseline."),
    shrinkage=number("The share of the map's surprise that `pmr` keeps."),
)
def player_maps(run: Run) -> Values:
    league, rows, rated, stream = run.league, run.observations, run.once(rated_maps), run.stream
    team_map = rated["team_map"].to_numpy()
    appearance = 2 * rows.series + rows.side
    score = league.maps[list(MAP_SCORE)].to_numpy(float).ravel()
    before = run.team_ratings.before.ravel()
    return {
        **columns_at(league.series, rows.series, "match_id", "date", "event", "patch"),
        **columns_at(league.maps, rows.game, "map_number", "map", "rounds"),
        **player_labels(league, rows.player),
        **team_labels(league, rows.team),
        **team_labels(league, stream.team.ravel()[appearance ^ 1], "opponent"),
        "region": take(run.region_names, stream.region.ravel()[appearance]),
        "role": take(pd.Index(ROLES), rows.role),
        "team_rounds": score[team_map],
        "opponent_rounds": score[team_map ^ 1],
        **league.player_maps[["agent", *BOX_SCORE]],
        "team_rating": before[appearance],
        "opponent_rating": before[appearance ^ 1],
        **rated[[*RATINGS, "baseline_maps", "shrinkage"]],
    }


@table(
    "player and series",
    MATCH | PLAYER | TEAM | RATINGS,
    export="player-series",
    maps=whole("The rated maps, over which the ratings are means."),
    mvp=flag("The best performance of the series. Nobody is, unless both teams have stats for every map."),
)
def player_series(run: Run) -> Values:
    maps = run.once(rated_maps)[["series", "team_map", "player", "residual", *RATINGS]]
    stored = np.bincount(run.league.maps["series"], minlength=len(run.league.series))
    rated = rate_series(maps.dropna(subset="pmr"), np.maximum(run.stream.maps_won.sum(axis=1), stored))
    rows, row = run.observations, rated.pop("row").to_numpy(np.int64)
    return {
        **columns_at(run.league.series, rows.series[row], "match_id", "date"),
        **player_labels(run.league, rows.player[row]),
        **team_labels(run.league, rows.team[row]),
        **rated,
        "pmr": display.clip(rated["pmr_raw"]),
    }


@table(
    "player and season",
    {"season": whole("The calendar year.")} | PLAYER | TEAM | REGION | POOL,
    export="seasons",
    rank=whole("By `final_score`, within the season and pool."),
    events=whole("The player's events. A month of series that name no event counts as one."),
    raw_score=number("The mean of the event scores: adjusted for opponents, agent and map, but not shrunk."),
    regional_mean=number("The region's mean raw score."),
    weight=number("How much the raw score counts against the region's mean."),
    shrunk_score=number("The raw score, pulled toward the region's mean."),
    confidence=number("Attendance: from 85% to 100%, by events played."),
    final_score=number("The shrunk score times the attendance."),
    tier=text("S, A, B, C, D or F, within the region."),
    overall_tier=text("The same across the pool's regions."),
)
def seasons(run: Run) -> Values:
    league, rows = run.league, run.observations
    event, month = league.series["event"], to_months(run.stream.day)
    maps = {
        "season": league.series["date"].dt.year.to_numpy(np.int64)[rows.series],
        "event": np.where(event == "", -1 - month, pd.factorize(event)[0])[rows.series],
        "player": rows.player,
        "pool": run.player_pools[rows.player],
        "region": run.stream.region[rows.series, rows.side],
        "score": run.once(rated_maps)["output"],
    }
    board = season_board(pd.DataFrame(maps, copy=False).dropna(subset="score"))
    row = board.pop("row").to_numpy(np.int64)
    return {
        **board,
        **player_labels(league, rows.player[row]),
        **team_labels(league, rows.team[row]),
        "region": take(run.region_names, board["region"].to_numpy(np.int64)),
    }
