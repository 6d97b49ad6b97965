import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from typer.testing import CliRunner

from sabr.api import data
from sabr.cli import app
from sabr.errors import SabrError
from sabr.sources import download, limits
from sabr.store.facts import current_snapshot
from tests.fixtures.matches import load, series, write_reference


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


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(download, "FIRST_PAUSE_SECONDS", 0)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Scripted) as running:
        running.url = f"http://127.0.0.1:{running.server_port}/vct.duckdb"
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield running
        running.shutdown()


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
def test_a_failed_download_changes_nothing(tmp_path, server, body, failure):
    load(tmp_path / "a.csv", series(50))
    snapshot = current_snapshot()
    server.answers, message = FAILURES[failure](body)
    with pytest.raises(SabrError, match=message):
        data.update(server.url)
    assert server.answers == []
    assert current_snapshot() == snapshot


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
