"""How events remember their rows, so that a second import adds only new ones."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from keelbook.domain import limits
from keelbook.domain.amounts import parse_number, plain
from keelbook.domain.errors import BadValue
from keelbook.domain.values.names import label_key, snake
from keelbook.ledger.imports.spreadsheet.actions import ACTIONS, LABELLED
from keelbook.ledger.imports.spreadsheet.commands import FITTING
from keelbook.ledger.imports.spreadsheet.job import Row
from keelbook.projections.tables.lookup import Tables


class Sifted(NamedTuple):
    fresh: list[Row]
    """The rows that the book lacks, each with its mark."""
    known: list[Row]
    touched_up: list[Row]
    """Those of `known` that the book has with other details."""


def sift(rows: Sequence[Row], tables: Tables) -> Sifted:
    entered = Counter(_marks_in(tables))
    sifted, unmatched = Sifted([], [], []), []
    for row in rows:
        marks = _fingerprint(row), _fingerprint(row, note_is_label=False)
        if mark := next((each for each in marks if entered[each]), None):
            entered[mark] -= 1
            sifted.known.append(row)
        else:
            unmatched.append((row, *marks[0]))
    unclaimed = Counter(identity for identity, _ in entered.elements())
    position = tables.position
    for row, identity, details in unmatched:
        if unclaimed[identity]:
            unclaimed[identity] -= 1
            sifted.known.append(row)
            sifted.touched_up.append(row)
        else:
            # The last field tells identical rows apart, here and in later imports.
            sifted.fresh.append(replace(row, mark=f"{identity}-{details}-{position}.{row.number}"))
    return sifted


def _fingerprint(row: Row, *, note_is_label: bool = True) -> tuple[str, str]:
    """What happened, and then the details that may be touched up later. Books hold these.

    A sum with no label is known by its note, which it was not in the marks of 1.1.0.
    """

    def cell(column: str) -> str:
        return str(row.price) if column == "price" else label_key(row[column])

    action = "fit" if row.action in FITTING else row.action
    identity = [row.date, label_key(row.ship), action, *map(_comparable, row.orders)]
    identity += map(cell, ACTIONS[row.action].known_by)
    if note_is_label and row.action in LABELLED and not row.words:
        identity += filter(None, map(cell, ("note", "category")))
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
