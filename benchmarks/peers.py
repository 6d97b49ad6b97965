"""SABR's commands beside two rating libraries on the same maps, and how their cost grows.

A command is timed from launch to exit. A library is timed on its rating loop alone, with the maps in memory.
"""

import shutil
import time
from collections import defaultdict
from pathlib import Path
from statistics import median_low

import pandas as pd

from benchmarks.datasets import Dataset
from benchmarks.measure import Cost, Results, sabr

ROUNDS = 3
GROWTH = 10
# The day, the winners and the losers.
Game = tuple[int, list[str], list[str]]


def measure(dataset: Dataset) -> Results:
    games, (earlier, last_day) = _games(dataset.rows()), dataset.split_at_last_day()
    sabr(yesterday := dataset.new_home(), "import", earlier)
    sabr(yesterday, "build")
    laps: dict[str, list[Cost]] = defaultdict(list)
    openskill = []
    # In turns, so that a slow minute slows all alike.
    for _ in range(ROUNDS):
        openskill.append(_openskill(games))
        for name, cost in _one_round(dataset, yesterday, last_day).items():
            laps[name].append(cost)
    peer, cost = median_low(openskill), {name: median_low(costs) for name, costs in laps.items()}
    whole, day = (cost[f"import{part}"].seconds + cost[f"build{part}"].seconds for part in ("", " a day"))
    as_csv = cost["export .csv"].seconds / cost["export .parquet"].seconds
    return {
        "Maps": f"{len(games):,}",
        "OpenSkill": f"{peer:.2f} s",
        "TrueSkill Through Time": f"{_trueskill_through_time(games):.1f} s",
        **{
            name: f"{cost[name]} ({cost[name].seconds / peer:.2f} of OpenSkill)"
            for name in ("import", "build", "build --model window")
        },
        "One more day: import, build": f"{cost['import a day']}; {cost['build a day']}",
        "One more day, against it all": f"{day / whole:.2f}",
        "export player-maps, Parquet": str(cost["export .parquet"]),
        "export player-maps, CSV": f"{cost['export .csv']} ({as_csv:.2f} of Parquet)",
    }


def measure_growth(dataset: Dataset) -> Results:
    def costs(file: Path) -> dict[str, Cost]:
        home = dataset.new_home()
        return {"import": sabr(home, "import", file), "build": sabr(home, "build")}

    once, many = costs(dataset.file), costs(dataset.repeated(GROWTH))
    return {
        f"{name}, {GROWTH} times the rows": f"{large} ({large.seconds / once[name].seconds:.1f} times the "
        f"time, {large.megabytes / once[name].megabytes:.1f} times the memory)"
        for name, large in many.items()
    }


def _one_round(dataset: Dataset, yesterday: Path, last_day: Path) -> dict[str, Cost]:
    home, today = dataset.new_home(), shutil.copytree(yesterday, dataset.new_home(), dirs_exist_ok=True)
    costs = {
        "import": sabr(home, "import", dataset.file),
        "build": sabr(home, "build"),
        "build --model window": sabr(home, "build", "--model", "window"),
        "import a day": sabr(today, "import", last_day),
        "build a day": sabr(today, "build"),
    }
    for suffix in (".parquet", ".csv"):
        costs[f"export {suffix}"] = sabr(home, "export", "player-maps", "-o", home / f"out{suffix}")
    for folder in (home, today):
        shutil.rmtree(folder)
    return costs


def _games(rows: pd.DataFrame) -> list[Game]:
    """In playing order. Real files may have no scores, so the side with more kills is the winner."""
    rows = rows.assign(day=pd.to_datetime(rows["date"]).map(pd.Timestamp.toordinal))
    keys = ["day", "match_id", "map_number"]
    sides = rows.groupby([*keys, "team"]).agg(players=("player", list), kills=("kills", "sum")).reset_index()
    sides = sides[sides.groupby(keys)["team"].transform("size") == 2].sort_values([*keys, "kills"])
    return list(zip(sides["day"][::2], sides["players"][1::2], sides["players"][::2], strict=True))


def _openskill(games: list[Game]) -> float:
    from openskill.models import PlackettLuce

    started, model = time.perf_counter(), PlackettLuce()
    ratings = defaultdict(model.rating)
    for _, *sides in games:
        for names, rated in zip(
            sides, model.rate([[ratings[name] for name in side] for side in sides]), strict=True
        ):
            ratings.update(zip(names, rated, strict=True))
    return time.perf_counter() - started


def _trueskill_through_time(games: list[Game]) -> float:
    from trueskillthroughtime import History

    started = time.perf_counter()
    history = History([sides for _, *sides in games], times=[day for day, *_ in games])
    history.convergence(epsilon=0.01, iterations=4, verbose=False)
    return time.perf_counter() - started
