"""Reaching a server as the user's other programs do: by their proxy, and with their certificates."""

import ipaddress
import os
import ssl
from contextlib import suppress
from urllib.request import getproxies, proxy_bypass

import httpx
import truststore

from sabr.errors import SabrError


def client_for(url: httpx.URL, timeout: float) -> httpx.Client:
    """httpx would set up every proxy in the environment, and fail on one that this address does not use."""
    try:
        return httpx.Client(proxy=proxy_for(url), verify=_certificates(), timeout=timeout, trust_env=False)
    except (ValueError, httpx.InvalidURL):
        raise SabrError(
            f"The proxy in {url.scheme.upper()}_PROXY or ALL_PROXY is not an address like http://host:3128 "
            "or socks5://host:1080."
        ) from None


def proxy_for(url: httpx.URL) -> str | None:
    proxies = getproxies()
    proxy = (proxies.get(url.scheme) or proxies.get("all") or "").strip()
    if not proxy or proxy_bypass(url.netloc.decode()) or _in_networks(url.host, proxies.get("no", "")):
        return None
    # GNOME writes socks://, and many people leave out the scheme.
    return proxy.replace("socks://", "socks5://") if "://" in proxy else f"http://{proxy}"


def _in_networks(host: str, no_proxy: str) -> bool:
    for entry in no_proxy.split(","):
        with suppress(ValueError):
            if ipaddress.ip_address(host) in ipaddress.ip_network(entry.strip(" []"), strict=False):
                return True
    return False


def _certificates() -> ssl.SSLContext:
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    # Only Linux would look there by itself. One that is left over and unusable adds nothing.
    with suppress(OSError):
        context.load_verify_locations(os.environ.get("SSL_CERT_FILE", ""))
    return context
