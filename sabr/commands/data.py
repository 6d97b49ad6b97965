"""Commands that change or list the stored data."""

import gc
from pathlib import Path
from typing import Annotated

import typer

from sabr.commands.options import say

app = typer.Typer()


@app.command("import")
def import_(
    paths: Annotated[
        list[Path], typer.Argument(help="CSV, TSV, xlsx, Parquet or DuckDB files, folders or zips.")
    ],
    separate_ids: Annotated[
        bool, typer.Option("--separate-ids", help="The files' ids are their own, not those of vlr.gg.")
    ] = False,
    id_prefix: Annotated[
        str, typer.Option(help="Like --separate-ids, with this word before each id in place of 'own'.")
    ] = "",
    day_first: Annotated[
        bool | None, typer.Option("--day-first/--month-first", help="How to read dates like 03/04/2025.")
    ] = None,
    preview: Annotated[bool, typer.Option("--preview", help="Report only; change nothing.")] = False,
) -> None:
    """Add files, folders or zips to the store."""
    from sabr.api import data

    gc.freeze()  # Collecting the libraries' objects, now and at exit, would take a tenth of the command.
    run = data.preview if preview else data.import_files
    say(run(paths, separate_ids=id_prefix or separate_ids, day_first=day_first).summary())
    if preview:
        say("This was a preview: nothing was written.")


@app.command()
def update(url: Annotated[str, typer.Option(help="Download from this address instead.")] = "") -> None:
    """Download VCT Reference, import it and rate it."""
    from rich.console import Console
    from rich.progress import DownloadColumn, Progress

    from sabr.api import data

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), DownloadColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Downloading", total=None)
        report = data.update(
            url or data.DEFAULT_URL, lambda done, total: bar.update(task, completed=done, total=total)
        )
    say(f"{report.summary()}\n{data.CREDIT} {data.TERMS}")
    if report.changed:
        from sabr.api import ratings

        say("Rating the new data...")
        ratings.build()
        say("Done.")


@app.command()
def imports() -> None:
    """List every import and merge."""
    from sabr.api import data

    log = data.imports()
    if log.empty:
        say("Nothing has been imported yet. `sabr update` downloads the VCT data.")
    else:
        typer.echo(log.drop(columns=["skipped_by_reason", "simulated"]).to_string(index=False))


@app.command()
def undo(import_id: Annotated[int, typer.Argument(help="An id from `sabr imports`.")]) -> None:
    """Take back one import or merge."""
    from sabr.api import data

    data.undo(import_id)
    say(f"Import {import_id} is undone.")


@app.command()
def merge(
    old: Annotated[str, typer.Argument(help="The name or id that goes.")],
    new: Annotated[str, typer.Argument(help="The name or id that it joins.")],
    players: Annotated[bool, typer.Option("--players", help="Merge two players, not two teams.")] = False,
) -> None:
    """Declare that two teams, or two players, are one."""
    from sabr.api import data

    import_id = (data.merge_players if players else data.merge_teams)(old, new)
    say(f"{old} is now part of {new}; `sabr undo {import_id}` takes it back.")


@app.command()
def template(grain: Annotated[str, typer.Argument(help="series, map or player-map.")] = "player-map") -> None:
    """Print a CSV file to fill in."""
    from sabr.api import data

    typer.echo(data.template(grain), nl=False)
