"""Starting the dashboard with safe defaults, from any working folder."""

import os
import socket
from typing import Annotated

import typer

from sabr import hosting
from sabr.home import dashboard_folder

app = typer.Typer()

EVERY_ADDRESS = ("0.0.0.0", "::")


@app.command()
def serve(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="8501, or the next free one.")] = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    read_only: Annotated[
        bool | None,
        typer.Option("--read-only/--writable", help="Read-only is the default on any address but loopback."),
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(help="Also accept this host name, as from a proxy. Repeatable.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open a browser tab.")] = True,
) -> None:
    """Open the dashboard."""
    from streamlit.web import cli

    if read_only is not None:
        os.environ[hosting.READ_ONLY_VARIABLE] = str(int(read_only))
    local = hosting.is_loopback(host)
    names = [*hosting.LOCAL_NAMES, host, *(allow_host or [])] if local or allow_host else ["*"]
    # Flags outrank any Streamlit configuration in the environment, the working folder or the user's home.
    pinned = hosting.GUARDS | {
        "server.address": host,
        "server.corsAllowedOrigins": "http://localhost",
        "browser.gatherUsageStats": False,
        # Without a name to print, Streamlit asks a web service for this computer's public address.
        "browser.serverAddress": socket.gethostname() if host in EVERY_ADDRESS else host,
    }
    flags = [f"--{name}={value}" for name, value in pinned.items()]
    flags += [f"--server.allowedHosts={name}" for name in names]
    flags += [f"--server.port={port}"] if port else []
    flags += [] if browser and local else ["--server.headless=true"]
    cli.main(["run", str(dashboard_folder() / "app.py"), *flags], prog_name="sabr")
