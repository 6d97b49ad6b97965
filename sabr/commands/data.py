"""Commands that change or list the stored data."""

import typer

app = typer.Typer()
