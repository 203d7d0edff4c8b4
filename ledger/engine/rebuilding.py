"""Making the tables afresh. No ship's rows depend on another's, so the ships are shared out."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from typing import TypeVar

from keelbook.ledger.engine.helpers import Examine, Share, helpers_for
from keelbook.ledger.release import TABLES
from keelbook.ledger.storage import Storage
from keelbook.ledger.storage.chain import Record, Track, untracked
from keelbook.projections.tables import schema
from keelbook.projections.tables.history import History
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.projector import Projector

T = TypeVar("T")


def rebuild(
    tables: Tables,
    records: Iterable[Record],
    examine: Examine[T],
    track: Track = untracked,
    source: Storage | None = None,
    events: int = 0,
) -> list[T]:
    """Fill an empty database, in a transaction. Gives what `examine` found in each share.

    If the records are the first `events` of a `source`, helpers may read them there.
    """
    projector = Projector(tables)
    with helpers_for(source, events, examine) as helpers:
        projector.begin(records, TABLES, Share(0, len(helpers) + 1).holds if helpers else None)
        found = [examine(projector.history, projector.settling(), track)]
        for helper in helpers:
            if helper.succeeded():
                with closing(sqlite3.connect(helper.errand.tables)) as theirs:
                    _copy_ships(Tables(theirs), tables)
                found.append(helper.findings())
            else:
                # If the book is to blame, this raises the same fault here.
                projector.file(helper.errand.records(), helper.errand.share.holds)
                found.append(examine(projector.history, projector.settling(), track))
    projector.finish()
    return found


def unexamined(_history: History, settled: Iterable[int], _track: Track) -> None:
    for _ in settled:
        pass


def copy_rows(source: Tables, target: Tables, name: str, condition: str = "1") -> None:
    insert = f"INSERT INTO {name} VALUES ({', '.join('?' * len(schema.TABLES[name][0]))})"
    target.connection.executemany(insert, source.rows(f"SELECT * FROM {name} WHERE {condition}"))


def _copy_ships(source: Tables, target: Tables) -> None:
    copy_rows(source, target, "events", "ship NOT NULL")
    for name in sorted(schema.TABLES.keys() - {"book", "packs", "events"}):
        copy_rows(source, target, name)
