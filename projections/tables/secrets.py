"""Which events are secret."""

import json

from keelbook.domain.events.book import Correction, SecretKept, SecretRevealed
from keelbook.projections.tables.history import parsed
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.rows import EventRow

_CORRECTIONS = ("CommandUndone", "CommandRedone", "CommandReverted", "EventAmended")


def mark(tables: Tables, after: int) -> None:
    """Note on each later event the secret command that it is part of, or corrects."""
    if tables.prefix:
        return  # What has reached the players' tables is no secret.
    marks = "SELECT number, command FROM events WHERE number > ? AND type IN (?, ?)"
    kinds = (SecretKept.__name__, SecretRevealed.__name__)
    for number, command in list(tables.rows(marks, after, *kinds)):
        span = "UPDATE events SET secret = ? WHERE number BETWEEN ? AND ?"
        tables.execute(span, (command, number, tables.command_span(number)[-1]))
    if not has_any(tables):
        return
    for row in list(
        tables.select(EventRow, f"number > ? AND type IN {_CORRECTIONS} ORDER BY number", after)
    ):
        event = parsed(row.type, row.version, row.data)
        assert isinstance(event, Correction)
        tables.execute(
            "UPDATE events SET secret = (SELECT max(secret) FROM events"
            " WHERE number IN (SELECT value FROM json_each(?))) WHERE number = ?",
            (json.dumps([*event.targets, *event.moved]), row.number),
        )


def has_any(tables: Tables) -> bool:
    return tables.value("SELECT 1 FROM events WHERE secret > 0 LIMIT 1") is not None


def revealed(tables: Tables) -> set[int]:
    """The secret commands that the players have been told of."""
    rows = tables.rows(
        "SELECT json_extract(e.data, '$.target') FROM events e"
        " CROSS JOIN timeline t ON t.branch = e.branch AND t.event = e.number AND t.until IS NULL"
        " WHERE e.secret > 0 AND e.type = ?",
        SecretRevealed.__name__,
    )
    return {command for (command,) in rows}


def kept(tables: Tables) -> set[int]:
    """The secret commands that have not been revealed. A revealing is itself never told."""
    rows = tables.rows("SELECT secret FROM events WHERE secret > 0")
    return {command for (command,) in rows} - revealed(tables)


def hidden(tables: Tables) -> set[int]:
    """The events of the secrets that are kept, and the corrections of nothing but those."""
    commands, found = kept(tables), set[int]()
    for row in sorted(tables.select(EventRow, "secret > 0")):
        event = parsed(row.type, row.version, row.data) if row.type in _CORRECTIONS else None
        if isinstance(event, Correction):
            if found.issuperset(event.moved or event.targets):
                found.add(row.number)
        elif row.command in commands:
            found.add(row.number)
    return found
