import json
import socket
import sys
from pathlib import Path

import pytest
from waitress.server import BaseWSGIServer

from command_line import CommandLine


@pytest.fixture
def launched(monkeypatch):
    """The addresses given to a browser. The server stops as soon as it has started."""
    addresses = []
    monkeypatch.setattr("typer.launch", addresses.append)
    monkeypatch.setattr(BaseWSGIServer, "run", lambda server: server.close())
    return addresses


def test_it_prints_a_loopback_address_and_opens_a_browser_only_if_asked(keelbook, launched):
    assert "http://127.0.0.1:" in keelbook("serve --port 0").stdout
    assert launched == []
    address = json.loads(keelbook("serve --port 0 --open --read-only --json").stdout)
    assert launched == [address["url"]]
    assert address["read_only"] is True


def test_a_taken_port_is_refused(keelbook, launched):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Cannot listen on port {port}" in keelbook.refused(f"serve --port {port}")


def test_a_file_that_is_no_book_is_refused_at_the_start(launched):
    Path("notes.txt").write_text("Not a book. " * 20, encoding="utf-8")
    assert "not a Keelbook book" in CommandLine("notes.txt").refused("serve --port 0")


def test_a_missing_extra_says_how_to_install_it(keelbook, monkeypatch):
    monkeypatch.delitem(sys.modules, "keelbook.cli.web.app", raising=False)
    monkeypatch.setitem(sys.modules, "waitress.server", None)
    assert "uv sync --extra web" in keelbook.refused("serve --port 0")
