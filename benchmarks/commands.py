"""Every command as a fresh process, and every call of the Python API inside one."""

import os
import shutil
import time
from collections.abc import Callable

import sabr as api
from benchmarks.datasets import Dataset
from benchmarks.measure import Results, sabr
from sabr.pipeline.catalog import EXPORTS
from sabr.presets import PRESETS


def measure_commands(dataset: Dataset) -> Results:
    home, results = dataset.new_home(), {}

    def time_it(words: str, *more: object) -> None:
        results[words] = str(sabr(home, *words.split(), *more))

    time_it("--help")
    time_it("import --preview", dataset.file)
    time_it("import", dataset.file)
    for model in PRESETS:
        time_it(f"build --model {model}")
    for table in EXPORTS:
        time_it(f"export {table}", "-o", home / "out.csv")
    os.environ["SABR_HOME"] = str(home)
    teams, (day, event) = api.export("teams")["team_id"], _day_and_event()
    for model in PRESETS:
        time_it(f"export players --model {model} --as-of", day)
    time_it("bracket --format double", "--", *teams[:16])
    if event:
        time_it("bracket --event", event)
    for words in ("stats --by player", "stats --by team --by map", "backtest", "imports", "imports 1"):
        time_it(words)
    time_it("merge", "--", teams[0], _never_met(teams[0]))
    time_it("undo 2")
    shutil.rmtree(home)
    return results


def measure_api(dataset: Dataset) -> Results:
    """The first call on a built store, and the same call again."""
    os.environ["SABR_HOME"] = str(
        shutil.copytree(dataset.built_home(), dataset.new_home(), dirs_exist_ok=True)
    )
    teams, (day, _) = list(api.export("teams")["team_id"][:16]), _day_and_event()
    calls: dict[str, Callable[[], object]] = {
        "export players": lambda: api.export("players"),
        "export player-maps": lambda: api.export("player-maps"),
        "export players, as of a day": lambda: api.export("players", as_of=day),
        "odds": lambda: api.odds(*teams[:2]),
        "regions": api.regions,
        "bracket of 16, 100,000 runs": lambda: api.bracket(teams, "double"),
        "stats by player": lambda: api.stats("player"),
    }
    return {name: f"{_seconds(call):.2f} s, then {_seconds(call):.2f} s" for name, call in calls.items()}


def _seconds(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def _day_and_event() -> tuple[str, str]:
    """A day three quarters of the way through, and the latest event that has a champion."""
    dates, events = api.export("forecasts")["date"], api.export("events")
    finished = events[events["champion"].fillna("") != ""].sort_values("end")
    return f"{dates.quantile(0.75):%Y-%m-%d}", "".join(finished["event"][-1:])


def _never_met(team: str) -> str:
    """A team that this one can be merged with."""
    history = api.export("team-history")
    met = {team, *history.loc[history["team_id"] == team, "opponent_id"]}
    return next(other for other in history["team_id"] if other not in met)
