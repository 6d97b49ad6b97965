"""Simulated box scores: skill against the other nine, agent, map, how the map went, and luck."""

import numpy as np
import pandas as pd

from sabr.arrays import Floats, Ints
from sabr.game import AGENTS_BY_ROLE, LINEUP_SIZE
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
# These add up to one, so five equal teams post the same numbers at any level.
OPPONENTS_WEIGHT, TEAMMATES_WEIGHT = 0.8, 0.2
TYPICAL_ROUNDS = 21
AGENT_POOL = 3
OFF_ROLE_SHARE = 0.15
EXPERIMENT_SHARE = 0.2
MOST_KILLS_A_ROUND = 4.8
AGENTS = pd.Index([agent for agents in AGENTS_BY_ROLE.values() for agent in agents])
ROLE_SIZE = np.array([len(agents) for agents in AGENTS_BY_ROLE.values()])


def box_scores(
    random: np.random.Generator, maps: pd.DataFrame, player: Ints, skill: Floats, noise: float
) -> tuple[pd.Index, dict[str, Floats]]:
    """The agent and the stats of each of `player`, which is shaped (maps, sides, seats) as the stats are."""
    rounds = maps["rounds"].to_numpy()[:, None, None]
    arena = pd.factorize(maps["map"])[0][:, None, None]
    role, agent = _pick_agents(random, player, arena)
    side_total = skill.sum(axis=2, keepdims=True)
    expected = (
        BASE
        + skill
        - OPPONENTS_WEIGHT * side_total[:, ::-1] / LINEUP_SIZE
        - TEAMMATES_WEIGHT * (side_total - skill) / (LINEUP_SIZE - 1)
        + ROLE_EFFECT[role]
        + (random.standard_normal((len(AGENTS), len(BASE))) * AGENT_SD)[agent]
        + (random.standard_normal((arena.max() + 1, len(BASE))) * MAP_SD)[arena]
    )
    share = maps[["team_rounds", "opponent_rounds"]].to_numpy()[..., None] / rounds
    # The lead that skill earned is already in the expected stats, so it must not count twice.
    unearned = share - round_edge(side_total) / 2
    lead = (unearned - unearned[:, ::-1])[..., None]
    luck = correlated_normal(random, LUCK_CORRELATION, player.shape) * LUCK_SD
    swing = luck * np.sqrt(TYPICAL_ROUNDS / rounds)[..., None] + lead * WINNING_EFFECT
    return AGENTS[agent.ravel()], _as_scoreboard(random, expected, noise * swing, rounds)


def share_out(random: np.random.Generator, total: Floats, weight: Floats) -> Floats:
    """Whole numbers in proportion to the weights on the last axis, which add up to `total`."""
    running = np.cumsum(weight + 1e-6, axis=-1)
    return np.diff(np.floor(total * (running / running[..., -1:]) + random.random(total.shape)), prepend=0)


def usual_role(player: Ints, seat: Ints) -> Ints:
    """Four seats hold the four roles, and the fifth any."""
    return np.where(seat < len(ROLE_SIZE), seat, player // LINEUP_SIZE % len(ROLE_SIZE))


def _pick_agents(random: np.random.Generator, player: Ints, arena: Ints) -> tuple[Ints, Ints]:
    """Each player favours a few agents, by map."""
    seats = np.arange(LINEUP_SIZE)
    role = (usual_role(player, seats) + (random.random(player.shape) < OFF_ROLE_SHARE)) % len(ROLE_SIZE)
    choice = (player + (arena + (random.random(player.shape) < EXPERIMENT_SHARE)) % AGENT_POOL) % ROLE_SIZE[
        role
    ]
    first = (np.cumsum(ROLE_SIZE) - ROLE_SIZE)[role]
    for seat in seats[1:]:
        for _ in range(seat):  # No two team-mates play one agent.
            agent = first + choice
            taken = (agent[..., :seat] == agent[..., [seat]]).any(axis=-1)
            choice[..., seat] = (choice[..., seat] + taken) % ROLE_SIZE[role[..., seat]]
    return role, first + choice


def _as_scoreboard(
    random: np.random.Generator, expected: Floats, swing: Floats, rounds: Floats
) -> dict[str, Floats]:
    def of_opponents(count: Floats) -> Floats:
        return count.sum(axis=2, keepdims=True)[:, ::-1]

    level = np.moveaxis(np.exp(expected + swing), -1, 0)
    kills, first_kills, assists, deaths, first_deaths = np.maximum(level[2:] * rounds - 1, 0)
    # Every kill is an opponent's death, and every round has one first kill.
    kills = np.minimum(kills, 3 * rounds)
    kills = np.round(
        kills * np.minimum(1, MOST_KILLS_A_ROUND * rounds / (1 + kills.sum(axis=2, keepdims=True)))
    )
    survivals = share_out(random, LINEUP_SIZE * rounds - of_opponents(kills), np.maximum(rounds - deaths, 1))
    deaths = np.clip(rounds - survivals, 0, rounds)
    first_kills = share_out(random, rounds[:, 0], np.minimum(first_kills, kills).reshape(len(rounds), -1))
    first_kills = np.minimum(first_kills.reshape(kills.shape), kills)
    first_deaths = share_out(random, of_opponents(first_kills), np.minimum(first_deaths, deaths))

    share = 1 / (1 + np.exp(-expected[..., 1]))
    kast = np.round(np.clip(share + share * (1 - share) * swing[..., 1], 0, 1) * rounds) / rounds
    adr, assists = np.minimum(level[0], 450), np.minimum(np.round(assists), rounds)
    # A stand-in for a box-score rating, so that pages have one to show.
    rating = 0.37 + (0.9 * kills - 0.55 * deaths + 0.2 * assists) / rounds + adr / 750 + 0.22 * kast
    return {
        "kills": kills,
        "deaths": deaths,
        "assists": assists,
        "adr": np.round(adr),
        "kast": np.round(100 * kast),
        "first_kills": first_kills,
        "first_deaths": np.minimum(first_deaths, deaths),
        "acs": np.round(0.85 * adr + 125 * kills / rounds),
        "vlr_rating": np.round(np.clip(rating, 0, 3), 2),
    }
