"""How events remember their rows, so that a second import adds only new ones."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from keelbook.domain import limits
from keelbook.domain.amounts import parse_number, plain
from keelbook.domain.errors import BadValue
from keelbook.domain.values.names import label_key, snake
from keelbook.ledger.imports.spreadsheet.actions import ACTIONS
from keelbook.ledger.imports.spreadsheet.commands import FITTING
from keelbook.ledger.imports.spreadsheet.job import Row
from keelbook.projections.tables.lookup import Tables


def new_marks(rows: Sequence[Row], tables: Tables) -> tuple[dict[int, str], list[int]]:
    """The mark of each row that the book lacks, and the rows that it has with other details."""
    entered = Counter(_marks_in(tables))
    unmatched = []
    for row in rows:
        if entered[mark := _fingerprint(row)]:
            entered[mark] -= 1
        else:
            unmatched.append((row, *mark))
    unclaimed = Counter(identity for identity, _ in entered.elements())
    marks, touched_up, position = {}, [], tables.position
    for row, identity, details in unmatched:
        if unclaimed[identity]:
            unclaimed[identity] -= 1
            touched_up.append(row.number)
        else:
            # The last field tells identical rows apart, here and in later imports.
            marks[row.number] = f"{identity}-{details}-{position}.{row.number}"
    return marks, touched_up


def _fingerprint(row: Row) -> tuple[str, str]:
    """What happened, and then the details that may be touched up later. Books hold these."""

    def cell(column: str) -> str:
        return str(row.price) if column == "price" else label_key(row[column])

    action = "fit" if row.action in FITTING else row.action
    identity = [row.date, label_key(row.ship), action, *map(_comparable, row.orders)]
    identity += map(cell, ACTIONS[row.action].known_by)
    details = [*map(cell, ("price", "note", "owner")), snake(row["tier"])]
    return _digest(identity, 20), _digest(details, 8)


def _comparable(order: str) -> str:
    """Saving again may turn +1 into 1, 3 into 3.0 and true into TRUE."""
    part, _, value = order.partition("=")
    with suppress(BadValue):
        value = plain(parse_number(value, part, limits.CREDITS))
    return f"{snake(label_key(part))}={snake(label_key(value))}"


def _digest(fields: list[str], length: int) -> str:
    return hashlib.sha256("\n".join(fields).encode(errors="replace")).hexdigest()[:length]


def _marks_in(tables: Tables) -> Iterator[tuple[str, str]]:
    for mark in tables.import_marks():
        identity, _, rest = mark.partition("-")
        yield identity, rest.partition("-")[0]
