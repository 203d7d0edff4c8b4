"""`Book`: owners, their purses and stakes, and the crew."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from keelbook.domain import limits
from keelbook.domain.accounts.upkeep import full_posts
from keelbook.domain.amounts import apportioned, credits
from keelbook.domain.decisions import owners
from keelbook.domain.errors import BadValue, did_you_mean, quoted
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.money import HandHired
from keelbook.domain.events.owners import (
    MoneyDeposited,
    MoneyWithdrawn,
)
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.crew import filled, place_for
from keelbook.domain.values.names import clean_name, label_key, words
from keelbook.ledger.engine import cautions, inputs
from keelbook.ledger.engine.inputs import Credits
from keelbook.ledger.engine.outcome import BookOutcome, Outcome
from keelbook.ledger.engine.reader import At
from keelbook.ledger.engine.stamps import (
    MaybeSecret,
    Signed,
    Stamped,
    own_stamp,
    stamp_for,
)
from keelbook.ledger.engine.work import Work, act, begin_work, enter_own
from keelbook.ledger.engine.writer import Writer
from keelbook.projections.reports.statement import Service, roster

if TYPE_CHECKING:
    from keelbook.ledger.book import Book


def deposit(
    book: "Book", owner: str, amount: Credits, label: str = "", **stamped: Unpack[MaybeSecret]
) -> BookOutcome:
    """Put money that no ship earned into an owner's purse."""
    event = MoneyDeposited(
        owner=clean_name(owner, "owner"),
        price=inputs.some_credits(amount, "The deposit"),
        label=inputs.label(label, "label"),
    )
    return book.unit_of_work.write(lambda writer: _move(writer, event, stamped), creating=True)


def withdraw(
    book: "Book",
    owner: str,
    amount: Credits,
    label: str = "",
    *,
    to: str | None = None,
    **stamped: Unpack[MaybeSecret],
) -> BookOutcome:
    """Take money out of an owner's purse: out of the book, or `to` another owner."""
    event = owners.withdraw(
        clean_name(owner, "owner"),
        inputs.some_credits(amount, "The withdrawal"),
        inputs.label(label, "label"),
        "" if to is None else clean_name(to, "receiver"),
    )
    return book.unit_of_work.write(lambda writer: _move(writer, event, stamped), creating=True)


def rename_owner(book: "Book", owner: str, name: str, **signed: Unpack[Signed]) -> BookOutcome:
    """Give an owner a new name. If it is another owner's, the two are joined.

    Their ships, stores, stakes, debts and purse follow.
    """
    old, new = clean_name(owner, "owner"), clean_name(name, "new name")

    def command(writer: Writer) -> BookOutcome:
        event = owners.rename(writer.tables.owner_names(), writer.history.owner_names(), old, new)
        stamp = stamp_for(writer, **signed)
        return enter_own(writer, [event] if event else [], stamp)

    return book.unit_of_work.write(command)


def _move(writer: Writer, event: MoneyDeposited | MoneyWithdrawn, stamped: Stamped) -> BookOutcome:
    tables = writer.tables
    stamp = own_stamp(writer, stamped)
    fields = ["owner", "to"] if isinstance(event, MoneyWithdrawn) and event.to else ["owner"]
    names = {field: tables.owner_called(getattr(event, field)) for field in fields}
    event = event.replace(**names, number=writer.next_number, date=stamp.date)
    result = enter_own(writer, [event], stamp)
    purses = (f"{name} has {credits(tables.cash(name))} in cash." for name in names.values())
    return replace(
        result,
        remarks=(*result.remarks, *purses, *cautions.near_names(tables, [event])),
        warnings=(*result.warnings, *cautions.overdrafts(tables, [event], None)),
    )


def stake(book: "Book", ship: str, *stakes: str, **stamped: Unpack[Stamped]) -> Outcome:
    """Record who holds how many shares, as `HOLDER=SHARES`. Other holders keep theirs."""
    typed = _read(stakes)

    def decide(work: Work) -> Sequence[ShipEvent]:
        work.only_on_main("Stakes change")
        tables = work.writer.tables
        return owners.stake(
            work.vessel, [(tables.owner_called(name), shares) for name, shares in typed]
        )

    return book.unit_of_work.act(ship, stamped, decide)


def payout(
    book: "Book", ship: str, amount: Credits, label: str = "", **stamped: Unpack[Stamped]
) -> Outcome:
    """Pay a profit from the owner's purse into the holders', by their shares."""
    sum_, words = inputs.some_credits(amount, "The payout"), inputs.label(label, "label")

    def command(writer: Writer) -> Outcome:
        work = begin_work(writer, ship, stamped)
        work.only_on_main("Accounts move")
        event, stakes = owners.payout(work.vessel.ship, sum_, words), work.vessel.ship.stakes
        portions = zip(stakes, apportioned(sum_, list(stakes.values())), strict=True)
        told = (f"{holder} receives {credits(portion)}." for holder, portion in portions)
        return act(work, lambda _: [event]).remarking(*told)

    return book.unit_of_work.write(command)


def _read(stakes: Sequence[str]) -> list[tuple[str, int]]:
    if not 0 < len(stakes) <= limits.INSTANCES:
        raise BadValue(f"Name from 1 to {limits.INSTANCES:,} holders.", "Write each like Ana=3.")
    read: dict[str, tuple[str, int]] = {}
    for text in stakes:
        name, sign, shares = text.rpartition("=")
        if not sign:
            raise BadValue(f"{quoted(text)} gives no number of shares.", "Write it like Ana=3.")
        holder = clean_name(name, "holder")
        if label_key(holder) in read:
            raise BadValue(f"{holder} is named twice.", "Give each holder once.")
        read[label_key(holder)] = holder, inputs.count(shares, f"{holder}'s number of shares") or 0
    return list(read.values())


_PAYROLL = "The payroll changes"


def hire(
    book: "Book",
    ship: str,
    name: str,
    *,
    post: str,
    salary: Credits | None = None,
    **stamped: Unpack[Stamped],
) -> Outcome:
    """Take a hand on. Their monthly `salary` replaces the rule's wage, and defaults to it.

    A hand who is hired already takes this post too. One `salary` covers all, by default their old.
    """
    terms = clean_name(name, "name"), clean_name(post, "post")
    agreed = inputs.money(salary, "The salary")

    def command(writer: Writer) -> Outcome:
        work = begin_work(writer, ship, stamped)
        work.only_on_main(_PAYROLL)
        event = owners.hire(work.vessel, *terms, agreed)
        return act(work, lambda _: [event]).remarking(*_on_hiring(work.vessel, event, agreed))

    return book.unit_of_work.write(command)


def dismiss(book: "Book", ship: str, name: str, **stamped: Unpack[Stamped]) -> Outcome:
    """Take a hand off the payroll."""

    def decide(work: Work) -> Sequence[ShipEvent]:
        work.only_on_main(_PAYROLL)
        return [owners.dismiss(work.vessel, clean_name(name, "name"))]

    return book.unit_of_work.act(ship, stamped, decide)


def crew(book: "Book", ship: str, *, at: At = None, gone: bool = False) -> list[Service]:
    """The roster, with posts, salaries and dates. `gone` adds those who have left."""
    with book.reader.history(ship, at) as (history, branch, moment):
        everyone = roster(history.story(branch, moment))
    return [each for each in everyone if gone or each.until is None]


def _on_hiring(vessel: Vessel, hired: HandHired, agreed: int | None) -> Iterator[str]:
    full, post = full_posts(vessel), words(hired.post)
    if hired.further:
        yield f"{hired.name} has one salary for all their posts: {credits(hired.price)} a month."
    if full and not place_for(hired.post, full, filled(full, vessel.ship.crew)):
        others = [words(each.name) for each in full]
        hint = "" if post in others else did_you_mean(post, others)
        extra = "post" if hired.further else "hand"
        yield f"The full crew has no free place for a {post}, so this is an extra {extra}.{hint}"
    if agreed is None and not hired.price and not hired.further:
        yield f"The rules give no wage, so {hired.name} is unpaid. A salary can be agreed."
