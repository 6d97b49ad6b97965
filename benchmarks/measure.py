"""Running a process under a stopwatch, and printing results."""

import os
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

import psutil

from tests.fixtures.browser import SABR

Results = dict[str, str]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def run(command: list, home: Path) -> Cost:
    """Wall time from start to exit, and the peak resident memory."""
    with TemporaryFile("w+", encoding="utf-8") as output:
        started, peak = time.perf_counter(), 0
        environment = os.environ | {"SABR_HOME": str(home)}
        process = psutil.Popen(
            list(map(str, command)), env=environment, stdout=output, stderr=subprocess.STDOUT
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.01)
        seconds = time.perf_counter() - started
        output.seek(0)
        if process.returncode:
            raise RuntimeError(f"{command} failed: {output.read()}")
        return Cost(seconds, peak / 2**20, output.read())


def sabr(home: Path, *arguments: object) -> Cost:
    return run([*SABR, *arguments], home)


def print_table(title: str, columns: dict[str, Results]) -> None:
    rows = dict.fromkeys(row for results in columns.values() for row in results)
    print(f"\n| {title} | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for row in rows:
        print(f"| {row} | {' | '.join(results.get(row, '') for results in columns.values())} |", flush=True)
