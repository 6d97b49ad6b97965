import os
import select
import socket
import socketserver
import ssl
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import trustme
from typer.testing import CliRunner

from sabr.api import data
from sabr.cli import app
from sabr.errors import SabrError
from sabr.sources import download, limits
from sabr.store.facts import current_snapshot
from tests.fixtures.matches import write_reference


class Scripted(BaseHTTPRequestHandler):
    def do_GET(self):
        status, body, headers = self.server.answers.pop(0)
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        """Keep the test output clean."""


@contextmanager
def serving(server):
    with server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    monkeypatch.setattr(download, "FIRST_PAUSE_SECONDS", 0)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    # Or macOS and Windows would fall back on the system's proxy.
    monkeypatch.setenv("NO_PROXY", "unused.invalid")


@pytest.fixture
def server():
    with serving(HTTPServer(("127.0.0.1", 0), Scripted)) as running:
        running.url = f"http://127.0.0.1:{running.server_port}/vct.duckdb"
        yield running


@pytest.fixture(scope="module")
def body(tmp_path_factory):
    return write_reference(tmp_path_factory.mktemp("served") / "vct.duckdb").read_bytes()


def test_an_update_retries_reports_progress_and_is_a_no_op_when_repeated(server, body):
    server.answers = [(429, b"", {"Retry-After": 0}), (500, b"", {}), (200, body, {}), (200, body, {})]
    seen = []
    assert data.update(server.url, lambda *progress: seen.append(progress)).added == 1
    assert seen[-1] == (len(body), len(body))
    snapshot = current_snapshot()
    assert not data.update(server.url).changed
    assert current_snapshot() == snapshot
    assert data.imports()["source"].tolist() == ["VCT Reference"]


FAILURES = {
    "404": lambda body: ([(404, b"", {})], "404 Not Found"),
    "429": lambda body: ([(429, b"", {})] * 3, "429 Too Many"),
    "429 for an hour": lambda body: ([(429, b"", {"Retry-After": 3600})], "429 Too Many"),
    "500": lambda body: ([(500, b"", {})] * 3, "500 Internal"),
    "cut off": lambda body: ([(200, body[:9000], {"Content-Length": len(body)})] * 3, "connection failed"),
    "cut off at the source": lambda body: ([(200, body[: len(body) // 2], {})], "cannot be read as a DuckDB"),
    "web page": lambda body: ([(200, b"<!doctype html><h1>Oops</h1>", {})], "a web page"),
    "huge": lambda body: ([(200, b"", {"Content-Length": limits.MAX_FILE_BYTES + 1})], "too large"),
}


@pytest.mark.parametrize("failure", FAILURES)
def test_a_failed_download_changes_nothing(server, body, failure):
    server.answers, message = FAILURES[failure](body)
    with pytest.raises(SabrError, match=message):
        data.update(server.url)
    assert server.answers == []
    assert current_snapshot() is None


def test_a_slow_download_is_given_up(server, body, monkeypatch):
    monkeypatch.setattr(download, "TOTAL_SECONDS", -1)
    server.answers = [(200, body[:100], {})] * 3
    with pytest.raises(SabrError, match="too slow"):
        data.update(server.url)


def test_the_command_credits_the_source_and_rates_only_new_data(server, body, monkeypatch):
    builds = []
    monkeypatch.setattr("sabr.api.ratings.build", lambda: builds.append(current_snapshot()))
    server.answers = [(200, body, {})] * 2
    for _ in range(2):
        run = CliRunner().invoke(app, ["update", "--url", server.url], catch_exceptions=False)
        assert data.CREDIT in run.stderr
        assert "gambling" in run.stderr
    assert builds == [current_snapshot()]


class Tunnel(socketserver.StreamRequestHandler):
    """An HTTP or SOCKS 5 proxy that leads to the test's own server, whatever it is asked for."""

    rbufsize = 0

    def handle(self):
        if self.rfile.read(1) == b"\x05":
            self.request.recv(255)
            self.wfile.write(b"\x05\x00")
            self.request.recv(255)
            self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
        else:
            while self.rfile.readline().strip():
                pass
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        self.server.tunnels += 1
        with socket.create_connection(self.server.target) as target:
            other = {self.request: target, target: self.request}
            while block := (end := select.select(other, [], [])[0][0]).recv(65536):
                other[end].sendall(block)


@pytest.fixture
def secure(tmp_path, monkeypatch):
    """A server under TLS, with a certificate from an authority that only SSL_CERT_FILE names."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    running = HTTPServer(("127.0.0.1", 0), Scripted)
    running.socket = context.wrap_socket(running.socket, server_side=True)
    running.url, running.answers = f"https://127.0.0.1:{running.server_port}/", [(200, b"data", {})]
    with serving(running):
        yield running


@pytest.mark.parametrize(
    ("settings", "tunnels"),
    [
        ({"HTTPS_PROXY": "http://{}"}, 1),
        ({"https_proxy": "{}"}, 1),
        ({"ALL_PROXY": "socks5://{}"}, 1),
        ({"ALL_PROXY": "socks://{}/"}, 1),
        ({"HTTPS_PROXY": "socks5h://{}", "HTTP_PROXY": "gopher://unused", "NO_PROXY": "[::1],<local>"}, 1),
        ({"HTTPS_PROXY": "http://{}", "NO_PROXY": "localhost, 127.0.0.1"}, 0),
        ({"HTTPS_PROXY": "http://{}", "NO_PROXY": "fd00::/8,127.0.0.0/8"}, 0),
        ({"HTTPS_PROXY": "gopher://{}", "NO_PROXY": "*"}, 0),
    ],
)
def test_proxies(secure, tmp_path, monkeypatch, settings, tunnels):
    with serving(socketserver.TCPServer(("127.0.0.1", 0), Tunnel)) as proxy:
        proxy.target, proxy.tunnels = secure.server_address, 0
        for name, value in settings.items():
            monkeypatch.setenv(name, value.format("{}:{}".format(*proxy.server_address)))
        download.download(secure.url, tmp_path / "file")
    assert ((tmp_path / "file").read_bytes(), proxy.tunnels) == (b"data", tunnels)


def test_a_redirect_is_followed(server, secure, tmp_path):
    server.answers = [(302, b"", {"Location": secure.url})]
    download.download(server.url, tmp_path / "file")
    assert (tmp_path / "file").read_bytes() == b"data"


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("SSL_CERT_FILE", "gone.pem", "SABR trusts the system's certificates"),
        ("HTTPS_PROXY", "gopher://me:secret@{}", "The proxy in HTTPS_PROXY or ALL_PROXY is not an address"),
        ("HTTPS_PROXY", "http://me:secret@{}", "through your proxy failed"),
    ],
)
def test_a_wrong_setting_is_named(server, secure, tmp_path, monkeypatch, name, value, message):
    """The plain server is no proxy."""
    monkeypatch.setenv(name, value.format(f"127.0.0.1:{server.server_port}"))
    with pytest.raises(SabrError, match=message) as error:
        download.download(secure.url, tmp_path / "file")
    assert "secret" not in str(error.value)
