"""The result tables by name, and the few that describe the data rather than rate it."""

import importlib
import pkgutil
from collections.abc import Callable

import numpy as np
import pandas as pd

from sabr import pipeline
from sabr.pipeline import match_tables, player_tables, team_tables
from sabr.pipeline.run import Run
from sabr.pipeline.table import Table

COVERED_STATS = ("adr", "kast", "kills", "first_kills", "assists")


def summary(run: Run) -> pd.DataFrame:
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


def events(run: Run) -> pd.DataFrame:
    series = run.league.series
    dates = series["date"].dt.normalize().groupby(series["event"].mask(series["event"] == ""))
    return dates.agg(first_day="min", last_day="max", series="size").reset_index()


def agents(run: Run) -> pd.DataFrame:
    return pd.DataFrame({"agent": sorted(set(run.league.player_maps["agent"].unique()) - {""})}, dtype="str")


def coverage(run: Run) -> pd.DataFrame:
    """By region and season: the series, the player rows, and the share of those rows that has each stat."""
    league = run.league
    stated = league.series["event_region"]
    region = stated.where(stated != "", run.region_names[run.stream.region[:, 0]]).rename("region")
    groups = league.series.groupby([region, league.series["date"].dt.year.rename("season")])
    table, group = (
        groups.size().rename("series").reset_index(),
        groups.ngroup().to_numpy()[league.series_of_row],
    )
    table["player_maps"] = np.bincount(group, minlength=len(table))
    present = {
        stat: np.bincount(group, league.player_maps[stat].notna(), len(table)) for stat in COVERED_STATS
    }
    return table.join(pd.DataFrame(present).div(table["player_maps"], axis="index"))


TABLES: dict[str, Callable[[Run], pd.DataFrame]] = {
    build.__name__: build
    for build in (
        summary,
        events,
        agents,
        coverage,
        team_tables.series,
        team_tables.teams,
        team_tables.team_history,
        team_tables.signings,
        player_tables.leaderboard,
        player_tables.leaderboard_on_day,
        player_tables.trajectories,
        player_tables.people,
        player_tables.windows,
        player_tables.leaders,
        player_tables.loadings,
        player_tables.diagnostics,
        match_tables.player_maps,
        match_tables.player_series,
        match_tables.team_maps,
        match_tables.seasons,
    )
}

DECLARED = {
    found.name: found
    for module in pkgutil.iter_modules(pipeline.__path__)
    if module.name.endswith("_tables")
    for found in vars(importlib.import_module(f"sabr.pipeline.{module.name}")).values()
    if isinstance(found, Table)
}
TABLES |= {name: lambda run, found=found: found.build(run).to_pandas() for name, found in DECLARED.items()}
