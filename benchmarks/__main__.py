"""Time every page, command and API call."""

import os
import platform
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import psutil
import typer

from benchmarks import commands, crowd, datasets, pages, peers, posterior
from benchmarks.measure import print_table

# Each part's tables: the title, what measures it, and on which datasets.
PARTS = {
    "peers": [("Beside OpenSkill", peers.measure, datasets.LARGE)],
    "growth": [("Growth", peers.measure_growth, datasets.LARGE)],
    "commands": [("Commands", commands.measure_commands, datasets.NAMES)],
    "api": [("Python API", commands.measure_api, datasets.NAMES)],
    "pages": [("Start", pages.measure_start, datasets.SMALL), ("Pages", pages.measure_pages, datasets.NAMES)],
    "crowd": [("Twenty visitors", crowd.measure, datasets.LARGE)],
    "posterior": [("One window", posterior.measure, datasets.SMALL)],
}


def main(
    part: Annotated[list[str] | None, typer.Option(help=f"Only these of: {', '.join(PARTS)}.")] = None,
    data: Annotated[
        list[str] | None, typer.Option(help=f"Only these of: {', '.join(datasets.NAMES)}.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Of the simulated leagues. Fresh by default.")] = None,
) -> None:
    """The real data is found through SABR_REAL_DATA, and left out without it."""
    parts, seed = part or list(PARTS), int.from_bytes(os.urandom(2)) if seed is None else seed
    memory = psutil.virtual_memory().total / 2**30
    print(f"{os.cpu_count()} cores, {memory:.0f} GB, Python {platform.python_version()}, seed {seed}")
    with TemporaryDirectory(prefix="sabr-", ignore_cleanup_errors=True) as scratch:
        chosen = datasets.prepare(Path(scratch), data or datasets.NAMES, seed)
        for name in parts:
            for title, measure, names in PARTS[name]:
                columns = {}
                for dataset in (dataset for dataset in chosen if dataset.name in names):
                    typer.echo(f"{title}: {dataset.name}", err=True)
                    columns[dataset.name] = measure(dataset)
                print_table(title, columns)


typer.run(main)
