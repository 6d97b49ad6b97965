"""Sheets of invented matches whose box scores all differ, as real ones do."""

from zlib import crc32

import numpy as np
import pandas as pd

from sabr.api import data
from tests.fixtures.matches import AGENTS, MAPS, league, save


def five(team):
    return [f"{team.split()[-1].lower()}{seat}" for seat in range(5)]


def match(match_id, team="Owls", opponent="Kites", day=1, maps=2, *, ours=None, theirs=None, **more):
    """Player rows without ids. The day and the line-ups decide the figures. `team` wins every map."""
    lineups = ours or five(team), theirs or five(opponent)
    random = np.random.default_rng(crc32(repr((day, lineups)).encode()))
    rows = []
    for number in range(maps):
        score = 13, int(random.integers(6, 12))
        for side, (name, other) in enumerate([(team, opponent), (opponent, team)]):
            for player, agent in zip(lineups[side], AGENTS, strict=False):
                kills, deaths, assists = random.integers([8, 8, 0], [25, 19, 10]).tolist()
                row = {"match_id": str(match_id), "date": date(day), "team": name, "opponent": other}
                row |= {"map_number": number + 1, "map": MAPS[number]}
                row |= {"team_rounds": score[side], "opponent_rounds": score[1 - side]}
                row |= {"player": player, "agent": agent, "kills": kills, "deaths": deaths}
                rows.append(row | {"assists": assists, "adr": 8.0 * kills})
    return pd.DataFrame(rows).assign(**more)


def date(day):
    return f"{pd.Timestamp('2025-03-01') + pd.Timedelta(days=day):%Y-%m-%d}"


def map_rows(rows):
    first_side = rows.drop_duplicates(["match_id", "map_number"])
    return first_side.drop(columns=["player", "agent", "kills", "deaths", "assists", "adr"])


def result(match_id, team="Owls", opponent="Kites", day=1, score=(2, 0), **more):
    row = {"match_id": str(match_id), "date": date(day), "team": team, "opponent": opponent}
    return pd.DataFrame([row | {"team_maps": score[0], "opponent_maps": score[1]} | more])


def with_ids(rows):
    return rows.assign(player_id=[crc32(name.lower().encode()) % 10**6 for name in rows["player"]])


def sizes(scrims=False):
    """Series, player rows, teams and players."""
    stored = league(scrims)
    return len(stored.series), len(stored.player_maps), len(stored.team_names), len(stored.player_names)


def maps_played(name):
    """By each player of that name, the fewest first."""
    stored = league()
    names = stored.player_names
    return sorted(stored.player_maps["player_id"].value_counts()[names.index[names == name]])


def together(folder, *sources):
    """One import of several sources, each given as a frame or a list of them."""
    frames = (source if isinstance(source, list) else [source] for source in sources)
    return data.import_files([save(folder / f"{n}.csv", *rows) for n, rows in enumerate(frames)])
