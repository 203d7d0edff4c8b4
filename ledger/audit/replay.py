"""The full `verify`: replay the events into temporary tables, and compare them with the book's."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from itertools import islice

from keelbook.domain.errors import quoted
from keelbook.ledger.audit.charges import Findings, examined, remarks
from keelbook.ledger.audit.report import RESTORE, Fault, Verification, event_fault, verify_chain
from keelbook.ledger.audit.soundness import IncoherentEvents, expecting_coherence, sound
from keelbook.ledger.engine import gate
from keelbook.ledger.engine.catch_up import scratch_tables, update_players
from keelbook.ledger.release import BEFORE_THE_GATE, of_this_release, projection_version
from keelbook.ledger.storage import Storage
from keelbook.ledger.storage.chain import BrokenChain, Track, checked
from keelbook.ledger.storage.sqlite_connection import snapshot, transaction
from keelbook.projections.tables import inspection, players
from keelbook.projections.tables.history import History
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.projector import Projector
from keelbook.projections.tables.rows import PLAYERS, TABLES, BookRow
from keelbook.projections.tables.views import VIEWS

_REBUILD = "`rebuild` makes it again from the events."
_UNUSED = "The tables are missing or another release's. They are rebuilt before they are next read."
_OTHER_PLUGINS = (
    "A plugin has come, gone or changed. The tables are rebuilt before they are next read."
)
_NO_PLAYERS_VIEW = "An open entry rests on a secret. The players have no view until it is revealed."


def audit(storage: Storage, noted: str | None, track: Track) -> Verification:
    # The tables are copied before the log is read, so that no writer can put them ahead of it.
    with snapshot(storage.connection) as copy:
        report = verify_chain(storage, noted, track)
        if all(fault.kind != "event" for fault in report.faults):
            report = _replayed(storage, Tables(copy), report, track)
    if names := storage.missing_triggers():
        lost = f"Triggers that keep the log append-only are missing or altered: {', '.join(names)}."
        return report.finding([Fault("trigger", None, f"{lost} `rebuild` restores them.")])
    return report


def _replayed(storage: Storage, stored: Tables, report: Verification, track: Track) -> Verification:
    if damage := inspection.file_damage(stored):
        way_out = _REBUILD if storage.tables_are_a_cache else RESTORE
        message = f"The file is damaged: {damage}. {way_out}"
        return report.finding([Fault("file", None, message)])
    with closing(scratch_tables().connection) as blank:
        misshapen = list(inspection.misshapen(stored, Tables(blank)))
    progress = None if "book" in misshapen else stored.progress()
    if progress and not of_this_release(progress.release):
        progress = None
    if progress is None and "book" not in misshapen:
        misshapen, report = [], replace(report, remarks=(_UNUSED,))
    faults = [_altered(name) for name in misshapen]

    # A writer killed after its append leaves the tables behind, so compare them where they stand.
    records = iter(track(sound(checked(islice(storage.log.read(), report.events))), report.events))
    position = progress.position if progress and _within(progress, report) else report.events
    try:
        with closing(sqlite3.connect("", isolation_level=None)) as scratch:
            fresh = Tables(scratch)
            with expecting_coherence(), transaction(scratch):
                projector = Projector(fresh)
                settled = projector.rebuild(islice(records, position))
                found = examined(projector.history, settled)
                fresh.mark_version(projection_version(fresh))
                update_players(fresh)
            if progress and (lost := _lost_events(progress, fresh)):
                faults.insert(0, lost)
            elif progress and progress.release != projection_version(fresh):
                report = replace(report, remarks=(*report.remarks, _OTHER_PLUGINS))
            elif progress:
                faults += _edits(stored, fresh, misshapen)
                if known := players.level_set(fresh):
                    faults += _of_players_tables(stored, known)
                else:
                    report = replace(report, remarks=(*report.remarks, _NO_PLAYERS_VIEW))
            with expecting_coherence(), transaction(scratch):
                projector.project(records)
                if fresh.position > position:
                    branches = (branch.id for branch in fresh.every_branch())
                    found = examined(projector.history, branches)
            report = _reporting(report, fresh, found)
            with expecting_coherence():
                report = _with_invariants(report, projector.history)
    except BrokenChain as broken:
        return report.finding([event_fault(broken)])
    except IncoherentEvents as error:
        return report.finding([Fault("event", None, f"The events clash: {error}. {RESTORE}")])
    return report.finding(faults)


def _reporting(report: Verification, fresh: Tables, found: Findings) -> Verification:
    charges = tuple(sorted(found.charge_differences, key=lambda difference: difference.event))
    packs = found.pack_differences
    return replace(
        report,
        chain_only=False,
        charges=found.charges,
        charge_differences=charges,
        pack_differences=tuple(packs[ship] for ship in sorted(packs)),
        remarks=(*report.remarks, *remarks(fresh, charges)),
    )


def _with_invariants(report: Verification, history: History) -> Verification:
    for broken in gate.broken_anywhere(history):
        entries = f"{broken.cause} (events {', '.join(map(str, sorted(set(broken.events))))})"
        if any(history.event(number).release in BEFORE_THE_GATE for number in broken.events):
            remark = f"An earlier release let through what would now be refused: {entries}."
            report = replace(report, remarks=(*report.remarks, remark))
        else:
            report = report.finding(
                [Fault("event", None, f"The events clash: {entries}. {RESTORE}")]
            )
    return report


def _within(progress: BookRow, report: Verification) -> bool:
    return isinstance(progress.position, int) and 0 <= progress.position <= report.events


def _lost_events(progress: BookRow, fresh: Tables) -> Fault | None:
    """Find a cut or rewritten log, by comparing it with the last event that the tables read."""
    way_out = f"{RESTORE} If the log is right, `rebuild` mends the table `book`."
    reached = fresh.position
    if isinstance(progress.position, int) and progress.position > reached:
        seen = f"the log ends at {reached}, but the tables have read to {progress.position}"
        return Fault("event", reached + 1, f"Event {reached + 1} is missing: {seen}. {way_out}")
    if progress.position == reached and progress.hash != fresh.head_hash:
        seen = "is not the one that the tables read: it or an earlier one has been rewritten"
        return Fault("event", reached, f"Event {reached} {seen}. {way_out}")
    return None


def _of_players_tables(stored: Tables, expected: Tables) -> list[Fault]:
    if not expected.prefix:
        return []
    found = Tables(stored.connection, PLAYERS)
    if misshapen := list(inspection.misshapen(found, expected)):
        return [_altered(name) for name in misshapen]
    if found.progress() is None:
        return [Fault("table", None, f"One of the players' tables is missing. {_REBUILD}")]
    return _edits(found, expected, [])


def _altered(name: str) -> Fault:
    return Fault("table", None, f"{_named(name)} has been altered. {_REBUILD}")


def _edits(stored: Tables, fresh: Tables, misshapen: list[str]) -> list[Fault]:
    kinds = (kind for kind, table in TABLES.items() if table.name not in misshapen)
    return list(filter(None, (_edited(kind, stored, fresh) for kind in kinds)))


def _edited(kind: type, stored: Tables, fresh: Tables) -> Fault | None:
    if (key := inspection.first_difference(kind, stored, fresh)) is None:
        return None
    place = ", ".join(
        f"{column} {value if isinstance(value, int) else quoted(value)}"
        for column, value in key.items()
    )
    table = _named(stored.prefix + TABLES[kind].name)
    return Fault("table", None, f"{table} differs from the events at {place}. {_REBUILD}")


def _named(name: str) -> str:
    return f"The {'view' if name in VIEWS else 'table'} `{name}`"
