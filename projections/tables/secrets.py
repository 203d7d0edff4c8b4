"""Which commands are secret, and taking them out of the tables for the length of a transaction."""

from keelbook.domain.events.book import SecretRevealed
from keelbook.projections.tables.history import parsed
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.projector import Projector


def has_any(tables: Tables) -> bool:
    return tables.value("SELECT 1 FROM events WHERE secret > 0 LIMIT 1") is not None


def kept(tables: Tables) -> set[int]:
    """The secret commands that have not been revealed. A revealing is itself never told."""
    rows = tables.rows(
        "SELECT e.type, e.version, e.data FROM events e"
        " JOIN timeline t ON t.branch = e.branch AND t.event = e.number AND t.until IS NULL"
        " WHERE e.secret > 0 AND e.type = ?",
        SecretRevealed.__name__,
    )
    revealed = {event.target for row in rows if isinstance(event := parsed(*row), SecretRevealed)}
    return {
        each for (each,) in tables.rows("SELECT secret FROM events WHERE secret > 0")
    } - revealed


def hide(tables: Tables) -> None:
    """Make the tables those of a book in which no secret happened. Roll back afterwards."""
    projector = Projector(tables, trial=True)
    for command in kept(tables):
        projector.strike(command)
    projector.settle()
