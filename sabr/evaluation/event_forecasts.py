"""Scoring forecasts of vetoes and of titles, beside simple baselines."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sabr.arrays import Floats
from sabr.events.outlook import rewound
from sabr.events.phases import LIVES, find_phases, read_series, teams_in
from sabr.events.title_odds import QUICK_RUNS, new_tournament, play_stored
from sabr.events.vetoes import KINDS
from sabr.pipeline.event_tables import events, strengths_before
from sabr.pipeline.run import Run
from sabr.pipeline.team_tables import team_history
from sabr.pipeline.veto_tables import veto_forecasts
from sabr.teams.odds import win_chance

# The baseline for vetoes counts the team's recent choices, starting from half a choice of each map.
HABIT_MEMORY, HABIT_PRIOR = pd.Timedelta(days=60), 0.5
VETO_BINS = np.linspace(0, 1, 11)
TITLE_BINS = np.array([0, 0.05, 0.1, 0.2, 0.35, 1])
TITLE_MODELS: dict[str, Callable[..., Floats]] = {
    "SABR": win_chance,
    "Equal teams, same bracket": lambda gap, best_of: np.full_like(gap, 0.5),
}
SCORES = ["scope", "model", "cases", "accuracy", "log_loss", "brier"]
CALIBRATION = ["scope", "forecast", "observed", "cases"]


@dataclass(frozen=True)
class EventScores:
    """A case is one step of a veto, or one event. `accuracy` is how often the likeliest option came true."""

    vetoes: pd.DataFrame  # SCORES, by kind of step
    titles: pd.DataFrame  # SCORES
    event_calibration: pd.DataFrame  # CALIBRATION, for "Vetoes" and "Titles"


def score_events(run: Run, since: pd.Timestamp) -> EventScores:
    """A table is empty where the data has no vetoes, or no finished brackets."""
    vetoes, titles = veto_options(run, since), title_options(run, since)
    by_kind = [(kind, vetoes[vetoes["kind"] == kind]) for kind in KINDS]
    calibration = [*_calibration("Vetoes", vetoes, VETO_BINS), *_calibration("Titles", titles, TITLE_BINS)]
    return EventScores(
        _scores(by_kind, ["SABR", "Most frequent choice", "Uniform"]),
        _scores([("Before the playoffs", titles)], [*TITLE_MODELS, "Uniform"]),
        pd.DataFrame(calibration, columns=CALIBRATION),
    )


def veto_options(run: Run, since: pd.Timestamp) -> pd.DataFrame:
    """A row for each map that a step could take, and a column for each model's chance of it."""
    rows = veto_forecasts(run)
    rows["case"] = rows.groupby(["match_id", "step"], sort=False).ngroup()
    # Weights that grow with time make a running sum into a fading one.
    weight = np.exp((rows["date"] - rows["date"].max()) / HABIT_MEMORY)
    so_far = (weight * rows["chosen"]).groupby([rows["team_id"], rows["kind"], rows["map"]]).cumsum()
    habit = (so_far / weight - rows["chosen"]).round(9) + HABIT_PRIOR  # Rounding errors must not break ties.
    rows["Most frequent choice"] = habit / habit.groupby(rows["case"]).transform("sum")
    rows["Uniform"] = 1 / rows.groupby("case")["case"].transform("size")
    return rows[rows["date"] >= since].rename(columns={"probability": "SABR"})


def title_options(run: Run, since: pd.Timestamp) -> pd.DataFrame:
    """A row for each team in an event's last bracket, with its chance once the draw is made."""
    finished = events(run).query("champion_id != ''").set_index("event")["champion_id"]
    ledger, series, cases = team_history(run), run.league.series, []
    for name, rows in series[series["event"].isin(finished.index)].groupby("event", sort=False):
        listed, ids = read_series(rows)
        phases = [phase for phase in find_phases(listed) if not phase.series[0].stage.is_aside]
        eve, field = min(series.row for series in phases[-1].series), teams_in(phases[-1].series)
        if phases[-1].format not in LIVES or rows["date"].iloc[eve] < since or len(field) < 4:
            continue
        then = strengths_before(ledger, ids, rows["date"].iloc[eve])
        found = {
            model: play_stored(new_tournament(then.draw, chance, QUICK_RUNS), name, rewound(phases[-1:], eve))
            for model, chance in TITLE_MODELS.items()
        }
        chances = {model: odds.places["first"][field] for model, odds in found.items() if odds}
        if len(chances) == len(TITLE_MODELS):
            outcome = {"case": name, "chosen": ids[field] == finished[name], "Uniform": 1 / len(field)}
            cases.append(pd.DataFrame(chances | outcome))
    return pd.concat(cases, ignore_index=True) if cases else pd.DataFrame(columns=["case", "chosen", "SABR"])


def _scores(scopes: list[tuple[str, pd.DataFrame]], models: list[str]) -> pd.DataFrame:
    scores = []
    for scope, rows in scopes:
        for model in models if len(rows) else ():
            chance, chosen, case = rows[model], rows["chosen"], rows["case"]
            likeliest = chance == chance.groupby(case).transform("max")
            right = chosen[likeliest].groupby(case).mean()
            # A simulation cannot tell a chance from none if it is under one run's worth.
            log_loss = -np.log(chance[chosen].clip(lower=1 / QUICK_RUNS)).mean()
            brier = ((chance - chosen) ** 2).sum() / len(right)
            scores.append((scope, model, len(right), right.mean(), log_loss, brier))
    return pd.DataFrame(scores, columns=SCORES)


def _calibration(scope: str, rows: pd.DataFrame, bins: Floats) -> Iterator[tuple[str, float, float, int]]:
    for _, group in rows.groupby(np.searchsorted(bins[1:-1], rows["SABR"].to_numpy(float))):
        yield scope, group["SABR"].mean(), group["chosen"].mean(), len(group)
