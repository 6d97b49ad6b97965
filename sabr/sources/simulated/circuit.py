"""The simulated calendar: regional leagues, internationals, open qualifiers and transfers."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sabr.arrays import Floats, Ints
from sabr.game import INTERNATIONAL, LINEUP_SIZE, REGIONS
from sabr.sources.simulated import names
from sabr.sources.simulated.events import MAP_POOL, MAP_TASTE_SD, Arena, Event
from sabr.sources.simulated.skills import SKILL_CORRELATION, SKILL_SD, draw_skills, round_edge

FIRST_SEASON = 2024
# A regional stage and its first day, then the international that follows it.
CALENDAR = (
    ("Opener", "01-15", "Spring Clash", "03-02"),
    ("Stage 1", "04-05", "Summer Clash", "06-08"),
    ("Stage 2", "07-12", "World Cup", "09-08"),
)
REGION_EDGE = np.array([0.08, 0.02, 0.05, -0.15])
TEAM_EDGE_SD = 0.1
AMATEUR_EDGE = -0.3
RETIRING_SHARE = 0.12
TRADED_SHARE = 0.3
QUALIFIER_SIZE = 32
# Past scale 1 the league grows as the real scene does: more divisions, and far more short-lived teams.
DIVISIONS_PER_SCALE = 0.6
QUALIFIERS_PER_SCALE_AND_SEASON = 7.25


@dataclass(frozen=True)
class Played:
    series: pd.DataFrame
    maps: pd.DataFrame
    lineups: Ints  # (series, 2, 5) by seat
    skill: Floats  # (seasons, players, 7)
    strengths: pd.DataFrame
    team_names: pd.Series
    player_names: pd.Series


def play_seasons(random: np.random.Generator, scale: float, seasons: int, rookie_edge: float) -> Played:
    growth = max(scale - 1, 0)
    shape = (1 + round(growth * DIVISIONS_PER_SCALE), len(REGIONS), max(4, 2 * round(6 * min(scale, 1))))
    qualifiers = round(growth * QUALIFIERS_PER_SCALE_AND_SEASON)
    pros, amateurs = int(np.prod(shape)), seasons * qualifiers * QUALIFIER_SIZE
    # Team codes follow the order of the names, as the two sides of a series do.
    team_names = names.team_names(random, pros + amateurs)
    team_names = team_names.sort_values().set_axis(team_names.index)
    shuffled = random.permutation(pros + amateurs)
    divisions = shuffled[:pros].reshape(shape)
    brackets = shuffled[pros:].reshape(seasons, qualifiers, QUALIFIER_SIZE)

    region = np.empty(pros + amateurs, dtype=int)
    region[divisions] = np.arange(len(REGIONS))[:, None]
    region[brackets] = (np.arange(qualifiers) % len(REGIONS))[:, None]
    base = REGION_EDGE[region] + random.normal(0, TEAM_EDGE_SD, len(region))
    base[brackets] += AMATEUR_EDGE

    roster = np.arange(len(region) * LINEUP_SIZE).reshape(-1, LINEUP_SIZE)
    retiring = round(RETIRING_SHARE * pros * LINEUP_SIZE)
    rookies = roster.size + np.arange((seasons - 1) * retiring).reshape(seasons - 1, retiring)
    skill = draw_skills(random, roster.size + rookies.size, seasons)
    arena = Arena(random, base, roster, random.normal(0, MAP_TASTE_SD, (len(region), len(MAP_POOL))))
    strengths = []
    for season, year in enumerate(range(FIRST_SEASON, FIRST_SEASON + seasons)):
        if season:
            skill[:, rookies[season - 1]] += season * rookie_edge * SKILL_CORRELATION[0] * SKILL_SD
            _transfer_window(random, roster, divisions, rookies[season - 1])
        arena.strength = base + round_edge(skill[season])[roster].sum(axis=1)
        truth = {"team_id": team_names.index, "region": np.array(REGIONS)[region], "strength": arena.strength}
        strengths.append(pd.DataFrame(truth).assign(season=year))
        _play_season(arena, year, divisions, brackets[season])

    series, maps, order = _in_playing_order(arena, team_names.index)
    lineups = np.array(arena.lineups)[order]
    player_names = names.player_names(random, skill.shape[1])
    return Played(series, maps, lineups, skill, pd.concat(strengths), team_names, player_names)


def _transfer_window(random: np.random.Generator, roster: Ints, divisions: Ints, rookies: Ints) -> None:
    """Players trade places with others in the same seat, mostly at home, and some make way for rookies."""
    markets = [(divisions[:, region].ravel(), TRADED_SHARE) for region in range(len(REGIONS))]
    for teams, share in [*markets, (divisions.ravel(), TRADED_SHARE / 5)]:
        for seat in range(LINEUP_SIZE):
            trading = teams[random.random(len(teams)) < share]
            roster[trading, seat] = np.roll(roster[trading, seat], 1)
    team, seats = np.divmod(random.choice(divisions.size * LINEUP_SIZE, len(rookies), False), LINEUP_SIZE)
    roster[divisions.ravel()[team], seats] = rookies


def _play_season(arena: Arena, year: int, divisions: Ints, brackets: Ints) -> None:
    for number, division in enumerate(divisions, start=1):
        prefix = f"Sim {year}" + (f" Division {number}" if number > 1 else "")
        for stage, stage_start, international, international_start in CALENDAR:
            qualified = []
            for region, teams in zip(REGIONS, division, strict=True):
                event = Event(f"{prefix} {region} {stage}", region, pd.Timestamp(f"{year}-{stage_start}"), 7)
                qualified.append(arena.swiss(event, teams, rounds=6)[: max(1, len(teams) // 4)])
            start = pd.Timestamp(f"{year}-{international_start}")
            arena.swiss(Event(f"{prefix} {international}", INTERNATIONAL, start, 3), np.ravel(qualified), 5)
    for number, teams in enumerate(brackets):
        start = pd.Timestamp(f"{year}-01-10") + pd.Timedelta(days=240 * number // len(brackets))
        region = REGIONS[number % len(REGIONS)]
        arena.knockout(Event(f"Sim {year} {region} Open {number + 1}", region, start, 1), teams)


def _in_playing_order(arena: Arena, team_ids: pd.Index) -> tuple[pd.DataFrame, pd.DataFrame, Ints]:
    columns = "date hours event stage event_region team_id opponent_id best_of team_maps opponent_maps"
    series = pd.DataFrame(arena.series, columns=columns.split())
    series["date"] += pd.to_timedelta(series.pop("hours"), unit="h")
    order = np.argsort(series["date"].to_numpy(), kind="stable")
    series = series.take(order).reset_index(drop=True)
    series = series.assign(
        match_id=(series.index + 1).astype("str"),
        team_id=team_ids[series["team_id"]],
        opponent_id=team_ids[series["opponent_id"]],
        team_region="",
        opponent_region="",
    )
    maps = pd.DataFrame(
        arena.maps, columns=["series", "map_number", "map", "team_rounds", "opponent_rounds", "pick"]
    ).astype({"team_rounds": float, "opponent_rounds": float})
    maps = maps.assign(
        series=np.argsort(order)[maps["series"]],
        map=pd.Index(MAP_POOL)[maps["map"]],
        rounds=maps["team_rounds"] + maps["opponent_rounds"],
    )
    return series, maps.sort_values(["series", "map_number"], ignore_index=True), order
