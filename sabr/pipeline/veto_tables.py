"""The veto model's forecasts of stored vetoes, and what it needs to forecast the next."""

import numpy as np

from sabr.arrays import end_of
from sabr.events.vetoes import KINDS, VetoModel, fit_vetoes
from sabr.pipeline.labels import columns_at, team_labels
from sabr.pipeline.run import Run
from sabr.pipeline.table import MATCH, TEAM, Values, table
from sabr.schema import flag, number, text, whole

KIND = text("First ban, Pick, or Later ban (one after a pick).")


@table(
    "ban or pick, and map still available",
    MATCH,
    TEAM,
    export="veto-forecasts",
    step=whole("The step's place in the veto, from 1."),
    action=text("ban or pick."),
    kind=KIND,
    map=text("A map still available."),
    probability=number("The chance that it is chosen, from earlier series and this veto's earlier steps."),
    chosen=flag("Whether it was."),
)
def veto_forecasts(run: Run) -> Values:
    league, model = run.league, run.once(_veto_model)
    if model is None:
        return {name: [] for name in veto_forecasts.columns}
    step, option = np.nonzero(model.available)
    series, side = league.vetoes[["series", "side"]].to_numpy(np.int64)[model.rows[step]].T
    return {
        **columns_at(league.series, series, "match_id", "date"),
        **team_labels(league, league.teams[0][series, side]),
        **columns_at(league.vetoes, model.rows[step], "step", "action"),
        "kind": np.array(KINDS)[model.kind[step]],
        "map": model.maps[option],
        "probability": model.probability[step, option],
        "chosen": model.chosen[step] == option,
    }


@table(
    "team that has been in a veto, kind of step, and map of the active pool",
    TEAM,
    kind=KIND,
    map=text("A map of the latest veto."),
    own=number("What the team's habits add to the log-odds that it chooses the map."),
    against=number("What they add to the log-odds that its opponent does."),
)
def veto_habits(run: Run) -> Values:
    model = run.once(_veto_model)
    if model is None:
        return {name: [] for name in veto_habits.columns}
    team, kind, option = np.indices(model.own.shape).reshape(3, -1)
    return {
        **team_labels(run.league, model.teams[team]),
        "kind": np.array(KINDS)[kind],
        "map": model.maps[model.pool[option]],
        "own": model.own.ravel(),
        "against": model.against.ravel(),
    }


def _veto_model(run: Run) -> VetoModel | None:
    return fit_vetoes(run.league, end_of(run.day))
