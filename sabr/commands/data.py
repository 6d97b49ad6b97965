"""Commands that change or list the stored data."""

import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Annotated

import typer

from sabr.allocator import favour_speed
from sabr.commands.options import Output, say, write_table
from sabr.errors import SabrError

app = typer.Typer()

ImportId = Annotated[int, typer.Argument(help="An id from `sabr imports`.")]
Strict = Annotated[bool, typer.Option("--strict", help="Refuse at any bad value, and list them all.")]
Replace = Annotated[
    bool,
    typer.Option("--replace", help="Also drop the matches that only an earlier version of the file has."),
]


def spinner(text: str) -> AbstractContextManager[object]:
    if not sys.stderr.isatty():
        return nullcontext()
    from rich.console import Console

    return Console(stderr=True).status(text)


@app.command("import")
def import_(
    paths: Annotated[
        list[Path],
        typer.Argument(help="CSV, TSV, xlsx, Parquet, DuckDB or Riot JSON files, folders or zips."),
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
    strict: Strict = False,
    replace: Replace = False,
    scrims: Annotated[bool, typer.Option("--scrims", help="Matches of no stated kind are scrims.")] = False,
    preview: Annotated[bool, typer.Option("--preview", help="Report only; change nothing.")] = False,
) -> None:
    """Add files, folders or zips to the store."""
    from sabr.api import data

    favour_speed()
    run = data.preview if preview else data.import_files
    ids = id_prefix or separate_ids
    try:
        with spinner("Importing"):
            report = run(
                paths, separate_ids=ids, day_first=day_first, strict=strict, replace=replace, scrims=scrims
            )
    except data.DateOrderError as error:
        raise SabrError(f"{error} Say which with --day-first or --month-first.") from None
    except data.ForeignIdsError as error:
        raise SabrError(f"{error} --separate-ids does that.") from None
    say(report.summary())
    if preview:
        say("This was a preview: nothing was written.")


@app.command()
def update(
    url: Annotated[str, typer.Option(help="Download from this address instead.")] = "",
    strict: Strict = False,
    replace: Replace = False,
) -> None:
    """Download VCT Reference, import it and rate it."""
    from rich.console import Console
    from rich.progress import DownloadColumn, Progress

    from sabr.api import data

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), DownloadColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Downloading", total=None)
        report = data.update(
            url or data.DEFAULT_URL,
            lambda done, total: bar.update(task, completed=done, total=total),
            strict=strict,
            replace=replace,
        )
    say(f"{report.summary()}\n{data.CREDIT} {data.TERMS}")
    if report.changed:
        from sabr.api import ratings

        say("Rating the new data...")
        ratings.build()
        say("Done.")


@app.command()
def imports(
    import_id: Annotated[int | None, typer.Argument(help="Write what this import set aside.")] = None,
    output: Output = None,
) -> None:
    """List every import and edit, or what one import set aside."""
    from sabr.api import data

    table = data.imports(import_id)
    if import_id is not None:
        write_table(table, output)
    elif output:
        write_table(table.drop(columns="simulated"), output)
    elif table.empty:
        say("Nothing has been imported yet. `sabr update` downloads the VCT data.")
    else:
        typer.echo(table.drop(columns=["skipped_by_reason", "simulated", "can_redo"]).to_string(index=False))


@app.command()
def undo(import_id: ImportId) -> None:
    """Take back one import or edit."""
    from sabr.api import data

    data.undo(import_id)
    say(f"Import {import_id} is undone; `sabr redo {import_id}` brings it back.")


@app.command()
def redo(import_id: ImportId) -> None:
    """Bring back an import or edit that was undone."""
    from sabr.api import data

    data.redo(import_id)
    say(f"Import {import_id} is back.")


@app.command()
def rename(
    team: Annotated[str, typer.Argument(help="The team's name or id.")],
    name: Annotated[str, typer.Argument(help="The name to show.")],
) -> None:
    """Give a team another name."""
    from sabr.api import data

    say(f"{team} is now called {name}; `sabr undo {data.rename_team(team, name)}` takes it back.")


@app.command()
def mark_scrims(import_id: ImportId) -> None:
    """Count an import's matches as scrims, which are rated only on request."""
    from sabr.api import data

    say(f"Import {import_id} now counts as scrims; `sabr undo {data.mark_scrims(import_id)}` takes it back.")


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
