"""The players' tables: a second set, which the same projector fills from the open entries alone.

A book has them from its first secret on. Until then the players read the referee's.
"""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple

from keelbook.domain.errors import BadBook, Command, no_such_owner
from keelbook.domain.events.book import CommandsPulled, Correction, Reversal
from keelbook.domain.events.codec import unsorted_json
from keelbook.domain.values.names import clean_name, label_key
from keelbook.projections.tables import secrets
from keelbook.projections.tables.history import parsed
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.projector import Projector
from keelbook.projections.tables.rows import PLAYERS, EventRow


class _OpenEntry(NamedTuple):
    number: int
    topic: str
    content: bytes
    hash: str = ""


def follow(tables: Tables, *, trial: bool = False) -> None:
    """Bring the players' tables level with these. It raises `Clash` if they would not add up."""
    if not secrets.has_any(tables):
        return
    known = Tables(tables.connection, PLAYERS)
    projector, progress = Projector(known, trial=trial), known.progress()
    # A revealed entry joins the past, so the tables are made again when that list changes.
    version = f"revealed: {sorted(secrets.revealed(tables))}"
    if progress and progress.release == version:
        projector.project(_open_entries(tables, progress.position))
    else:
        for _ in projector.rebuild(_open_entries(tables, 0), reusing=tables):
            pass
        known.mark_version(version)
    known.execute("UPDATE book SET position = ?, hash = ?", (tables.position, tables.head_hash))


def level_set(tables: Tables) -> Tables | None:
    """The set that holds the open entries, unless it is missing or behind."""
    if not secrets.has_any(tables):
        return Tables(tables.connection, tables.prefix)
    known = Tables(tables.connection, PLAYERS)
    progress = known.progress()
    return known if progress and progress.hash == tables.head_hash else None


def view(tables: Tables, owners: Sequence[str] = ()) -> Tables:
    """The book as the players see it: with `owners`, only their ships and purses."""
    if (known := level_set(tables)) is None:
        raise BadBook(
            "The players' view is missing, or an open entry rests on a secret.",
            "The referee can make it again with ",
            Command("rebuild"),
            ", or tell the secret with ",
            Command("reveal"),
            ".",
        )
    known.for_players, known.party = True, tables.party
    if owners:
        names = known.owner_names()
        party = {label_key(clean_name(owner, "owner")): owner for owner in owners}
        for key, owner in party.items():
            if key not in names:
                raise no_such_owner(owner, names.values())
        known.party = frozenset(party)
    return known


def version(known: Tables) -> str:
    """The open entries' count and the last of them. A pull may have brought only secrets."""
    seen = "FROM events WHERE type != ?"
    count = known.value(f"SELECT count(*) {seen}", CommandsPulled.__name__)
    last = known.value(f"SELECT data {seen} ORDER BY number DESC LIMIT 1", CommandsPulled.__name__)
    return sha256(f"{count} {last}".encode()).hexdigest()


def _open_entries(tables: Tables, after: int) -> Iterator[_OpenEntry]:
    hidden = secrets.hidden(tables)
    for row in tables.select(EventRow, "number > ? ORDER BY number", after):
        if row.number in hidden:
            continue
        data = row.data
        if row.secret and isinstance(event := parsed(row.type, row.version, data), Correction):
            data = unsorted_json(_open_part(event, hidden))
        yield _OpenEntry(row.number, f"{row.type}/{row.version}", data.encode())


def _open_part(correction: Correction, hidden: set[int]) -> Correction:
    """One undo may take back a batch that was only partly secret."""
    correction = correction.replace(
        ends=tuple(number for number in correction.ends if number not in hidden),
        starts=tuple(at for at in correction.starts if at.event not in hidden),
    )
    if not isinstance(correction, Reversal):
        return correction
    first, *also = [each for each in correction.targets if each not in hidden] or correction.moved
    return correction.replace(target=first, also=tuple(also))
