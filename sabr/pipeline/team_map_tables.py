"""Layer 4's results about teams."""

from typing import Any

import numpy as np
import pandas as pd

from sabr.arrays import Floats, Ints, group_means
from sabr.matches import team_maps as ratings
from sabr.pipeline import map_ratings
from sabr.pipeline.labels import columns_at, take, team_labels
from sabr.pipeline.run import Run
from sabr.pipeline.table import (
    EVENT,
    MAP,
    MAP_SCORE,
    MATCH,
    OPPONENT,
    PATCH,
    REGION,
    TEAM,
    Values,
    interval_columns,
    table,
)
from sabr.schema import flag, internal, number, text, whole
from sabr.teams.appearances import latest_appearance

RECORD_DAYS = 365


@table(
    "team and map",
    MATCH | EVENT | MAP | TEAM | OPPONENT | MAP_SCORE,
    internal(**REGION, **PATCH),
    export="team-maps",
    picked=flag("The team picked this map."),
    attack_rounds=number("Rounds played on attack, where the rounds are stored."),
    attack_won=number("Those won."),
    defence_rounds=number("Rounds played on defence."),
    defence_won=number("Those won."),
    expected_margin=number(
        "The round margin expected from the ratings, the map and the pick, as known then."
    ),
    result_rating=number("The margin against that expectation, from 0 to 100. 50 is as expected."),
    performance_rating=number("The mean `pmr` of the team's players."),
    quadrant=text(f"How the two compare: {', '.join(ratings.QUADRANTS)}."),
)
def team_maps(run: Run) -> Values:
    league, margins, rated = run.league, run.once(map_ratings.margins), run.once(map_ratings.rated_maps)
    series, team_map = league.maps["series"].to_numpy(np.int64), rated["team_map"].to_numpy()
    score, team = league.maps[list(MAP_SCORE)].to_numpy(float), run.stream.team[series]
    result = ratings.result_ratings(margins.margin, margins.expected).ravel()
    performance = group_means(team_map, rated["pmr"].to_numpy(), team.size)
    kills = group_means(team_map, league.player_maps["kills"].to_numpy(float), team.size).reshape(-1, 2)
    return {
        **columns_at(league.series, series.repeat(2), "match_id", "date", "event", "patch"),
        **columns_at(league.maps, np.arange(team.size) // 2, "map_number", "map"),
        **team_labels(league, team.ravel()),
        **team_labels(league, team[:, ::-1].ravel(), "opponent"),
        "region": take(run.region_names, run.stream.region[series].ravel()),
        "team_rounds": score.ravel(),
        "opponent_rounds": score[:, ::-1].ravel(),
        "picked": _both_sides(league.maps["pick"]) > 0,
        **_halves(league.rounds, team.size),
        "expected_margin": _both_sides(margins.expected),
        "result_rating": result,
        "performance_rating": performance,
        "quadrant": ratings.quadrants(
            result, performance, _both_sides(margins.margin), _both_sides(np.subtract(*kills.T))
        ),
    }


@table(
    "team and map name, over the 12 months up to the team's latest series",
    TEAM,
    interval_columns("win_chance", "The share won, shrunk toward the team's share on all maps."),
    map=MAP["map"],
    maps=whole("The times that the team played it."),
    won=whole("The times that it won."),
    surprise=number("The mean round margin above expectation, shrunk likewise."),
    surprise_sd=number("Its sd."),
)
def map_records(run: Run) -> Values:
    stream, margins, series = (
        run.stream,
        run.once(map_ratings.margins),
        run.league.maps["series"].to_numpy(np.int64),
    )
    arena, names = pd.factorize(run.league.maps["map"])
    team, margin = stream.team[series].ravel(), _both_sides(margins.margin)
    age = stream.day[latest_appearance(stream) // 2][team] - stream.day[series].repeat(2)
    surprise = margin - _both_sides(margins.expected)
    maps = pd.DataFrame({"team": team, "map": arena.repeat(2), "won": margin > 0, "surprise": surprise})
    records = ratings.map_records(maps[(age <= RECORD_DAYS) & ~np.isnan(margin) & (names != "")[maps["map"]]])
    return {
        **records,
        **team_labels(run.league, records["team"].to_numpy(np.int64)),
        "map": take(names, records["map"].to_numpy(np.int64)),
    }


def _both_sides(lead: Any) -> Floats:
    """The first team's lead on each map, followed by the other's."""
    return np.outer(lead, [1, -1]).ravel()


def _halves(rounds: pd.DataFrame, team_maps: int) -> dict[str, Floats]:
    winner = (2 * rounds["game"] + rounds["winner"]).to_numpy(np.int64)
    won = {
        side: np.bincount(winner[rounds["winner_side"] == side], minlength=team_maps)
        for side in ("attack", "defence")
    }
    other = np.arange(team_maps) ^ 1
    columns: dict[str, Ints] = {}
    for side, opposite in (("attack", "defence"), ("defence", "attack")):
        columns |= {f"{side}_rounds": won[side] + won[opposite][other], f"{side}_won": won[side]}
    known = columns["attack_rounds"] + columns["defence_rounds"] > 0
    return {name: np.where(known, counts, np.nan) for name, counts in columns.items()}
