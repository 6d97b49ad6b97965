import socket

import pytest
from streamlit.web import cli

from sabr import hosting
from sabr.commands.serve import serve

LOCAL = hosting.GUARDS | {
    "server.address": "127.0.0.1",
    "server.allowedHosts": ["localhost", "::1"],
    "server.corsAllowedOrigins": ["http://localhost"],
}


def test_a_guarded_local_server_may_write():
    assert not hosting.read_only(LOCAL.get)


@pytest.mark.parametrize(
    "opening",
    [
        {"server.address": "0.0.0.0"},
        {"server.address": None},
        {"server.allowedHosts": []},
        {"server.allowedHosts": ["localhost", "ratings.example.org"]},
        {"server.corsAllowedOrigins": ["https://example.org"]},
        {"server.enableCORS": False},
        {"server.enableXsrfProtection": False},
    ],
    ids=str,
)
def test_any_way_in_for_others_makes_it_read_only_unless_the_owner_says(opening, monkeypatch):
    assert hosting.read_only((LOCAL | opening).get)
    monkeypatch.setenv(hosting.READ_ONLY_VARIABLE, "0")
    assert not hosting.read_only((LOCAL | opening).get)


def test_serving_every_address_keeps_streamlit_from_looking_up_the_public_one(monkeypatch):
    started = []
    monkeypatch.setattr(cli, "main", lambda arguments, **_: started.extend(arguments))
    serve(host="0.0.0.0")
    assert {"--server.address=0.0.0.0", "--browser.gatherUsageStats=False"} <= set(started)
    assert f"--browser.serverAddress={socket.gethostname()}" in started
