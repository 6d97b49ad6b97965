"""Times the Python API in a fresh process: `python -m benchmarks.api_calls MODEL FILE...`."""

import json
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from unittest.mock import patch

import pandas as pd

from sabr import build, export, import_files, odds
from sabr.api.exports import EXPORTS
from sabr.pipeline.dataset import Dataset
from sabr.pipeline.ratings import Ratings

model, *files = sys.argv[1:]
seconds: dict[str, float] = defaultdict(float)
running: list[str] = []


def counted(function: Callable, name: str) -> Callable:
    """Adds its time to `name`. Time in an inner count is taken off "compute"."""

    def timed(*arguments: object, **keywords: object) -> object:
        running.append(name)
        started = time.perf_counter()
        try:
            return function(*arguments, **keywords)
        finally:
            running.pop()
            seconds[name] += (elapsed := time.perf_counter() - started)
            if running[-1:] == ["compute"]:
                seconds["compute"] -= elapsed

    return timed


def build_and_count_compute() -> None:
    """Compute is a build less importing libraries, reading the facts and writing the results."""
    with (
        patch.object(Ratings, "fit_all", counted(Ratings.fit_all, "compute")),
        patch.object(Ratings, "_compute", counted(Ratings._compute, "compute")),
        patch.object(Dataset, "league", counted(Dataset.league, "other")),
        patch("builtins.__import__", counted(__import__, "other")),
    ):
        build(model)
    del seconds["other"]


calls = {
    "import_files, one day": lambda: import_files(files),
    "build": build_and_count_compute,
    "export players": lambda: export("players", model),
    "export player-maps": lambda: export("player-maps", model),
    "odds": lambda: odds(*export("teams", model)["team_id"][:2]),
}
for name, call in calls.items():
    counted(call, name)()
digest = [int(pd.util.hash_pandas_object(export(table, model)).sum()) for table in EXPORTS]
print(json.dumps(seconds | {"digest": digest}))
