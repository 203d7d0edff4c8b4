import errno
import json
import logging
import re
import socket
import sys
from pathlib import Path

import ifaddr
import pytest
import segno
from waitress.server import BaseWSGIServer

from command_line import CommandLine
from keelbook.cli.web.share_address import checked_address
from keelbook.ledger import Refusal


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
    assert address["share_url"] is None


def test_a_taken_port_is_refused(keelbook, launched):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Cannot listen on port {port}" in keelbook.refused(f"serve --port {port}")


def test_a_file_that_is_no_book_is_refused_at_the_start(launched):
    Path("notes.txt").write_text("Not a book. " * 20, encoding="utf-8")
    assert "not a Keelbook book" in CommandLine("notes.txt").refused("serve --port 0")


def test_a_missing_extra_says_how_to_install_it(keelbook, monkeypatch):
    monkeypatch.delitem(sys.modules, "keelbook.cli.web.servers", raising=False)
    monkeypatch.delattr("keelbook.cli.web.servers", raising=False)
    monkeypatch.setitem(sys.modules, "waitress.server", None)
    assert "uv sync --extra web" in keelbook.refused("serve --port 0")


@pytest.fixture
def bound(monkeypatch, launched):
    """The addresses that were asked for. Whatever they are, only loopback is listened on."""
    asked, listen = [], socket.create_server

    def on_loopback(address):
        asked.append(address)
        return listen(("127.0.0.1", 0))

    monkeypatch.setattr(socket, "create_server", on_loopback)
    has_addresses(monkeypatch, "127.0.0.1")
    return asked


def has_addresses(monkeypatch, *addresses):
    adapter = ifaddr.Adapter("wifi", "wifi", [ifaddr.IP(each, 24, "wifi") for each in addresses])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])


def test_sharing_is_off_unless_asked_for(keelbook, bound):
    keelbook("serve")
    assert "Add --share" in keelbook.refused("serve --host 127.0.0.2")
    assert bound == [("127.0.0.1", 8105)]


def test_the_referee_stays_on_loopback_and_each_run_has_its_own_link(keelbook, bound, caplog):
    one, two = (json.loads(keelbook("serve --share --host 127.0.0.2 --json").stdout) for _ in "12")
    assert bound == [("127.0.0.1", 8105), ("127.0.0.2", 8106)] * 2
    assert one["url"].startswith("http://127.0.0.1:")
    token = re.fullmatch(r"http://127\.0\.0\.2:\d+/([\w-]{22})/", one["share_url"])[1]
    assert token not in two["share_url"]
    logging.getLogger("waitress").error(f"Exception while serving /{token}/ship")
    assert caplog.messages[-1] == "Exception while serving /LINK/ship"


def test_the_terminal_shows_the_link_as_a_code(keelbook, bound):
    lines = keelbook("serve --share --host 127.0.0.2").stdout.splitlines()
    link = next(line for line in lines if line.startswith("http://127.0.0.2"))
    blocks = [line for line in lines if line.startswith("█")]
    dark = [[block in half for block in line] for line in blocks for half in (" ▄", " ▀")]
    assert dark == [list(row) for row in segno.make_qr(link).matrix_iter()][: len(dark)]
    assert len(dark) > 33


def test_the_likeliest_local_address_is_shared(keelbook, bound, monkeypatch):
    own = ("127.0.0.1", "172.17.0.1", "192.168.56.1", ("fe80::1", 0, 2), "10.0.0.7", "192.168.1.20")
    has_addresses(monkeypatch, *own)
    assert "try --host 10.0.0.7 or" in keelbook("serve --share").stdout
    assert bound == [("127.0.0.1", 8105), ("192.168.1.20", 8106)]


def test_it_says_when_there_is_no_local_network(keelbook, bound):
    assert "no address on a local network" in keelbook.refused("serve --share")
    assert bound == []


@pytest.mark.parametrize(
    ("host", "cause"),
    [
        ("laptop", "not an IPv4 address"),
        ("0.0.0.0", "not the address of one computer"),
        ("11.0.0.1", "is on the internet"),
    ],
)
def test_an_address_that_will_not_do_is_refused(host, cause):
    with pytest.raises(Refusal, match=cause):
        checked_address(host)


def test_another_computers_address_is_refused(keelbook, bound, monkeypatch):
    listen = socket.create_server

    def only_own(address):
        if address[0] != "127.0.0.1":
            raise OSError(errno.EADDRNOTAVAIL, "")
        return listen(address)

    monkeypatch.setattr(socket, "create_server", only_own)
    assert "not an address of this computer" in keelbook.refused("serve --share --host 127.0.0.2")
