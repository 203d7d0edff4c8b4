import gc
import os
import secrets

import pytest
from hypothesis import settings

from command_line import CommandLine
from keelbook.ledger import Book

settings.register_profile("keelbook", derandomize=True, deadline=None, database=None)
settings.load_profile("keelbook")

POSTGRES = os.environ.get("KEELBOOK_TEST_POSTGRES")
"""The URL of a database. If it is set, the tests keep their books there, and not in files."""


def pytest_configure(config):
    config.addinivalue_line("markers", "file_book: its books are files, even with a server")
    config.addinivalue_line("markers", "postgres: needs the server in KEELBOOK_TEST_POSTGRES")
    config.addinivalue_line(
        "markers", "slow: a browser, many processes, or a long campaign or sweep"
    )
    # As the command line does: a book makes many objects and few cycles.
    gc.set_threshold(200_000)


def pytest_itemcollected(item):
    if {"browser", "firefox"} & set(item.fixturenames):
        item.add_marker("slow")


def pytest_report_header():
    return f"books: {'PostgreSQL' if POSTGRES else 'files'}"


@pytest.fixture(autouse=True)
def _own_folder(request, tmp_path, tmp_path_factory, monkeypatch):
    if request.node.get_closest_marker("postgres") and not POSTGRES:
        pytest.skip("needs PostgreSQL: set KEELBOOK_TEST_POSTGRES to a database's URL")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("KEELBOOK_CACHE", str(tmp_path_factory.getbasetemp() / "cache"))
    for name in ("KEELBOOK_BOOK", "KEELBOOK_AUTHOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def new_location(request, tmp_path_factory):
    """Gives the place for one more book: a `Path`, or the URL of a fresh schema."""
    if not POSTGRES or request.node.get_closest_marker("file_book"):
        yield lambda: tmp_path_factory.mktemp("book") / "campaign.keelbook"
        return
    import psycopg

    schemas = []

    def fresh_schema():
        schemas.append(f"keelbook_test_{secrets.token_hex(8)}")
        return f"{POSTGRES}{'&' if '?' in POSTGRES else '?'}schema={schemas[-1]}"

    yield fresh_schema
    with psycopg.connect(POSTGRES, autocommit=True) as server:
        for schema in schemas:
            server.execute(f"DROP SCHEMA IF EXISTS {schema} CASCADE")


@pytest.fixture
def location(new_location):
    return new_location()


@pytest.fixture
def book(location):
    with Book(location, author="referee") as opened:
        yield opened


@pytest.fixture
def keelbook(location):
    """The command line, on the same book as `book`."""
    return CommandLine(location)
