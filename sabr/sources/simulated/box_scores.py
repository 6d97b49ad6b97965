"""Box scores for simulated maps: skill, agent, map, how the map went, and correlated luck."""

import numpy as np
import pandas as pd

from sabr.arrays import Floats, Ints
from sabr.game import AGENTS_BY_ROLE, LINEUP_SIZE
from sabr.sources.simulated.circuit import FIRST_SEASON, Played
from sabr.sources.simulated.skills import correlated_normal, round_edge

# Columns follow the seven traits. Counts are modelled as log((count + 1) / rounds).
BASE = np.array([4.82, 0.93, -0.35, -2.07, -1.23, -0.32, -2.05])
ROLE_EFFECT = np.array(
    [
        [0.11, -0.08, 0.12, 0.45, -0.35, 0.06, 0.39],
        [-0.06, 0.05, -0.07, -0.22, 0.25, -0.02, -0.19],
        [-0.04, 0.05, -0.03, -0.12, 0.20, -0.02, -0.10],
        [0.01, -0.07, 0.01, -0.05, -0.28, -0.02, -0.06],
    ]
)
AGENT_SD = np.array([0.05, 0.05, 0.03, 0.08, 0.19, 0.02, 0.06])
MAP_SD = np.array([0.015, 0.02, 0.01, 0.01, 0.05, 0.01, 0.01])
# The change in each trait when the team wins every round rather than half of them.
WINNING_EFFECT = np.array([0.27, 0.97, 0.37, 0.28, 0.34, -0.38, -0.29])
LUCK_SD = np.array([0.26, 0.45, 0.28, 0.48, 0.42, 0.13, 0.48])
LUCK_CORRELATION = np.array(
    [
        [1.00, 0.43, 0.90, 0.30, 0.08, -0.11, -0.19],
        [0.43, 1.00, 0.44, 0.16, 0.28, -0.27, -0.26],
        [0.90, 0.44, 1.00, 0.32, -0.06, -0.18, -0.19],
        [0.30, 0.16, 0.32, 1.00, -0.02, 0.04, -0.04],
        [0.08, 0.28, -0.06, -0.02, 1.00, 0.03, -0.04],
        [-0.11, -0.27, -0.18, 0.04, 0.03, 1.00, 0.18],
        [-0.19, -0.26, -0.19, -0.04, -0.04, 0.18, 1.00],
    ]
)
TYPICAL_ROUNDS = 21
AGENT_POOL = 3
OFF_ROLE_SHARE = 0.15
AGENTS = pd.Index([agent for agents in AGENTS_BY_ROLE.values() for agent in agents])
ROLE_SIZE = np.array([len(agents) for agents in AGENTS_BY_ROLE.values()])


def box_scores(random: np.random.Generator, played: Played, noise: float) -> pd.DataFrame:
    maps = played.maps
    game, side, seat = np.indices((len(maps), 2, LINEUP_SIZE)).reshape(3, -1)
    series = maps["series"].to_numpy()[game]
    player = played.lineups[series, side, seat]
    skill = played.skill[played.series["date"].dt.year.to_numpy()[series] - FIRST_SEASON, player]
    rounds = maps["rounds"].to_numpy()[game]
    arena = pd.factorize(maps["map"])[0][game]
    role, agent = _pick_agents(random, player, seat, arena)

    lead = ((maps["team_rounds"] - maps["opponent_rounds"]) / maps["rounds"]).to_numpy()[game] * (
        1 - 2 * side
    )
    # The lead that his side's own aim earned is already in their skills, so it must not count twice.
    earned = round_edge(skill).reshape(-1, LINEUP_SIZE).sum(axis=1).repeat(LINEUP_SIZE) / 2
    expected = (
        BASE
        + skill
        + ROLE_EFFECT[role]
        + (random.standard_normal((len(AGENTS), len(BASE))) * AGENT_SD)[agent]
        + (random.standard_normal((arena.max() + 1, len(BASE))) * MAP_SD)[arena]
    )
    luck = correlated_normal(random, LUCK_CORRELATION, (len(game),)) * LUCK_SD
    swing = luck * np.sqrt(TYPICAL_ROUNDS / rounds)[:, None] + np.outer(lead - earned, WINNING_EFFECT)
    rows = pd.DataFrame(
        {"game": game, "side": side, "player_id": played.player_names.index[player], "agent": AGENTS[agent]}
        | _as_scoreboard(expected, noise * swing, rounds)
    )
    return rows.sort_values(["game", "side", "player_id"], ignore_index=True)


def _pick_agents(random: np.random.Generator, player: Ints, seat: Ints, arena: Ints) -> tuple[Ints, Ints]:
    """Four seats hold the four roles and the fifth any. Each player favours a few agents, by map."""
    roles = len(ROLE_SIZE)
    usual = np.where(seat < roles, seat, player // LINEUP_SIZE % roles)
    role = (usual + (random.random(len(player)) < OFF_ROLE_SHARE)) % roles
    choice = player + (arena + random.integers(0, 2, len(player))) % AGENT_POOL
    return role, (np.cumsum(ROLE_SIZE) - ROLE_SIZE)[role] + choice % ROLE_SIZE[role]


def _as_scoreboard(expected: Floats, swing: Floats, rounds: Floats) -> dict[str, Floats]:
    level = np.exp(expected + swing)
    kills, first_kills, assists, deaths, first_deaths = np.maximum(np.round(level[:, 2:].T * rounds - 1), 0)
    kills, assists, deaths = (
        np.minimum(kills, 3 * rounds),
        np.minimum(assists, rounds),
        np.minimum(deaths, rounds),
    )
    share = 1 / (1 + np.exp(-expected[:, 1]))
    kast = np.round(np.clip(share + share * (1 - share) * swing[:, 1], 0, 1) * rounds) / rounds
    adr = np.minimum(level[:, 0], 450)
    # A stand-in for a box-score rating, so that pages have one to show.
    rating = 0.37 + (0.9 * kills - 0.55 * deaths + 0.2 * assists) / rounds + adr / 750 + 0.22 * kast
    return {
        "kills": kills,
        "deaths": deaths,
        "assists": assists,
        "adr": np.round(adr),
        "kast": np.round(100 * kast),
        "first_kills": np.minimum(first_kills, np.minimum(kills, rounds)),
        "first_deaths": np.minimum(first_deaths, deaths),
        "acs": np.round(0.85 * adr + 125 * kills / rounds),
        "vlr_rating": np.round(np.clip(rating, 0, 3), 2),
    }
