"""`Book`: what-if branches, their merging, and tags."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Unpack, cast

from keelbook.domain.decisions.building import Terms
from keelbook.domain.decisions.merging import Preference, Side
from keelbook.domain.errors import BadValue, Refusal, quoted
from keelbook.domain.events import Event
from keelbook.domain.events.book import (
    BranchClosed,
    BranchCreated,
    BranchRenamed,
    BranchReopened,
    TagPlaced,
)
from keelbook.domain.pricing import yard_change
from keelbook.domain.state.timeline import Branch, Moment
from keelbook.domain.values.names import clean_name, label_key, pick
from keelbook.ledger.engine import inputs
from keelbook.ledger.engine.inputs import Credits
from keelbook.ledger.engine.outcome import BookOutcome, Outcome, outcome
from keelbook.ledger.engine.reader import At
from keelbook.ledger.engine.secrets import must_merge_no_secret
from keelbook.ledger.engine.stamps import Signed, Stamped, stamp_for
from keelbook.ledger.engine.work import Work, act, begin_work, enter, open_branch
from keelbook.ledger.engine.writer import Writer
from keelbook.projections.reports.merge_cost import MergeCost, merge_cost, merge_events
from keelbook.projections.reports.sheets import sheet_of
from keelbook.projections.tables.history import History
from keelbook.projections.tables.lookup import Tables

if TYPE_CHECKING:
    from keelbook.ledger.book import Book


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


def branch(
    book: "Book", ship: str, name: str, *, at: At = None, **signed: Unpack[Signed]
) -> Outcome:
    """Fork a what-if branch, which `SHIP@NAME` then names. It stays frozen at its fork."""

    def command(writer: Writer) -> Outcome:
        tables = writer.tables
        parent = tables.branch(ship)
        event, date = _pinned(tables, parent, at)
        stamp = stamp_for(writer, **signed)
        writer.history.ship(parent, Moment(event, date))
        fork = BranchCreated(
            name=_unused(tables, parent, name), parent=parent.id, at_event=event, at_date=date
        )
        number = writer.next_number
        written = writer.record([fork.replace(ship=parent.ship, branch=number)], stamp)
        made = tables.branch_by_id(number)
        sheet = sheet_of(tables, made)
        return outcome(tables, made, written, sheet, sheet)

    return book.unit_of_work.write(command)


def branches(book: "Book", ship: str, *, priced: bool = True) -> list[BranchEntry]:
    """A ship's branches, `main` first. `priced` works out what each would cost to merge."""
    with book.reader.tables() as tables:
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


def rename_branch(book: "Book", ship: str, name: str, **signed: Unpack[Signed]) -> Outcome:
    """Give `SHIP@BRANCH` a new name."""

    def command(writer: Writer) -> Outcome:
        branch = what_if(writer.tables, ship, "renamed")
        event = BranchRenamed(name=_unused(writer.tables, branch, name, own=branch.id))
        return _aside(writer, branch, [event], signed)

    return book.unit_of_work.write(command)


def close_branch(book: "Book", ship: str, **signed: Unpack[Signed]) -> Outcome:
    """Close `SHIP@BRANCH`. It can still be read, but not changed or merged."""
    return _set_closed(book, ship, True, signed)


def reopen_branch(book: "Book", ship: str, **signed: Unpack[Signed]) -> Outcome:
    """Open a closed branch again."""
    return _set_closed(book, ship, False, signed)


def tag(book: "Book", ship: str, name: str, *, at: At = None, **signed: Unpack[Signed]) -> Outcome:
    """Name a moment, so that any `at` can give the name."""
    label = clean_name(name, "tag")
    if not re.search(r"[^\W\d_]", label):
        raise BadValue(f"{quoted(label)} could be an event or a date.", "Put a letter in the tag.")

    def command(writer: Writer) -> Outcome:
        tables = writer.tables
        branch = tables.branch(ship)
        if label_key(label) in map(label_key, tables.tags(branch.ship)):
            raise Refusal(f"{branch.ship_name} already has a tag {label}.", "Choose another name.")
        event, date = _pinned(tables, branch, at)
        writer.history.ship(branch, Moment(event, date))
        placed = TagPlaced(name=label, at_event=event, at_date=date)
        return _aside(writer, branch, [placed], signed)

    return book.unit_of_work.write(command)


def tags(book: "Book", ship: str) -> list[TagEntry]:
    """A ship's tags, oldest first."""
    with book.reader.tables() as tables:
        tags = tables.tags(tables.branch(ship).ship)
        return [TagEntry(name, *moment) for name, moment in tags.items()]


def _set_closed(book: "Book", ship: str, closed: bool, signed: Signed) -> Outcome:
    def command(writer: Writer) -> Outcome:
        branch = what_if(writer.tables, ship, "closed or reopened")
        event = BranchClosed() if closed else BranchReopened()
        return _aside(writer, branch, [] if branch.closed == closed else [event], signed)

    return book.unit_of_work.write(command)


def what_if(tables: Tables, ref: str, done: str) -> Branch:
    branch = tables.branch(ref)
    if branch.is_main:
        raise Refusal(f"Only a what-if branch can be {done}.", f"Name one as {branch.ref}@NAME.")
    return branch


def _aside(writer: Writer, branch: Branch, events: Sequence[Event], signed: Signed) -> Outcome:
    """Write something that is not part of the ship's story."""
    return enter(writer, branch, events, stamp_for(writer, **signed))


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


def merge(
    book: "Book",
    ship: str,
    *,
    prefer: str | Mapping[str, str] | None = None,
    price: Credits | None = None,
    days: int | None = None,
    yard: str = "",
    place: str = "",
    waive: str | Sequence[str] = (),
    quote: bool = False,
    **stamped: Unpack[Stamped],
) -> Outcome:
    """Apply the net difference of `SHIP@BRANCH` to main as one retrofit, at main's prices.

    Where both changed a part it raises `Clash`, unless `prefer` is `ours` (main) or `theirs`.
    It may also choose part by part: `{"speed": "ours", "cargo": "theirs"}`.
    """
    order = _Order(
        _preference(prefer), inputs.terms(price, days, yard, place, waive), stamped, quote
    )

    def command(writer: Writer) -> Outcome:
        source = _plan(writer, ship)
        return _merge(writer, source, source.ship_name, order)

    return book.unit_of_work.write_or_quote(command, quote)


def merge_into(
    book: "Book",
    ship: str,
    into: str | Sequence[str],
    *,
    prefer: str | Mapping[str, str] | None = None,
    price: Credits | None = None,
    days: int | None = None,
    yard: str = "",
    place: str = "",
    waive: str | Sequence[str] = (),
    quote: bool = False,
    **stamped: Unpack[Stamped],
) -> BookOutcome:
    """Merge the plan `SHIP@BRANCH` into each of these ships, all or none, as one command.

    Each is priced on its own state. An agreed `price` is that of each.
    """
    order = _Order(
        _preference(prefer), inputs.terms(price, days, yard, place, waive), stamped, quote
    )

    def each_ship(writer: Writer) -> Iterator[Outcome]:
        source = _plan(writer, ship)
        for target in dict.fromkeys(map(writer.tables.branch, inputs.several(into))):
            try:
                yield _merge(writer, source, target.ref, order)
            except Refusal as error:
                raise error.within(f"Nothing was merged, because of {target.ref}") from None

    def command(writer: Writer) -> BookOutcome:
        return BookOutcome.of(writer.as_one(lambda: list(each_ship(writer))))

    result = book.unit_of_work.write(command, dry_run=quote)
    ships = tuple(replace(each, recorded=False) for each in result.ships)
    return replace(result, recorded=False, ships=ships) if quote else result


@dataclass(frozen=True)
class _Order:
    side: Preference
    terms: Terms
    stamped: Stamped
    quote: bool


def _preference(prefer: str | Mapping[str, str] | None) -> Preference:
    if isinstance(prefer, Mapping):
        return {part: _side(side) for part, side in prefer.items()}
    return _side(prefer) if prefer else None


def _side(typed: str) -> Side:
    return cast(Side, pick(typed, ("ours", "theirs"), "side"))


def _plan(writer: Writer, ref: str) -> Branch:
    return open_branch(writer, what_if(writer.tables, ref, "merged").ref)


def _merge(writer: Writer, source: Branch, target: str, order: _Order) -> Outcome:
    work = begin_work(writer, target, order.stamped)
    work.only_on_main("A plan is merged")
    own, planned = work.vessel.ship.system, writer.history.ship(source).system
    if own != planned:
        raise Refusal(f"It is a {own} ship, and the plan is for a {planned} one.", "Leave it out.")
    must_merge_no_secret(writer.history, source, work.branch)
    result = act(
        work,
        lambda _: merge_events(
            writer.history, work.vessel, source, work.branch, order.side, order.terms
        ),
        order.quote,
    )
    return _at_yard_prices(result, work) if work.vessel.ship.status == "yard" else result


def _at_yard_prices(result: Outcome, work: Work) -> Outcome:
    """Nothing is paid before commissioning, so report what the merge adds to that invoice."""
    rise = result.price - result.price_before
    before, after = (
        work.vessel.assessment.points,
        work.writer.history.vessel(work.branch).assessment.points,
    )
    points = None if before is None or after is None else after - before
    return replace(result, credits=rise, lines=(yard_change(rise),), points=points)
