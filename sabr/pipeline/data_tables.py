"""The tables that describe the data rather than rate it."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from sabr.arrays import Ints, group_means
from sabr.pipeline.labels import columns_at, player_labels, take, team_labels
from sabr.pipeline.match_tables import BOX_SCORE
from sabr.pipeline.run import Run
from sabr.pipeline.table import MAP, MATCH, PLAYER, TEAM, Values, table
from sabr.rated_stats import STATS
from sabr.schema import moment, number, text, whole

HEADSHOTS = {"headshot_share": number("The percentage of hits that were headshots.")}
DETAILS = {
    **HEADSHOTS,
    **{f"{count}_kills": number(f"Rounds with {count} kills.") for count in ("two", "three", "four", "five")},
    **{f"clutches_1v{count}": number(f"Rounds won alone against {count}.") for count in range(1, 6)},
    "plants": number("Spike plants."),
    "defuses": number("Defuses."),
    **{
        f"{name}_{side}": replace(column, meaning=f"`{name}` on {side}.")
        for side in ("attack", "defence")
        for name, column in (BOX_SCORE | HEADSHOTS).items()
    },
}


@table(
    "league",
    {"first_day": moment("The day of the first series."), "last_day": moment("The day of the last.")},
    {name: whole("How many there are.") for name in ("series", "maps", "player_maps", "teams", "players")},
)
def summary(run: Run) -> Values:
    league = run.league
    facts = {
        "first_day": league.series["date"].iloc[0].normalize(),
        "last_day": league.last_day,
        "series": len(league.series),
        "maps": len(league.maps),
        "player_maps": len(league.player_maps),
        "teams": len(league.teams[1]),
        "players": len(league.players[1]),
    }
    return pd.DataFrame([facts])


@table("agent that was played", agent=text("Its name."))
def agents(run: Run) -> Values:
    return {"agent": sorted(set(run.league.player_maps["agent"].unique()) - {""})}


@table(
    "region and season",
    {stat.column: number("The share of the player rows that have it.") for stat in STATS.values()},
    region=text("The event's region, else the first team's."),
    season=whole("The calendar year."),
    series=whole("Its series."),
    player_maps=whole("Its player rows."),
)
def coverage(run: Run) -> Values:
    league = run.league
    stated = league.series["event_region"]
    region = stated.where(stated != "", run.region_names[run.stream.region[:, 0]]).rename("region")
    groups = league.series.groupby([region, league.series["date"].dt.year.rename("season")])
    sizes, group = groups.size().rename("series"), groups.ngroup().to_numpy()[league.series_of_row]
    shares = {
        stat.column: group_means(group, league.player_maps[stat.column].notna().to_numpy(float), len(sizes))
        for stat in STATS.values()
    }
    return {**sizes.reset_index(), "player_maps": np.bincount(group, minlength=len(sizes)), **shares}


@table(
    "round",
    MATCH | MAP,
    export="rounds",
    round=whole("The round's place in its map, from 1."),
    winner_id=text("The id of the team that won it."),
    winner=text("That team's name."),
    winner_side=text("Its side in that round: attack or defence."),
    outcome=text("How it ended: elimination, detonation, defuse or time."),
)
def rounds(run: Run) -> Values:
    league, played = run.league, run.league.rounds
    game = played["game"].to_numpy(np.int64)
    series = league.maps["series"].to_numpy(np.int64)[game]
    return {
        **_maps_at(run, game),
        **team_labels(league, league.teams[0][series, played["winner"].to_numpy(np.int64)], "winner"),
        **played[["round", "winner_side", "outcome"]],
    }


@table(
    "step of a veto",
    MATCH,
    export="vetoes",
    step=whole("The step's place in the veto, from 1."),
    team_id=text("The id of the team that acted. It is empty for the map that remains, or if unknown."),
    team=TEAM["team"],
    action=text("ban, pick or remains."),
    map=MAP["map"],
)
def vetoes(run: Run) -> Values:
    league, steps = run.league, run.league.vetoes
    series, side = steps["series"].to_numpy(np.int64), steps["side"].to_numpy(np.int64)
    team = np.where(side < 0, -1, league.teams[0][series, side])
    return {
        **columns_at(league.series, series, *MATCH),
        "team_id": take(league.teams[1].append(pd.Index([""], dtype="str")), team),
        "team": take(league.names_by_code["team"].append(pd.Index([""], dtype="str")), team),
        **steps[["step", "action", "map"]],
    }


@table(
    "player and map with any of these figures", MATCH | MAP | PLAYER | TEAM | DETAILS, export="player-details"
)
def player_details(run: Run) -> Values:
    league, row = run.league, run.league.details["row"].to_numpy(np.int64)
    game, side = (league.player_maps[name].to_numpy(np.int64)[row] for name in ("game", "side"))
    return {
        **_maps_at(run, game),
        **player_labels(league, league.players[0][row]),
        **team_labels(league, league.teams[0][league.series_of_row[row], side]),
        **league.details[list(DETAILS)],
    }


def _maps_at(run: Run, game: Ints) -> dict[str, Any]:
    series = run.league.maps["series"].to_numpy(np.int64)[game]
    return columns_at(run.league.series, series, *MATCH) | columns_at(run.league.maps, game, *MAP)
