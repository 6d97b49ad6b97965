"""Who can reach the dashboard, and so whether it may change anything."""

import ipaddress
import os
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

READ_ONLY_VARIABLE = "SABR_READ_ONLY"
LOCAL_NAMES = ("localhost", "127.0.0.1", "::1")
# The Streamlit options that keep other websites out, which another project's settings may have changed.
GUARDS: dict[str, object] = {
    "server.enableCORS": True,
    "server.enableXsrfProtection": True,
    "server.xsrfCookieSameSite": "lax",
    "server.enableAgentApi": False,
    "global.developmentMode": False,
}


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def read_only(option: Callable[[str], Any]) -> bool:
    """The owner's choice, if any. Otherwise only a guarded server that just this computer reaches writes.

    `option` reads one of Streamlit's options.
    """
    if choice := os.environ.get(READ_ONLY_VARIABLE):
        return choice != "0"
    names, origins = option("server.allowedHosts"), option("server.corsAllowedOrigins")
    hosts = [option("server.address"), *names, *(urlsplit(origin).hostname for origin in origins)]
    guarded = all(option(name) == value for name, value in GUARDS.items())
    return not (guarded and names and all(map(is_loopback, hosts)))
