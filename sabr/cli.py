"""The `sabr` command."""

import io
import os
import sys

import typer

from sabr.commands import accuracy, data, events, serve, stats, tables
from sabr.errors import SabrError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for commands in (serve, data, tables, stats, events, accuracy):
    app.add_typer(commands.app)


@app.callback(invoke_without_command=True)
def dashboard_by_default(context: typer.Context) -> None:
    """Ratings of professional Valorant players and teams. Without a command, opens the dashboard."""
    if context.invoked_subcommand is None:
        serve.serve()


def main() -> None:
    # SABR's matrices are small: BLAS threads only slow the start and compete with visitors.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Piped output would otherwise take the locale's encoding, which may lack a name's letters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app()
    except (SabrError, OSError) as error:
        sys.exit(f"sabr: {error}")
