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

PARTS = ("posterior", "commands", "pages", "crowd")


def main(
    part: Annotated[list[str] | None, typer.Option(help=f"Only these of: {', '.join(PARTS)}.")] = None,
    data: Annotated[
        list[str] | None, typer.Option(help="Only these of: panel, all-tier, 1x, 10x, 30x.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Of the simulated leagues. Fresh by default.")] = None,
) -> None:
    """The real data is found through SABR_REAL_DATA, and left out without it."""
    parts, seed = part or PARTS, int.from_bytes(os.urandom(2)) if seed is None else seed
    memory = psutil.virtual_memory().total / 2**30
    print(f"{os.cpu_count()} cores, {memory:.0f} GB, Python {platform.python_version()}, seed {seed}")
    with TemporaryDirectory(prefix="sabr-", ignore_cleanup_errors=True) as scratch:
        chosen = datasets.prepare(Path(scratch), data or datasets.NAMES, seed)
        if "posterior" in parts:
            print_table("One window", {chosen[0].name: posterior.measure(chosen[0])})
        if "commands" in parts:
            print_table("Commands", {dataset.name: commands.measure_commands(dataset) for dataset in chosen})
            print_table("Python API", {dataset.name: commands.measure_api(dataset) for dataset in chosen})
        if "pages" in parts:
            print_table("Start", {chosen[0].name: pages.measure_start(chosen[0])})
            print_table("Pages", {dataset.name: pages.measure_pages(dataset) for dataset in chosen})
        if "crowd" in parts:
            print_table("Twenty visitors", {chosen[0].name: crowd.measure(chosen[0])})


typer.run(main)
