"""`Book`: what-if branches and tags."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Unpack

from keelbook.domain.errors import BadValue, Refusal, quoted
from keelbook.domain.events import Event, book
from keelbook.domain.state.timeline import Branch, Moment
from keelbook.domain.values.names import clean_name, label_key
from keelbook.ledger.api import inputs
from keelbook.ledger.engine.open_book import At
from keelbook.ledger.engine.outcome import Outcome, outcome
from keelbook.ledger.engine.sheets import sheet_of
from keelbook.ledger.engine.unit_of_work import UnitOfWork, enter
from keelbook.ledger.engine.writer import Signed, Writer
from keelbook.projections.reports.merge_cost import MergeCost, merge_cost
from keelbook.projections.tables.history import History
from keelbook.projections.tables.lookup import Tables


@dataclass(frozen=True)
class BranchEntry:
    name: str
    parent: str | None
    fork_event: int | None
    fork_date: str | None
    closed: bool
    date: str
    price: int
    paid: int
    legal: bool
    merge: MergeCost | None = None
    """What it would cost to merge today. Main and a closed branch have none."""


@dataclass(frozen=True)
class TagEntry:
    name: str
    event: int
    date: str | None


class BranchCommands(UnitOfWork):
    def branch(self, ship: str, name: str, *, at: At = None, **signed: Unpack[Signed]) -> Outcome:
        """Fork a what-if branch, which `SHIP@NAME` then names. It stays frozen at its fork."""

        def command(writer: Writer) -> Outcome:
            tables = writer.tables
            parent = tables.branch(ship)
            event, date = _pinned(tables, parent, at)
            stamp = writer.stamp(writer.history.ship(parent, Moment(event, date)).date, **signed)
            fork = book.BranchCreated(
                name=_unused(tables, parent, name), parent=parent.id, at_event=event, at_date=date
            )
            number = writer.next_number
            written = writer.record([fork], stamp, parent.ship, number)
            made = tables.branch_by_id(number)
            sheet = sheet_of(tables, made)
            return outcome(tables, made, written, sheet, sheet)

        return self._write(command)

    def branches(self, ship: str, *, priced: bool = True) -> list[BranchEntry]:
        """A ship's branches, `main` first. `priced` works out what each would cost to merge."""
        with self._reading() as tables:
            history = History(tables)
            lines = {line.id: line for line in tables.branches(tables.branch(ship).ship)}
            return [
                BranchEntry(
                    name=line.name,
                    parent=lines[line.parent].name if line.parent else None,
                    fork_event=line.fork_event,
                    fork_date=line.fork_date,
                    closed=line.closed,
                    date=sheet.date,
                    price=sheet.price,
                    paid=sheet.paid,
                    legal=sheet.legal,
                    merge=merge_cost(history, line) if priced else None,
                )
                for line in lines.values()
                for sheet in [sheet_of(tables, line)]
            ]

    def rename_branch(self, ship: str, name: str, **signed: Unpack[Signed]) -> Outcome:
        """Give `SHIP@BRANCH` a new name."""

        def command(writer: Writer) -> Outcome:
            branch = what_if(writer.tables, ship, "renamed")
            event = book.BranchRenamed(name=_unused(writer.tables, branch, name, own=branch.id))
            return _aside(writer, branch, [event], signed)

        return self._write(command)

    def close_branch(self, ship: str, **signed: Unpack[Signed]) -> Outcome:
        """Close `SHIP@BRANCH`. It can still be read, but not changed or merged."""
        return self._set_closed(ship, True, signed)

    def reopen_branch(self, ship: str, **signed: Unpack[Signed]) -> Outcome:
        """Open a closed branch again."""
        return self._set_closed(ship, False, signed)

    def tag(self, ship: str, name: str, *, at: At = None, **signed: Unpack[Signed]) -> Outcome:
        """Name a moment, so that any `at` can give the name."""
        label = clean_name(name, "tag")
        if not re.search(r"[^\W\d_]", label):
            raise BadValue(
                f"{quoted(label)} could be an event or a date.", "Put a letter in the tag."
            )

        def command(writer: Writer) -> Outcome:
            tables = writer.tables
            branch = tables.branch(ship)
            if label_key(label) in map(label_key, tables.tags(branch.ship)):
                raise Refusal(
                    f"{branch.ship_name} already has a tag {label}.", "Choose another name."
                )
            event, date = _pinned(tables, branch, at)
            writer.history.ship(branch, Moment(event, date))
            placed = book.TagPlaced(name=label, at_event=event, at_date=date)
            return _aside(writer, branch, [placed], signed)

        return self._write(command)

    def tags(self, ship: str) -> list[TagEntry]:
        """A ship's tags, oldest first."""
        with self._reading() as tables:
            tags = tables.tags(tables.branch(ship).ship)
            return [TagEntry(name, *moment) for name, moment in tags.items()]

    def _set_closed(self, ship: str, closed: bool, signed: Signed) -> Outcome:
        def command(writer: Writer) -> Outcome:
            branch = what_if(writer.tables, ship, "closed or reopened")
            event = book.BranchClosed() if closed else book.BranchReopened()
            return _aside(writer, branch, [] if branch.closed == closed else [event], signed)

        return self._write(command)


def what_if(tables: Tables, ref: str, done: str) -> Branch:
    branch = tables.branch(ref)
    if branch.is_main:
        raise Refusal(f"Only a what-if branch can be {done}.", f"Name one as {branch.ref}@NAME.")
    return branch


def _aside(writer: Writer, branch: Branch, events: Sequence[Event], signed: Signed) -> Outcome:
    """Write something that is not part of the ship's story."""
    return enter(
        writer, branch, events, writer.stamp(sheet_of(writer.tables, branch).date, **signed)
    )


def _pinned(tables: Tables, branch: Branch, at: At) -> tuple[int, str | None]:
    """A moment that later corrections cannot move."""
    moment = tables.moment(at, branch.ship)
    return min(moment.event, tables.position), moment.date


def _unused(tables: Tables, of: Branch, typed: str, own: int | None = None) -> str:
    name = inputs.handle(typed, "branch's name")
    for branch in tables.branches(of.ship):
        if label_key(branch.name) == label_key(name) and branch.id != own:
            raise Refusal(
                f"{of.ship_name} already has a branch {branch.name}.", "Choose another name."
            )
    return name
