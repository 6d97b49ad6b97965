"""Every command as a fresh process, and every API call inside one."""

import json
import os
import shutil
import sys
from pathlib import Path

from benchmarks.datasets import MODELS, Dataset
from benchmarks.measure import Results, run
from sabr.api.exports import EXPORTS
from sabr.api.ratings import load_ratings
from tests.fixtures.browser import SABR

READ_WITH_PANDAS = "import sys, pandas; [pandas.read_csv(file) for file in sys.argv[1:]]"


def measure_commands(dataset: Dataset) -> Results:
    shutil.rmtree(home := dataset.home, ignore_errors=True)

    def sabr(*arguments: object) -> str:
        return str(run([*SABR, *arguments], home))

    results = {"--help": sabr("--help"), "template": sabr("template")}
    reading = run([sys.executable, "-c", READ_WITH_PANDAS, *dataset.files], home)
    importing = run([*SABR, "import", *dataset.files], home)
    results |= {
        "import": str(importing),
        "import, against pandas reading": f"{importing.seconds / reading.seconds:.1f} times",
    }
    for model in MODELS:
        results[f"build, {model}"] = sabr("build", "--model", model)
    for model in MODELS:
        exports = {
            table: run([*SABR, "export", table, "--model", model, "-o", home / "out.csv"], home)
            for table in (EXPORTS if model == "window" else ("players", "player-maps"))
        }
        results[f"export players, {model}"] = str(exports["players"])
        results[f"export player-maps, {model}"] = str(exports["player-maps"])
        if model == "window":
            results["the slowest other export"] = str(
                max(exports[table] for table in EXPORTS if table != "player-maps")
            )
        results[f"export players --as-of, {model}"] = sabr(
            "export", "players", "--model", model, "--as-of", "2025-04-12"
        )
    results |= {
        "backtest": sabr("backtest"),
        "study published": sabr("study", "published"),
        "imports": sabr("imports"),
    }
    strangers = _teams_that_never_met(home)
    # The pages are timed on this store, so it is a copy that gets changed.
    home = shutil.copytree(
        home, dataset.new_home(), dirs_exist_ok=True, ignore=shutil.ignore_patterns("cache", "results")
    )
    results["merge"] = sabr("merge", "--", *strangers)
    results["undo"] = sabr("undo", 2)
    return results


def measure_api(dataset: Dataset) -> Results:
    """Also a rebuild after one more day, which must give exactly a cold build's results."""
    earlier, last_day = dataset.split_at_last_day()
    results = {}
    for model in MODELS:
        cold, warm = dataset.new_home(), dataset.new_home()
        run([*SABR, "import", *earlier], warm)
        shutil.copytree(warm, cold, dirs_exist_ok=True)
        run([*SABR, "build", "--model", model], warm)
        costs = [
            run([sys.executable, "-m", "benchmarks.api_calls", model, *last_day], home)
            for home in (cold, warm)
        ]
        first, again = (json.loads(cost.output) for cost in costs)
        same = "identical" if first.pop("digest") == again["digest"] else "DIFFERENT"
        results |= {f"{call}, {model}": f"{seconds:.2f} s" for call, seconds in first.items()}
        for part in ("build", "compute"):
            share = again[part] / first[part]
            results[f"{part} after one more day, {model}"] = f"{again[part]:.2f} s ({share:.2f})"
        results[f"results after one more day, {model}"] = same
        results[f"peak memory, {model}"] = f"{costs[0].megabytes:,.0f} MB"
        for home in (cold, warm):
            shutil.rmtree(home)
    return results


def _teams_that_never_met(home: Path) -> tuple[str, str]:
    """Only those can be merged."""
    os.environ["SABR_HOME"] = str(home)
    ratings = load_ratings()
    best, *others = ratings.table("teams")["team_id"]
    met = set(ratings.rows("team_history", team_id=best)["opponent_id"])
    return best, next(team for team in others if team not in met)
