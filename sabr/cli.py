"""The `sabr` command."""

import sys

import typer

from sabr.commands import data, ratings
from sabr.errors import SabrError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.add_typer(data.app)
app.add_typer(ratings.app)


def main() -> None:
    try:
        app()
    except (SabrError, OSError) as error:
        sys.exit(f"sabr: {error}")
