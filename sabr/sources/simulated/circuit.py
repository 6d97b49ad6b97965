"""The simulated seasons: tiers of regional leagues, internationals, promotion, open cups and transfers."""

from dataclasses import dataclass
from functools import partial
from itertools import chain, pairwise

import numpy as np
import pandas as pd

from sabr.arrays import Floats, Ints
from sabr.game import INTERNATIONAL, LINEUP_SIZE, REGIONS
from sabr.sources.simulated import formats
from sabr.sources.simulated.arena import MAPS, Arena, Event, Series
from sabr.sources.simulated.skills import ONE_LEVEL, draw_skills, round_edge

FIRST_SEASON = 2024
FULL_LEAGUE, LOWER_LEAGUE, OPEN_CUP = 12, 6, 32
# A regional stage with its first day and format; then the international after it, and each region's places.
KICKOFF = partial(formats.double_elimination, stage="Main Event")
CALENDAR = (
    (("Opener", "01-15", KICKOFF), ("Spring Clash", "03-02", formats.masters), 2),
    (("Stage 1", "04-05", formats.league), ("Summer Clash", "06-08", formats.masters), 3),
    (("Stage 2", "07-12", formats.league), ("World Cup", "09-01", formats.champions), 4),
)
PROMOTION_DAY = "08-27"
# The planted levels, in sds of players' skill. Each doubling of the tier's number costs one TIER_GAP.
REGION_LEVEL = np.array([0.45, 0.1, 0.3, -0.85])
TIER_GAP = 2.0
AMATEUR_TIER = 4
# What a team adds to its players' log-odds of winning a round: coaching and calling.
TEAM_EDGE_SD = 0.1
RETIRING_SHARE = 0.12
TRADED_SHARE = 0.3
CALL_UPS = 2
# Past scale 1 the league grows as the real scene does: more tiers, and far more short-lived teams.
TIERS_PER_SCALE = 1.6
CUPS_PER_SCALE_AND_SEASON = 9


@dataclass(frozen=True)
class Played:
    """Teams and players are numbered from 0."""

    series: list[Series]  # in playing order
    skill: Floats  # (seasons, players, 7), level included
    rosters: Ints  # (seasons, teams, 5) by seat
    strength: Floats  # (seasons, teams)
    tier: Ints  # (seasons, teams), 0 for the amateurs of open cups
    team_region: Ints
    player_region: Ints


def play_seasons(
    random: np.random.Generator,
    scale: float,
    seasons: int,
    tiers: int | None,
    gaps: float,
    rookie_edge: float,
) -> Played:
    growth = max(scale - 1, 0)
    tiers = tiers or (1 if scale < 1 else 2 + round(growth * TIERS_PER_SCALE))
    top = max(4, 2 * round(FULL_LEAGUE / 2 * min(scale, 1)))
    sizes = [top, *[min(top, LOWER_LEAGUE)] * (tiers - 1)]
    pros, cups = len(REGIONS) * sum(sizes), round(growth * CUPS_PER_SCALE_AND_SEASON)
    teams = random.permutation(pros + seasons * cups * OPEN_CUP)
    ladder, amateurs = teams[:pros].reshape(len(REGIONS), -1), teams[pros:].reshape(seasons, cups, OPEN_CUP)
    leagues = np.split(ladder, np.cumsum(sizes)[:-1], axis=1)  # views of the ladder, by tier and region

    region, tier = np.zeros((2, len(teams)), dtype=np.int64)
    region[ladder] = np.arange(len(REGIONS))[:, None]
    region[amateurs] = (np.arange(cups) % len(REGIONS))[:, None]
    roster = np.arange(len(teams) * LINEUP_SIZE).reshape(-1, LINEUP_SIZE)
    retiring = round(RETIRING_SHARE * pros * LINEUP_SIZE)
    skill = draw_skills(random, roster.size + (seasons - 1) * retiring, seasons)
    player_region = np.zeros(skill.shape[1], dtype=np.int64)
    team_edge = random.normal(0, TEAM_EDGE_SD, len(teams))
    arena = Arena(random, team_edge, roster, random.standard_normal((len(teams), len(MAPS))))

    history = []
    for season in range(seasons):
        tier[ladder] = np.repeat(np.arange(1, tiers + 1), sizes)
        if season:
            _trade(random, roster, leagues, round_edge(skill[season]))
            places = random.choice(pros * LINEUP_SIZE, retiring, replace=False)
            joining, newcomers = teams[places // LINEUP_SIZE], roster.max() + 1 + np.arange(retiring)
            roster[joining, places % LINEUP_SIZE] = newcomers
        else:
            joining, newcomers = np.divmod(roster.ravel(), LINEUP_SIZE)[0], roster.ravel()
        # Players keep the level of the league that they started in, wherever they go.
        level = REGION_LEVEL[region] - TIER_GAP * np.log2(np.where(tier, tier, AMATEUR_TIER))
        skill[:, newcomers] += np.outer(gaps * level[joining] + season * rookie_edge, ONE_LEVEL)
        player_region[newcomers] = region[joining]
        arena.strength = team_edge + round_edge(skill[season])[roster].sum(axis=1)
        history.append((roster.copy(), arena.strength, tier.copy()))
        _play_season(arena, FIRST_SEASON + season, leagues, amateurs[season])

    rosters, strength, tier_by_season = map(np.array, zip(*history, strict=True))
    series = sorted(arena.played, key=lambda one: one.date)
    return Played(series, skill, rosters, strength, tier_by_season, region, player_region)


def _trade(random: np.random.Generator, roster: Ints, leagues: list[Ints], worth: Floats) -> None:
    """Players trade places with others in the same seat, mostly at home. The best move up a tier."""
    markets = [(teams, TRADED_SHARE) for teams in chain(*leagues)]
    for teams, share in [*markets, (leagues[0].ravel(), TRADED_SHARE / 5)]:
        for seat in range(LINEUP_SIZE):
            trading = teams[random.random(len(teams)) < share]
            roster[trading, seat] = np.roll(roster[trading, seat], 1)
    for upper_tier, lower_tier in pairwise(leagues):
        for upper, lower in zip(upper_tier, lower_tier, strict=True):
            for seat in random.choice(LINEUP_SIZE, CALL_UPS, replace=False):
                pair = [
                    upper[worth[roster[upper, seat]].argmin()],
                    lower[worth[roster[lower, seat]].argmax()],
                ]
                roster[pair, seat] = roster[pair[::-1], seat]


def _play_season(arena: Arena, year: int, leagues: list[Ints], cups: Ints) -> None:
    """Leaves each league in its finishing order, with the promoted and relegated in their new places."""

    def event(name: str, region: str, tier: int, start: str) -> Event:
        return Event(arena, f"Sim {year} {name}", region, tier, pd.Timestamp(f"{year}-{start}"))

    full = leagues[0].shape[1] == FULL_LEAGUE
    for (stage, start, play), (international, finals_start, play_finals), places in CALENDAR:
        for tier, regions in enumerate(leagues, start=1):
            name, plays = (stage, play if full else formats.league)
            if tier > 1:
                name, plays = f"Tier {tier} {stage}", formats.league
            for region, teams in zip(REGIONS, regions, strict=True):
                teams[:] = plays(event(f"{region} {name}", region, tier, start), teams.tolist())
        qualified = leagues[0][:, : places if full else 1].T.ravel().tolist()
        (play_finals if full else formats.league)(
            event(international, INTERNATIONAL, 1, finals_start), qualified
        )

    for tier, (upper_tier, lower_tier) in enumerate(pairwise(leagues), start=1):
        for region, upper, lower in zip(REGIONS, upper_tier, lower_tier, strict=True):
            playoff = event(f"{region} Promotion to Tier {tier}", region, tier, PROMOTION_DAY)
            table = formats.group_of_four(playoff, [*upper[-2:].tolist(), *lower[:2].tolist()])
            upper[-2:], lower[:2] = table[:2], table[2:]

    for number, teams in enumerate(cups):
        region = REGIONS[number % len(REGIONS)]
        cup = event(f"{region} Open {number + 1}", region, AMATEUR_TIER, "01-10")
        cup.rest(220 * number // len(cups))
        formats.single_elimination(cup, teams.tolist(), "Main Event")
