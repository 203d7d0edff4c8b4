"""Making the tables afresh. No ship's rows depend on another's, so the ships are shared out."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from keelbook.ledger.engine.helpers import Examine, Helper, Share
from keelbook.ledger.release import TABLES
from keelbook.ledger.storage.chain import Record, Track, no_progress
from keelbook.projections.tables.history import History
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.projector import Projector

T = TypeVar("T")


def rebuild(
    tables: Tables,
    records: Iterable[Record],
    examine: Examine[T],
    track: Track = no_progress,
    helpers: Sequence[Helper[T]] = (),
) -> list[T]:
    """Fill an empty database, in a transaction. Gives what `examine` found in each share."""
    projector = Projector(tables)
    projector.begin(records, TABLES, Share(0, len(helpers) + 1).holds if helpers else None)
    found = [examine(projector.history, projector.settling(), track)]
    for helper in helpers:
        if helper.succeeded():
            found.append(helper.delivered(tables))
        else:
            # If the book is to blame, this raises the same fault here.
            projector.file(helper.errand.records(), helper.errand.share.holds)
            found.append(examine(projector.history, projector.settling(), track))
    projector.finish()
    return found


def unexamined(_history: History, settled: Iterable[int], _track: Track) -> None:
    for _ in settled:
        pass
