"""Layer 4's results as tables, and the season board that is built on them."""

import numpy as np
import pandas as pd

from sabr.league import BOX_SCORE
from sabr.matches import team_maps as team_map_ratings
from sabr.matches.series import rate_series
from sabr.pipeline.labels import columns_at, player_labels, team_labels
from sabr.pipeline.run import Run
from sabr.rankings.seasons import season_board


def player_maps(run: Run) -> pd.DataFrame:
    league, rows, rated = run.league, run.observations, run.rated_maps
    side, before = league.player_maps["side"].to_numpy(np.int64), run.team_ratings.before
    score = league.maps[["team_rounds", "opponent_rounds"]].to_numpy(float)
    return pd.DataFrame(
        {
            **columns_at(league.series, rows.series, "match_id", "date", "event"),
            **columns_at(league.maps, rows.game, "map_number", "map"),
            **player_labels(league, rows.player),
            **team_labels(league, rows.team),
            "opponent": team_labels(league, run.stream.team[rows.series, 1 - side])["team"],
            "team_rounds": score[rows.game, side],
            "opponent_rounds": score[rows.game, 1 - side],
            **league.player_maps[["agent", *BOX_SCORE]],
            "team_rating": before[rows.series, side],
            "opponent_rating": before[rows.series, 1 - side],
            "baseline_maps": run.map_residuals.baseline_maps,
            **rated[["overall", "pmr", "pmr_raw", "pmr_sd", "shrinkage", "performance"]],
        },
        copy=False,
    )


def player_series(run: Run) -> pd.DataFrame:
    rated, rows = rate_series(run.rated_maps.dropna(subset="pmr")), run.observations
    row = rated.pop("row").to_numpy(np.int64)
    return pd.DataFrame(
        {
            **columns_at(run.league.series, rows.series[row], "match_id", "date"),
            **player_labels(run.league, rows.player[row]),
            **team_labels(run.league, rows.team[row]),
            **rated,
        },
        copy=False,
    )


def team_maps(run: Run) -> pd.DataFrame:
    league, expected = run.league, run.margin_model.expected
    series = league.maps["series"].to_numpy(np.int64)
    score, team = league.maps[["team_rounds", "opponent_rounds"]].to_numpy(float), run.stream.team[series]
    margin = (score - score[:, ::-1]).ravel()
    result = team_map_ratings.result_ratings(margin[::2], expected).ravel()
    slot = 2 * league.player_maps["game"] + league.player_maps["side"]
    performance = run.rated_maps["pmr"].groupby(slot).mean().reindex(range(team.size)).to_numpy()
    return pd.DataFrame(
        {
            **columns_at(league.series, series.repeat(2), "match_id", "date"),
            **columns_at(league.maps, np.arange(team.size) // 2, "map_number", "map"),
            **team_labels(league, team.ravel()),
            **team_labels(league, team[:, ::-1].ravel(), "opponent"),
            "team_rounds": score.ravel(),
            "opponent_rounds": score[:, ::-1].ravel(),
            "picked": np.outer(league.maps["pick"], [1, -1]).ravel() > 0,
            "expected_margin": np.outer(expected, [1, -1]).ravel(),
            "result_rating": result,
            "performance_rating": performance,
            "quadrant": team_map_ratings.quadrants(result, performance, margin),
        },
        copy=False,
    )


def seasons(run: Run) -> pd.DataFrame:
    league, rows, residuals = run.league, run.observations, run.map_residuals
    maps = pd.DataFrame(
        {
            "season": league.series["date"].dt.year.to_numpy(np.int64)[rows.series],
            "event": pd.factorize(league.series["event"])[0][rows.series],
            "player": rows.player,
            "region": run.stream.region[rows.series, league.player_maps["side"].to_numpy(np.int64)],
            # Effect plus residual is the box score less its context, with nothing shrunk.
            "score": residuals.skill + residuals.residual[:, 0],
        }
    )
    board = season_board(maps.dropna())
    labels = player_labels(league, board["player"].to_numpy(np.int64))
    return board.assign(**labels, region=run.region_names[board["region"].to_numpy(np.int64)])
