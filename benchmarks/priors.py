"""Fit the tables of `sabr/baselines.py` on the stored matches, and print them to paste there.

Run `python -m benchmarks.priors` on a store that holds the real panel. Only rows with every measure count.
"""

import numpy as np
import pandas as pd

from sabr.game import role_of
from sabr.measures import MEASURES, margins_of, measure, rates_of
from sabr.pipeline.dataset import current_dataset

# An agent's mean is shrunk toward its role's by this many maps.
ROLE_MAPS = 20
# A month of this many rounds says as much of a player's skill as of luck.
RELIABLE_ROUNDS = 300
REGULAR_MAPS = 20


def fit() -> dict[str, pd.DataFrame]:
    league = current_dataset().league()
    rounds, rates = rates_of(league)
    rows = league.player_maps.assign(
        rounds=rounds,
        month=league.series["date"].dt.to_period("M").array[league.series_of_row],
        margin=margins_of(league)[league.player_maps["game"]] * (1 - 2 * league.player_maps["side"]),
    )
    measures = pd.DataFrame(measure(rates, rounds), columns=list(MEASURES))[rows["agent"] != ""].dropna()
    rows = rows.loc[measures.index]

    weighted_margin = rows["rounds"] * rows["margin"]
    winning = weighted_margin @ measures / (weighted_margin @ rows["margin"])
    measures -= np.outer(rows["margin"], winning)
    agents = agent_means(measures, rows)
    baseline = agents.loc[rows["agent"]].set_axis(rows.index)
    regulars = rows.groupby("player_id")["rounds"].transform("size") >= REGULAR_MAPS
    noise, skill = covariances(measures - baseline, rows)
    return {
        "AGENTS": agents * 100,
        "WINNING": winning.to_frame("round").T * 100,
        "NOISE": noise,
        "SKILL": skill * 100**2,
        "HABIT": baseline[regulars].groupby(rows["player_id"]).mean().cov() * 100**2,
    }


def weighted_means(values: pd.DataFrame, rows: pd.DataFrame, *keys: str) -> tuple[pd.DataFrame, pd.Series]:
    groups = [rows[key] for key in keys]
    rounds = rows["rounds"].groupby(groups).sum()
    return values.mul(rows["rounds"], axis=0).groupby(groups).sum().div(rounds, axis=0), rounds


def agent_means(measures: pd.DataFrame, rows: pd.DataFrame) -> pd.DataFrame:
    means, maps = weighted_means(measures, rows, "agent")[0], rows["agent"].value_counts()
    roles = weighted_means(measures, rows.assign(role=rows["agent"].map(role_of)), "role")[0]
    of_role = roles.loc[means.index.map(role_of)].set_axis(means.index)
    return of_role + (means - of_role).mul(maps / (maps + ROLE_MAPS), axis=0)


def covariances(adjusted: pd.DataFrame, rows: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Noise is the scatter within a player's month. Skill is what two different months have in common."""
    means, rounds = weighted_means(adjusted, rows, "player_id", "month")
    scatter = adjusted - means.loc[pd.MultiIndex.from_frame(rows[["player_id", "month"]])].to_numpy()
    noise = scatter.mul(rows["rounds"], axis=0).T @ scatter / (len(rows) - len(means))
    weight = rounds / (rounds + RELIABLE_ROUNDS)
    months = means.mul(weight, axis=0)
    careers = months.groupby("player_id").sum()
    pairs = (weight.groupby("player_id").sum() ** 2).sum() - (weight**2).sum()
    return noise, (careers.T @ careers - months.T @ months) / pairs


if __name__ == "__main__":
    for name, table in fit().items():
        digits = {"NOISE": 3, "WINNING": 2}.get(name, 1)
        print(f'_{name} = """\n{table.round(digits).rename_axis(None).to_string()}\n"""')
