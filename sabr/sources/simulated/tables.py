"""The series that were played, laid out as a league's tables."""

from itertools import chain

import numpy as np
import pandas as pd

from sabr.game import ROUNDS_A_HALF
from sabr.sources.simulated.arena import MAPS, Series
from sabr.sources.simulated.circuit import FIRST_SEASON

FIRST_PATCH = 8
# How a round ends, by the side that wins it.
OUTCOMES = {
    "attack": {"elimination": 0.88, "detonation": 0.12},
    "defence": {"elimination": 0.56, "defuse": 0.39, "time": 0.05},
}


def series_table(played: list[Series], team_ids: pd.Index) -> pd.DataFrame:
    heading = ["date", "event", "stage", "event_region", "tier", "best_of"]
    series = pd.DataFrame([one[: len(heading)] for one in played], columns=heading).drop(columns="tier")
    teams = np.array([one.teams for one in played])
    lost = np.array([sum(winners[-1] for *_, winners in one.maps) for one in played])
    date = series["date"].astype("datetime64[us]")
    season = date.dt.year - FIRST_SEASON + FIRST_PATCH
    return series.assign(
        match_id=(series.index + 1).astype("str"),
        date=date,
        team_id=team_ids[teams[:, 0]],
        opponent_id=team_ids[teams[:, 1]],
        team_region="",
        opponent_region="",
        team_maps=[len(one.maps) for one in played] - lost,
        opponent_maps=lost,
        patch=season.astype("str") + "." + date.dt.month.astype("str").str.zfill(2),
        url="",
    )


def fixtures_table(coming: pd.DataFrame, known_since: pd.Timestamp) -> pd.DataFrame:
    """The series still to come. Only a team's next match is known, as the others hang on its result."""
    sides = ["team_id", "opponent_id"]
    teams = coming[sides].stack()
    known = teams.mask(teams.duplicated(), "").unstack()
    columns = ["match_id", "date", "event", "stage", "event_region", "best_of", "url"]
    return coming[columns].join(known).assign(known_since=known_since).reset_index(drop=True)


def maps_table(played: list[Series]) -> pd.DataFrame:
    rows = [
        (series, number, MAPS[chosen], len(winners) - sum(winners), sum(winners), (1, -1, 0)[picker])
        for series, one in enumerate(played)
        for number, (chosen, picker, winners) in enumerate(one.maps, start=1)
    ]
    maps = pd.DataFrame(
        rows, columns=["series", "map_number", "map", "team_rounds", "opponent_rounds", "pick"]
    )
    maps = maps.astype({"team_rounds": float, "opponent_rounds": float})
    return maps.assign(rounds=maps["team_rounds"] + maps["opponent_rounds"])


def vetoes_table(played: list[Series]) -> pd.DataFrame:
    rows = [
        (series, step, side, action, MAPS[chosen])
        for series, one in enumerate(played)
        if one.covered
        for step, (side, action, chosen) in enumerate(one.veto, start=1)
    ]
    return pd.DataFrame(rows, columns=["series", "step", "side", "action", "map"])


def rounds_table(random: np.random.Generator, played: list[Series]) -> pd.DataFrame:
    winners = [winners if one.covered else [] for one in played for *_, winners in one.maps]
    lengths = np.array([len(rounds) for rounds in winners])
    game = np.repeat(np.arange(len(winners)), lengths)
    before = np.arange(len(game)) - (np.cumsum(lengths) - lengths)[game]
    winner = np.fromiter(chain(*winners), np.int64)
    # The sides swap at half-time, and after every round of overtime.
    swaps = np.where(before < 2 * ROUNDS_A_HALF, before // ROUNDS_A_HALF, before)
    attacked = winner == (random.integers(0, 2, len(winners))[game] + swaps) % 2
    as_attackers, as_defenders = (
        random.choice(list(shares), len(game), p=list(shares.values())) for shares in OUTCOMES.values()
    )
    return pd.DataFrame(
        {
            "game": game,
            "round": before + 1,
            "winner": winner,
            "winner_side": pd.Index(["defence", "attack"])[attacked.astype(int)],
            "outcome": np.where(attacked, as_attackers, as_defenders),
        }
    )
