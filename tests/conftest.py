import pytest
from hypothesis import settings

from command_line import CommandLine
from keelbook.ledger import Book

settings.register_profile("keelbook", derandomize=True, deadline=None, database=None)
settings.load_profile("keelbook")


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("KEELBOOK_BOOK", "KEELBOOK_AUTHOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def new_location(tmp_path_factory):
    """Gives the place for one more book."""
    return lambda: tmp_path_factory.mktemp("book") / "campaign.keelbook"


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
