"""The command that simulates a bracket."""

from typing import Annotated, Any

import typer

from sabr.commands.options import AsOf, Model, Output, SettingsFile, say, write_table
from sabr.errors import SabrError
from sabr.presets import DEFAULT_MODEL

app = typer.Typer()


@app.command()
def bracket(
    teams: Annotated[list[str] | None, typer.Argument(help="Names, tags or ids, best seed first.")] = None,
    format: Annotated[
        str | None, typer.Option(help="single, double (the default), gsl, swiss or round-robin.")
    ] = None,
    event: Annotated[
        str | None, typer.Option(metavar="NAME", help="A stored event, in place of teams.")
    ] = None,
    best_of: Annotated[
        int | None, typer.Option(help="Of every series. Without it 3, and 5 for finals.")
    ] = None,
    final_best_of: Annotated[int | None, typer.Option(help="Of the lower and grand finals.")] = None,
    winner: Annotated[
        list[str] | None, typer.Option(metavar='"A beats B"', help="Fix a coming result. Repeatable.")
    ] = None,
    as_of: AsOf = None,
    model: Model = DEFAULT_MODEL,
    settings: SettingsFile = None,
    output: Output = None,
) -> None:
    """Each team's chance of the title and of every other place."""
    from sabr.api import events

    results = [text.partition(" beats ")[::2] for text in winner or []]
    if not all(loser for _, loser in results):
        raise SabrError('Write a fixed result like this: --winner "FNATIC beats NRG".')
    options: dict[str, Any] = {
        "event": event,
        "final_best_of": final_best_of,
        "winners": results,
        "model": model,
        "settings": settings,
    }
    table = events.bracket(teams or [], format, best_of, as_of, **options)
    for sentence in table.attrs["assumed"]:
        say(f"Assumed: {sentence}")
    write_table(table, output)
