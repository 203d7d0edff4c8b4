"""The rest of `verify`: replay the events apart from the book, and compare."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice, zip_longest

from keelbook.domain.errors import quoted
from keelbook.ledger.audit.charges import Findings, examined, remarks
from keelbook.ledger.audit.report import RESTORE, Fault, Verification, event_fault, verify_chain
from keelbook.ledger.audit.soundness import IncoherentEvents, expecting_coherence, sound
from keelbook.ledger.engine.catch_up import scratch_tables, sign
from keelbook.ledger.engine.helpers import Helper, helpers_for
from keelbook.ledger.engine.rebuilding import rebuild
from keelbook.ledger.release import of_this_release, projection_version
from keelbook.ledger.storage import Storage
from keelbook.ledger.storage.chain import BrokenChain, Track, checked
from keelbook.ledger.storage.sqlite_file import transaction
from keelbook.projections.tables import schema
from keelbook.projections.tables.lookup import Progress, Tables
from keelbook.projections.tables.projector import Projector

_REBUILD = "`rebuild` makes it again from the events."
_UNUSED = "The tables are missing or another release's. They are rebuilt before they are next read."
_OTHER_PLUGINS = (
    "A plugin has come, gone or changed. The tables are rebuilt before they are next read."
)


def audit(storage: Storage, noted: str | None, track: Track) -> Verification:
    stored = Tables(storage.connection)
    # The tables are pinned before the log is read, so that no writer can put them ahead of it.
    stored.connection.execute("BEGIN")
    try:
        stored.value("SELECT count(*) FROM sqlite_master")
        with helpers_for(storage, storage.head()[0], examined) as helpers:
            report = verify_chain(storage, noted, track)
            if all(fault.kind != "event" for fault in report.faults):
                report = _replayed(storage, stored, report, track, helpers)
    finally:
        stored.connection.rollback()
    if names := storage.missing_triggers():
        lost = f"Triggers that keep the log append-only are missing or altered: {', '.join(names)}."
        return report.finding([Fault("trigger", None, f"{lost} `rebuild` restores them.")])
    return report


def _replayed(
    storage: Storage,
    stored: Tables,
    report: Verification,
    track: Track,
    helpers: list[Helper[Findings]],
) -> Verification:
    if (damage := stored.value("PRAGMA integrity_check(1)")) != "ok":
        way_out = _REBUILD if storage.tables_are_a_cache else RESTORE
        message = f"The file is damaged: {damage.splitlines()[-1]}. {way_out}"
        return report.finding([Fault("file", None, message)])
    with closing(scratch_tables().connection) as blank:
        misshapen = list(_misshapen(stored, Tables(blank)))
    progress = None if "book" in misshapen else stored.progress()
    if progress and not of_this_release(progress.release):
        progress = None
    if progress is None and "book" not in misshapen:
        misshapen, report = [], replace(report, remarks=(_UNUSED,))
    faults = [
        Fault("table", None, f"{_named(name)} has been altered. {_REBUILD}") for name in misshapen
    ]

    # A writer killed after its append leaves the tables behind, so compare them where they stand.
    records = iter(track(sound(checked(islice(storage.log.read(), report.events))), report.events))
    position = progress.position if progress and _within(progress, report) else report.events
    helpers = [helper for helper in helpers if helper.errand.events == position]
    try:
        with closing(sqlite3.connect("", isolation_level=None)) as scratch:
            fresh = Tables(scratch)
            with expecting_coherence(), transaction(scratch):
                found = rebuild(fresh, islice(records, position), examined, track, helpers)
                sign(fresh)
            if progress and (lost := _lost_events(progress, fresh)):
                faults.insert(0, lost)
            elif progress and progress.release != projection_version(fresh):
                report = replace(report, remarks=(*report.remarks, _OTHER_PLUGINS))
            elif progress:
                names = (name for name in schema.TABLES if name not in misshapen)
                faults += filter(None, (_edited(name, stored, fresh) for name in names))
            with expecting_coherence(), transaction(scratch):
                (projector := Projector(fresh)).project(records)
                if fresh.position > position:
                    branches = (branch.id for branch in fresh.every_branch())
                    found = [examined(projector.history, branches, track)]
            report = _reporting(report, fresh, found)
    except BrokenChain as broken:
        return report.finding([event_fault(broken)])
    except IncoherentEvents as error:
        return report.finding([Fault("event", None, f"The events clash: {error}. {RESTORE}")])
    return report.finding(faults)


def _reporting(report: Verification, fresh: Tables, found: Sequence[Findings]) -> Verification:
    differing = (difference for each in found for difference in each.charge_differences)
    charges = tuple(sorted(differing, key=lambda difference: difference.event))
    packs = {ship: pack for each in found for ship, pack in each.pack_differences.items()}
    return replace(
        report,
        chain_only=False,
        charges=sum(each.charges for each in found),
        charge_differences=charges,
        pack_differences=tuple(packs[ship] for ship in sorted(packs)),
        remarks=(*report.remarks, *remarks(fresh, charges)),
    )


def _within(progress: Progress, report: Verification) -> bool:
    return isinstance(progress.position, int) and 0 <= progress.position <= report.events


def _lost_events(progress: Progress, fresh: Tables) -> Fault | None:
    """The tables remember the last event that they read, which is a head hash of a kind."""
    way_out = f"{RESTORE} If the log is right, `rebuild` mends the table `book`."
    reached = fresh.position
    if isinstance(progress.position, int) and progress.position > reached:
        seen = f"the log ends at {reached}, but the tables have read to {progress.position}"
        return Fault("event", reached + 1, f"Event {reached + 1} is missing: {seen}. {way_out}")
    if progress.position == reached and progress.hash != fresh.value("SELECT hash FROM book"):
        seen = "is not the one that the tables read: it or an earlier one has been rewritten"
        return Fault("event", reached, f"Event {reached} {seen}. {way_out}")
    return None


def _misshapen(stored: Tables, blank: Tables) -> Iterator[str]:
    """Tables and views of another definition. A user's own tables and indexes are no concern."""
    for name in (*schema.TABLES, *schema.VIEWS):
        shape = _shape(stored, name)
        if shape != _shape(blank, name) and (shape or name in schema.VIEWS):
            yield name


def _shape(tables: Tables, name: str) -> list[object]:
    shape: list[object] = []
    listing = "SELECT type, sql FROM sqlite_master WHERE tbl_name = ? AND type != 'index'"
    for kind, sql in list(tables.rows(listing, name)):
        if kind == "table":
            shape += tables.rows("SELECT name, type, pk FROM pragma_table_info(?)", name)
        else:
            # How the name is quoted, before the AS, depends on the release of sqlite-utils.
            shape.append((kind, sql.partition(" AS ")[2].split()))
    return shape


def _edited(name: str, stored: Tables, fresh: Tables) -> Fault | None:
    columns, key = schema.TABLES[name]
    select = f"SELECT * FROM {name} ORDER BY {', '.join(key)}"
    with (
        closing(stored.connection.execute(select)) as found,
        closing(fresh.connection.execute(select)) as expected,
    ):
        pair = next((pair for pair in zip_longest(expected, found) if pair[0] != pair[1]), None)
    if pair is None:
        return None
    row = dict(zip(columns, pair[0] or pair[1], strict=True))
    place = ", ".join(
        f"{column} {value if isinstance(value, int) else quoted(value)}"
        for column in key
        for value in [row[column]]
    )
    return Fault("table", None, f"{_named(name)} differs from the events at {place}. {_REBUILD}")


def _named(name: str) -> str:
    return f"The {'view' if name in schema.VIEWS else 'table'} `{name}`"
