"""Fetching one file over HTTP, with time-outs and a few retries."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx
import socksio

from sabr.errors import SabrError
from sabr.sources import limits
from sabr.sources.connection import client_for, proxy_for

ATTEMPTS = 3
REDIRECTS = 20
FIRST_PAUSE_SECONDS = 1.0
LONGEST_PAUSE_SECONDS = 30.0
SILENCE_SECONDS = 30.0
TOTAL_SECONDS = 900.0


def download(url: str, target: Path, progress: Callable[[int, int | None], None] | None = None) -> None:
    """Write `url` to `target`. `progress` gets the bytes so far, and their total if the server gives it."""
    for attempt in range(1, ATTEMPTS + 1):
        pause = FIRST_PAUSE_SECONDS * attempt
        try:
            return _fetch(url, target, progress)
        except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError) as error:
            raise SabrError(f"{url} is not a web address: {error}") from None
        except httpx.HTTPStatusError as error:
            response = error.response
            problem = f"the server answered {response.status_code} {response.reason_phrase}"
            if (asked := response.headers.get("Retry-After", "")).isdecimal():
                pause = float(asked)
            if not response.is_server_error and response.status_code != httpx.codes.TOO_MANY_REQUESTS:
                break
        except (httpx.HTTPError, socksio.SOCKSError) as error:
            route = " through your proxy" if proxy_for(httpx.URL(url)) else ""
            problem = f"the connection{route} failed ({error or type(error).__name__})"
            if "certificate" in str(error).lower():
                problem += ". SABR trusts the system's certificates, and those in SSL_CERT_FILE"
                break
        if attempt == ATTEMPTS or pause > LONGEST_PAUSE_SECONDS:
            break
        time.sleep(pause)
    raise SabrError(
        f"Could not download {url}: {problem}. Your data is unchanged. "
        "Try later, or download the file yourself and import it."
    )


def _fetch(url: str, target: Path, progress: Callable[[int, int | None], None] | None) -> None:
    deadline = time.monotonic() + TOTAL_SECONDS
    with _response(httpx.URL(url)) as response:
        response.raise_for_status()
        total = int(response.headers.get("Content-Length", "0").split(",")[0])
        limits.check_file_size(url, total)
        with target.open("wb") as file:
            for block in response.iter_bytes():
                limits.check_file_size(url, file.tell() + len(block))
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("the download is too slow")
                file.write(block)
                if progress:
                    progress(response.num_bytes_downloaded, total or None)


@contextmanager
def _response(url: httpx.URL) -> Iterator[httpx.Response]:
    """Each address in a chain of redirects may need another proxy."""
    for _ in range(REDIRECTS):
        with client_for(url, SILENCE_SECONDS) as client, client.stream("GET", url) as response:
            if not response.next_request:
                yield response
                return
            url = response.next_request.url
    raise httpx.TooManyRedirects("too many redirects")
