"""Time every page, command and API call, and print the tables of docs/performance.md."""

import os
import platform
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import psutil
import typer

from benchmarks import commands, crowd, datasets, pages, posterior
from benchmarks.measure import print_table

# Each part's tables: the title, what measures it, and whether on every dataset or only the first.
PARTS = {
    "posterior": [("One window", posterior.measure, False)],
    "crowd": [("Twenty visitors", crowd.measure, False)],
    "commands": [("Commands", commands.measure_commands, True)],
    "api": [("Python API", commands.measure_api, True)],
    "pages": [("Start", pages.measure_start, False), ("Pages", pages.measure_pages, True)],
}


def main(
    part: Annotated[list[str] | None, typer.Option(help=f"Only these of: {', '.join(PARTS)}.")] = None,
    data: Annotated[
        list[str] | None, typer.Option(help="Only these of: panel, all-tier, 1x, 10x, 30x.")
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
            for title, measure, on_all in PARTS[name]:
                columns = {}
                for dataset in chosen if on_all else chosen[:1]:
                    typer.echo(f"{title}: {dataset.name}", err=True)
                    columns[dataset.name] = measure(dataset)
                print_table(title, columns)


typer.run(main)
