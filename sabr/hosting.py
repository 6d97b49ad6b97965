"""Who can reach the dashboard, and so whether it may change anything."""

import ipaddress
import os
from collections.abc import Sequence

READ_ONLY_VARIABLE = "SABR_READ_ONLY"
LOCAL_NAMES = ("localhost", "127.0.0.1", "::1")


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def is_read_only(address: str | None, allowed_hosts: Sequence[str]) -> bool:
    """The owner's choice if he made one. Otherwise only a server that just this computer can reach writes."""
    if choice := os.environ.get(READ_ONLY_VARIABLE):
        return choice != "0"
    return not (is_loopback(address) and allowed_hosts and all(map(is_loopback, allowed_hosts)))
