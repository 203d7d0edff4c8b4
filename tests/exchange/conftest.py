import pytest

from keelbook.ledger import Book


@pytest.fixture
def other(new_location):
    """A second book."""
    with Book(new_location()) as opened:
        yield opened


@pytest.fixture
def saved(tmp_path):
    """Writes a file in the working folder, and gives its name."""

    def save(text, name="ship.toml", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return name

    return save
