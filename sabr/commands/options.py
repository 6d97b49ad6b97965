"""Options that several commands take, and how their tables and progress are shown."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sabr.errors import SabrError

if TYPE_CHECKING:
    import pandas as pd

FORMATS = (".csv", ".parquet", ".json")


def _writable(path: Path | None) -> Path | None:
    """Checked before the work rather than after it."""
    if path and path.suffix.lower() not in FORMATS:
        raise SabrError(f"Cannot tell the format of {path}. End its name in {', '.join(FORMATS)}.")
    if path and not path.parent.is_dir():
        raise SabrError(f"Cannot write {path}: there is no folder {path.parent}.")
    return path


Model = Annotated[str, typer.Option(help="career, or window for the published method.")]
AsOf = Annotated[str | None, typer.Option(metavar="DATE", help="Use only what was known on this UTC day.")]
SettingsFile = Annotated[Path | None, typer.Option("--settings", help="A TOML file of other settings.")]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", callback=_writable, help="A .csv, .parquet or .json file to write."),
]


def say(text: str) -> None:
    typer.echo(text, err=True)


def write_table(table: "pd.DataFrame", output: Path | None) -> None:
    """CSV on standard output, or a file in the format of its extension."""
    from sabr.api import writing

    if "simulated" in table:
        say("These results are from a simulated league. `sabr update` downloads the real one.")
    if output:
        writing.write_file(table, output)
        say(f"Wrote {len(table):,} rows to {output}.")
    else:
        writing.write_csv(table, sys.stdout.buffer)


@contextmanager
def progress_bar() -> Iterator[Callable[[float, str], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=1)
        yield lambda done, text: bar.update(task, completed=done, description=text)
